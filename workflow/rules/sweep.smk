# Vary one setting at a time. Each dataset and value is a job, so a further value reruns no other.


include: "sweep_common.smk"


rule sweep:
    input:
        configured_sweep,


rule sweep_point:
    input:
        data=f"{DATASET}/data.parquet",
        queries=lambda wildcards: [f"{DATASET}/queries.csv".format(**wildcards)]
        * (swept(wildcards).kind != "detector"),
        code=lambda wildcards: code_of([swept(wildcards)], "whyodd.study.replication.sweep"),
    output:
        f"{DATASET}/sweep/{{point}}.csv",
    log:
        "{root}/logs/{dataset}/sweep/{point}.log",
    wildcard_constraints:
        point=any_of(POINTS),
    group:
        "dataset"
    conda:
        ENVIRONMENT
    resources:
        mem_mb=lambda wildcards: search_mb(wildcards, [swept(wildcards)]),
        runtime=lambda wildcards: minutes_for(search_seconds(wildcards, [swept(wildcards)])),
    params:
        contender=lambda wildcards: vars(swept(wildcards)),
        point=lambda wildcards: list(map(str, POINTS[wildcards.point][1:])),
        seeds=CONFIG.seeds,
        limit=CONFIG.time_limit,
    script:
        "../../scripts/sweep_point.py"


rule plot_sweep:
    input:
        points=per_dataset(*(f"sweep/{point}.csv" for point in POINTS)),
        code=modules("whyodd.study.replication.sensitivity"),
    output:
        table="{root}/sweep/sweep.csv",
        figure=["{root}/sweep/sweep.png", "{root}/sweep/sweep.pdf"],
    log:
        "{root}/logs/plot_sweep.log",
    localrule: True
    conda:
        ENVIRONMENT
    params:
        titles=TITLES,
    script:
        "../../scripts/plot_sweep.py"

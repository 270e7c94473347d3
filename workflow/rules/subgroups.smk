# Mine each study's rules, and describe their subgroups and outliers (Domínguez-Olmedo et al.).


include: "subgroups_common.smk"


wildcard_constraints:
    limit=r"\d+",


rule mine_subgroups:
    input:
        data=f"{DATASET}/data.parquet",
        code=modules("whyodd.subgroups.mining", "whyodd.study.replication.dataset"),
    output:
        f"{STUDY}/rules.parquet",
    log:
        "{root}/logs/{dataset}/mine_subgroups_{limit}.log",
    group:
        "dataset"
    conda:
        ENVIRONMENT
    threads: lambda wildcards: threads_for(mining_seconds(wildcards))
    resources:
        mem_mb=table_mb,
        runtime=minutes_for(0) + int(CONFIG.subgroups.time_budget / 60),
    params:
        limits=CONFIG.subgroups.model_dump(exclude={"studies"}),
    script:
        "../../scripts/mine_subgroups.py"


rule describe_subgroups:
    input:
        data=f"{DATASET}/data.parquet",
        rules=f"{STUDY}/rules.parquet",
        code=modules("whyodd.study.replication.sad_tables", "whyodd.plots.subgroups"),
    output:
        statistics=f"{STUDY}/statistics.csv",
        scores=f"{STUDY}/scores.csv",
        listing=f"{STUDY_FIGURE}.txt",
        figure=[f"{STUDY_FIGURE}.png", f"{STUDY_FIGURE}.pdf"],
    log:
        "{root}/logs/{dataset}/describe_subgroups_{limit}.log",
    group:
        "dataset"
    conda:
        ENVIRONMENT
    resources:
        mem_mb=table_mb,
        runtime=table_minutes,
    script:
        "../../scripts/describe_subgroups.py"


rule subgroup_tables:
    input:
        data=studied_data,
        rules=per_study("rules.parquet"),
        statistics=per_study("statistics.csv"),
        scores=per_study("scores.csv"),
        code=modules(
            "whyodd.study.replication.sad_tables", "whyodd.study.replication.tables", "whyodd._base.output"
        ),
    output:
        rules="{root}/tables/subgroups.csv",
        statistics="{root}/tables/subgroup_statistics.csv",
        scores="{root}/tables/subgroup_scores.csv",
        variables="{root}/tables/subgroup_variables.csv",
    log:
        "{root}/logs/subgroup_tables.log",
    localrule: True
    conda:
        ENVIRONMENT
    params:
        studies=lambda wildcards: studies_of(wildcards.root),
    script:
        "../../scripts/subgroup_tables.py"

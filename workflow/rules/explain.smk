# Search for each query's outlying aspect. Methods that share a scorer share a job.


rule explain:
    input:
        data=f"{DATASET}/data.parquet",
        queries=f"{DATASET}/queries.csv",
        code=lambda wildcards: code_of(job_methods(wildcards), "whyodd.study.replication.explanation"),
    output:
        results=f"{DATASET}/aspects_{{scorer}}.csv",
        timings=f"{DATASET}/runtime_{{scorer}}.csv",
    log:
        "{root}/logs/{dataset}/explain_{scorer}.log",
    wildcard_constraints:
        scorer=any_of(METHOD_JOBS),
    priority: 30
    group:
        "dataset"
    conda:
        ENVIRONMENT
    threads: lambda wildcards: threads_for(search_seconds(wildcards, job_methods(wildcards)))
    resources:
        mem_mb=lambda wildcards: search_mb(wildcards, job_methods(wildcards)),
        runtime=lambda wildcards: minutes_for(search_seconds(wildcards, job_methods(wildcards))),
    params:
        methods=lambda wildcards: plain(job_methods(wildcards)),
        seeds=lambda wildcards: CONFIG.seeds[: None if job_methods(wildcards)[0].may_repeat else 1],
        limit=CONFIG.time_limit,
    script:
        "../../scripts/explain.py"


# Our own detector and method, kept apart from the papers' tables.
rule extend:
    input:
        data=f"{DATASET}/data.parquet",
        queries=f"{DATASET}/queries.csv",
        code=modules("whyodd.study.replication.extension"),
    output:
        detection=f"{DATASET}/extension_detection.csv",
        aspects=f"{DATASET}/extension_aspects.csv",
        timings=f"{DATASET}/runtime_extension.csv",
    log:
        "{root}/logs/{dataset}/extend.log",
    group:
        "dataset"
    conda:
        ENVIRONMENT
    resources:
        mem_mb=table_mb,
        runtime=table_minutes,
    params:
        seed=CONFIG.seed,
        limit=CONFIG.time_limit,
    script:
        "../../scripts/extend.py"

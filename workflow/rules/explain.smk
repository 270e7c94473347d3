# Search for each query's outlying aspect. Methods that share a scorer share a job.


rule explain:
    input:
        data=f"{DATASET}/data.parquet",
        queries=f"{DATASET}/queries.csv",
        code=lambda wildcards: modules(
            "whyodd.study.replication.explanation", f"whyodd.aspects.scorers.{wildcards.scorer}"
        ),
    output:
        results=f"{DATASET}/aspects_{{scorer}}.csv",
        timings=f"{DATASET}/runtime_{{scorer}}.csv",
    log:
        "{root}/logs/{dataset}/explain_{scorer}.log",
    wildcard_constraints:
        scorer="|".join(SCORERS),
    priority: 30
    group:
        "dataset"
    conda:
        ENVIRONMENT
    threads: lambda wildcards: threads_for(search_seconds(wildcards))
    resources:
        mem_mb=search_mb,
        runtime=lambda wildcards: minutes_for(search_seconds(wildcards)),
    params:
        methods=methods_of,
        seeds=search_seeds,
        limit=CONFIG.time_limit,
        search=CONFIG.search.model_dump(),
        settings=lambda wildcards: CONFIG.settings.get(wildcards.scorer, {}),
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

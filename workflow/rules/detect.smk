# Evaluate the detectors, and pick the rows to explain.


rule detect:
    input:
        data=f"{DATASET}/data.parquet",
        code=modules("whyodd.study.replication.detection"),
    output:
        results=f"{DATASET}/detection.csv",
        timings=f"{DATASET}/runtime_detection.csv",
    log:
        "{root}/logs/{dataset}/detect.log",
    group:
        "dataset"
    conda:
        ENVIRONMENT
    resources:
        mem_mb=table_mb,
        runtime=table_minutes,
    params:
        detectors={name: CONFIG.settings.get(name, {}) for name in CONFIG.detectors},
        seeds=CONFIG.seeds,
        limit=CONFIG.time_limit,
    script:
        "../../scripts/detect.py"


rule queries:
    input:
        data=f"{DATASET}/data.parquet",
        code=modules("whyodd.study.replication.detection"),
    output:
        f"{DATASET}/queries.csv",
    log:
        "{root}/logs/{dataset}/queries.log",
    priority: 40
    group:
        "dataset"
    conda:
        ENVIRONMENT
    resources:
        mem_mb=table_mb,
        runtime=table_minutes,
    params:
        detector=CONFIG.queries.detector,
        settings=CONFIG.settings.get(CONFIG.queries.detector, {}),
        top=CONFIG.queries.count,
        seed=CONFIG.seed,
    script:
        "../../scripts/queries.py"

# Evaluate the detectors, and pick the rows to explain.


rule detect:
    input:
        data=f"{DATASET}/data.parquet",
        code=code_of(DETECTOR_JOBS.get("detection", []), "whyodd.study.replication.detection"),
    output:
        results=f"{DATASET}/detection.csv",
        timings=f"{DATASET}/runtime_detection.csv",
    log:
        "{root}/logs/{dataset}/detect.log",
    priority: 35
    group:
        "dataset"
    conda:
        ENVIRONMENT
    resources:
        mem_mb=table_mb,
        runtime=table_minutes,
    params:
        detectors=plain(DETECTOR_JOBS.get("detection", [])),
        seeds=CONFIG.seeds,
        limit=CONFIG.time_limit,
    script:
        "../../scripts/detect.py"


# Each of the config's own detectors has a job to itself, so that editing it reruns no other.
use rule detect as detect_custom with:
    input:
        data=f"{DATASET}/data.parquet",
        code=lambda wildcards: code_of(DETECTOR_JOBS[wildcards.name], "whyodd.study.replication.detection"),
    output:
        results=f"{DATASET}/detection_{{name}}.csv",
        timings=f"{DATASET}/runtime_{{name}}.csv",
    log:
        "{root}/logs/{dataset}/detect_{name}.log",
    wildcard_constraints:
        name=any_of(DETECTOR_JOBS.keys() - {"detection"}),
    params:
        detectors=lambda wildcards: plain(DETECTOR_JOBS[wildcards.name]),
        seeds=CONFIG.seeds,
        limit=CONFIG.time_limit,


rule queries:
    input:
        data=f"{DATASET}/data.parquet",
        code=code_of([CONFIG.detector(CONFIG.queries.detector)], "whyodd.study.replication.detection"),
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
        detector=vars(CONFIG.detector(CONFIG.queries.detector)),
        top=CONFIG.queries.count,
        seed=CONFIG.seed,
    script:
        "../../scripts/queries.py"

# Combine all datasets' results. One missing result means no combined table.


rule tables:
    input:
        data=per_dataset("data.parquet"),
        detection=per_dataset(*DETECTION_RUNS),
        aspects=per_dataset(*ASPECT_RUNS),
        timings=per_dataset(*(f"runtime_{name}.csv" for name in [*DETECTOR_JOBS, *METHOD_JOBS, "extension"])),
        extension_detection=per_dataset("extension_detection.csv"),
        extension_aspects=per_dataset("extension_aspects.csv"),
        code=modules("whyodd.study.replication.tables"),
    output:
        datasets="{root}/tables/datasets.csv",
        detection="{root}/tables/detection.csv",
        aspects="{root}/tables/aspects.csv",
        wins="{root}/tables/wins.csv",
        runtime="{root}/tables/runtime.csv",
        extension_detection="{root}/tables/extension_detection.csv",
        extension_aspects="{root}/tables/extension_aspects.csv",
    log:
        "{root}/logs/tables.log",
    localrule: True
    conda:
        ENVIRONMENT
    params:
        detectors=CONFIG.detectors,
        methods=CONFIG.methods,
    script:
        "../../scripts/tables.py"

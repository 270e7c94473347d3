# Download each file, and prepare it as a dataset.

# One download at a time, so that a run without network ends at the first, with one message.
workflow.register_resource("downloads", 1)

if workflow.is_main_process:
    checksums = {name: source.sha256 for name, source in REGISTRY.files.items()}
    for corrupt in discard_corrupt(Path("downloads"), checksums):
        logger.warning(f"{corrupt} had the wrong SHA-256. It is fetched again when needed.")


# The checksum alone decides a download's bytes, so no URL, mirror or module makes it run again.
rule download:
    input:
        registry=ancient(HOME / "workflow/datasets.yaml"),
    output:
        "downloads/{file}",
    log:
        "results/logs/download/{file}.log",
    wildcard_constraints:
        file="[^/]+",
    priority: 100
    localrule: True
    conda:
        ENVIRONMENT
    resources:
        downloads=1,
    params:
        sha256=lambda wildcards: REGISTRY.files[wildcards.file].sha256,
    script:
        "../../scripts/download.py"


rule prepare:
    input:
        file=source_file,
        code=modules("whyodd.study.replication.prepare"),
    output:
        f"{DATASET}/data.parquet",
    log:
        "{root}/logs/{dataset}/prepare.log",
    priority: 50
    group:
        "dataset"
    conda:
        ENVIRONMENT
    resources:
        mem_mb=table_mb,
        runtime=table_minutes,
    params:
        origin=lambda wildcards: origin_of(wildcards.dataset),
        layout=layout_of,
    script:
        "../../scripts/prepare.py"

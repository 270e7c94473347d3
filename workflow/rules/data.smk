# Download each file, and prepare it as a dataset.


# The checksum alone decides a download's bytes, so no URL, mirror or module makes it run again.
rule download:
    input:
        registry=ancient(HOME / "workflow/datasets.yaml"),
    output:
        "downloads/{file}",
    log:
        f"{RESULTS}/logs/download/{{file}}.log",
    priority: 100
    localrule: True
    conda:
        ENVIRONMENT
    resources:
        downloads=1,  # the profile allows one at a time, so that a run without network ends at the first
    params:
        sha256=lambda wildcards: REGISTRY.files[wildcards.file].sha256,
    script:
        "../../scripts/download.py"


rule prepare:
    input:
        file=source_file,
        code=reading_code,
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

# Check a table of many Parquet files with a saved model, one file per job, so that a cluster can share the work.


rule check:
    input:
        f"{RESULTS}/check/findings.csv",
        f"{RESULTS}/check/summary.csv",


rule check_partition:
    input:
        model=lambda wildcards: str(CONFIG.check.model),
        data=lambda wildcards: str(CONFIG.check.partitions / wildcards.partition),
        code=modules("whyodd.api"),
    output:
        f"{RESULTS}/check/partitions/{{partition}}.csv",
    log:
        f"{RESULTS}/logs/check/{{partition}}.log",
    conda:
        ENVIRONMENT
    resources:
        mem_mb=STREAMING_MB,
        runtime=partition_minutes,
    script:
        "../../scripts/check_partition.py"


rule combine_partitions:
    input:
        findings=lambda wildcards: expand(rules.check_partition.output, partition=partitions()),
        code=modules("whyodd.study.running.partitions"),
    output:
        findings=f"{RESULTS}/check/findings.csv",
        summary=f"{RESULTS}/check/summary.csv",
    log:
        f"{RESULTS}/logs/combine_partitions.log",
    localrule: True
    conda:
        ENVIRONMENT
    params:
        partitions=lambda wildcards: partitions(),
    script:
        "../../scripts/combine_partitions.py"

import pandas as pd

from whyodd._base.output import write_csv
from whyodd.study.replication.jobs import logged
from whyodd.study.running.partitions import combined, counts

with logged(snakemake.log[0]):
    findings = {
        name: pd.read_csv(path, dtype=str, na_filter=False).astype({"strength": float})
        for name, path in zip(snakemake.params.partitions, snakemake.input.findings, strict=True)
    }
    write_csv(combined(findings), snakemake.output.findings)
    write_csv(counts(findings), snakemake.output.summary)

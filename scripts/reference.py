from pathlib import Path

from whyodd.study.replication.jobs import logged
from whyodd.study.report.provenance import provenance
from whyodd.study.report.snapshot import write_snapshot

with logged(snakemake.log[0]):
    write_snapshot(snakemake.input, provenance(snakemake.params.config, {}), Path(snakemake.params.folder))

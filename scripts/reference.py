from pathlib import Path

from whyodd.study.replication.jobs import logged
from whyodd.study.report.beside import Supplement
from whyodd.study.report.provenance import provenance
from whyodd.study.report.snapshot import write_snapshot

with logged(snakemake.log[0]):
    params = snakemake.params
    beside = [Supplement(**target) for target in params.beside]
    write_snapshot(
        snakemake.input.files, beside, provenance(params.config, params.sources), Path(params.folder)
    )

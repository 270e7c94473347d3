from pathlib import Path

from whyodd.replication.jobs import logged
from whyodd.report.results import read_tables
from whyodd.report.snapshot import check_snapshot

with logged(snakemake.log[0]):
    check_snapshot(read_tables(snakemake.input.tables), Path(snakemake.params.folder))
    print("This run agrees with the snapshot.")

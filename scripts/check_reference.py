from pathlib import Path

from whyodd.study.replication.jobs import logged
from whyodd.study.report.snapshot import check_snapshot
from whyodd.study.report.stored import read_tables

with logged(snakemake.log[0]):
    check_snapshot(read_tables(snakemake.input.tables), Path(snakemake.params.folder))
    print("This run agrees with the snapshot.")

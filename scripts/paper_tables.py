from pathlib import Path

from whyodd.output import write_text
from whyodd.replication.jobs import logged
from whyodd.report.paper_tables import paper_tables
from whyodd.report.results import read_tables
from whyodd.report.table import FORMS

with logged(snakemake.log[0]):
    tables = paper_tables(read_tables(snakemake.input.tables))
    for path in map(Path, snakemake.output):
        write_text(FORMS[path.suffix](tables[path.stem]), path)

from pathlib import Path

from whyodd._base.output import write_text
from whyodd.study.replication.jobs import logged
from whyodd.study.report.paper_tables import paper_tables
from whyodd.study.report.stored import read_tables
from whyodd.study.report.typeset import FORMS

with logged(snakemake.log[0]):
    tables = paper_tables(read_tables(snakemake.input.tables))
    for path in map(Path, snakemake.output):
        write_text(FORMS[path.suffix](tables[path.stem]), path)

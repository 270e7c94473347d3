from whyodd._base.output import write_text
from whyodd.study.replication.jobs import logged
from whyodd.study.report.page import report_page
from whyodd.study.report.provenance import provenance
from whyodd.study.report.stored import read_tables

with logged(snakemake.log[0]):
    given = snakemake.input
    results = read_tables([*given.tables, *given.studies])
    figures = [*given.overview, *given.patient, *given.aspects, *given.subgroups]
    write_text(
        report_page(results, figures, given.listings, provenance(**snakemake.params)), snakemake.output[0]
    )

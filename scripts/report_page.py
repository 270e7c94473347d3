from whyodd.output import write_text
from whyodd.replication.jobs import logged
from whyodd.report.page import report_page
from whyodd.report.provenance import provenance
from whyodd.report.results import read_tables

with logged(snakemake.log[0]):
    given = snakemake.input
    results = read_tables([*given.tables, *given.studies])
    figures = [*given.overview, *given.patient, *given.aspects, *given.subgroups]
    write_text(
        report_page(results, figures, given.listings, provenance(**snakemake.params)), snakemake.output[0]
    )

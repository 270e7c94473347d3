from pathlib import Path

from whyodd._base.output import write_text
from whyodd.study.replication.jobs import logged
from whyodd.study.report.beside import Supplement
from whyodd.study.report.conclusions import conclusions
from whyodd.study.report.exhibit import as_csv, as_markdown
from whyodd.study.report.latex import as_latex
from whyodd.study.report.page import report_page
from whyodd.study.report.paper_tables import paper_tables
from whyodd.study.report.provenance import provenance
from whyodd.study.report.stored import read_tables
from whyodd.study.report.summary_tables import summary_tables

with logged(snakemake.log[0]):
    given, output, params = snakemake.input, snakemake.output, snakemake.params
    results = read_tables([*given.tables, *given.studies])
    exhibits = paper_tables(results) | summary_tables(results)
    folder = Path(output.exhibits[0]).parent
    for name, group in exhibits.items():
        write_text(as_csv(group), folder / f"{name}.csv")
        write_text(as_markdown(group), folder / f"{name}.md")
        write_text(as_latex(group, name), folder / f"{name}.tex")
    figures = [*given.figures, *given.patient, *given.aspects, *given.subgroups]
    beside = [Supplement(**target) for target in params.beside]
    made_with = provenance(params.config, params.sources)
    write_text(report_page(results, exhibits, figures, given.listings, beside, made_with), output.page)
    write_text("".join(f"{headline}\n" for headline, _ in conclusions(results)), output.findings)

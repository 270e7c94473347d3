"""whyodd check: what is wrong in a table."""

from pathlib import Path
from typing import Any

import click

from whyodd._base.errors import InputError
from whyodd._base.terminal import printable
from whyodd.cli import options

FOUND = 3  # the exit status for --fail; 1 is bad input and 2 a mistyped option
PATH = click.Path(path_type=Path)


@click.command()
@options.file_argument
@options.format_option
@options.report_option
@click.option(
    "--queries", type=PATH, metavar="OUT.xlsx", help="Also write a list to send out, as .xlsx or .csv."
)
@click.option(
    "--answered",
    type=PATH,
    multiple=True,
    metavar="OLD.xlsx",
    help="Leave out the queries that have an answer in this list. May be repeated.",
)
@click.option(
    "--rules", type=PATH, metavar="RULES.yaml", help="Your own ranges, allowed values and comparisons."
)
@options.reference_option
@click.option("--fail", is_flag=True, help=f"End with exit status {FOUND} if there are findings.")
@options.label_option
@options.table_options
@options.seed_option
def check(
    file: Path,
    output_format: str,
    report: Path | None,
    queries: Path | None,
    answered: tuple[Path, ...],
    rules: Path | None,
    reference: Path | None,
    fail: bool,
    seed: int,
    **table_options: Any,
) -> None:
    """List the problems in FILE, the worst first: wrong cells, records and sites.

    FILE is a table in any usual format. Against a model, Parquet may be a folder, and larger than memory.
    Nothing leaves this machine.
    """
    options.check_output(report, file, reference, rules, *answered)
    options.check_output(queries, file, reference, rules, endings=(".xlsx", ".csv"))
    if report and queries and report.resolve() == queries.resolve():
        raise InputError("--report and --queries need different names.")

    from whyodd import api
    from whyodd.cli.compared import read_both
    from whyodd.render.check_text import Digest, render
    from whyodd.render.queries import Round

    lists = Round.prepare(answered, queries)
    data, known, roles = read_both(file, reference, may_stream=True, **table_options)
    found = api.audit(data, reference=known, rules=rules, seed=seed, **roles)
    del data, known

    audit = lists.close(found)
    counts = [sum(len(problem.findings) for problem in each.problems) for each in (found, audit)]
    digest = Digest(audit, answered=counts[0] - counts[1])
    options.show_summary(file, digest.summary())
    if report:
        from whyodd.render.check_page import write_problems

        write_problems(digest, file, reference, report)
    options.show_results(render(digest, output_format), output_format)
    notes = [] if output_format == "text" else [digest.headline(), digest.verdict()]
    for note in filter(
        None, [*notes, *lists.notes(), *(f"Wrote {path}" for path in (report, queries) if path)]
    ):
        click.echo(printable(note), err=True)
    if fail and audit.problems:
        raise click.exceptions.Exit(FOUND)

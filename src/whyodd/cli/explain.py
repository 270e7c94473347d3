"""whyodd explain: which records are odd, and why."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from whyodd._base.errors import InputError
from whyodd._base.terminal import printable
from whyodd.aspects.methods import METHODS
from whyodd.cli import options

if TYPE_CHECKING:
    from whyodd.table.typed import Table

MAX_REPORTED = 200


@click.command()
@options.file_argument
@click.option("--top", type=int, metavar="N", help="Explain the N most anomalous rows (10 by default).")
@click.option("--rows", multiple=True, metavar="3,17", help="Explain these rows. The first row of data is 0.")
@click.option("--record", "records", multiple=True, metavar="IDS", help="Explain the records with these IDs.")
@options.reference_option
@options.format_option
@options.report_option
@options.label_option
@options.table_options
@click.option(
    "--method",
    type=click.Choice(["auto", *METHODS]),
    default="auto",
    metavar="NAME",
    help=f"How to find the reasons: auto (the default), {', '.join(METHODS)}.",
)
@click.option(
    "--detector",
    default="subspace",
    metavar="NAME",
    help="What picks the top rows: subspace (the default), ensemble, or one of PyOD's, such as iforest.",
)
@click.option("--max-size", type=int, metavar="N", help="The most columns in one reason.")
@options.seed_option
def explain(
    file: Path,
    top: int | None,
    rows: tuple[str, ...],
    records: tuple[str, ...],
    reference: Path | None,
    output_format: str,
    report: Path | None,
    method: str,
    detector: str,
    max_size: int | None,
    seed: int,
    **table_options: Any,
) -> None:
    """List the most anomalous records in FILE, each with a plain reason.

    FILE is a table in any usual format. Nothing leaves this machine.
    """
    if top is not None and (rows or records):
        raise InputError("Give either --top, or --rows and --record.")
    options.check_output(report, file, reference)

    from whyodd.api import explainer_of
    from whyodd.cli.compared import read_both
    from whyodd.render import explain_text as listing

    data, known, roles = read_both(file, reference, **table_options)
    explainer = explainer_of(data, known, max_size, seed, **roles)
    del data, known
    table = explainer.table
    asked = explainer.check([*_row_numbers(rows), *_rows_with_ids(table, records)])
    if report and min(len(asked) or top or 0, table.rows) > MAX_REPORTED:
        raise InputError(f"A report holds up to {MAX_REPORTED} records. Ask for fewer, or use --format csv.")
    explainer.check_size()
    options.show_summary(file, table.summary())

    findings = explainer.explain(
        list(dict.fromkeys(asked)) or explainer.top_rows(10 if top is None else top, detector), method
    )
    shown = listing.Listing(table, explainer, findings, method, ranked=not asked)
    if report:
        from whyodd.render.explain_page import write_report

        write_report(shown, file, reference, report)
    options.show_results(listing.render(shown, output_format), output_format)
    if report:
        click.echo(printable(f"Wrote {report}"), err=True)


def _row_numbers(rows: tuple[str, ...]) -> list[int]:
    try:
        return [int(row) for row in ",".join(rows).split(",")] if rows else []
    except ValueError:
        raise InputError(
            f"--rows takes row numbers such as 3,17, not {','.join(rows)!r}. For an ID, use --record."
        ) from None


def _rows_with_ids(table: "Table", records: tuple[str, ...]) -> list[int]:
    """Every row with one of these IDs, in the first identifying column that holds it."""
    identifiers = [table.columns[place] for place in table.identifiers()]
    if records and not identifiers:
        raise InputError("No column identifies the records. Name one with --id, or use --rows.")

    def find(text: str) -> list[int]:
        for column in identifiers:
            if rows := column.rows_with(text):
                return rows
        return []

    found = []
    for record in records:
        for text in [record] if find(record) else record.split(","):
            if not (rows := find(text)):
                raise InputError(
                    f"No record has {text!r} in {' or '.join(str(each.name) for each in identifiers)}."
                )
            found += rows
    return found

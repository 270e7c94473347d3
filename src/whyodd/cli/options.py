"""The options and helpers that the commands share. Nothing heavy is imported until a command runs."""

import os
import sys
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import click

from whyodd._base.errors import InputError
from whyodd._base.terminal import printable

if TYPE_CHECKING:
    import pandas as pd

    from whyodd.table.typed import Table

Command = TypeVar("Command", bound=Callable[..., Any])

_FILE_OPTIONS = ("separator", "decimal", "encoding", "sheet", "header")
_COLUMN_OPTIONS = ("id", "ignore", "feature", "categorical")
PAGES = (".html", ".htm")

file_argument = click.argument("file", type=click.Path(path_type=Path))
label_option = click.option(
    "--label", metavar="COLUMN", help="A column of known classes: shown, but not used."
)
format_option = click.option(
    "--format",
    "output_format",
    type=click.Choice(["text", "csv", "json"]),
    default="text",
    help="csv and json are for scripts: stdout holds the results alone.",
)
report_option = click.option(
    "--report",
    type=click.Path(path_type=Path),
    metavar="OUT.html",
    help="Also write one self-contained page with plots.",
)
reference_option = click.option(
    "--reference",
    type=click.Path(path_type=Path),
    metavar="FILE_OR_MODEL",
    help="Compare the records with this table, or a model from `whyodd fit`, instead of with each other.",
)
seed_option = click.option("--seed", type=int, default=0, metavar="N", help="The random seed.")


def table_options(command: Command) -> Command:
    """Add the options on columns and on reading the file. Pass them on to `load_table` as keywords."""

    def columns(name: str, text: str) -> Callable[[Command], Command]:
        return click.option(name, multiple=True, metavar="COLUMNS", help=text)

    options = [
        columns("--id", "Columns that identify a record. Separate names with commas."),
        columns("--ignore", "Columns to leave out."),
        columns("--feature", "Columns to use although they look like IDs or text."),
        columns("--categorical", "Columns whose numbers are codes without an order."),
        click.option("--subject", metavar="COLUMN", help="The patient, if one has several rows; or none."),
        click.option("--time", metavar="COLUMN", help="The date or number that orders the rows; or none."),
        click.option("--site", metavar="COLUMN", help="The centre that a record comes from; or none."),
        click.option(
            "--role", multiple=True, metavar="COLUMN=ROLE", help="Set any role that `whyodd schema` shows."
        ),
        click.option(
            "--date-order", type=click.Choice(["dmy", "mdy"]), help="Whether day or month comes first."
        ),
        click.option(
            "--separator", metavar="CHARACTER", help="What separates the cells, such as ';' or tab."
        ),
        click.option("--decimal", type=click.Choice([".", ","]), help="The decimal mark."),
        click.option("--encoding", metavar="NAME", help="The text encoding, such as cp1250."),
        click.option("--sheet", metavar="NAME", help="The sheet of a workbook."),
        click.option("--header", type=int, metavar="LINE", help="The line with the names; 0 for none."),
    ]
    for option in reversed(options):
        command = option(command)
    return command


def read_file(path: Path, **options: Any) -> "pd.DataFrame":
    from whyodd.reading import read_table

    return read_table(path, **{name: options.get(name) for name in _FILE_OPTIONS})


def load_table(path: Path, label: str | None = None, **options: Any) -> "Table":
    """Read the file and sort its columns. Call `show_summary` once the other input has been checked."""
    from whyodd.table.schema import type_table

    frame = read_file(path, **options)
    return type_table(frame, **column_roles(frame, label, **options))


def column_roles(names: Iterable[object], label: str | None = None, **options: Any) -> dict[str, Any]:
    """The keywords for `type_table`."""
    pairs = [pair.rpartition("=") for pair in options.get("role", ())]
    if not all(name for name, _, _ in pairs):
        raise InputError("--role takes a column and its role, such as --role seen=date.")
    return (
        {"label": label, "roles": {name: role for name, _, role in pairs}}
        | {part: options.get(part) for part in ("subject", "time", "site", "date_order")}
        | {role: split_commas(options.get(role, ()), names) for role in _COLUMN_OPTIONS}
    )


def show_summary(path: Path, summary: list[str]) -> None:
    first, *rest = summary
    for line in [f"{path.name}: {first}", *(f"  {line}" for line in rest)]:
        click.echo(printable(line), err=True)


def show_results(text: str, output_format: str) -> None:
    """CSV and JSON are UTF-8 everywhere. Text spells out the letters that the terminal lacks."""
    if output_format == "text":
        encoding = sys.stdout.encoding or "utf-8"
        click.echo(text.encode(encoding, "backslashreplace").decode(encoding), nl=False)
    else:
        click.echo(text.encode(), nl=False)


def split_commas(values: Iterable[str], known: Iterable[object]) -> list[str]:
    """Split "a,b" into two names, unless it is one known name with a comma in it."""
    whole = set(map(str, known))
    return [part for value in values for part in ([value] if value in whole else value.split(",")) if part]


def check_output(output: Path | None, *inputs: Path | None, endings: tuple[str, ...] | None = PAGES) -> None:
    """Refuse, before any work, an output that cannot be written, or would replace an input or another kind of file."""
    if output is None:
        return
    if output.exists() and any(path and path.exists() and output.samefile(path) for path in inputs):
        raise InputError(f"{output} is an input file and would be overwritten. Choose another name.")
    if output.is_dir():
        raise InputError(f"{output} is a folder. Name a file in it.")
    if not output.parent.is_dir():
        raise InputError(f"Cannot write {output}: the folder {output.parent} does not exist.")
    if not os.access(output.parent, os.W_OK):
        raise InputError(f"Cannot write {output}: the folder {output.parent} is read-only.")
    if endings and output.exists() and output.suffix.lower() not in endings:
        raise InputError(
            f"{output} exists and is another kind of file. Choose a name that ends in {endings[0]}."
        )

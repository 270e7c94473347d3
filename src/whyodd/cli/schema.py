"""whyodd schema: how each column is read."""

from pathlib import Path
from typing import Any

import click

from whyodd._base.terminal import printable
from whyodd.cli import options


@click.command()
@options.file_argument
@options.format_option
@options.label_option
@options.table_options
def schema(file: Path, output_format: str, **table_options: Any) -> None:
    """Show the role that each column of FILE gets, and what it holds."""
    from whyodd._base.output import to_csv
    from whyodd.table.summary import describe

    lines = describe(options.load_table(file, **table_options))
    if output_format == "text":
        rows = [
            list(lines),
            *(
                [printable(cell) if cell != 0 else "" for cell in row]
                for row in lines.itertuples(index=False)
            ),
        ]
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        text = "".join("  ".join(map(str.ljust, row, widths)).rstrip() + "\n" for row in rows)
    else:
        text = to_csv(lines) if output_format == "csv" else lines.to_json(orient="records", indent=2) + "\n"
    options.show_results(text, output_format)
    for note in lines.attrs["notes"]:
        click.echo(printable(note), err=True)

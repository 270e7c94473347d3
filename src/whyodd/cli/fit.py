"""whyodd fit: learn what is usual once, to check later files against it."""

from pathlib import Path
from typing import Any

import click

from whyodd._base.terminal import printable
from whyodd.cli import options


@click.command()
@options.file_argument
@click.option(
    "--output",
    "-o",
    required=True,
    type=click.Path(path_type=Path),
    metavar="NAME.whyodd",
    help="The model's file.",
)
@options.label_option
@options.table_options
@options.seed_option
def fit(file: Path, output: Path, seed: int, **table_options: Any) -> None:
    """Learn what is usual in FILE, and save it as a model for --reference.

    The model holds no identifier and no whole record.
    """
    options.check_output(output, file, endings=None)

    from whyodd.api import Model

    table = options.load_table(file, **table_options)
    Model.of(table, seed).save(output)
    options.show_summary(file, table.summary())
    click.echo(printable(f"Wrote {output}"), err=True)

"""How a record and its columns are named in text, CSV and JSON, and how text is wrapped."""

import shutil
import sys
import textwrap
from collections.abc import Container, Iterable

from whyodd._base.terminal import printable
from whyodd.table.typed import Column, Table

MAX_WIDTH = 100
MAX_CELL = 40


def known_as(table: Table, row: int, columns: Iterable[int]) -> str:
    """Such as "patient P12, visit 3"."""
    cells = [(table.columns[column].name, table.columns[column].typed(row)) for column in columns]
    return ", ".join(f"{name} {cell[:MAX_CELL]}" for name, cell in cells if cell is not None)


def heading(number: int, known: str) -> str:
    return f"Row {number}" + (f" ({known})" if known else "")


def input_name(column: Column, results: Container) -> str:
    """An input column's name beside the results' own."""
    return f"{column.name} (input)" if column.name in results else str(column.name)


def wrapped(text: str, indent: int = 0, hanging: int = 0) -> list[str]:
    width = min(shutil.get_terminal_size().columns, MAX_WIDTH) if sys.stdout.isatty() else MAX_WIDTH
    first, later = " " * indent, " " * (indent + hanging)
    return textwrap.wrap(
        printable(text), width, initial_indent=first, subsequent_indent=later, break_on_hyphens=False
    )

"""An exhibit is a captioned table for reading. Here are its forms as CSV and Markdown."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Any

import numpy as np
import pandas as pd

from whyodd._base.output import to_csv

NOTHING = "–"


def figures(number: float) -> str:
    """Three significant figures, and never an exponent."""
    return np.format_float_positional(number, precision=3, fractional=False, trim="-")


@dataclass(frozen=True)
class Printed:
    """One cell. `value` goes into the CSV, and everything else shows it through the format `spec`."""

    value: Any
    spec: str = ""
    bold: bool = False

    @property
    def text(self) -> str:
        if pd.isna(self.value):
            return NOTHING
        if isinstance(self.value, str):
            return "".join(letter if letter.isprintable() else " " for letter in self.value)
        return format(self.value, self.spec).replace("-", "−")


@dataclass(frozen=True)
class Exhibit:
    """A column is a (group, label) pair. A rule stands between `blocks` of rows."""

    caption: str
    columns: Sequence[tuple[str, str]]
    blocks: Sequence[Sequence[Sequence[Printed]]]
    number: int | None = None  # of the table that it mirrors in a paper
    keys: int = 1  # leading columns that say what a row is about

    @classmethod
    def of(
        cls, caption: str, frame: pd.DataFrame, columns: Mapping[str, tuple[str, str]], **rest: Any
    ) -> "Exhibit":
        """`columns` gives each shown column of `frame` its heading and format."""
        lines = frame.to_dict("records")
        rows = [[Printed(line[name], spec) for name, (_, spec) in columns.items()] for line in lines]
        return cls(caption, [("", heading) for heading, _ in columns.values()], [rows], **rest)

    @property
    def numbered_caption(self) -> str:
        return self.caption if self.number is None else f"Table {self.number}. {self.caption}"

    @property
    def rows(self) -> list[Sequence[Printed]]:
        return [row for block in self.blocks for row in block]

    @property
    def headings(self) -> list[str]:
        return [" ".join(column).strip() for column in self.columns]

    @property
    def groups(self) -> list[tuple[str, int]]:
        """Each group's name and number of columns, or nothing if no column is in a group."""
        names = [group for group, _ in self.columns]
        return [(name, len(list(run))) for name, run in groupby(names)] if any(names) else []

    @property
    def numeric(self) -> list[bool]:
        rows = self.rows
        return [any(row[place].spec for row in rows) for place in range(len(self.columns))]


def as_csv(exhibits: Sequence[Exhibit]) -> str:
    """Exhibits that have the same columns, as one table."""
    values = [[cell.value for cell in row] for exhibit in exhibits for row in exhibit.rows]
    return to_csv(pd.DataFrame(values, columns=exhibits[0].headings, dtype=object))


def as_markdown(exhibits: Sequence[Exhibit]) -> str:
    return "\n".join(_markdown(exhibit) for exhibit in exhibits if exhibit.rows)


def markdown_text(text: str) -> str:
    """An underscore inside a word is left alone, since Markdown does so too."""
    return re.sub(r"[\\`*\[\]<>|&~$]|(?<![^\W_])_|_(?![^\W_])", r"\\\g<0>", text)


def _markdown(exhibit: Exhibit) -> str:
    lines = [
        map(markdown_text, exhibit.headings),
        ["--:" if numeric else ":--" for numeric in exhibit.numeric],
        *(
            [("**{}**" if cell.bold else "{}").format(markdown_text(cell.text.strip())) for cell in row]
            for row in exhibit.rows
        ),
    ]
    table = "".join(f"| {' | '.join(line)} |\n" for line in lines)
    return f"{markdown_text(exhibit.numbered_caption)}\n\n{table}"

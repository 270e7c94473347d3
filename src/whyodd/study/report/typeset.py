"""A table for reading, and its forms as CSV, Markdown and LaTeX."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Any

import pandas as pd

from whyodd._base.output import to_csv

NOTHING = "–"
_LATEX = str.maketrans(
    {sign: f"\\{sign}" for sign in "&%$#{}"}
    | {sign: f"{{{sign}}}" for sign in "[]*`"}  # they would join a preceding \\, ! or ?
    | {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"}
    | {"<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}", "_": r"\_\allowbreak{}"}
    | {"‡": r"\ddag{}", "–": "--", "−": "$-$", "±": r"$\pm$"}
)


@dataclass(frozen=True)
class Cell:
    """`value` goes into the CSV, and everything else shows it through the format `spec`."""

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
class Table:
    """A column is a (group, label) pair. A rule stands between `blocks` of rows."""

    caption: str
    columns: Sequence[tuple[str, str]]
    blocks: Sequence[Sequence[Sequence[Cell]]]

    @property
    def rows(self) -> list[Sequence[Cell]]:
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
        return [any(row[place].spec for row in self.rows) for place in range(len(self.columns))]


def as_csv(tables: Sequence[Table]) -> str:
    """Tables that have the same columns, as one."""
    values = [[cell.value for cell in row] for table in tables for row in table.rows]
    return to_csv(pd.DataFrame(values, columns=tables[0].headings, dtype=object))


def as_markdown(tables: Sequence[Table]) -> str:
    return "\n".join(map(_markdown, tables))


def as_latex(tables: Sequence[Table]) -> str:
    needs = "% Needs the packages array, booktabs and longtable. Wide tables need a landscape page.\n"
    return needs + "\n".join(map(_latex, tables))


FORMS = {".csv": as_csv, ".md": as_markdown, ".tex": as_latex}


def markdown_text(text: str) -> str:
    """An underscore inside a word is left alone, since Markdown does so too."""
    return re.sub(r"[\\`*\[\]<>|&~$]|(?<![^\W_])_|_(?![^\W_])", r"\\\g<0>", text)


def _markdown(table: Table) -> str:
    lines = [
        map(markdown_text, table.headings),
        ["--:" if numeric else ":--" for numeric in table.numeric],
        *(
            [("**{}**" if cell.bold else "{}").format(markdown_text(cell.text.strip())) for cell in row]
            for row in table.rows
        ),
    ]
    return f"{markdown_text(table.caption)}\n\n" + "".join(f"| {' | '.join(line)} |\n" for line in lines)


def _latex(table: Table) -> str:
    def line(cells: Sequence[Cell]) -> str:
        texts = [(r"\textbf{%s}" if cell.bold else "%s") % cell.text.translate(_LATEX) for cell in cells]
        return " & ".join(texts) + r" \\"

    head = [*_latex_groups(table), line([Cell(label) for _, label in table.columns])]
    body = "\n\\midrule\n".join("\n".join(map(line, block)) for block in table.blocks)
    lines = [
        r"\begingroup\scriptsize\setlength{\tabcolsep}{3pt}\setlength{\LTcapwidth}{\linewidth}",
        rf"\begin{{longtable}}{{{_latex_columns(table)}}}",
        rf"\caption*{{{table.caption.translate(_LATEX)}}} \\",
        *(r"\toprule", *head, r"\midrule", r"\endhead", body, r"\bottomrule"),
        r"\end{longtable}\endgroup",
    ]
    return "\n".join(lines) + "\n"


def _latex_groups(table: Table) -> list[str]:
    spans, rules, first = [], [], 1
    for name, width in table.groups:
        spans.append(rf"\multicolumn{{{width}}}{{c}}{{{name.translate(_LATEX)}}}")
        rules += [rf"\cmidrule(lr){{{first}-{first + width - 1}}}"] * bool(name)
        first += width
    return [" & ".join(spans) + r" \\", "".join(rules)] if spans else []


def _latex_columns(table: Table) -> str:
    """After the first column, text wraps, in columns that share a little over half of the line."""
    wrapped = (
        rf">{{\raggedright\arraybackslash}}p{{{0.55 / max(table.numeric[1:].count(False), 1):.3f}\linewidth}}"
    )
    return "l" + "".join("r" if numeric else wrapped for numeric in table.numeric[1:])

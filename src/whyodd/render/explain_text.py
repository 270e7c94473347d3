"""The findings of `whyodd explain` as text, CSV or JSON."""

import json
from dataclasses import dataclass
from functools import cached_property

import click
import numpy as np
import pandas as pd

from whyodd._base.output import to_csv
from whyodd._base.terminal import printable
from whyodd._base.words import plural
from whyodd.aspects.narrator import OVERALL, percent
from whyodd.model.answers import results_frame, sentence
from whyodd.model.explainer import Explainer, Finding, Statement
from whyodd.render.headings import heading, input_name, known_as, wrapped
from whyodd.table.typed import Column, Role, Table

SURE = 0.95  # a doubt about which columns are to blame is not worth a word above this


@dataclass(frozen=True)
class Listing:
    table: Table
    explainer: Explainer
    findings: list[Finding]
    method: str
    ranked: bool  # the records were picked by a detector, not by the user

    def headline(self) -> str:
        return f"{self._verdict()}\n{self._order_note()}".strip()

    def _verdict(self) -> str:
        count, odd = len(self.findings), sum(not finding.ordinary for finding in self.findings)
        total = self.table.rows
        if not self.ranked or total == 1:
            return ""
        picked = f"the {count:,} highest-ranked" if count < total else f"the {count:,}"
        if self.method != "auto":
            return f"{self.method} gives a reason for any row, however ordinary. These are {picked}."
        if not odd:
            return f"Nothing stands out among {picked} rows: chance alone would give such values."
        if odd < count:
            return f"{odd:,} of {picked} rows {plural(odd, 'stands', 'stand')} out. Chance alone would give the others."
        more = " Raise --top to see whether more do." if count < total else ""
        return (
            f"All of {picked} rows stand out." if count > 1 else "The highest-ranked row stands out."
        ) + more

    def _order_note(self) -> str:
        scores = [finding.statements[0].score for finding in self.findings]
        if not self.ranked or self.method != "auto" or not (np.diff(scores) > 0).any():
            return ""
        if [finding.row for finding in self.findings] != self.explainer.top_rows(len(scores)):
            return "The order is the detector's, not that of the strengths."
        return (
            "The order is by strength, except that after three rows with one problem the others get a turn."
        )

    @cached_property
    def identifiers(self) -> list[int]:
        return [*self.table.identifying(), *self.table.having(Role.LABEL)]

    def title(self, finding: Finding) -> str:
        return heading(finding.row, known_as(self.table, finding.row, self.identifiers))

    def texts(self, finding: Finding) -> list[str]:
        return [sentence(finding), *(f"Also: {other.text}" for other in finding.statements[1:])]

    def evidence(self, statement: Statement) -> str:
        if np.isnan(statement.score):
            return ""
        if self.method != "auto":
            return f"Score by {self.method}: {statement.score:.4g}."
        return strength(statement.score, statement.share, statement.stability)


def strength(score: float, share: float, sure: float) -> str:
    place = (
        f"top {percent(share)} of rows" if share <= 0.5 else f"{percent(share)} of rows are as odd or more"
    )
    doubt = f"; {sure:.0%} sure that these columns are to blame" if sure < SURE else ""
    return f"Strength {sigmas(score)}; {place}{doubt}."


def sigmas(score: float) -> str:
    return f"{score:.1f}" if score < 100 else "over 100"


def render(listing: Listing, output_format: str) -> str:
    return {"text": _as_text, "csv": _as_csv, "json": _as_json}[output_format](listing)


def _as_text(listing: Listing) -> str:
    blocks = [listing.headline()]
    if not listing.table.identifying():
        blocks[0] = f"{blocks[0]}\nRows are counted from 0.".strip()
    for finding in listing.findings:
        lines = [click.style(printable(listing.title(finding)), bold=not finding.ordinary)]
        for text, statement in zip(listing.texts(finding), finding.statements, strict=True):
            reason, overall, ranges = text.partition(OVERALL)
            lines += wrapped(reason, 2) + wrapped(overall + ranges, 2)
            lines += [click.style(line, dim=True) for line in wrapped(listing.evidence(statement), 2)]
        blocks.append("\n".join(lines))
    return "\n\n".join(filter(None, blocks)) + "\n"


def _plain(value: object) -> object:
    """A cell as JSON can hold it. An ID is whole even where gaps have made its column one of floats."""
    if isinstance(value, tuple):
        return list(map(_plain, value))
    if pd.isna(value) is True:
        return None
    if isinstance(value, np.generic):
        value = value.item()
    if isinstance(value, float):
        return int(value) if value.is_integer() else value if np.isfinite(value) else str(value)
    return value if isinstance(value, bool | int) else str(value)


def _lines(listing: Listing) -> list[dict]:
    """The results, with the identifiers and label after the row number."""
    results = results_frame(listing.explainer, listing.findings, listing.method)
    table, lines = listing.table, []
    places = dict.fromkeys([*table.identifiers(), *table.having(Role.DATE, Role.LABEL)])
    own = {input_name(table.columns[place], results): table.columns[place] for place in places}
    for line in results.to_dict("records"):
        cells = {name: _cell(column, line["row"]) for name, column in own.items()}
        lines.append({name: _plain(cell) for name, cell in ({"row": line["row"]} | cells | line).items()})
    return lines


def _cell(column: Column, row: int) -> object:
    """An ID or label that is a number stays one."""
    value = column.values[row]
    if np.isnan(value) or column.role == Role.DATE:
        return column.typed(row)
    return value if column.role == Role.MEASUREMENT else column.levels[int(value)]


def _as_json(listing: Listing) -> str:
    return json.dumps(_lines(listing), indent=2) + "\n"


def _as_csv(listing: Listing) -> str:
    lines = [{name: _flat(cell) for name, cell in line.items()} for line in _lines(listing)]
    return to_csv(pd.DataFrame(lines, dtype=object))


def _flat(cell: object) -> object:
    """A list in one cell: "a; b", or "a; b | c" for a list of lists."""
    if not isinstance(cell, list):
        return cell
    return (" | " if cell and isinstance(cell[0], list) else "; ").join(str(_flat(part)) for part in cell)

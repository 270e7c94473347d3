"""The findings of `whyodd explain` as text, CSV or JSON."""

import json
import shutil
import sys
import textwrap
from dataclasses import dataclass

import click
import numpy as np
import pandas as pd

from whyodd._base.output import to_csv
from whyodd._base.terminal import printable
from whyodd.aspects.narrator import OVERALL, strength
from whyodd.model.answers import results_frame, sentence
from whyodd.model.explainer import Explainer, Finding, Statement
from whyodd.table.typed import Role, Table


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
            return (
                f"{odd:,} of {picked} rows stand{'s' * (odd == 1)} out. Chance alone would give the others."
            )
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
            "The order is by strength, except that after three rows with one reason the others get a turn,\n"
            "and that a row can stand out for many values together."
        )

    def title(self, finding: Finding) -> str:
        """The row with its IDs and label. Names and other text appear only where there is no ID."""
        columns = [self.table.columns[p] for p in [*self.table.identifying(), *self.table.having(Role.LABEL)]]
        cells = [(column.name, column.typed(finding.row)) for column in columns]
        known = ", ".join(f"{name} {str(cell)[:40]}" for name, cell in cells if cell is not None)
        return f"Row {finding.row}" + (f" ({known})" if known else "")

    def texts(self, finding: Finding) -> list[str]:
        return [sentence(finding), *(f"Also: {other.text}" for other in finding.statements[1:])]

    def evidence(self, statement: Statement) -> str:
        if not statement.subspace:
            return ""
        if self.method != "auto":
            return f"Score by {self.method}: {statement.score:.4g}."
        return strength(statement.score, statement.share, statement.stability)


def render(listing: Listing, output_format: str) -> str:
    return {"text": _as_text, "csv": _as_csv, "json": _as_json}[output_format](listing)


def _as_text(listing: Listing) -> str:
    width = min(shutil.get_terminal_size().columns, 100) if sys.stdout.isatty() else 100

    def indented(text: str) -> list[str]:
        return textwrap.wrap(
            printable(text), width, initial_indent="  ", subsequent_indent="  ", break_on_hyphens=False
        )

    blocks = [listing.headline()]
    if not listing.table.identifiers():
        blocks[0] = f"{blocks[0]}\nRows are counted from 0.".strip()
    for finding in listing.findings:
        lines = [click.style(printable(listing.title(finding)), bold=not finding.ordinary)]
        for text, statement in zip(listing.texts(finding), finding.statements, strict=True):
            reason, overall, ranges = text.partition(OVERALL)
            lines += indented(reason) + indented(overall + ranges)
            lines += [click.style(line, dim=True) for line in indented(listing.evidence(statement))]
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
    table = listing.table
    own = table.frame([*table.identifiers(), *table.having(Role.DATE, Role.LABEL)]).iloc[results["row"]]
    own = own.rename(columns=lambda name: f"{name} (input)" if name in results else str(name))
    both = pd.concat([results[["row"]], own.reset_index(drop=True), results.drop(columns="row")], axis=1)
    return [{name: _plain(cell) for name, cell in line.items()} for line in both.to_dict("records")]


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

"""Weigh evidence into findings, and findings into problems."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

import pandas as pd

from whyodd.checks.evidence import Evidence
from whyodd.table.typed import Table


@dataclass(frozen=True)
class Problem:
    title: str
    findings: list[Evidence]  # the strongest first


@dataclass(frozen=True)
class Audit:
    """All that is wrong in a table, and what was looked for."""

    table: Table
    problems: list[Problem]  # the worst first
    checked: list[str]
    unchecked: dict[str, str]  # what was not looked for, and why
    compared: bool = False  # with a reference or a saved model, so that there is a verdict on the batch

    def to_frame(self) -> pd.DataFrame:
        """A line per finding."""
        names = ["problem", "kind", "row", "column", "value", "group", "expected", "strength", "reason"]
        lines = []
        for problem in self.problems:
            for each in problem.findings:
                column = None if each.column is None else self.table.columns[each.column]
                value = None if column is None or each.row is None else column.typed(each.row)
                cell = each.row, column and column.name, value, each.group, each.expected
                lines.append((problem.title, each.kind, *cell, each.strength, each.reason))
        return pd.DataFrame(lines, columns=names, dtype=object).astype({"row": "Int64", "strength": float})


def weigh(table: Table, evidence: Iterable[Evidence]) -> list[Problem]:
    """One finding per cell, from the first check that names it."""
    findings: dict[tuple, Evidence] = {}
    for each in evidence:
        findings.setdefault((each.row, each.column, each.group, each.row is None and each.cause), each)
    causes = defaultdict(list)
    for each in sorted(findings.values(), key=lambda each: -each.strength):
        causes[each.column, each.group, each.cause].append(each)
    return [
        Problem(cause if column is None else f"{table.columns[column].name}: {cause}", found)
        for (column, _, cause), found in causes.items()
    ]

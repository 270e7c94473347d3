"""One run of the fitted checks over a table. `check` and `explain` both draw on it, and so cannot disagree."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cached_property

import numpy as np

from whyodd.checks.evidence import Check, Evidence, Survey
from whyodd.checks.rules import Rules
from whyodd.model.audit import Audit
from whyodd.model.weighing import gather, weigh
from whyodd.table.typed import Table

TURN = 3  # rows of one problem, before the other problems get their turn
MAX_REASONS = 3
ANY_SIZE = 100
# A subspace's score is that of its best part, times the part's share of its size to this power.
DILUTION = 0.25


class Examination:
    """`table` is the one that the checks were fitted on or, if `new`, another that its schema has typed."""

    def __init__(self, checks: Sequence[Check], table: Table, new: bool) -> None:
        self.table, self.new = table, new
        idle = [(check, check.idle(table)) for check in checks]
        self.unchecked = {check.looks_for: why for check, why in idle if why}
        self.checks = [check for check, why in idle if not why]
        self.surveys: dict[str, Survey] = {
            check.kind: check.survey(table, new) for check in self.checks if hasattr(check, "survey")
        }

    @cached_property
    def evidence(self) -> list[Evidence]:
        return [
            each
            for check in self.checks
            for each in (
                self.surveys[check.kind].evidence()
                if check.kind in self.surveys
                else check.find(self.table, self.new)
            )
        ]

    def audit(self, rules: Rules | None = None) -> Audit:
        evidence, checked = self.evidence, [check.looks_for for check in self.checks]
        if rules:
            evidence, checked = rules.join(self.table, evidence), [rules.looks_for, *checked]
        return Audit(self.table, gather(self.table, weigh(evidence)), checked, self.unchecked, self.new)

    @cached_property
    def findings(self) -> dict[int, list[Evidence]]:
        """By row, for the rows that are not ordinary; the strongest first."""
        found = defaultdict(list)
        for each in weigh(self.evidence):
            if each.row is not None:
                found[each.row].append(each)
        return dict(found)

    @cached_property
    def strengths(self) -> np.ndarray:
        """Each row's highest."""
        strengths = np.zeros(self.table.rows)
        for survey in self.surveys.values():
            np.maximum(strengths, survey.strengths, out=strengths)
        strengths[list(self.findings)] = [own[0].strength for own in self.findings.values()]
        return strengths

    def ranking(self) -> np.ndarray:
        """Rows with findings first. The problems take turns, so that one with many rows hides no other."""
        turns, seen = np.full(self.table.rows, self.table.rows), Counter[tuple]()
        for row, (first, *_) in self.findings.items():
            problem = first.topic or (first.column,), first.cause
            seen[problem] += 1
            turns[row] = (seen[problem] - 1) // TURN
        return np.lexsort((-self.strengths, turns))

    def reasons(self, rows: Sequence[int], max_size: int | None = None) -> list[list[Evidence]]:
        """For each row its findings or, if it has none of that size, what is least typical about it."""
        size = max_size or ANY_SIZE
        found = [[each for each in self.findings.get(row, ()) if len(each.columns) <= size] for row in rows]
        weak = self._strongest([row for row, own in zip(rows, found, strict=True) if not own], size)
        return [
            _separate(own)[:MAX_REASONS] or weak.get(row, [])[:1]
            for row, own in zip(rows, found, strict=True)
        ]

    def score_subspace(self, rows: Sequence[int], columns: Sequence[int]) -> list[float]:
        weak = self._strongest(rows, len(columns), np.array(columns))
        return [
            max(
                (
                    each.strength * (len(each.columns) / len(columns)) ** DILUTION
                    for each in (*self.findings.get(row, ()), *weak.get(row, ()))
                    if each.columns and set(each.columns) <= set(columns)
                ),
                default=0.0,
            )
            for row in rows
        ]

    def _strongest(
        self, rows: Sequence[int], size: int, columns: np.ndarray | None = None
    ) -> dict[int, list[Evidence]]:
        asked, found = np.unique(np.array(rows, int)), defaultdict(list)
        every = (
            each for survey in self.surveys.values() for each in survey.describe(asked, size - 1, columns)
        )
        for each in sorted(every, key=lambda each: -each.strength) if len(asked) else ():
            found[int(each.row or 0)].append(each)
        return found


def _separate(findings: list[Evidence]) -> list[Evidence]:
    """Without the second half of an exchange, which says the same as the first."""
    told: dict[frozenset[int], Evidence] = {}
    for each in findings:
        told.setdefault(frozenset(each.columns), each)
    return list(told.values())

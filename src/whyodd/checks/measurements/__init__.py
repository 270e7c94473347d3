"""A measurement that the rest of its row, or its patient's other visits, make unlikely; with the likely mistake."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import ClassVar, Self

import numpy as np

from whyodd.checks.evidence import Evidence
from whyodd.checks.measurements.blame import CONTEXT
from whyodd.checks.measurements.learning import Learner
from whyodd.checks.measurements.prediction import Norms
from whyodd.checks.measurements.scan import Scan
from whyodd.checks.measurements.sentences import KIND, as_evidence, pool_causes, strength
from whyodd.table.typed import Table


@dataclass(frozen=True)
class Measurements:
    kind: ClassVar[str] = KIND
    looks_for: ClassVar[str] = "wrong measurements"
    row_by_row: ClassVar[bool] = True  # but for a patient's course

    norms: Norms
    courses: dict[int, int]

    @classmethod
    def fit(cls, table: Table, seed: int) -> Self:
        learner = Learner(table, seed)
        return cls(learner.learn(), learner.courses)

    def idle(self, table: Table) -> str | None:
        return None if len(self.norms.profiles) else "no column has enough different numbers"

    def find(self, table: Table, new: bool) -> Iterable[Evidence]:
        return self.survey(table, new).evidence()

    def survey(self, table: Table, new: bool) -> "MeasurementSurvey":
        return MeasurementSurvey(Scan(self.norms, self.courses, table, new), new)


@dataclass(frozen=True)
class MeasurementSurvey:
    scan: Scan
    new: bool

    @cached_property
    def strengths(self) -> np.ndarray:
        return strength(self.scan.odds)

    def evidence(self) -> list[Evidence]:
        scan = self.scan
        _, blames = scan.judge(np.unique(scan.blames["row"][scan.over_bar(scan.blames)]), CONTEXT)
        blames = blames[scan.over_bar(blames)]
        if not self.new:
            pool_causes(scan.table, scan.norms.profiles, blames)
        return self._told(blames[scan.over_bar(blames)])

    def describe(self, rows: np.ndarray, most: int, columns: np.ndarray | None = None) -> list[Evidence]:
        return self._told(self.scan.judge(rows, most, columns)[1])

    def _told(self, blames: np.ndarray) -> list[Evidence]:
        found = as_evidence(self.scan.table, self.scan.norms.profiles["source"], blames)
        return [
            self._with_course(each) if self.scan.table.subject in each.context else each for each in found
        ]

    def _with_course(self, evidence: Evidence) -> Evidence:
        """A course rests on the other visits, and on the time that orders them."""
        assert evidence.row is not None and evidence.column is not None
        time = self.scan.table.time
        context = evidence.context if time is None or time in evidence.context else (*evidence.context, time)
        return replace(evidence, context=context, peers=self.scan.other_visits(evidence.row, evidence.column))

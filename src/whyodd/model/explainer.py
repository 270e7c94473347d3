"""The answer to "why is this row odd?": pick the records, run a method on them, and put its answers into words."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import numpy as np

from whyodd._base.errors import InputError
from whyodd._base.progress import progress_bar
from whyodd.aspects.detectors import anomaly_scores, mended, top_rows
from whyodd.aspects.methods import Method, method_of
from whyodd.aspects.narrator import Narrator
from whyodd.aspects.outlying import Aspect, find_aspects
from whyodd.aspects.plugins import detector_of
from whyodd.aspects.published import SEARCH
from whyodd.aspects.quality import quality
from whyodd.aspects.scaling import scale
from whyodd.checks.evidence import Evidence
from whyodd.model.examination import Examination
from whyodd.model.fitted import Fitted, check_rows, check_seed, is_whole
from whyodd.table.features import Features
from whyodd.table.typed import Role, Table

FEATURES = (Role.MEASUREMENT, Role.CATEGORY, Role.SITE)


@dataclass(frozen=True)
class Statement:
    """One reason, with its columns as positions in the table. Only the method auto has the last three."""

    subspace: tuple[int, ...]
    text: str
    score: float
    share: float = np.nan
    stability: float = np.nan
    evidence: Evidence | None = None


@dataclass(frozen=True)
class Finding:
    row: int
    statements: list[Statement]  # the main reason first
    quality: float
    ordinary: bool | None  # None if the method cannot tell
    details: dict[str, Any] = field(default_factory=dict)


class Explainer:
    """Explains the rows of `table` among themselves, or against the `reference` whose schema typed them."""

    def __init__(
        self,
        table: Table,
        reference: Table | Fitted | None = None,
        max_size: int | None = None,
        seed: int = 0,
    ) -> None:
        if max_size is not None and not (is_whole(max_size) and max_size >= 1):
            raise InputError(f"A reason needs at least one column, so its size cannot be {max_size!r}.")
        self.table, self.reference, self.seed = table, reference, check_seed(seed)
        self.max_size = max_size and int(max_size)
        if absent := [
            table.columns[place].name for place in table.having(*FEATURES) if table.columns[place].absent
        ]:
            raise InputError(
                f"The new records lack {len(absent)} of the reference's columns, such as {absent[0]!r}. "
                "Add them, empty if need be, or ignore them."
            )

    @property
    def known(self) -> Table | None:
        """The rows to compare with, which a saved model does not have."""
        return None if isinstance(self.reference, Fitted) else self.reference or self.table

    @cached_property
    def features(self) -> Features:
        if self.known is None:
            raise InputError(
                "A model serves the method auto and the detector subspace. Others need the table itself."
            )
        own = Features.of(self.table)
        return own if self.reference is None else replace(Features.of(self.known), levels=own.levels)

    @cached_property
    def records(self) -> np.ndarray:
        return (self.features if self.reference is None else Features.of(self.table)).values

    @cached_property
    def narrator(self) -> Narrator:
        return Narrator(self.features)

    @cached_property
    def _fitted(self) -> Fitted:
        if isinstance(self.reference, Fitted):
            return self.reference
        self.check_size()
        fitted = Fitted.of(self.reference or self.table, self.seed)
        return fitted.with_standings(self.reference) if self.reference else fitted

    @cached_property
    def examination(self) -> Examination:
        return self._fitted.examine(self.table, new=self.reference is not None)

    def check_size(self) -> None:
        if self.known:
            check_rows(self.known)

    def check(self, rows: Sequence[Any]) -> list[int]:
        """Positions, from positions or from a true or false per record."""
        if len(rows) == self.table.rows and all(isinstance(row, bool | np.bool_) for row in rows):
            return np.flatnonzero(rows).tolist()
        for row in rows:
            if not is_whole(row):
                raise InputError(f"A row is a whole number, its position counted from 0, not {row!r}.")
            if not 0 <= row < self.table.rows:
                raise InputError(f"There is no row {row}: rows run from 0 to {self.table.rows - 1}.")
        return np.array(rows, dtype=int).tolist()

    def detect(self, detector: Any, **settings: Any) -> np.ndarray:
        """A score per record. A detector of PyOD, or the user's own, is fitted on the table and any new records."""
        if detector == "subspace":
            return self.examination.strengths
        if not (isinstance(detector, str) or hasattr(detector, "fit")):
            raise InputError(f"A detector is a name such as 'iforest' or a PyOD detector, not {detector!r}.")
        matrix = scale(self.features if self.reference is None else self._with(self.records)).matrix
        return anomaly_scores(matrix, mended(detector_of(detector, settings)), self.seed, settings)[
            -self.table.rows :
        ]

    def top_rows(self, count: int, detector: Any = "subspace") -> list[int]:
        if not (is_whole(count) and count >= 1):
            raise InputError(f"Ask for at least one row, as a whole number, not {count!r}.")
        if self.table.rows == 1:
            return [0]
        if detector != "subspace":
            return top_rows(self.detect(detector), int(count))
        return self._ranking[:count].tolist()

    @cached_property
    def _ranking(self) -> np.ndarray:
        return self.examination.ranking()

    def explain(self, rows: list[int], method: str | Method = "auto", **search: Any) -> list[Finding]:
        if method == "auto":
            answers: Sequence = self.examination.reasons(rows, self.max_size)
        else:
            answers = self._search(rows, method_of(method), search)
        findings = []
        with progress_bar("Describing", len(rows)) as bar:
            for row, answer in zip(rows, answers, strict=True):
                findings.append(
                    self._of_evidence(row, answer) if method == "auto" else self._of_aspect(row, answer)
                )
                bar.update()
        return findings

    def own_row(self, row: int) -> int | None:
        """Where the record stands in the table that it is compared with."""
        return row if self.reference is None else None

    def labels(self, subspace: Sequence[int]) -> tuple[Hashable, ...]:
        return tuple(self.table.columns[place].name for place in subspace)

    def _with(self, records: np.ndarray) -> Features:
        return replace(self.features, values=np.vstack([self.features.values, records]))

    def _search(self, rows: list[int], method: Method, search: dict[str, Any]) -> list[Aspect]:
        search = {"max_size": self.max_size or SEARCH["max_size"], "seed": self.seed, **search}
        if self.reference is None:
            return find_aspects(self.features, rows, [method], **search)[method.name]
        last = [len(self.features.values)]
        return [
            find_aspects(self._with(self.records[row]), last, [method], **search)[method.name][0]
            for row in rows
        ]

    def _of_evidence(self, row: int, evidence: list[Evidence]) -> Finding:
        statements = [
            Statement(
                tuple(sorted(each.columns)),
                each.reason,
                each.strength,
                self._share(each.strength),
                each.sure,
                each,
            )
            for each in evidence
        ]
        return self._finding(row, statements, row not in self.examination.findings, {})

    def _of_aspect(self, row: int, aspect: Aspect) -> Finding:
        def places(subspace: Sequence[int]) -> tuple[int, ...]:
            return tuple(self.features.places[position] for position in subspace)

        details = {
            "ties": aspect.ties,
            "trivial": self.labels(places(aspect.trivial)),
            "alternatives": tuple(self.labels(places(each)) for each in aspect.alternatives),
        }
        record, statements = self.records[row], []
        if aspect.subspace and not np.isnan(record[list(aspect.subspace)]).any():
            text = self.narrator.describe(record, self.own_row(row), aspect.subspace)
            statements.append(Statement(places(aspect.subspace), text, aspect.score))
        return self._finding(row, statements, None, details)

    def _finding(
        self, row: int, statements: list[Statement], ordinary: bool | None, details: dict[str, Any]
    ) -> Finding:
        if statements:
            return Finding(row, statements, self._quality(row, statements[0].subspace), ordinary, details)
        empty = all(np.isnan(self.table.columns[place].values[row]) for place in self.table.having(*FEATURES))
        text = "It has no values to compare." if empty else "None of its values is unusual."
        return Finding(row, [Statement((), text, np.nan)], np.nan, ordinary, details)

    def _share(self, strength: float) -> float:
        if self._fitted.standings:
            return self._fitted.standings.share(strength)
        return max(self.table.rows - int(self._ordered.searchsorted(strength - 1e-6)), 1) / self.table.rows

    @cached_property
    def _ordered(self) -> np.ndarray:
        return np.sort(self.examination.strengths)

    def _quality(self, row: int, subspace: Sequence[int]) -> float:
        """Over those of the subspace's cells that the paper's measure is defined for."""
        columns = self.table.columns
        places = [
            at for at in subspace if columns[at].role in FEATURES and not np.isnan(columns[at].values[row])
        ]
        if self.known is None or not places:
            return np.nan
        levels: Any = {place: () for place, at in enumerate(places) if columns[at].role != Role.MEASUREMENT}
        features = Features(np.array([self.known.columns[at].values for at in places]).T, (), levels)
        return quality(features, np.array([columns[at].values[row] for at in places]), range(len(places)))

"""Pick the records to explain, run a method on them, and put its answers into words."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any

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
from whyodd.table.features import Features

if TYPE_CHECKING:
    from whyodd.checks.auto import Explanation, SubspaceModel

MIN_ROWS = 10
NO_VALUES = "It has no values to compare."


@dataclass(frozen=True)
class Statement:
    """One reason. Only the method auto measures `share` and `stability`."""

    subspace: tuple[int, ...]
    text: str
    score: float
    share: float = np.nan
    stability: float = np.nan


@dataclass(frozen=True)
class Finding:
    row: int
    statements: list[Statement]  # the main reason first
    quality: float
    ordinary: bool | None  # None if the method cannot tell
    details: dict[str, Any] = field(default_factory=dict)


def _is_whole(number: object) -> bool:
    return isinstance(number, int | np.integer) and not isinstance(number, bool)


class Explainer:
    """Explains rows of `features` or, if there are `new` records, those against it."""

    def __init__(
        self, features: Features, new: np.ndarray | None = None, max_size: int | None = None, seed: int = 0
    ) -> None:
        if max_size is not None and not (_is_whole(max_size) and max_size >= 1):
            raise InputError(f"A reason needs at least one column, so its size cannot be {max_size!r}.")
        if not (_is_whole(seed) and 0 <= seed < 2**32):
            raise InputError(f"The seed must be a whole number between 0 and {2**32 - 1}.")
        self.features, self.new, self.seed = features, new, int(seed)
        self.max_size = max_size and int(max_size)
        self.records = features.values if new is None else new
        self.narrator = Narrator(features)

    @cached_property
    def model(self) -> "SubspaceModel":
        from whyodd.checks.auto import SubspaceModel

        self.check_size()
        return SubspaceModel(self.features.values, self.features.categorical, self.max_size, self.seed)

    def check_size(self) -> None:
        if (count := len(self.features.values)) < MIN_ROWS:
            raise InputError(
                f"Too few rows: it takes {MIN_ROWS} to tell what is usual, and there are {count}."
            )

    def check(self, rows: Sequence[Any]) -> list[int]:
        """Positions, from positions or from a true or false per record."""
        if len(rows) == len(self.records) and all(isinstance(row, bool | np.bool_) for row in rows):
            return np.flatnonzero(rows).tolist()
        for row in rows:
            if not _is_whole(row):
                raise InputError(f"A row is a whole number, its position counted from 0, not {row!r}.")
            if not 0 <= row < len(self.records):
                raise InputError(f"There is no row {row}: rows run from 0 to {len(self.records) - 1}.")
        return np.array(rows, dtype=int).tolist()

    def detect(self, detector: Any, **settings: Any) -> np.ndarray:
        """A score per record from a detector of PyOD or the user's own, fitted on the table and any new records."""
        if not (isinstance(detector, str) or hasattr(detector, "fit")):
            raise InputError(f"A detector is a name such as 'iforest' or a PyOD detector, not {detector!r}.")
        table = self.features if self.new is None else self._with(self.new)
        scores = anomaly_scores(
            scale(table).matrix, mended(detector_of(detector, settings)), self.seed, settings
        )
        return scores[-len(self.records) :]

    def top_rows(self, count: int, detector: Any = "subspace") -> list[int]:
        if not (_is_whole(count) and count >= 1):
            raise InputError(f"Ask for at least one row, as a whole number, not {count!r}.")
        count = int(count)
        if len(self.records) == 1:
            return [0]
        if detector != "subspace":
            return top_rows(self.detect(detector), count)
        return self._ranked[:count].tolist()

    @cached_property
    def _ranked(self) -> np.ndarray:
        count = len(self.records)
        return self.model.top_rows(count) if self.new is None else self.model.top_new(self.new, count)

    def explain(self, rows: list[int], method: str | Method = "auto", **search: Any) -> list[Finding]:
        answers: Sequence[Explanation | Aspect] = (
            self._explain_auto(rows) if method == "auto" else self._search(rows, method_of(method), search)
        )
        findings = []
        with progress_bar("Describing", len(rows)) as bar:
            for row, answer in zip(rows, answers, strict=True):
                findings.append(self._finding(row, answer))
                bar.update()
        return findings

    def own_row(self, row: int) -> int | None:
        """Where the record stands in the table that it is compared with."""
        return row if self.new is None else None

    def labels(self, subspace: Sequence[int]) -> tuple[Hashable, ...]:
        return tuple(self.features.names[position] for position in subspace)

    def _with(self, records: np.ndarray) -> Features:
        return replace(self.features, values=np.vstack([self.features.values, records]))

    def _explain_auto(self, rows: list[int]) -> list["Explanation"]:
        return self.model.explain(rows) if self.new is None else self.model.explain_new(self.new[rows])

    def _search(self, rows: list[int], method: Method, search: dict[str, Any]) -> list[Aspect]:
        search = {"max_size": self.max_size or SEARCH["max_size"], "seed": self.seed, **search}
        if self.new is None:
            return find_aspects(self.features, rows, [method], **search)[method.name]
        last = [len(self.features.values)]
        return [
            find_aspects(self._with(self.new[row]), last, [method], **search)[method.name][0] for row in rows
        ]

    def _finding(self, row: int, answer: "Explanation | Aspect") -> Finding:
        record = self.records[row]
        reasons: list[tuple]
        if isinstance(answer, Aspect):
            reasons, ordinary = [(answer.subspace, answer.score)], None
            details = {
                "ties": answer.ties,
                "trivial": self.labels(answer.trivial),
                "alternatives": tuple(map(self.labels, answer.alternatives)),
            }
        else:
            reasons = [(each.subspace, each.score, each.share, each.stability) for each in answer.reasons]
            ordinary, details = answer.ordinary, {}
        statements = [
            Statement(subspace, self.narrator.describe(record, self.own_row(row), subspace), *numbers)
            for subspace, *numbers in reasons
            if subspace and not np.isnan(record[list(subspace)]).any()
        ]
        if not statements:
            text = NO_VALUES if np.isnan(record).all() else "None of its values is unusual."
            return Finding(row, [Statement((), text, np.nan)], np.nan, ordinary, details)
        return Finding(
            row, statements, quality(self.features, record, statements[0].subspace), ordinary, details
        )

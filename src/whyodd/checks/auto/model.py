"""Fit the candidate subspaces of a table once; then score, rank and explain any row by them."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from whyodd._base.errors import InputError
from whyodd._base.parallel import blocks, single_threaded_blas
from whyodd.checks.auto.boxes import MAX_SIZE
from whyodd.checks.auto.candidates import Candidates, Subspace
from whyodd.checks.auto.columns import Block
from whyodd.checks.auto.ranking import Ranking, breadth, rank, scan
from whyodd.checks.auto.reasons import Chooser
from whyodd.checks.auto.reference import Reference
from whyodd.checks.sigmas import chance_level

MAX_COLUMNS, MAX_CELLS = 3_000, 100_000_000
HELD_OUT_ROWS = 500  # in a table up to this size, the fit flatters its own rows enough to matter
BROAD_BAR = 2.5  # for the further reasons of a row that is odd only in many columns together

Rows = Sequence[int] | np.ndarray


@dataclass(frozen=True)
class Reason:
    subspace: Subspace
    score: float  # in sigmas
    share: float  # of the table's rows that are at least as outlying in their own best subspace
    stability: float  # the share of resamples that give this reason too


@dataclass(frozen=True)
class Explanation:
    reasons: list[Reason]  # empty only for a row with no values
    ordinary: bool  # a clean table of this size would hold such a row


class SubspaceModel:
    """`values` holds numbers in any units, codes in the `categorical` columns, and NaN where missing."""

    def __init__(
        self, values: np.ndarray, categorical: np.ndarray, max_size: int | None = None, seed: int = 0
    ) -> None:
        rows, columns = values.shape
        if columns > MAX_COLUMNS or values.size > MAX_CELLS:
            raise InputError(
                f"A table of {rows:,} × {columns:,} is past the limit of {MAX_COLUMNS:,} features and "
                f"{MAX_CELLS:,} cells. Leave out some columns or rows, or only rank them with whyodd.detect."
            )
        self._table = np.asarray(values, dtype=float)
        random = np.random.default_rng(seed)
        self._reference = Reference(self._table, categorical, random)
        with single_threaded_blas():
            self._candidates = Candidates(self._reference, min(max_size or MAX_SIZE, MAX_SIZE), random)

    @cached_property
    def _ranking(self) -> Ranking:
        with single_threaded_blas():
            return rank(self._table, self._candidates)

    @cached_property
    def _scores_if_new(self) -> np.ndarray:
        """In order, the best scores that the table's rows would get as new records."""
        if len(self._table) > HELD_OUT_ROWS or self._reference.size < len(self._table):
            return self._ranking.ordered
        return np.sort(self._candidates.held_out_best())

    def score_rows(self) -> np.ndarray:
        """Each row's score in its best subspace."""
        return self._ranking.scan.best.copy()

    def top_rows(self, count: int) -> np.ndarray:
        """The rows to look at first."""
        return self._ranking.order(self._ranking.scan)[:count]

    def top_new(self, records: np.ndarray, count: int) -> np.ndarray:
        """The new records to look at first."""
        with single_threaded_blas():
            found = scan(np.asarray(records, dtype=float), np.full(len(records), -1), self._candidates)
        return self._ranking.order(found)[:count]

    def explain(self, rows: Rows) -> list[Explanation]:
        rows = np.asarray(rows, dtype=int)
        return self._explain(self._table[rows], self._reference.places[rows], new=False)

    def explain_new(self, records: np.ndarray) -> list[Explanation]:
        return self._explain(np.asarray(records, dtype=float), np.full(len(records), -1), new=True)

    def score_subspaces(self, rows: Rows, subspaces: Sequence[Sequence[int]]) -> np.ndarray:
        """The best score within each subspace, diluted by the columns that add nothing to it."""
        rows, columns = np.asarray(rows, dtype=int), self._reference.columns
        block = columns.encode(self._table[rows], self._reference.places[rows])
        numbers = np.argsort(columns.positions)
        scores = np.zeros((len(rows), len(subspaces)))
        with single_threaded_blas():
            for place, subspace in enumerate(subspaces):
                whole = set(numbers[list(subspace)].tolist())
                parts = {part for part in self._candidates.subspaces if whole.issuperset(part)}
                if len(whole) <= MAX_SIZE:
                    parts.add(tuple(sorted(whole)))
                for part in parts:
                    diluted = self._candidates.score(part, block) * (len(part) / len(whole)) ** 0.25
                    scores[:, place] = np.maximum(scores[:, place], diluted)
        return scores

    def _explain(self, records: np.ndarray, places: np.ndarray, new: bool) -> list[Explanation]:
        explanations = []
        with single_threaded_blas():
            for part in blocks(len(records), 1024):
                block = self._reference.columns.encode(records[part], places[part])
                lines = np.array([self._candidates.score(each, block) for each in self._candidates.subspaces])
                explanations += [self._explain_row(line, block.row(i), new) for i, line in enumerate(lines.T)]
        return explanations

    def _share(self, score: float, new: bool) -> float:
        """Of the rows that score at least this, a new record counting itself."""
        ordered = self._scores_if_new if new else self._ranking.ordered
        return float(len(ordered) - np.searchsorted(ordered, score) + new) / (len(ordered) + new)

    def _explain_row(self, line: np.ndarray, row: Block, new: bool) -> Explanation:
        ranking, subspaces, present = self._ranking, self._candidates.subspaces, ~np.isnan(row.values[:, 0])
        singles = line[: len(present)]
        broad = ranking.broad_score(breadth(singles[:, None]))[0] >= ranking.odd
        odd = line.max() >= ranking.odd
        if line.any():
            count = np.count_nonzero(line >= min(line.max(), BROAD_BAR) / 2)
            scores = {subspaces[i]: float(line[i]) for i in np.argsort(-line, kind="stable")[:count]}
        else:  # nothing to choose by, so name a column that has a value and, if possible, varies
            variety = np.count_nonzero(self._reference.counts, axis=1)
            scores = {(int(np.where(present, variety, -1).argmax()),): 0.0} if present.any() else {}
        (low, high), values = self._reference.inner_ranges, row.values[:, 0]
        inner = frozenset(np.flatnonzero((low < values) & (values < high)).tolist())
        chooser = Chooser(self._candidates, chance_level(len(self._table)), inner)
        chosen = chooser.choose(scores, BROAD_BAR if broad and not odd else ranking.odd)
        reasons = [
            Reason(
                subspace=tuple(sorted(self._reference.columns.positions[list(subspace)].tolist())),
                score=evidence,
                share=self._share(evidence, new),
                stability=chooser.stability(subspace, scores, chosen, row),
            )
            for subspace, evidence in chosen.items()
        ]
        return Explanation(reasons, ordinary=not (odd or broad))

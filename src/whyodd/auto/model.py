"""Fit the candidate subspaces of a table once; then score, rank and explain any row by them."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from whyodd.auto.columns import Block
from whyodd.auto.dependence import correlations, dependence, dependent_sets, linear_sets
from whyodd.auto.holes import MAX_SIZE, Hole
from whyodd.auto.parity import interacting_sets
from whyodd.auto.reasons import Chooser, Scores
from whyodd.auto.reference import Reference
from whyodd.auto.residuals import fit_relation
from whyodd.auto.sigmas import to_sigmas
from whyodd.auto.singles import fit_single
from whyodd.errors import InputError
from whyodd.parallel import blocks, map_tasks, single_threaded_blas

MAX_COLUMNS, MAX_CELLS = 3_000, 100_000_000
FALSE_ALARMS = 0.15  # rows per clean table
RESAMPLES, RIVALS = 10, 6

Subspace = tuple[int, ...]
Test = Callable[[Block], np.ndarray]


@dataclass(frozen=True)
class Reason:
    subspace: Subspace
    score: float  # in sigmas
    share: float  # of the table's rows that are at least as outlying in their own best subspace
    stability: float  # the share of resamples that give this reason too


@dataclass(frozen=True)
class Explanation:
    reasons: list[Reason]
    ordinary: bool  # a clean table of this size would hold such a row


class SubspaceModel:
    def __init__(
        self, values: np.ndarray, categorical: np.ndarray, max_size: int | None = None, seed: int = 0
    ) -> None:
        rows, columns = values.shape
        if columns > MAX_COLUMNS or values.size > MAX_CELLS:
            raise InputError(
                f"A table of {rows:,} × {columns:,} is past the limit of {MAX_COLUMNS:,} features and "
                f"{MAX_CELLS:,} cells. Leave out some columns or rows, or use the detector iforest."
            )
        self._table = np.asarray(values, dtype=float)
        random = np.random.default_rng(seed)
        self._reference = reference = Reference(self._table, categorical, random)
        self._samples = random.random((RESAMPLES + 1, reference.size)) < 1 - 1 / math.e
        self._samples[0] = True
        self._fitted: dict[tuple[Subspace, int], list[Test]] = {}
        size = min(max_size or MAX_SIZE, MAX_SIZE)
        with single_threaded_blas():
            correlation = correlations(reference)
            linear = linear_sets(correlation, reference.columns.numeric, size)
            dependent = dependent_sets(dependence(reference), size)[: max(6 * columns, 3_000_000 // rows)]
            pairs = [pair for pair in dependent if len(pair) == 2]
            self._linear = {*linear, *pairs[: 2 * columns]}
            found = {*linear, *dependent, *interacting_sets(reference, size, random)}
            self._candidates = [(j,) for j in range(columns)] + sorted(found, key=lambda s: (len(s), s))
            self._known = set(self._candidates)
            list(map_tasks(self._tests, self._candidates, "Fitting"))
        self._chooser = Chooser(
            odd=float(to_sigmas(math.log(rows * len(self._candidates) / FALSE_ALARMS))),
            extreme=float(to_sigmas(math.log(rows / FALSE_ALARMS))),
            correlation=correlation,
        )

    def score_rows(self) -> np.ndarray:
        """Each row's score in its best subspace."""
        return self._best.copy()

    def top_rows(self, count: int) -> np.ndarray:
        return np.argsort(-self._best, kind="stable")[:count]

    def explain(self, rows: Sequence[int] | np.ndarray) -> list[Explanation]:
        rows = np.asarray(rows, dtype=int)
        return self._explain(self._table[rows], self._reference.places[rows], new=False)

    def explain_new(self, records: np.ndarray) -> list[Explanation]:
        return self._explain(np.asarray(records, dtype=float), np.full(len(records), -1), new=True)

    def score_subspaces(
        self, rows: Sequence[int] | np.ndarray, subspaces: Sequence[Sequence[int]]
    ) -> np.ndarray:
        """The best score within each subspace, diluted by the columns that add nothing to it."""
        block = self._encode(np.asarray(rows, dtype=int))
        own = np.argsort(self._reference.columns.positions)
        scores = np.zeros((len(block.places), len(subspaces)))
        with single_threaded_blas():
            for place, subspace in enumerate(subspaces):
                whole = {int(own[j]) for j in subspace}
                parts = [part for part in self._candidates if whole.issuperset(part)]
                if 1 < len(whole) <= MAX_SIZE:
                    parts.append(tuple(sorted(whole)))
                diluted = [self._score(part, block) * (len(part) / len(whole)) ** 0.25 for part in parts]
                scores[:, place] = np.max(diluted, axis=0)
        return scores

    def _tests(self, subspace: Subspace, sample: int = 0) -> list[Test]:
        if (subspace, sample) not in self._fitted:
            reference, kept = self._reference, self._samples[sample]
            tests: list[Test | None]
            if len(subspace) == 1:
                tests = [fit_single(reference, subspace[0], kept)]
            else:
                tests = [Hole(reference, subspace, kept)]
                if subspace in self._linear or subspace not in self._known:
                    tests.append(fit_relation(reference, subspace, kept))
            self._fitted[subspace, sample] = [test for test in tests if test]
        return self._fitted[subspace, sample]

    def _score(self, subspace: Subspace, block: Block, sample: int = 0) -> np.ndarray:
        return np.max([test(block) for test in self._tests(subspace, sample)], axis=0).astype(np.float32)

    def _encode(self, rows: np.ndarray | slice) -> Block:
        return self._reference.columns.encode(self._table[rows], self._reference.places[rows])

    @cached_property
    def _best(self) -> np.ndarray:
        def score(rows: slice) -> np.ndarray:
            block = self._encode(rows)
            best = np.zeros(len(block.places))
            for subspace in self._candidates:
                np.maximum(best, self._score(subspace, block), out=best)
            return best

        size = min(65_536, 2_500_000 // self._table.shape[1])
        with single_threaded_blas():
            return np.concatenate(list(map_tasks(score, blocks(len(self._table), size), "Scoring")))

    def _explain(self, records: np.ndarray, places: np.ndarray, new: bool) -> list[Explanation]:
        ordered = np.sort(self._best)
        explanations = []
        with single_threaded_blas():
            for part in blocks(len(records), 1024):
                block = self._reference.columns.encode(records[part], places[part])
                table = np.array([self._score(subspace, block) for subspace in self._candidates])
                for row, line in enumerate(table.T):
                    scores = {
                        self._candidates[i]: float(line[i]) for i in np.argsort(-line, kind="stable")[:200]
                    }
                    chosen = self._chooser.choose(scores)
                    reasons = [
                        Reason(
                            tuple(sorted(self._reference.columns.positions[list(subspace)].tolist())),
                            scores[subspace],
                            float(len(ordered) - np.searchsorted(ordered, evidence) + new)
                            / (len(ordered) + new),
                            self._stability(subspace, scores, chosen, block.take(slice(row, row + 1))),
                        )
                        for subspace, evidence in chosen.items()
                    ]
                    explanations.append(Explanation(reasons, bool(line.max() < self._chooser.odd)))
        return explanations

    def _stability(self, reason: Subspace, scores: Scores, chosen: Scores, row: Block) -> float:
        others = {j for other in chosen if other != reason for j in other}
        rivals = [subspace for subspace in scores if others.isdisjoint(subspace)][:RIVALS]
        rivals = [s for s in rivals if scores[s] >= 0.5 * scores[reason]]
        wins = 0
        for sample in range(1, RESAMPLES + 1):
            again = {s: float(self._score(s, row, sample)[0]) for s in dict.fromkeys([*rivals, reason])}
            wins += self._chooser.simplify(max(again, key=again.__getitem__), again) == reason
        return wins / RESAMPLES

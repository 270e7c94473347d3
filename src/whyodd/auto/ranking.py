"""Every row's best score, and what follows from them: shares, the bar for being odd, and the ranking."""

from dataclasses import dataclass

import numpy as np

from whyodd.auto.candidates import Candidates
from whyodd.auto.sigmas import chance_level
from whyodd.auto.tails import Extremes
from whyodd.parallel import blocks, map_tasks

USUAL = 2  # about the best score of a middling row in a clean table
PLENTY = 8  # sigmas above the bar, past which all rows are equally worth showing
BLOCK_ROWS, BLOCK_CELLS = 65_536, 2_500_000


def breadth(single_scores: np.ndarray) -> np.ndarray:
    """How far out rows lie in all columns together, with no one column able to decide."""
    return np.sqrt((np.minimum(single_scores, 3.5) ** 2).sum(axis=0))


@dataclass(frozen=True)
class Ranking:
    best: np.ndarray
    best_candidate: np.ndarray
    breadths: np.ndarray
    breadth_tails: Extremes
    ordered: np.ndarray
    odd: float

    def broad_score(self, breadths: np.ndarray) -> np.ndarray:
        return self.breadth_tails(breadths) * (breadths > self.breadth_tails.median)

    def top(self, count: int) -> np.ndarray:
        """By score. In picking among odd rows a reason counts less each time, so that others get a turn."""
        keys = self.best.copy()
        for candidate in np.unique(self.best_candidate[self.best > self.odd]):
            rows = np.flatnonzero((self.best_candidate == candidate) & (self.best > self.odd))
            rows = rows[np.argsort(-self.best[rows], kind="stable")]
            keys[rows] = self.odd + np.minimum(self.best[rows] - self.odd, PLENTY) / np.arange(
                1, len(rows) + 1
            )
        broad = self.broad_score(self.breadths)
        order = np.argsort(-np.maximum(self.best, broad), kind="stable")
        return order[np.sort(np.argsort(-np.maximum(keys, broad)[order], kind="stable")[:count])]


def rank(table: np.ndarray, candidates: Candidates) -> Ranking:
    reference = candidates.reference
    rows, columns = table.shape
    best, breadths, best_candidate = np.zeros(rows), np.zeros(rows), np.zeros(rows, int)

    def scan(part: slice) -> None:
        block = reference.columns.encode(table[part], reference.places[part])
        singles = np.empty(block.values.shape)
        for number, subspace in enumerate(candidates.subspaces):
            scores = candidates.score(subspace, block)
            best_candidate[part][scores > best[part]] = number
            np.maximum(best[part], scores, out=best[part])
            if number < columns:
                singles[number] = scores
        breadths[part] = breadth(singles)

    size = min(BLOCK_ROWS, BLOCK_CELLS // columns, max(-(-rows // 4), 1024))
    list(map_tasks(scan, blocks(rows, size), "Scoring"))
    ordered = np.sort(best)
    # In a table that fits the tests badly, where most rows score high, the bar rises with them.
    middle, upper = max(ordered[rows // 2], USUAL), ordered[3 * rows // 4]
    odd = max(chance_level(rows * len(candidates.subspaces)), middle + 4 * (upper - middle))
    tails = Extremes(breadths[reference.places >= 0], step=0.5)
    return Ranking(best, best_candidate, breadths, tails, ordered, float(odd))

"""Every row's best score, and what follows from them: shares, the bar for being odd, and the ranking."""

from dataclasses import dataclass

import numpy as np

from whyodd._base.parallel import blocks, map_tasks
from whyodd.checks.auto.candidates import Candidates
from whyodd.checks.auto.tails import Extremes
from whyodd.checks.sigmas import chance_level

USUAL = 2  # about the best score of a middling row in a clean table
TURN = 3  # rows with one reason, before those with other reasons get their turn
BLOCK_ROWS, BLOCK_CELLS = 65_536, 2_500_000


def breadth(single_scores: np.ndarray) -> np.ndarray:
    """How far out rows lie in all columns together, with no one column able to decide."""
    return np.sqrt((np.minimum(single_scores, 3.5) ** 2).sum(axis=0))


@dataclass(frozen=True)
class Scan:
    """For each of some records, its best score, the number of the candidate to blame, and its breadth."""

    best: np.ndarray
    blamed: np.ndarray
    breadths: np.ndarray


@dataclass(frozen=True)
class Ranking:
    scan: Scan
    breadth_tails: Extremes
    ordered: np.ndarray
    odd: float

    def broad_score(self, breadths: np.ndarray) -> np.ndarray:
        return self.breadth_tails(breadths) * (breadths > self.breadth_tails.median)

    def order(self, found: Scan) -> np.ndarray:
        """By score, but after its first few rows a reason waits until the other odd rows are through."""
        broad = self.broad_score(found.breadths)
        scores = np.where((found.best < self.odd) & (broad >= self.odd), self.odd, found.best)
        order = np.argsort(-scores, kind="stable")
        odd = order[: np.count_nonzero(scores >= self.odd)]
        blamed, waits = found.blamed[odd], np.zeros(len(odd), bool)
        for candidate in np.unique(blamed):
            waits[np.flatnonzero(blamed == candidate)[TURN:]] = True
        return np.concatenate([odd[~waits], odd[waits], order[len(odd) :]])


def scan(records: np.ndarray, places: np.ndarray, candidates: Candidates) -> Scan:
    rows, columns = records.shape
    found = Scan(np.zeros(rows), np.zeros(rows, int), np.zeros(rows))
    extreme = chance_level(len(candidates.reference.places))

    def scan_part(part: slice) -> None:
        block = candidates.reference.columns.encode(records[part], places[part])
        singles, best, blamed = np.empty(block.values.shape), found.best[part], found.blamed[part]
        for number, subspace in enumerate(candidates.subspaces):
            scores = candidates.score(subspace, block)
            blamed[scores > best] = number
            np.maximum(best, scores, out=best)
            if number < columns:
                singles[number] = scores
        alone = np.flatnonzero(singles.max(axis=0) >= extreme)  # one extreme value breaks many subspaces
        blamed[alone] = singles[:, alone].argmax(axis=0)
        found.breadths[part] = breadth(singles)

    size = min(BLOCK_ROWS, BLOCK_CELLS // columns, max(-(-rows // 4), 1024))
    list(map_tasks(scan_part, blocks(rows, size), "Scoring"))
    return found


def rank(table: np.ndarray, candidates: Candidates) -> Ranking:
    rows, places = len(table), candidates.reference.places
    found = scan(table, places, candidates)
    ordered = np.sort(found.best)
    # In a table that fits the tests badly, where most rows score high, the bar rises with them.
    middle, upper = max(ordered[rows // 2], USUAL), ordered[3 * rows // 4]
    odd = max(chance_level(rows * len(candidates.subspaces)), middle + 4 * (upper - middle))
    return Ranking(found, Extremes(found.breadths[places >= 0], step=0.5), ordered, float(odd))

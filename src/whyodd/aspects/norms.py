"""What is usual in a column, and what would be expected of a record given its other values."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

TAIL = 0.025  # the usual range is the middle 95%, like a clinical reference interval
MIN_PEERS = 5

Range = tuple[float, float]


def usual_range(values: np.ndarray) -> Range:
    """Rounded inwards to values that occur, so that one extreme at each end never counts."""
    cut = min(int(np.ceil(TAIL * (len(values) - 1))), (len(values) - 1) // 2)
    low, high = np.partition(values, [cut, -1 - cut])[[cut, -1 - cut]]
    return float(low), float(high)


def _plausible_end(ordered: np.ndarray) -> float:
    """The last value before a gap ten times as wide as the data below it, such as before a 99999 code."""
    upper = ordered[len(ordered) // 2 :]
    reach, gaps = upper[:-1] - ordered[len(ordered) // 4], np.diff(upper)
    distinct_above = np.cumsum((gaps > 0)[::-1])[::-1]
    few = (distinct_above <= 3) | (np.arange(len(gaps), 0, -1) <= len(ordered) / 100)
    cuts = np.flatnonzero((gaps > 10 * reach) & (reach > 0) & few)
    return float(upper[cuts[0] if len(cuts) else -1])


class Norm:
    """One column's norm. `values` has NaN in place of absurd values, which must not shape what is usual."""

    def __init__(self, column: np.ndarray, categorical: bool) -> None:
        ordered = np.sort(column[~np.isnan(column)])
        self.is_category = categorical or int(np.count_nonzero(np.diff(ordered))) <= 1
        self.whole = bool((ordered == np.round(ordered)).all())
        self.plausible = (-np.inf, np.inf)
        if not self.is_category:
            self.plausible = (-_plausible_end(-ordered[::-1]), _plausible_end(ordered))
        self.values = np.where(self.is_plausible(column), column, np.nan)
        ordered = ordered[self.is_plausible(ordered)]
        self.usual = usual_range(ordered)
        self.width = float(self.usual[1] - self.usual[0] or ordered[-1] - ordered[0] or 1)

    def is_plausible(self, values: np.ndarray) -> np.ndarray:
        return (self.plausible[0] <= values) & (values <= self.plausible[1])

    def is_usual(self, value: float) -> bool:
        return self.is_category or self.usual[0] <= value <= self.usual[1]


@dataclass(frozen=True)
class Expectation:
    """The value at `target` is not that of `peers`, the rows most like the record in the other columns."""

    target: int
    peers: np.ndarray
    ranges: list[Range]  # two if the value falls in a gap, and none for a category
    surprise: float


def expectation(norms: Sequence[Norm], record: np.ndarray, row: int | None) -> Expectation | None:
    """The value that fits the others worst, if any does not fit. `row` is the record's own, if it has one."""
    complete = ~np.any([np.isnan(norm.values) for norm in norms], axis=0)
    if row is not None:
        complete[row] = False
    rows = np.flatnonzero(complete)
    offsets = np.array(
        [
            np.where(norm.values[rows] == own, 0, np.inf)
            if norm.is_category
            else (norm.values[rows] - own) / norm.width
            for norm, own in zip(norms, record, strict=True)
        ]
    )
    count = int(np.clip(np.sqrt(len(rows)), 10, 200))
    # A narrow gap shows only among the very nearest rows.
    return _worst_fit(norms, record, rows, offsets, count) or _worst_fit(norms, record, rows, offsets, 8)


def _worst_fit(
    norms: Sequence[Norm], record: np.ndarray, rows: np.ndarray, offsets: np.ndarray, count: int
) -> Expectation | None:
    found = []
    ranges: list[Range]
    for target, norm in enumerate(norms):
        others = [place for place in range(len(norms)) if place != target]
        context = offsets[others]
        near = _nearest(np.einsum("ij,ij->j", context, context), count)
        if len(near) < MIN_PEERS:
            continue
        if norm.is_category:
            ranges, surprise = [], _category_surprise(norm, rows[near], record[target])
        else:
            values = _adjusted(norm, norm.values[rows[near]], context[:, near].T)
            ranges, surprise = _number_surprise(norm, values, record[target])
        # Peers of an extreme value are not much like it, so blame that value rather than its companions.
        trust = 1 if all(norms[place].is_usual(record[place]) for place in others) else 0.2
        if surprise > 0:
            found.append(Expectation(target, rows[near], ranges, surprise * trust))
    return max(found, key=lambda candidate: candidate.surprise, default=None)


def _nearest(distances: np.ndarray, count: int) -> np.ndarray:
    """The nearest rows in the same categories, and all that tie with them."""
    matching = np.flatnonzero(np.isfinite(distances))
    if len(matching) <= count:
        return matching
    return np.flatnonzero(distances <= np.partition(distances[matching], count - 1)[count - 1])


def _adjusted(norm: Norm, values: np.ndarray, offsets: np.ndarray) -> np.ndarray:
    """The peers' values, moved along a local linear trend to where the record is, if there is a clear one."""
    design = np.column_stack([np.ones(len(values)), offsets[:, offsets.std(axis=0) > 0]])
    if len(values) < 4 * design.shape[1]:
        return values
    centre = np.median(values)
    residuals = np.zeros(len(values))
    for _ in range(2):  # the second fit leaves out the odd rows among the peers
        kept = np.abs(residuals) <= np.quantile(np.abs(residuals), 0.9)
        solver = np.linalg.pinv(design[kept])
        fit = solver @ (values[kept] - centre)
        residuals = values - centre - design @ fit
    uncertainty = np.sqrt((1 + solver[0] @ solver[0]) * len(values) / (len(values) - design.shape[1]))
    moved = centre + fit[0] + residuals * uncertainty
    possible = norm.is_plausible(np.median(moved))
    if not possible or np.ptp(usual_range(moved)) > 0.7 * np.ptp(usual_range(values)):
        return values
    return np.clip(np.round(moved) if norm.whole else moved, *norm.plausible)


def _number_surprise(norm: Norm, values: np.ndarray, own: float) -> tuple[list[Range], float]:
    low, high = usual_range(values)
    if not low <= own <= high:
        # One column may hold very different tests.
        scale = min(norm.width, max(abs(low), abs(high), abs(own)))
        return [(low, high)], max(low - own, own - high) / (high - low + scale / 20)
    gap = np.sort(np.abs(values - own))[1 + len(values) // 50]
    below, above = values[values <= own - gap], values[values >= own + gap]
    if min(len(below), len(above)) < 2 or gap == 0 or above.min() - below.max() < 0.4 * (high - low):
        return [], 0
    return [(min(low, below.max()), below.max()), (above.min(), max(high, above.min()))], gap / (high - low)


def _category_surprise(norm: Norm, peers: np.ndarray, own: float) -> float:
    """Small beside a number's, since a range says more than a rare category does."""
    shared = np.mean(norm.values[peers] == own)
    overall = np.sum(norm.values == own) / np.sum(~np.isnan(norm.values))
    if shared > min(0.1, overall / 2):
        return 0
    return 0.2 * np.unique(norm.values[peers], return_counts=True)[1].max() / len(peers)

"""One column on its own: an extreme value, a value in a gap between clusters, or a rare category."""

import numpy as np

from whyodd._base.compiled import kernel
from whyodd.checks.auto.boxes import company, depth
from whyodd.checks.auto.clusters import Clusters
from whyodd.checks.auto.columns import BINS, Block, Levels, Numbers
from whyodd.checks.auto.holes import least_unit
from whyodd.checks.auto.reference import COARSE_BINS, Reference
from whyodd.checks.sigmas import natural_unit, to_sigmas

IN_TAIL = 2
CLEAR_GAP = 3.5  # fainter gaps are discounted, since among so many windows some are thin by chance
# The most that sheer distance scores, and the median deviations that give half of it.
PLAIN, HALF_PLAIN = 4, 7


@kernel
def _gap_depths(cumulative: np.ndarray, halving: float, out: np.ndarray) -> None:
    """For each bin, compare windows around it with the emptier of the two stretches beside them."""
    for centre in range(BINS):
        for radius in range(2, BINS // 2):
            start, stop, width = centre - radius, centre + radius + 1, 2 * radius + 1
            if start <= 0 or stop >= BINS:
                break
            found = max(cumulative[stop] - cumulative[start] - 1, 0)
            left = cumulative[start] - cumulative[max(start - width, 0)]
            right = cumulative[min(stop + width, BINS)] - cumulative[stop]
            out[centre] = max(out[centre], depth(found, min(left, right) / 2, halving))


class OddNumber:
    def __init__(self, column: int, kind: Numbers, sample: np.ndarray, coarse: bool) -> None:
        self.column, self.span = column, kind.span
        self.extremes = Clusters(sample, kind.step)
        bins, depths = self._bins(sample), np.zeros(BINS)
        _gap_depths(np.bincount(bins + 1, minlength=BINS + 1).cumsum(), company(len(sample)), depths)
        gaps = depths / natural_unit(
            depths[bins], max(least_unit(len(sample), 2, np.inf), depths.max() / (4.3 if coarse else 6))
        )
        self.gaps = gaps * np.minimum(gaps / CLEAR_GAP, 1)

    def _bins(self, values: np.ndarray) -> np.ndarray:
        low, high = self.span
        return np.fmin(np.fmax((values - low) / (high - low), 0) * (BINS - 0.01371), BINS - 1).astype(int)

    def __call__(self, block: Block) -> np.ndarray:
        values = block.values[self.column]
        # Skew may keep a plain extreme from being odd, but it still ranks high, as far as its rarity allows.
        distances = np.fmax(np.abs(values), 0)
        plain = np.fmin(PLAIN * distances / (distances + HALF_PLAIN), np.abs(block.normal[self.column]) + 0.3)
        extremes, gaps = self.extremes(values), self.gaps[self._bins(values)]
        if self.extremes.minorities:  # the tails that reach into such a gap are known
            gaps[extremes > IN_TAIL] = 0
        return np.maximum(np.maximum(extremes, gaps), plain)


class RareLevel:
    """The chance of a level this rare, made smaller if such levels together are far below a typical one."""

    def __init__(self, column: int, counts: np.ndarray) -> None:
        self.column = column
        counts = np.append(counts, 0)  # an unseen level
        ordered = np.sort(counts)
        as_rare = ordered.cumsum()[np.searchsorted(ordered, np.maximum(counts, 1), "right") - 1].clip(min=0.5)
        typical = ordered[np.searchsorted(ordered.cumsum(), counts.sum() / 2)]
        shortfall = np.log(np.maximum(typical / 10 / as_rare, 1))
        surprise = np.log(max(counts.sum(), 0.5) / as_rare) + 2.5 * shortfall / (1 + as_rare / 50)
        self.scores = np.append(to_sigmas(surprise), 0)  # a missing cell

    def __call__(self, block: Block) -> np.ndarray:
        return self.scores[np.fmin(block.values[self.column], len(self.scores) - 1).astype(int)]


def fit_single(reference: Reference, column: int, kept: np.ndarray) -> OddNumber | RareLevel:
    kind = reference.columns.kinds[column]
    if isinstance(kind, Levels):
        left_out = reference.block.values[column, ~kept]
        left_out = np.bincount(left_out[~np.isnan(left_out)].astype(int), minlength=len(kind.counts))
        return RareLevel(column, kind.counts - left_out)
    complete = reference.complete((column,), kept)
    sample = reference.block.values[column, complete if complete.any() else reference.present[column]]
    return OddNumber(column, kind, sample, int(np.count_nonzero(reference.counts[column])) <= COARSE_BINS)

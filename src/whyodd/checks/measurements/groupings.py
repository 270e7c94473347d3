"""Each test, procedure or clinic has its own range. Find the column that says which, and learn the ranges."""

import numpy as np

from whyodd._base.compiled import kernel
from whyodd.checks.measurements.apart import bulk
from whyodd.checks.measurements.axes import GROUP, QUARTILES, bell_axis, on_base, plain_axis
from whyodd.checks.measurements.profiles import Marginal

EXPLAINS = 0.1  # the share of a column's variance that makes another its grouping
# Groups that are cut from a column, and the share of rows that may be out of place.
MAX_CUTS, STRAYS = 12, 0.02
MOSTLY = 0.6  # of the rows that stand apart, for their groups to explain them
BORROWED = 8  # the spread of the other groups counts as this many rows of each group
MIN_ROWS = 3  # in a group that has a median of its own
DETERMINED = 0.2  # if groups are this much narrower than the column, even a single row is its own norm


@kernel
def _sum_by_group(
    codes: np.ndarray, scores: np.ndarray, present: np.ndarray, sums: np.ndarray, counts: np.ndarray
) -> None:
    for row in range(len(codes)):
        for column in range(scores.shape[1]):
            sums[codes[row], column] += scores[row, column]
            counts[codes[row], column] += present[row, column]


def explained_shares(
    values: np.ndarray, scores: np.ndarray, present: np.ndarray, numbered: bool
) -> np.ndarray:
    """For each column of the centred `scores`, the share of its variance between the groups of `values`."""
    levels, codes = np.unique(values, return_inverse=True)
    sums, counts = np.zeros((2, len(levels), scores.shape[1]), np.float32)
    _sum_by_group(codes, scores, present, sums, counts)
    rows, groups, total = (
        counts.sum(axis=0),
        (counts > 0).sum(axis=0),
        np.einsum("ij,ij->j", scores, scores) + 1e-9,
    )
    left = 1 - (sums**2 / counts.clip(min=1)).sum(axis=0) / total
    freedom = (rows - groups).clip(min=1)
    shares = 1 - left * rows / freedom - 3 * left * np.sqrt(2 * groups) / freedom  # less what chance explains
    if numbered:  # neighbouring codes have nothing in common, but neighbouring sizes do
        means, weights = sums / counts.clip(min=1), np.minimum(counts[1:], counts[:-1])
        steps = (weights * np.diff(means, axis=0) ** 2).sum(axis=0) / weights.sum(axis=0).clip(min=1)
        shares *= (steps > (1 - left) * total / rows.clip(min=1)) | (left < DETERMINED**2)
    return np.where(rows >= 2 * groups, shares, 0)


def explains_apart(apart: np.ndarray, counted: np.ndarray, keys: np.ndarray, numbered: bool) -> bool:
    """Whether most of the rows that stand `apart` in a column make up half or more of the groups that they are in."""
    levels, theirs = np.unique(keys[apart], return_counts=True)
    levels, theirs = levels[(theirs > 1) & ~np.isnan(levels)], theirs[(theirs > 1) & ~np.isnan(levels)]
    if theirs.sum() < MOSTLY * len(apart) or (numbered and len(levels) > MIN_ROWS):
        return False
    everyone = np.sort(keys[np.isin(keys, levels) & counted])
    sizes = everyone.searchsorted(levels, "right") - everyone.searchsorted(levels)
    return bool(theirs[2 * theirs >= sizes].sum() >= MOSTLY * len(apart))


def is_cut_from(values: np.ndarray, keys: np.ndarray) -> bool:
    """Whether the groups are stretches of the values that adjoin, as "low birth weight" is. They predict nothing."""
    known = np.flatnonzero(~np.isnan(values + keys))
    order = known[np.argsort(values[known])]
    changes, groups = np.flatnonzero(np.diff(keys[order])), len(np.unique(keys[order]))
    if not 0 < len(changes) <= groups + STRAYS * len(order) or groups > MAX_CUTS:
        return False
    gaps = np.diff(values[order])
    return bool(gaps[changes].max() <= 3 * np.quantile(gaps[gaps > 0], 0.9)) if gaps.any() else False


def group_axis(
    marginal: Marginal, values: np.ndarray, keys: np.ndarray, step: float
) -> tuple[np.ndarray, np.ndarray] | None:
    """The axis of a column within the groups that `keys` make, and those groups. Every row counts."""
    kept = marginal.is_usual(values) & ~np.isnan(keys)
    if kept.sum() < 2 * MIN_ROWS:
        return None
    knee = marginal.knee if marginal.low > 0 else 0.0
    values, keys = values[kept], keys[kept]
    order = np.argsort(values)
    order = order[np.argsort(keys[order], kind="stable")]
    values, keys = values[order], keys[order]
    starts = np.flatnonzero(np.diff(keys, prepend=np.nan) != 0)
    sizes, based = np.diff(starts, append=len(keys)), on_base(values, knee)

    def quantile(share: float) -> np.ndarray:
        return np.interp(starts + share * (sizes - 1), np.arange(len(based)), based)

    centres, own = quantile(0.5), (quantile(0.75) - quantile(0.25)) / QUARTILES * (1 + 1.5 / sizes)
    large = sizes >= min(MIN_ROWS, sizes.max())
    pooled = np.median(np.repeat(own[large], np.minimum(sizes[large], BORROWED)))
    rounding = step / (np.exp(centres) if knee else 1) / 2
    spreads = np.sqrt(
        (BORROWED * pooled**2 + (sizes - 1) * own**2) / (BORROWED + sizes - 1) * (1 + 1.5 / sizes)
        + rounding**2
    )
    standard = (based - np.repeat(centres, sizes)) / np.repeat(spreads, sizes)
    standard = np.sort(standard[np.repeat(large, sizes)])
    standard = standard[bulk(standard).holds(standard)]
    axis = (
        bell_axis(marginal.source, standard, knee)
        if np.mean(standard == 0) < 0.5
        else plain_axis(marginal.source, knee=knee)
    )
    known = large | (pooled < DETERMINED * np.subtract(*np.quantile(based, [0.75, 0.25])))
    groups = np.zeros(known.sum(), GROUP)
    groups["value"], groups["centre"], groups["spread"] = keys[starts][known], centres[known], spreads[known]
    return (axis, groups) if len(groups) else None

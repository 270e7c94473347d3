"""A relation predicts one column's axis from a few others, and knows how far off right values are."""

import math

import numpy as np

from whyodd._base.compiled import kernel
from whyodd.checks.measurements.apart import bulk

INPUTS = 8
RELATION = np.dtype(
    [
        ("axis", "i8"),
        ("size", "i8"),
        ("inputs", "i8", INPUTS),  # axes
        ("means", "f8", INPUTS),
        ("weights", "f8", INPUTS),
        ("precision", "f8", INPUTS * INPUTS),  # of the inputs, by which the others stand in for a missing one
        ("centre", "f8"),
        ("variance", "f8"),
        ("floor", "f8"),  # the variance that rounding typically adds
        ("tilt", "f8"),  # the log of the variance grows by this much with the prediction
        ("lever", "f8"),  # and by this much with the log of how unusual the inputs are
        ("freedom", "f8"),  # of Student's t
        ("height", "f8"),  # the log of its density at 0
        ("loose", "f8"),  # the share of right cells that it does not hold for
        ("gain", "f8"),  # in log-likelihood per cell, over the column on its own
    ]
)
FREEDOMS = np.array([1.5, 2.0, 3.0, 4.5, 7.0, 12.0, 25.0, 50.0])
UPPER_QUARTILES = np.array(
    [1.919, 1.604, 1.423, 1.319, 1.254, 1.209, 1.178, 1.164]
)  # of the size of such a t
HEIGHTS = np.array(
    [math.lgamma((f + 1) / 2) - math.lgamma(f / 2) - math.log(f * math.pi) / 2 for f in FREEDOMS]
)
ERRORS = 0.002  # the share of cells that a fit takes for errors, so that these do not fatten its tails
ROUNDING = (
    1 / 6
)  # the variance that rounding adds, in squared steps: that of the cell and as much for its inputs
ROWS_PER_INPUT = 8
TRIM = 4.5  # median errors, about three standard deviations
LEAST_GAIN = 0.01  # the share of the variance left that an input must explain, however many rows vouch for it
TILT_RANGE = 2.5
LOOSE = np.array([0.004, 0.02, 0.1])
LOOSE_SUPPORT = 6  # the log-likelihood that it takes to believe that a relation has exceptions


@kernel
def choose(covariance: np.ndarray, target: int, allowed: np.ndarray, least: float, chosen: np.ndarray) -> int:
    """Fill `chosen` with the inputs that predict the target, each the best given those before, and count them."""
    size = len(covariance)
    factors, shared, variance = np.empty((len(chosen), size)), np.empty(size), np.empty(size)
    for place in range(size):
        shared[place], variance[place] = covariance[target, place], covariance[place, place]
    for count in range(len(chosen)):
        best, most = -1, least * variance[target] + 1e-13 * covariance[target, target]
        for place in range(size):
            if allowed[place] and variance[place] > 1e-4 * covariance[place, place] + 1e-12:
                gain = shared[place] ** 2 / variance[place]
                if gain > most * (1 + 1e-6):
                    best, most = place, gain
        if best < 0:
            return count
        chosen[count], root = best, math.sqrt(variance[best])
        for place in range(size):
            factors[count, place] = covariance[best, place]
        for earlier in range(count):
            weight = factors[earlier, best]
            for place in range(size):
                factors[count, place] -= weight * factors[earlier, place]
        along = factors[count, target] / root
        for place in range(size):
            factors[count, place] /= root
            shared[place] -= along * factors[count, place]
            variance[place] -= factors[count, place] ** 2
    return len(chosen)


def least_gain(rows: int, rivals: int) -> float:
    """What the best of so many unrelated inputs would not explain by chance."""
    return max((2 * math.log(rivals + 1) + 3) / rows, LEAST_GAIN)


def fit_relation(
    axis: int,
    target: np.ndarray,
    steps: np.ndarray,
    axes: np.ndarray,
    inputs: np.ndarray,
    alone: np.ndarray,
    formula: np.ndarray,
) -> tuple[np.ndarray, np.ndarray] | None:
    """The relation, and each row's log-likelihood under it; NaN for a row that lacks an input.

    `steps` are the cells' rounding on the axis. `inputs` has a line for each of the candidate `axes`.
    """
    gaps = np.isnan(inputs)
    lines = np.vstack([np.where(gaps, 0, inputs), target, np.ones(len(target))])
    products, allowed = lines @ lines.T, np.arange(len(lines) - 1) < len(inputs)
    trusted = np.ones(len(target), bool)
    for _ in range(3 if len(inputs) else 1):  # each round leaves out the rows that the last found far off
        dropped, rows = lines[:, ~trusted], int(trusted.sum())
        moments = (products - dropped @ dropped.T) / rows
        chosen = np.empty(min(INPUTS, rows // ROWS_PER_INPUT), np.int64)
        covariance = moments[:-1, :-1] - np.outer(moments[-1, :-1], moments[-1, :-1])
        chosen = chosen[: choose(covariance, len(inputs), allowed, least_gain(rows, 4 * len(inputs)), chosen)]
        complete = ~gaps[chosen].any(axis=0)
        if (len(inputs) and not len(chosen)) or (kept := trusted & complete).sum() < max(
            ROWS_PER_INPUT * len(chosen), 3
        ):
            return None
        used = lines[[*chosen, -2]]
        means = used @ kept / kept.sum()
        used -= means[:, None]
        spread = (used * kept) @ used.T / kept.sum()
        precision = np.linalg.inv(spread[:-1, :-1] + 1e-8 * np.eye(len(chosen)))
        weights = precision @ spread[-1, :-1]
        predicted = weights @ used[:-1]
        errors = used[-1] - predicted
        middle = _median(errors[complete])
        errors -= middle
        trusted = complete & (np.abs(errors) <= TRIM * _median(np.abs(errors[complete])) + steps)
    relation, size = np.zeros((), RELATION), len(chosen)
    relation["axis"], relation["size"], relation["centre"] = axis, size, means[-1] + middle
    relation["inputs"][:size], relation["means"][:size], relation["weights"][:size] = (
        axes[chosen],
        means[:-1],
        weights,
    )
    relation["precision"].reshape(INPUTS, INPUTS)[:size, :size] = precision
    unusual = np.log1p(((precision @ used[:-1]) * used[:-1]).sum(axis=0) / max(size, 1))
    likelihoods = np.full(len(target), np.nan)
    likelihoods[complete] = _fit_errors(
        relation,
        *(each[complete] for each in (errors, predicted, unusual, steps, alone)),
        formula[chosen].sum() > 1,
    )
    return relation, likelihoods


def _fit_errors(
    relation: np.ndarray,
    errors: np.ndarray,
    predicted: np.ndarray,
    unusual: np.ndarray,
    steps: np.ndarray,
    alone: np.ndarray,
    formula: bool,
) -> np.ndarray:
    """Set how large the errors are, how they grow and how heavy their tails are."""
    rows, size, sizes = len(errors), int(relation["size"]), np.abs(errors)
    widening = np.ones(rows)
    if size:
        terms = np.array([np.ones(rows), predicted.clip(-TILT_RANGE, TILT_RANGE), unusual])
        logs = np.log(sizes**2 + _median(sizes) ** 2 + ROUNDING * steps**2 + 1e-300)
        _, tilt, lever = 2 * np.linalg.solve(terms @ terms.T + np.diag([1e-9, 30, 10]), terms @ logs)
        relation["tilt"], relation["lever"] = np.clip(tilt, -1.5, 1.5), np.clip(lever, 0.3, 2)
        widening = np.exp(relation["tilt"] * terms[1] + relation["lever"] * unusual)
    standard = np.sort(errors / np.sqrt(widening))
    low, high = bulk(standard)
    inner = np.abs(standard[(low <= standard) & (standard <= high)])
    quartile = np.partition(inner, 3 * len(inner) // 4)[3 * len(inner) // 4] * math.sqrt(
        (rows + size + 1) / max(rows - size - 1, 1)
    )
    # It takes many rows to show that a tail is light.
    options = np.flatnonzero(max(1.6 * math.sqrt(rows), FREEDOMS[2]) >= FREEDOMS)[:, None]
    variances = (quartile / UPPER_QUARTILES[options]) ** 2 + 1e-18
    spreads, freedoms = variances * widening + ROUNDING * steps**2, FREEDOMS[options]
    natural = (
        HEIGHTS[options] - (np.log(spreads) + (freedoms + 1) * np.log1p(errors**2 / (spreads * freedoms))) / 2
    )
    natural, stray = np.exp(natural), ERRORS / (4 + errors**2)
    counted = ((low <= errors / np.sqrt(widening)) & (errors / np.sqrt(widening) <= high)) | (
        not formula and bool(alone.any())
    )
    likelihoods = np.log(natural + stray)
    best = int((likelihoods @ counted).argmax()) if size or alone.any() or rows < 30 else len(options) - 1
    likelihoods, most = likelihoods[best], likelihoods[best] @ counted + LOOSE_SUPPORT
    if size or alone.any():
        lighter = np.arange(best, len(options))[::2]
        shares = LOOSE[:, None, None]
        mixed = np.log((1 - shares) * natural[lighter] + shares * alone / steps + stray)
        share, freedom = np.unravel_index((totals := mixed @ counted).argmax(), totals.shape)
        if totals.max() > most:
            best, likelihoods, relation["loose"] = lighter[freedom], mixed[share, freedom], LOOSE[share]
    relation["variance"], relation["freedom"], relation["height"] = (
        variances[best, 0],
        FREEDOMS[best],
        HEIGHTS[best],
    )
    relation["floor"] = ROUNDING * _median(steps) ** 2
    return likelihoods + np.log(steps)


def _median(values: np.ndarray) -> float:
    return float(np.partition(values, len(values) // 2)[len(values) // 2])

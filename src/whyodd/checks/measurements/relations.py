"""A relation predicts one column's axis from a few others, and knows how far off right values are."""

import math
from typing import NamedTuple

import numpy as np

from whyodd._base.compiled import kernel
from whyodd.checks.measurements.apart import FEW, bulk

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
# Where errors are this narrow, so many times as many are taken for values that are usual, but not in their row.
NARROW, MISPLACED = 0.25, 5
STRAYS = 0.04  # the share of rows beyond any chasm that are errors, or visits beside one
ROUNDING = (
    1 / 6
)  # the variance that rounding adds, in squared steps: that of the cell and as much for its inputs
ROWS_PER_INPUT = 8
ROUNDS, SETTLED = 5, 0.02  # of trimming, until it changes less than this share
TRIM = 4.5  # median errors, about three standard deviations
LEAST_GAIN = 0.01  # the share of the variance left that an input must explain, however many rows vouch for it
TILT_RANGE = 2.5
LOOSE = np.array([0.006, 0.03, 0.1])[:, None, None]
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


class Cells(NamedTuple):
    """The target of a relation, over the rows that it is fitted to."""

    scores: np.ndarray
    steps: np.ndarray  # their rounding, on the axis
    alone: np.ndarray  # the chance of each by the column on its own; 0 while that is being fitted


def fit_relation(
    cells: Cells, inputs: np.ndarray, numeric: np.ndarray, calm: np.ndarray
) -> tuple[np.ndarray, np.ndarray] | None:
    """The relation, and each row's log-likelihood under it; NaN for a row that lacks an input.

    `inputs` has a line for each candidate, and the relation gives the chosen ones by their places there. `numeric`
    says which could be part of a formula. The fit starts from the `calm` rows, which a shared fault is not among.
    """
    gaps = np.isnan(inputs)
    lines = np.vstack([np.where(gaps, 0, inputs), cells.scores, np.ones(len(calm))])
    products, allowed, trusted = lines @ lines.T, np.arange(len(lines) - 1) < len(inputs), calm
    for attempt in range(
        ROUNDS if len(inputs) else 1
    ):  # each leaves out the rows that the last found far off
        dropped, rows = lines[:, ~trusted], max(int(trusted.sum()), 1)
        moments = (products - dropped @ dropped.T) / rows
        covariance = moments[:-1, :-1] - np.outer(moments[-1, :-1], moments[-1, :-1])
        chosen = np.empty(min(INPUTS, rows // ROWS_PER_INPUT), np.int64)
        chosen = chosen[: choose(covariance, len(inputs), allowed, least_gain(rows, 4 * len(inputs)), chosen)]
        complete, size = ~gaps[chosen].any(axis=0), len(chosen)
        kept = trusted & complete
        if len(inputs) and not size and not attempt:  # a weak relation may not show in the middle alone
            trusted = np.ones(len(calm), bool)
            continue
        if (len(inputs) and not size) or (rows := int(kept.sum())) < max(ROWS_PER_INPUT * size, 3):
            return None
        used = lines[[*chosen, -2]]
        means = used @ kept / rows
        used -= means[:, None]
        spread = (used * kept) @ used.T / rows
        precision = np.linalg.inv(spread[:-1, :-1] + 1e-8 * np.eye(size))
        weights = precision @ spread[-1, :-1]
        predicted, distances = weights @ used[:-1], np.einsum("ij,ij->j", precision @ used[:-1], used[:-1])
        middle = _median((used[-1] - predicted)[complete])
        errors = used[-1] - predicted - middle
        # A row that pulls the fit towards itself is judged as if it had been left out.
        pull = np.minimum(kept * distances / rows, 0.999)
        limit = TRIM * _median(np.abs(errors[complete])) + cells.steps
        trusted = complete & (np.abs(errors) / (1 - pull) <= limit)
        if (
            np.count_nonzero(kept != trusted) < SETTLED * rows
            and pull[~trusted].max(initial=0) < 10 * SETTLED
        ):
            break
    relation = np.zeros((), RELATION)
    relation["size"], relation["centre"] = size, means[-1] + middle
    relation["inputs"][:size], relation["means"][:size], relation["weights"][:size] = (
        chosen,
        means[:-1],
        weights,
    )
    relation["precision"].reshape(INPUTS, INPUTS)[:size, :size] = precision
    known = Cells(errors[complete], cells.steps[complete], cells.alone[complete])
    widening = _fit_widening(relation, known, predicted[complete], distances[complete])
    likelihoods = np.full(len(calm), np.nan)
    likelihoods[complete] = _fit_tails(relation, known, widening, formula=bool(numeric[chosen].sum() > 1))
    return relation, likelihoods


def _fit_widening(
    relation: np.ndarray, errors: Cells, predicted: np.ndarray, distances: np.ndarray
) -> np.ndarray:
    """Set how the errors grow with the prediction and with unusual inputs. Return the factors on the variance."""
    if not relation["size"]:
        return np.ones(len(predicted))
    terms = np.array(
        [
            np.ones(len(predicted)),
            predicted.clip(-TILT_RANGE, TILT_RANGE),
            np.log1p(distances / relation["size"]),
        ]
    )
    squares, near = errors.scores**2, np.ones(len(predicted), bool)
    if _median(squares) < NARROW**2:  # then rows beyond a chasm are faults, for which no room must be made
        near = bulk(np.sort(errors.scores)).holds(errors.scores)
    # The median keeps errors near 0 from having a say, and halves the slopes.
    logs = np.log(squares + _median(squares) + ROUNDING * errors.steps**2 + 1e-300)
    _, tilt, lever = 2 * np.linalg.solve(
        (terms * near) @ terms.T + np.diag([1e-9, 30, 10]), terms @ (logs * near)
    )
    relation["tilt"], relation["lever"] = min(max(tilt, -1.5), 1.5), min(max(lever, 0.3), 2)
    return np.exp(relation["tilt"] * terms[1] + relation["lever"] * terms[2])


def _fit_tails(relation: np.ndarray, errors: Cells, widening: np.ndarray, formula: bool) -> np.ndarray:
    """Set the size of the errors, their tails, and the exceptions. Return each row's log-likelihood.

    Rows beyond a chasm are faults, not exceptions. But where most rows merely repeat a group's or another cell's
    value, which is no `formula`, all the others lie beyond one.
    """
    rows, size, standard = len(widening), int(relation["size"]), errors.scores / np.sqrt(widening)
    inner = bulk(np.sort(standard), STRAYS if _median(np.abs(standard)) < NARROW / 4 else FEW).holds(standard)
    sizes, on_its_own = np.abs(standard[inner]), not errors.alone.any()
    quartile = np.partition(sizes, 3 * len(sizes) // 4)[3 * len(sizes) // 4]
    quartile *= math.sqrt((rows + size + 1) / max(rows - size - 3, 1))
    repeats = not (formula or on_its_own) and _median(sizes) < _median(errors.steps) / 8
    # It takes many rows to show that a tail is light. A column on its own has its tails in its axis.
    options = np.flatnonzero(max(min(1.6 * math.sqrt(rows), rows - 2), FREEDOMS[0]) >= FREEDOMS)
    options = options[-1:] if on_its_own else options
    variances, freedoms = (quartile / UPPER_QUARTILES[options]) ** 2 + 1e-18, FREEDOMS[options, None]
    spreads = np.outer(variances, widening) + ROUNDING * errors.steps**2
    natural = np.exp(
        HEIGHTS[options, None] - (freedoms + 1) / 2 * np.log1p(errors.scores**2 / (spreads * freedoms))
    ) / np.sqrt(spreads)
    stray, counted = (
        ERRORS
        * (
            1 / (4 + errors.scores**2) + (MISPLACED if quartile < NARROW else 0) * errors.alone / errors.steps
        ),
        np.ones(rows) if repeats else inner,
    )
    likelihoods = np.log(natural + stray)
    best = int((likelihoods @ counted).argmax())
    likelihoods, lighter = likelihoods[best], np.arange(best, len(options))[::2]
    mixed = np.log((1 - LOOSE) * natural[lighter] + LOOSE * errors.alone / errors.steps + stray)
    share, tail = np.unravel_index((totals := mixed @ counted).argmax(), totals.shape)
    if totals.max() > likelihoods @ counted + LOOSE_SUPPORT:
        best, likelihoods, relation["loose"] = int(lighter[tail]), mixed[share, tail], LOOSE[share].item()
    relation["variance"], relation["floor"] = variances[best], ROUNDING * _median(errors.steps) ** 2
    relation["freedom"], relation["height"] = FREEDOMS[options[best]], HEIGHTS[options[best]]
    return likelihoods + np.log(errors.steps)


def _median(values: np.ndarray) -> float:
    return float(np.partition(values, len(values) // 2)[len(values) // 2])

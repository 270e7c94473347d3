"""What the rest of its row predicts for a cell, and how likely any value is given that."""

import math
from typing import NamedTuple

import numpy as np

from whyodd._base.compiled import lean_kernel
from whyodd.checks.measurements.axes import group_of, read, score_of, value_of
from whyodd.checks.measurements.profiles import SPIKES, style
from whyodd.checks.measurements.relations import INPUTS, ROUNDING, TILT_RANGE

BODY = 3  # standard errors, past which a value is in the tail
STAND_IN = 0.05  # a relation that lacks an input must gain this much more than one that was fitted without it


class Norms(NamedTuple):
    """All that was learnt. A row holds the table's columns, and then what the patient's other visits say."""

    profiles: np.ndarray
    relations: np.ndarray
    axes: np.ndarray
    groups: np.ndarray
    owners: np.ndarray  # for each place in a row, the column that a reason names for it


class Prediction(NamedTuple):
    relation: int
    mean: float  # on the relation's axis
    variance: float
    centre: float  # of the row's group
    spread: float


class Row(NamedTuple):
    """The row being judged, and room to work in."""

    cells: np.ndarray
    memo: np.ndarray  # for each axis, the value and group that it last read, and their score
    offsets: np.ndarray  # of a relation's inputs
    weights: np.ndarray
    precision: np.ndarray
    causes: np.ndarray  # the chance that each cause of a mistake yields the value last weighed

    @classmethod
    def blank(cls, norms: Norms, causes: int) -> "Row":
        sizes = len(norms.owners), 3 * len(norms.axes), INPUTS, INPUTS, INPUTS * INPUTS, causes
        row = cls(*map(np.zeros, sizes))
        row.memo[:] = np.nan
        return row


@lean_kernel
def _input(norms: Norms, number: int, row: Row) -> float:
    axis, memo = norms.axes[number], 3 * number
    value, group = row.cells[axis["source"]], row.cells[axis["grouping"]] if axis["grouping"] >= 0 else 0.0
    if row.memo[memo] != value or row.memo[memo + 1] != group:
        row.memo[memo], row.memo[memo + 1] = value, group
        row.memo[memo + 2] = read(axis, norms.groups, row.cells, True)[0]
    return row.memo[memo + 2]


@lean_kernel
def _stand_in(relation: np.void, row: Row) -> tuple[float, int]:
    """Let the other inputs stand in for the missing ones. Return the variance that this adds, and those left."""
    size, added, known = relation["size"], 0.0, relation["size"]
    for place in range(size):
        row.weights[place] = relation["weights"][place]
        for other in range(size):
            row.precision[place * INPUTS + other] = relation["precision"][place * INPUTS + other]
    for gone in range(size):
        if np.isnan(row.offsets[gone]):
            line, weight = gone * INPUTS, row.weights[gone]
            added += weight**2 / row.precision[line + gone]
            for place in range(size):
                if place != gone:
                    ratio = row.precision[line + place] / row.precision[line + gone]
                    row.weights[place] -= weight * ratio
                    for other in range(size):
                        row.precision[place * INPUTS + other] -= ratio * row.precision[line + other]
            row.offsets[gone], known = 0.0, known - 1
    return added, known


@lean_kernel
def _apply(norms: Norms, relation: np.void, row: Row) -> tuple[float, float, float]:
    """The mean and variance, and the gain that is left if inputs are missing."""
    size, lacking = relation["size"], False
    for place in range(INPUTS):
        row.offsets[place] = 0
    for place in range(size):
        row.offsets[place] = _input(norms, relation["inputs"][place], row) - relation["means"][place]
        lacking |= np.isnan(row.offsets[place])
    added, known = _stand_in(relation, row) if lacking else (0.0, size)
    weights, precision = (
        (row.weights, row.precision) if lacking else (relation["weights"][:], relation["precision"][:])
    )
    shift = distance = 0.0
    for place in range(size):
        shift += weights[place] * row.offsets[place]
        for other in range(INPUTS):
            distance += row.offsets[place] * precision[place * INPUTS + other] * row.offsets[other]
    if not size:
        return relation["centre"], relation["variance"], relation["gain"]
    tilt = relation["tilt"] * min(max(shift, -TILT_RANGE), TILT_RANGE)
    variance = relation["variance"] * math.exp(
        tilt + relation["lever"] * math.log1p(max(distance, 0) / max(known, 1))
    )
    gain = relation["gain"] - (
        STAND_IN + math.log1p(added / (variance + relation["floor"])) / 2 if lacking else 0
    )
    return relation["centre"] + shift, variance + added, gain if known else -np.inf


@lean_kernel
def predict(norms: Norms, profile: np.void, row: Row) -> Prediction:
    """By the relation that says most about this row. They are in order of their gain."""
    best, most = Prediction(-1, 0.0, 0.0, 0.0, 0.0), -np.inf
    for number in range(profile["first_relation"], profile["alone"] + 1):
        relation = norms.relations[number]
        if relation["gain"] <= most:
            break
        centre, spread = group_of(norms.axes[relation["axis"]], norms.groups, row.cells)
        if not np.isnan(centre):
            mean, variance, gain = _apply(norms, relation, row)
            if gain > most:
                best, most = Prediction(number, mean, variance, centre, spread), gain
    return best


@lean_kernel
def on_its_own(norms: Norms, profile: np.void) -> Prediction:
    relation = norms.relations[profile["alone"]]
    return Prediction(profile["alone"], relation["centre"], relation["variance"], 0.0, 1.0)


@lean_kernel
def offset(norms: Norms, profile: np.void, prediction: Prediction, value: float) -> tuple[float, float]:
    """How many standard errors the value lies off, and how many of them one unit of the value makes there."""
    axis = norms.axes[norms.relations[prediction.relation]["axis"]]
    score, slope = score_of(axis, value, prediction.centre, prediction.spread)
    error = math.sqrt(prediction.variance + ROUNDING * (profile["step"] * slope) ** 2)
    return (score - prediction.mean) / error, slope / error


@lean_kernel
def quantile(norms: Norms, prediction: Prediction, side: float) -> float:
    """The predicted value for side 0, and for -1 and 1 the ends of the range that holds 95% of right values."""
    relation = norms.relations[prediction.relation]
    reach = (
        1.96 + 2.4 / relation["freedom"] + 4 / relation["freedom"] ** 2
    )  # Student's t, to within 0.1 from 2 on
    score = prediction.mean + side * reach * math.sqrt(prediction.variance)
    return value_of(norms.axes[relation["axis"]], score, prediction.centre, prediction.spread)


@lean_kernel
def _student(norms: Norms, profile: np.void, prediction: Prediction, value: float) -> tuple[float, float]:
    relation, (off, slope) = norms.relations[prediction.relation], offset(norms, profile, prediction, value)
    tail = (relation["freedom"] + 1) / 2 * math.log1p(off**2 / relation["freedom"])
    return slope * math.exp(relation["height"] - min(tail, 500)), off


@lean_kernel
def density(norms: Norms, profile: np.void, prediction: Prediction, value: float) -> float:
    (held, off), loose = (
        _student(norms, profile, prediction, value),
        norms.relations[prediction.relation]["loose"],
    )
    if prediction.relation == profile["alone"] or (abs(off) < BODY and not loose):
        return held
    alone = on_its_own(norms, profile)
    overall = _student(norms, profile, alone, value)[0]
    if (
        held > overall and abs(off) >= BODY
    ):  # the row cannot favour a value far off more than the one that it predicts
        middle = quantile(norms, prediction, 0.0)
        favour = _student(norms, profile, prediction, middle)[0] / (
            _student(norms, profile, alone, middle)[0] + 1e-290
        )
        held = min(held, overall * max(favour, 1))
    return held + loose * overall


@lean_kernel
def spike_share(profile: np.void, value: float) -> float:
    for place in range(SPIKES):
        if profile["spikes"][place] == value:
            return profile["spike_shares"][place]
    return 0.0


@lean_kernel
def width(profile: np.void, value: float) -> float:
    """A value stands for all that round to it, so one with more digits than its column has is less likely."""
    return profile["widths"][style(value, profile["top"])]


@lean_kernel
def chance(norms: Norms, profile: np.void, prediction: Prediction, value: float) -> float:
    """That a right cell holds exactly this value."""
    return (
        spike_share(profile, value)
        or min(density(norms, profile, prediction, value) * width(profile, value), 1) + 1e-280
    )

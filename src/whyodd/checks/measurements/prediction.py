"""What the rest of its row predicts for a cell, and how likely any value is given that."""

import math
from typing import NamedTuple

import numpy as np

from whyodd._base.compiled import kernel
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


@kernel
def _apply(norms: Norms, relation: np.void, row: np.ndarray, work: np.ndarray) -> tuple[float, float, float]:
    """The mean and variance, and the gain that is left if inputs are missing."""
    size, precision, weights, lacking = relation["size"], relation["precision"], relation["weights"], False
    for place in range(size):
        work[place] = (
            read(norms.axes[relation["inputs"][place]], norms.groups, row, True)[0] - relation["means"][place]
        )
        lacking |= np.isnan(work[place])
    for place in range(size):
        work[INPUTS + place] = weights[place]
        for other in range(size):
            work[(2 + place) * INPUTS + other] = precision[place * INPUTS + other]
    added, known = 0.0, size
    for gone in range(
        size if lacking else 0
    ):  # the others stand in for it, and what they leave open is added
        if np.isnan(work[gone]):
            line, weight = (2 + gone) * INPUTS, work[INPUTS + gone]
            added += weight**2 / work[line + gone]
            for place in range(size):
                if place != gone:
                    ratio = work[line + place] / work[line + gone]
                    work[INPUTS + place] -= weight * ratio
                    for other in range(size):
                        work[(2 + place) * INPUTS + other] -= ratio * work[line + other]
            work[gone], known = 0.0, known - 1
    shift = distance = 0.0
    for place in range(size):
        shift += work[INPUTS + place] * work[place]
        for other in range(size):
            distance += work[place] * work[(2 + place) * INPUTS + other] * work[other]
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


@kernel
def predict(norms: Norms, profile: np.void, row: np.ndarray, work: np.ndarray) -> Prediction:
    """By the relation that says most about this row. They are in order of their gain."""
    best, most = Prediction(-1, 0.0, 0.0, 0.0, 0.0), -np.inf
    for number in range(profile["first_relation"], profile["alone"] + 1):
        relation = norms.relations[number]
        if relation["gain"] <= most:
            break
        centre, spread = group_of(norms.axes[relation["axis"]], norms.groups, row)
        if not np.isnan(centre):
            mean, variance, gain = _apply(norms, relation, row, work)
            if gain > most:
                best, most = Prediction(number, mean, variance, centre, spread), gain
    return best


@kernel
def on_its_own(norms: Norms, profile: np.void) -> Prediction:
    relation = norms.relations[profile["alone"]]
    return Prediction(profile["alone"], relation["centre"], relation["variance"], 0.0, 1.0)


@kernel
def offset(norms: Norms, profile: np.void, prediction: Prediction, value: float) -> tuple[float, float]:
    """How many standard errors the value lies off, and how many of them one unit of the value makes there."""
    axis = norms.axes[norms.relations[prediction.relation]["axis"]]
    score, slope = score_of(axis, value, prediction.centre, prediction.spread)
    error = math.sqrt(prediction.variance + ROUNDING * (profile["step"] * slope) ** 2)
    return (score - prediction.mean) / error, slope / error


@kernel
def quantile(norms: Norms, prediction: Prediction, side: int) -> float:
    """The predicted value for side 0, and for -1 and 1 the ends of the range that holds 95% of right values."""
    relation = norms.relations[prediction.relation]
    reach = (
        1.96 + 2.4 / relation["freedom"] + 4 / relation["freedom"] ** 2
    )  # Student's t, to within 0.1 from 2 on
    score = prediction.mean + side * reach * math.sqrt(prediction.variance)
    return value_of(norms.axes[relation["axis"]], score, prediction.centre, prediction.spread)


@kernel
def _student(norms: Norms, profile: np.void, prediction: Prediction, value: float) -> tuple[float, float]:
    relation, (off, slope) = norms.relations[prediction.relation], offset(norms, profile, prediction, value)
    tail = (relation["freedom"] + 1) / 2 * math.log1p(off**2 / relation["freedom"])
    return slope * math.exp(relation["height"] - min(tail, 500)), off


@kernel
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
        middle = quantile(norms, prediction, 0)
        favour = _student(norms, profile, prediction, middle)[0] / (
            _student(norms, profile, alone, middle)[0] + 1e-290
        )
        held = min(held, overall * max(favour, 1))
    return held + loose * overall


@kernel
def spike_share(profile: np.void, value: float) -> float:
    for place in range(SPIKES):
        if profile["spikes"][place] == value:
            return profile["spike_shares"][place]
    return 0.0


@kernel
def width(profile: np.void, value: float) -> float:
    """A value stands for all that round to it, so one with more digits than its column has is less likely."""
    return profile["widths"][style(value, profile["top"])]


@kernel
def chance(norms: Norms, profile: np.void, prediction: Prediction, value: float) -> float:
    """That a right cell holds exactly this value."""
    return (
        spike_share(profile, value)
        or min(density(norms, profile, prediction, value) * width(profile, value), 1) + 1e-280
    )

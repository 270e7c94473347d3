"""An axis turns a column's values into the numbers that a relation is stated in."""

import math
from statistics import NormalDist

import numpy as np

from whyodd._base.compiled import lean_kernel

KNOTS = 11
AXIS = np.dtype(
    [
        ("source", "i8"),  # the column that it reads
        ("level", "f8"),  # unless NaN, the axis is 1 for this value and 0 for any other
        ("knee", "f8"),  # unless 0, values above this count by their logarithm
        ("grouping", "i8"),  # unless -1, values are standardised within the groups of this column
        ("first_group", "i8"),
        ("groups", "i8"),
        ("knots", "i8"),  # then they follow straight lines from knot to knot
        ("at", "f8", KNOTS),
        ("scores", "f8", KNOTS),
        ("reach", "f8", 2),  # and in the two tails, a score takes this distance at first
        ("growth", "f8", 2),  # and ever more, at this rate
        ("limit", "f8"),  # as an input, it stops this far out
        (
            "credible",
            "f8",
            2,
        ),  # and values outside this range count as missing, so that two cannot vouch for each other
        ("squared", "i8"),
    ]
)
GROUP = np.dtype([("value", "f8"), ("centre", "f8"), ("spread", "f8")])
QUARTILES = 1.349  # the distance between them in a bell curve
LIMIT = 4.5  # further out, a bell axis says little about what else to expect
WALL = 10  # the score of a value that no tail could have reached
ABSURD = 6.5  # the score from which a value says nothing about the rest of its row
FEW_VALUES = 30  # too few to show a shape
TAIL_ROWS, TAIL_SHARE, MOST_IN_TAIL = 20, 0.015, 0.15
GROWTHS = np.linspace(-0.5, 1.5, 11)
LEAST_GROWTH = 0.02
SKEW_DOUBT = 30  # over the rows, the variance that chance gives to the difference between the halves
GROWTH_DOUBT = 0.3  # how far a tail's growth differs from that of the quantiles before it
POWER_LAW = 0.35  # the growth of logarithms in the heaviest tails that measurements have
STRAYS = 0.03  # the share of a tail that may be errors, which must not fatten it
BELL = NormalDist()


@lean_kernel
def based(value: float, knee: float) -> tuple[float, float]:
    """The value on the plain or the logarithmic scale, and that scale's slope."""
    if knee == 0:
        return value, 1.0
    if value >= knee:
        return math.log(value), 1 / value
    return math.log(knee) + value / knee - 1, 1 / knee


@lean_kernel
def group_of(axis: np.void, groups: np.ndarray, row: np.ndarray) -> tuple[float, float]:
    """The centre and spread of the row's group, or NaN if it has none that is known."""
    if axis["grouping"] < 0:
        return 0.0, 1.0
    value, low, high = row[axis["grouping"]], axis["first_group"], axis["first_group"] + axis["groups"] - 1
    while low < high:
        middle = (low + high) // 2
        low, high = (middle + 1, high) if groups[middle]["value"] < value else (low, middle)
    return (
        (groups[low]["centre"], groups[low]["spread"]) if groups[low]["value"] == value else (np.nan, np.nan)
    )


@lean_kernel
def score_of(axis: np.void, value: float, centre: float, spread: float) -> tuple[float, float]:
    """Where a value lies on the axis, and the axis's slope there."""
    position, slope = based(value, axis["knee"])
    position, slope = (position - centre) / spread, slope / spread
    at, scores, last = axis["at"], axis["scores"], axis["knots"] - 1
    if at[0] < position < at[last]:
        knot = 0
        for place in range(1, last):
            knot += at[place] < position
        rise = (scores[knot + 1] - scores[knot]) / (at[knot + 1] - at[knot])
        return scores[knot] + rise * (position - at[knot]), slope * rise
    side = int(position >= at[last])
    beyond, growth = abs(position - at[side * last]) / axis["reach"][side], axis["growth"][side]
    further = math.log1p(growth * beyond) / growth if growth else beyond
    return scores[side * last] + (2 * side - 1) * further, slope / axis["reach"][side] / (1 + growth * beyond)


@lean_kernel
def value_of(axis: np.void, score: float, centre: float, spread: float) -> float:
    """The inverse of `score_of`."""
    at, scores, last = axis["at"], axis["scores"], axis["knots"] - 1
    if scores[0] < score < scores[last]:
        knot = 0
        for place in range(1, last):
            knot += scores[place] < score
        position = at[knot] + (score - scores[knot]) * (at[knot + 1] - at[knot]) / (
            scores[knot + 1] - scores[knot]
        )
    else:
        side = int(score >= scores[last])
        further, growth = abs(score - scores[side * last]), axis["growth"][side]
        beyond = math.expm1(growth * further) / growth if growth else further
        position = at[side * last] + (2 * side - 1) * beyond * axis["reach"][side]
    position, knee = centre + spread * position, axis["knee"]
    if knee == 0:
        return position
    return math.exp(position) if position >= math.log(knee) else knee * (position - math.log(knee) + 1)


@lean_kernel
def read(axis: np.void, groups: np.ndarray, row: np.ndarray, limited: bool) -> tuple[float, float]:
    """A row's place on the axis, or NaN, and the slope there."""
    value = row[axis["source"]]
    if np.isnan(value) or (limited and not axis["credible"][0] <= value <= axis["credible"][1]):
        return np.nan, np.nan
    if not np.isnan(axis["level"]):
        return 1.0 * (value == axis["level"]), 0.0
    centre, spread = group_of(axis, groups, row)
    score, slope = score_of(axis, value, centre, spread)
    score = min(max(score, -axis["limit"]), axis["limit"]) if limited and not np.isnan(score) else score
    return score * score if axis["squared"] else score, slope


@lean_kernel
def read_rows(
    axes: np.ndarray,
    groups: np.ndarray,
    rows: np.ndarray,
    limited: bool,
    scores: np.ndarray,
    slopes: np.ndarray,
) -> None:
    for row in range(len(rows)):
        scores[row], slopes[row] = read(axes[0], groups, rows[row], limited)


def on_base(values: np.ndarray, knee: float) -> np.ndarray:
    return np.log(np.maximum(values, knee)) + np.minimum(values / knee - 1, 0) if knee else values


def quantiles(ordered: np.ndarray, shares: np.ndarray) -> np.ndarray:
    """As if each run of equal values were spread halfway to its neighbours, as it was before rounding."""
    places = np.asarray(shares) * len(ordered)
    values = ordered[places.astype(int).clip(max=len(ordered) - 1)]
    first, after = ordered.searchsorted(values), ordered.searchsorted(values, "right")
    below, above = (
        values - ordered[(first - 1).clip(min=0)],
        ordered[after.clip(max=len(ordered) - 1)] - values,
    )
    below, above = np.where(below > 0, below, above), np.where(above > 0, above, below)
    below, above = np.minimum(below, 2 * above), np.minimum(above, 2 * below)  # a neighbour may be far off
    return values - below / 2 + (below + above) / 2 * (places - first) / (after - first)


def plain_axis(source: int, centre: float = 0, spread: float = 1, knee: float = 0) -> np.ndarray:
    axis = np.zeros((), AXIS)
    axis["source"], axis["level"], axis["knee"], axis["grouping"], axis["knots"] = source, np.nan, knee, -1, 1
    axis["at"][0], axis["reach"], axis["limit"] = centre, spread, 1e6
    axis["credible"] = -np.inf, np.inf
    return axis


def straight_axis(source: int, ordered: np.ndarray, knee: float) -> np.ndarray:
    """`ordered` holds the values on the scale that `knee` gives."""
    low, middle, high = quantiles(ordered, np.array([0.25, 0.5, 0.75]))
    return plain_axis(source, middle, (high - low) / QUARTILES or 1, knee)


def bell_axis(source: int, ordered: np.ndarray, knee: float) -> np.ndarray:
    """The axis on which the values follow a bell curve. Its tails are fitted, so that they reach past the data."""
    axis, count = straight_axis(source, ordered, knee), len(ordered)
    axis["limit"] = LIMIT
    if count < FEW_VALUES or ordered[0] == ordered[-1]:
        return axis
    share = min(max(TAIL_ROWS / count, TAIL_SHARE), MOST_IN_TAIL)
    knots = min(1 + 2 * int(math.sqrt(count) / 6 + 0.5), KNOTS)
    scores = np.linspace(-1, 1, knots) * BELL.inv_cdf(1 - share)
    outer = share * (np.arange(size := min(math.ceil(share * count), 200)) + 0.5) / size
    found = quantiles(ordered, np.concatenate([outer, [BELL.cdf(score) for score in scores], 1 - outer]))
    at = found[size:-size]
    if not (np.diff(at) > 0).all():
        return axis
    axis["knots"], axis["at"][:knots], axis["scores"][:knots] = knots, at, scores
    # How fast each half spreads out on the way to its tail. What both halves share goes on growing out there.
    left, middle, right = np.interp(np.array([-0.5, 0, 0.5]) * scores[-1], scores, at)
    curves = np.log([(left - at[0]) / (middle - left), (at[-1] - right) / (right - middle)]) / (
        scores[-1] / 2
    )
    skew = (curves - curves.mean()) ** 3 / ((curves - curves.mean()) ** 2 + SKEW_DOUBT / count)
    halfway = BELL.inv_cdf(1 - share / 2) - scores[-1]
    for side, (width, beyond) in enumerate(
        [(left - at[0], at[0] - found[:size]), (at[-1] - right, found[-size:] - at[-1])]
    ):
        typical = max(beyond[size // 2], halfway * width / scores[-1] / 4)
        growth = _growth(beyond / typical, scores[-1], halfway, skew[side] + 2 * curves.mean())
        growth = min(max(growth, LEAST_GROWTH), POWER_LAW if knee and side else np.inf)
        axis["reach"][side], axis["growth"][side] = typical * growth / math.expm1(growth * halfway), growth
    return axis


def _growth(beyond: np.ndarray, edge: float, halfway: float, likely: float) -> float:
    """The mean growth, given one that is `likely` and the distances past the score `edge`, whose median is 1."""
    growths = GROWTHS[:, None]
    reaches = growths / np.expm1(growths * halfway)
    stretch = np.maximum(1 + growths * beyond / reaches, 1e-9)
    scores = edge + np.log(stretch) / growths
    natural = np.exp(-(scores**2) / 2) / (math.sqrt(2 * math.pi) * BELL.cdf(-edge) * reaches * stretch)
    likelihood = np.log(natural + STRAYS * 10 / (10 + beyond) ** 2).sum(axis=1)
    likelihood -= ((GROWTHS - likely) / GROWTH_DOUBT) ** 2 / 2
    return float(np.average(GROWTHS, weights=np.exp(likelihood - likelihood.max())))


def wall_off(axis: np.ndarray, side: int, value: float) -> None:
    """Steepen a tail, since it ends before a cluster that stands apart and begins with this value."""
    last = side * (int(axis["knots"]) - 1)
    distance = abs(float(on_base(np.array(value), float(axis["knee"]))) - axis["at"][last])
    reach = distance / (WALL - abs(axis["scores"][last]))
    if reach > 0 and abs(score_of(axis[()], value, 0.0, 1.0)[0]) < WALL:
        axis["reach"][side], axis["growth"][side] = reach, 0

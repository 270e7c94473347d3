"""What one column's values show on their own: their bulk, their spikes, and the digits that they are written with."""

import math
from dataclasses import dataclass

import numpy as np

from whyodd._base.compiled import lean_kernel
from whyodd.checks.measurements.apart import Bulk, bulk, code_share
from whyodd.checks.measurements.axes import FEW_VALUES, on_base, quantiles

SPIKES, DECADES, PLACES = 3, 6, 10
PROFILE = np.dtype(
    [
        ("source", "i8"),
        ("first_relation", "i8"),
        ("alone", "i8"),  # its last relation, which has no other column in it
        ("twin", "i8"),  # a column that a formula ties it to, or -1
        ("low", "f8"),  # of the bulk
        ("high", "f8"),
        ("median", "f8"),
        ("spread", "f8"),
        ("bar", "f8"),  # the log-odds that a finding needs
        ("spikes", "f8", SPIKES),  # values that are a kind of their own, such as a payment of 0
        ("spike_shares", "f8", SPIKES),
        ("top", "i8"),  # the power of ten of its large values
        ("place", "i8"),  # the last of the places below `top` that it usually fills
        ("step", "f8"),
        # By decade and last place filled, the width that a value written so stands for.
        ("widths", "f8", DECADES * PLACES),
    ]
)
SPIKE_SHARE, SPIKE_HEIGHT = 0.05, 6  # of the rows, and times either neighbouring value
MIN_VALUES = 4
COMPUTED = 5  # from this place on, the last digit is a program's doing and tells nothing
SINGLE = 2e-6  # the relative error of a number that was once stored in single precision, as 27.59999 was
DIGIT_ROWS = 20_000
POWERS = 10.0 ** np.arange(-308, 309)


@lean_kernel
def power(exponent: int) -> float:
    return POWERS[min(max(exponent + 308, 0), 616)]


@lean_kernel
def last_place(value: float, top: int) -> int:
    """How many places below the power `top` the last digit stands. The last place holds all computed values."""
    for place in range(PLACES - 1):
        steps = abs(value) * power(place - top)
        if abs(steps - np.rint(steps)) <= SINGLE * steps:
            return place
    return PLACES - 1


@lean_kernel
def style(value: float, top: int) -> int:
    """A value's place in `widths`."""
    decade = 0
    while decade < DECADES - 1 and abs(value) < power(top - decade):
        decade += 1
    return decade * PLACES + last_place(value, top)


@lean_kernel
def has_usual_digits(profile: np.void, value: float) -> bool:
    steps = abs(value) / profile["step"]
    if profile["place"] >= COMPUTED or abs(steps - np.rint(steps)) <= SINGLE * steps:
        return True
    return profile["widths"][style(value, profile["top"])] > profile["step"] / 100


@lean_kernel
def _count_styles(values: np.ndarray, top: int, counts: np.ndarray) -> None:
    for value in values:
        counts[style(value, top)] += 1


@dataclass(frozen=True)
class Marginal:
    source: int
    low: float  # of the bulk
    high: float
    ordered: np.ndarray  # the bulk without its spikes
    spikes: dict[float, float]  # with their shares
    walls: dict[int, float]  # as in Bulk
    knee: float  # 0 if logarithms make no sense

    @classmethod
    def of(cls, source: int, values: np.ndarray, keep_all: bool = False) -> "Marginal | None":
        """None for a column with too few values to have a spread."""
        ordered = np.sort(values)
        ordered = ordered[: ordered.searchsorted(np.inf)]
        if len(ordered) < MIN_VALUES:
            return None

        def bulk_of(ordered: np.ndarray) -> Bulk:
            return Bulk(ordered[0], ordered[-1], {}) if keep_all else bulk(ordered)

        low, high, walls = bulk_of(ordered)
        spikes = {
            at: share for at, share in spikes_of(ordered).items() if low <= at <= high or not code_share(at)
        }
        if spikes and len(ordered := ordered[~np.isin(ordered, list(spikes))]):
            low, high, walls = bulk_of(ordered)  # beside a mass of zeros, all else would stand apart
        ordered = ordered[ordered.searchsorted(low) : ordered.searchsorted(high, "right")]
        if not len(ordered) or ordered.searchsorted(ordered[0], "right") >= ordered.searchsorted(ordered[-1]):
            return None  # fewer than three different values
        low, high = min([low, *spikes]), max([high, *spikes])
        least = ordered[ordered.searchsorted(0, "right")] if ordered[0] >= 0 else 0
        return cls(source, low, high, ordered, spikes, walls, least / 10 if low > 0 else least)

    def is_usual(self, values: np.ndarray) -> np.ndarray:
        return (self.low <= values) & (values <= self.high) & ~np.isin(values, list(self.spikes))

    def best_knee(self) -> float:
        """Logarithms, if the values are clearly skewed and less so that way, or too few to tell."""
        ends = self.ordered[(np.array([0.1, 0.5, 0.9]) * len(self.ordered)).astype(int)]
        plain, logged = (abs(a + c - 2 * b) / (c - a or 1) for a, b, c in (ends, on_base(ends, self.knee)))
        doubt = 1 / math.sqrt(len(self.ordered))  # that chance gives to such a measure of skew
        return self.knee if len(self.ordered) < FEW_VALUES or plain > max(logged, 2 * doubt) else 0.0

    def profile(self) -> np.ndarray:
        profile = np.zeros((), PROFILE)
        profile["source"], profile["spikes"] = self.source, np.nan
        profile["low"], profile["high"] = self.low, self.high
        profile["spikes"][: len(self.spikes)] = list(self.spikes)
        profile["spike_shares"][: len(self.spikes)] = list(self.spikes.values())
        top = math.floor(math.log10(max(abs(self.ordered[0]), abs(self.ordered[-1]))))
        counts = np.zeros((DECADES, PLACES))
        _count_styles(
            np.ascontiguousarray(self.ordered[:: 1 + len(self.ordered) // DIGIT_ROWS]), top, counts.ravel()
        )
        place = int(np.searchsorted(counts.sum(axis=0).cumsum(), 0.75 * counts.sum()))
        if (
            10.0 ** (top - place) > self.ordered[-1] - self.ordered[0]
        ):  # far from 0, all digits look like noise
            place = PLACES - 1
        # Less one, so that no value vouches for its own digits. A decade with few values borrows from all.
        overall = np.maximum(counts.sum(axis=0) - 1, 0.3 * 0.3 ** np.abs(np.arange(PLACES) - place))
        shares = np.maximum(counts - 1, 0) + 3 * overall / overall.sum()
        steps = 10.0 ** (top - np.arange(PLACES))
        widths = shares / shares.sum(axis=1, keepdims=True) * steps
        widths = np.maximum.accumulate(widths[:, ::-1], axis=1)[
            :, ::-1
        ]  # a round value lies on finer grids too
        if place >= COMPUTED:
            widths[:] = steps[place]
        profile["top"], profile["place"], profile["step"] = top, place, steps[place]
        profile["widths"] = widths.ravel()
        low, profile["median"], high = quantiles(self.ordered, np.array([0.16, 0.5, 0.84]))
        profile["spread"] = (high - low) / 2
        return profile


def spikes_of(ordered: np.ndarray) -> dict[float, float]:
    """Common values that tower over all but one of the nearest others, which may be a spike too."""
    ends = np.append(np.flatnonzero(ordered[1:] != ordered[:-1]), len(ordered) - 1)
    counts = np.diff(ends, prepend=-1)
    common = np.flatnonzero(counts >= max(SPIKE_SHARE * len(ordered), SPIKE_HEIGHT))
    beside = np.sort(np.pad(counts, 2, constant_values=1)[common[:, None] + np.array([0, 1, 3, 4])])[:, -2]
    high = common[counts[common] > SPIKE_HEIGHT * beside]
    return {
        float(ordered[ends[each]]): counts[each] / len(ordered)
        for each in high[np.argsort(-counts[high])[:SPIKES]]
    }

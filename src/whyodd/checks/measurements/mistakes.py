"""The ways in which a right value becomes a wrong one, and how likely each is to have made a given cell."""

import math
from typing import NamedTuple

import numpy as np

from whyodd._base.compiled import lean_kernel
from whyodd.checks.measurements.apart import code_share
from whyodd.checks.measurements.prediction import (
    Norms,
    Prediction,
    Row,
    chance,
    density,
    offset,
    on_its_own,
    quantile,
    width,
)
from whyodd.checks.measurements.profiles import COMPUTED, last_place, power


class Scaling(NamedTuple):
    """A value that was meant in one unit, and written as `factor` times that plus `shift`."""

    written: str
    meant: str
    factor: float
    share: float  # of all errors
    shift: float = 0
    low: float = -math.inf  # of the values that anybody has in the unit meant
    high: float = math.inf

    def reverse(self) -> "Scaling":
        low, high = (self.factor * end + self.shift for end in (self.low, self.high))
        return Scaling(
            self.meant, self.written, 1 / self.factor, self.share, -self.shift / self.factor, low, high
        )


_UPWARDS = [
    Scaling("", "", 10, 0.08),
    Scaling("", "", 100, 0.012),
    Scaling("", "", 1000, 0.008),
    Scaling("pounds", "kilograms", 2.2046, 0.04, low=0),
    Scaling("centimetres", "inches", 2.54, 0.04, low=0),
    Scaling("°F", "°C", 1.8, 0.003, 32, 30, 45),
    Scaling("mg/dL of glucose", "mmol/L", 18.016, 0.002, 0, 2, 35),
    Scaling("µmol/L of creatinine", "mg/dL", 88.42, 0.001, 0, 0.3, 15),
    Scaling("mg/dL of cholesterol", "mmol/L", 38.67, 0.001, 0, 2, 12),
]
SCALINGS = [scaling for each in _UPWARDS for scaling in (each, each.reverse())]
FACTORS, _SHARES, SHIFTS, LOWS, HIGHS = np.array([each[2:] for each in SCALINGS]).T.copy()
SLIPS = 6  # the first scalings move the decimal point
DIGITS, SIGN, CODE, UNKNOWN, EXCHANGE = range(len(SCALINGS), len(SCALINGS) + 5)
SHARES = np.append(_SHARES, [0.12, 0.02, 0.12, 0.25, 0.1])
REACH = 3.0  # a right value lies within so many times the range of 95%
LEADING_DIGITS = 4  # an exchange further back moves a value too little to be seen


@lean_kernel
def rounded(profile: np.void, value: float) -> float:
    """To the digits that the column usually has."""
    places = profile["place"] - profile["top"]
    return (
        np.rint(value * power(places)) / power(places)
        if places > 0
        else np.rint(value / power(-places)) * power(-places)
    )


@lean_kernel
def _scaled(
    norms: Norms, profile: np.void, prediction: Prediction, value: float, cause: int
) -> tuple[float, float]:
    """The wrong value either keeps the right one's digits, or was rounded anew."""
    factor, right = FACTORS[cause], (value - SHIFTS[cause]) / FACTORS[cause]
    smooth = density(norms, profile, prediction, right)
    anew = smooth / factor * width(profile, value)
    if profile["place"] >= COMPUTED:
        return anew, right if cause < SLIPS else rounded(profile, right)
    if cause < SLIPS:
        kept = 1.0 if factor > 1 else 0.5
        return (1 - kept) * anew + kept * min(smooth * width(profile, right), 1), right
    right = rounded(profile, right)
    if factor < 1:
        return anew, right
    returns = abs(right * factor + SHIFTS[cause] - value) <= 0.51 * min(
        profile["step"], power(profile["top"] - last_place(value, profile["top"]))
    )
    return 0.25 * anew + 0.75 * returns * min(smooth * width(profile, right), 1), right


@lean_kernel
def _digits_exchanged(
    norms: Norms, profile: np.void, prediction: Prediction, value: float
) -> tuple[float, float]:
    places = max(last_place(value, profile["top"]), profile["place"], profile["top"]) - profile["top"]
    digits = np.rint(abs(value) * power(places))
    if not 0 < digits < 1e15:
        return 0.0, value
    length = int(math.log10(digits)) + 1
    total, most, likeliest = 0.0, 0.0, value
    for place in range(max(length - LEADING_DIGITS, 0), length):  # the last pair includes a leading zero
        low, high = digits // power(place) % 10, digits // power(place + 1) % 10
        if low != high:
            right = math.copysign(digits + 9 * (low - high) * power(place), value) / power(places)
            likely = chance(norms, profile, prediction, right) / min(max(length - 1, 1), LEADING_DIGITS)
            total += likely
            if likely > most:
                most, likeliest = likely, right
    return total, likeliest


@lean_kernel
def _arbitrary(norms: Norms, profile: np.void, value: float) -> float:
    """Another row's value, or any number at all: the further out, the more thinly those are spread."""
    alone = on_its_own(norms, profile)
    distance = abs(value - profile["median"]) / profile["spread"]
    wild = width(profile, value) / profile["spread"] / (3 + distance) ** 1.5 * 0.43
    return 0.6 * chance(norms, profile, alone, value) + 0.4 * wild


@lean_kernel
def as_mistake(
    norms: Norms, profile: np.void, prediction: Prediction, shares: np.ndarray, row: Row
) -> tuple[float, int, float]:
    """The chance that a mistake yields the row's value, the likeliest known cause, and any right value that implies."""
    value, total, likeliest, repair = row.cells[profile["source"]], 1e-300, UNKNOWN, np.nan
    low = quantile(norms, prediction, -REACH) - profile["step"]
    high = quantile(norms, prediction, REACH) + profile["step"]
    most = 0.0
    for cause in range(UNKNOWN + 1):
        likely, right = 0.0, np.nan
        if cause == UNKNOWN:
            likely = _arbitrary(norms, profile, value)
        elif cause == CODE:
            likely = code_share(value)
        elif cause == SIGN and value:
            likely, right = chance(norms, profile, prediction, -value), -value
        elif cause == DIGITS:
            likely, right = _digits_exchanged(norms, profile, prediction, value)
        elif value and max(low, LOWS[cause]) <= (value - SHIFTS[cause]) / FACTORS[cause] <= min(
            high, HIGHS[cause]
        ):
            likely, right = _scaled(norms, profile, prediction, value, cause)
        row.causes[cause], total = likely, total + shares[cause] * likely
        if cause < UNKNOWN and shares[cause] * likely > most:
            most, likeliest, repair = shares[cause] * likely, cause, right
    return total, likeliest, repair


@lean_kernel
def fits_alone(norms: Norms, profile: np.void, value: float) -> bool:
    return abs(offset(norms, profile, on_its_own(norms, profile), value)[0]) < 4

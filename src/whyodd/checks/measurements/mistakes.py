"""The ways in which a right value becomes a wrong one, and how likely each is to have made a given cell."""

import math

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

# What was written, what was meant, the factor and shift between them, and the share of all errors in each direction.
CONVERSIONS = [
    ("", "", 10, 0, 0.08),
    ("", "", 100, 0, 0.012),
    ("", "", 1000, 0, 0.008),
    ("pounds", "kilograms", 2.2046, 0, 0.04),
    ("centimetres", "inches", 2.54, 0, 0.04),
    ("°F", "°C", 1.8, 32, 0.0005),
    ("mg/dL of glucose", "mmol/L", 18.016, 0, 0.001),
    ("µmol/L of creatinine", "mg/dL", 88.42, 0, 0.0005),
    ("mg/dL of cholesterol", "mmol/L", 38.67, 0, 0.0005),
    ("grams", "ounces", 28.35, 0, 0.0005),
]
SCALINGS = [
    scaling
    for written, meant, factor, shift, share in CONVERSIONS
    for scaling in (
        (written, meant, factor, shift, share),
        (meant, written, 1 / factor, -shift / factor, share),
    )
]
FACTORS, SHIFTS, _SHARES = (np.array([each[place] for each in SCALINGS], float) for place in (2, 3, 4))
SLIPS = 6  # the first scalings move the decimal point
DIGITS, SIGN, CODE, UNKNOWN, EXCHANGE = range(len(SCALINGS), len(SCALINGS) + 5)
SHARES = np.append(_SHARES, [0.12, 0.02, 0.12, 0.25, 0.1])
REACH = 3  # a right value lies within so many times the range of 95%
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
    """The chance that a mistake yields the row's value, the likeliest cause, and the right value if that implies one."""
    value, total, likeliest, repair = row.cells[profile["source"]], 1e-300, UNKNOWN, np.nan
    low = quantile(norms, prediction, -REACH) - profile["step"]
    high = quantile(norms, prediction, REACH) + profile["step"]
    for cause in range(UNKNOWN, -1, -1):
        likely, right = 0.0, np.nan
        if cause == UNKNOWN:
            likely = _arbitrary(norms, profile, value)
        elif cause == CODE:
            likely = code_share(value)
        elif cause == SIGN and value:
            likely, right = chance(norms, profile, prediction, -value), -value
        elif cause == DIGITS:
            likely, right = _digits_exchanged(norms, profile, prediction, value)
        elif value and low <= (value - SHIFTS[cause]) / FACTORS[cause] <= high:
            likely, right = _scaled(norms, profile, prediction, value, cause)
        row.causes[cause], total = likely, total + shares[cause] * likely
        if shares[cause] * likely > shares[likeliest] * row.causes[likeliest]:
            likeliest, repair = cause, right
    return total, likeliest, repair


@lean_kernel
def fits_alone(norms: Norms, profile: np.void, value: float) -> bool:
    return abs(offset(norms, profile, on_its_own(norms, profile), value)[0]) < 4

"""Recognise values in another unit from their quartiles."""

import math
from collections.abc import Sequence
from typing import NamedTuple

POWERS = (10.0, 100.0, 1e3, 1e6)
# The factor, and the unit that gives the larger numbers before the one that gives the smaller.
FACTORS: dict[float, tuple[str, ...]] = {
    **dict.fromkeys(POWERS, ()),
    2.2046: ("pounds", "kilograms"),
    2.54: ("centimetres", "inches"),
    28.35: ("grams", "ounces"),
    30.48: ("centimetres", "feet"),
    453.6: ("grams", "pounds"),
    7.5: ("mmHg", "kPa"),
    18.0: ("mg/dL", "mmol/L"),
    38.67: ("mg/dL", "mmol/L"),
    88.4: ("µmol/L", "mg/dL"),
    7.0: ("days", "weeks"),
    12.0: ("months", "years"),
    60.0: ("minutes", "hours"),
    365.25: ("days", "years"),
}
# Of the spread on a log scale: how far the level may differ besides, and more for a large factor.
LEEWAY = 0.6
MOST_LEEWAY = 0.3
APART = 2.5  # standard deviations
SURE = 6.5  # sigmas, for values that fit a conversion and are far from the others
BODY = (30, 45)  # degrees Celsius


class Conversion(NamedTuple):
    relation: str  # of our values to theirs: "about 1/18 of"
    units: str  # "mmol/L instead of mg/dL"
    least_strength: float


def conversion(ours: Sequence[float], theirs: Sequence[float]) -> Conversion | None:
    """From two sets of quartiles."""
    for hot, cold, names in ((ours, theirs, "°F instead of °C"), (theirs, ours, "°C instead of °F")):
        if BODY[0] < cold[1] < BODY[1] and abs((hot[1] - 32) / 1.8 - cold[1]) < 1:
            return Conversion("on another scale than", names, SURE)
    if min(ours[0], theirs[0]) <= 0:
        return None
    ratio = math.log(ours[1] / theirs[1])
    our_spread, spread = (math.log(high / low) / 1.349 for low, _, high in (ours, theirs))
    # Among values that spread widely, some factor or other would always fit, so only the commonest are tried.
    apart = abs(ratio) >= APART * spread
    factor = min(FACTORS if apart else POWERS, key=lambda factor: abs(math.log(factor) - abs(ratio)))
    # A unit scales the spread too, whereas a shift of the same size would not.
    alike = spread / 2 <= our_spread + 0.01 and our_spread <= 2 * spread + 0.01
    if not alike or abs(math.log(factor) - abs(ratio)) > min(LEEWAY * spread + abs(ratio) / 30, MOST_LEEWAY):
        return None
    number = f"{factor:,.0f}" if factor > 20 else f"{factor:.3g}"
    relation = f"about {number} times" if ratio > 0 else f"about 1/{number} of"
    units = " instead of ".join(FACTORS[factor][:: 1 if ratio > 0 else -1])
    return Conversion(relation, units or "another unit", SURE * apart)

"""Recognise values in another unit from their quartiles."""

import math
from collections.abc import Sequence

# The factor, and the unit that gives the larger numbers before the one that gives the smaller.
FACTORS = {
    **dict.fromkeys((10.0, 100.0, 1e3, 1e6), ("", "")),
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
LEEWAY = 0.6  # of the spread on a log scale: how far the level may differ besides
MOST_LEEWAY = 0.3
SURE = 6.5  # sigmas, for values that fit a conversion and are far from the others
BODY = (30, 45)  # degrees Celsius


def conversion(ours: Sequence[float], theirs: Sequence[float]) -> tuple[str, str] | None:
    """From two sets of quartiles: how ours relate to theirs, such as "about 1/18 of", and the likely units."""
    for hot, cold, names in ((ours, theirs, "°F instead of °C"), (theirs, ours, "°C instead of °F")):
        if BODY[0] < cold[1] < BODY[1] and abs((hot[1] - 32) / 1.8 - cold[1]) < 1:
            return "on another scale than", names
    if min(ours[0], theirs[0]) <= 0:
        return None
    ratio = math.log(ours[1] / theirs[1])
    our_spread, spread = (math.log(high / low) / 1.349 for low, _, high in (ours, theirs))
    factor = min(FACTORS, key=lambda factor: abs(math.log(factor) - abs(ratio)))
    # A unit scales the spread too, whereas a shift of the same size would not.
    alike = spread / 2 <= our_spread + 0.01 and our_spread <= 2 * spread + 0.01
    if not alike or abs(math.log(factor) - abs(ratio)) > min(max(LEEWAY * spread, 0.03), MOST_LEEWAY):
        return None
    units = FACTORS[factor][:: 1 if ratio > 0 else -1]
    number = f"{factor:,.0f}" if factor > 20 else f"{factor:.3g}".replace("2.20", "2.2")
    relation = f"about {number} times" if ratio > 0 else f"about 1/{number} of"
    return relation, " instead of ".join(units) if all(units) else ""

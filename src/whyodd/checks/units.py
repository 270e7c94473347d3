"""Convert a number that was typed with its unit."""

import re

# By dimension, each unit's size and its zero. Concentrations by mass and by mole differ for every substance.
_DIMENSIONS: list[dict[str, tuple[float, float]]] = [
    {name: (size, 0.0) for names, size in sizes.items() for name in names.split()}
    for sizes in (
        {
            "kg kgs": 1e3,
            "g": 1,
            "mg": 1e-3,
            "mcg ug μg": 1e-6,
            "lb lbs": 453.59237,
            "oz": 28.349523125,
            "st": 6350.29318,
        },
        {"m": 1, "cm": 0.01, "mm": 1e-3, "in inch inches": 0.0254, "ft feet": 0.3048},
        {"l": 1, "dl": 0.1, "ml cc": 1e-3},
        {
            "g/l mg/ml": 1,
            "g/dl": 10,
            "mg/dl": 0.01,
            "mg/l": 1e-3,
            "ng/ml ug/l μg/l": 1e-6,
            "pg/ml ng/l": 1e-9,
        },
        {"mmol/l": 1, "umol/l μmol/l": 1e-3, "nmol/l": 1e-6},
        {"mmhg": 1, "kpa": 7.500617},
        {
            "min mins minutes": 1 / 1440,
            "h hr hrs hour hours": 1 / 24,
            "d day days": 1,
            "wk wks week weeks": 7,
            "mo month months": 30.4375,
            "y yr yrs year years": 365.25,
        },
    )
] + [{"°c": (1, 0), "c": (1, 0), "°f": (5 / 9, 32), "f": (5 / 9, 32)}]


def convert(number: float, unit: str, into: str) -> float | None:
    """None unless both are known units of one dimension."""
    for units in _DIMENSIONS:
        if unit.casefold() in units and into.casefold() in units:
            (size, zero), (new_size, new_zero) = units[unit.casefold()], units[into.casefold()]
            return (number - zero) * size / new_size + new_zero
    return None


def kindred(unit: str, name: str) -> list[str]:
    """The units that a column of this name may be in, if a cell is in `unit`: the one that it names, or all."""
    units = next((units for units in _DIMENSIONS if unit.casefold() in units), {})
    last = re.findall(r"[^\W_]+(?:/\w+)?", name.casefold())[1:][-1:]
    return last if last and last[0] in units else list(units)

"""The entries in a column of numbers that are no number, such as n.d. or <0.5."""

import re
from collections.abc import Hashable

import numpy as np
import pandas as pd
import pyarrow as pa

from whyodd.reading import cells

_BOUND = re.compile(r"(?P<sign>[<>≤≥])=?\s*(?P<number>.+)|(?P<least>.+)\+")


def find_limits(values: np.ndarray, strays: pd.Series) -> dict[str, float]:
    """The limits of measurement: bounds that many cells share. Without them, the nearest values look extreme."""
    if strays.empty:
        return {}
    measured, counts = values[~np.isnan(values)], strays.value_counts()
    common = counts.index[counts >= max(5, (len(measured) + len(strays)) / 40)]
    return {text: limit for text in common if (limit := _limit(text, np.median(measured))) is not None}


def settle(name: Hashable, values: np.ndarray, strays: pd.Series, limits: dict[str, float]) -> list[str]:
    """Put the limits into `values`, leave the other strays missing, and say what was done."""
    notes = []
    for text, limit in limits.items():
        if len(rows := strays.index[strays == text]):
            values[rows], strays = limit, strays.drop(rows)
            notes.append(f"{name}: {text!r} counts as {limit:.15g} in {len(rows):,} of the cells.")
    return notes + ([_missing_note(name, strays)] if len(strays) else [])


def _limit(text: str, median: float) -> float | None:
    """The number in a bound that lies on the side of the data that its sign says."""
    if not (bound := _BOUND.fullmatch(text)):
        return None
    limit = cells.numbers(cells.bare(pa.array([bound["number"] or bound["least"]])), ".")[0].as_py()
    if limit is None or not np.isfinite(limit):
        return None
    return limit if (limit <= median if bound["sign"] in ("<", "≤") else limit >= median) else None


def _missing_note(name: Hashable, strays: pd.Series) -> str:
    examples = [f"{text[:20]!r} in row {row}" for row, text in strays.drop_duplicates().head(3).items()]
    subject = (
        "1 cell is not a number and counts"
        if len(strays) == 1
        else f"{len(strays):,} cells are not numbers and count"
    )
    return f"{name}: {subject} as missing ({', '.join(examples)})."

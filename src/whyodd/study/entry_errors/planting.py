"""Plant six kinds of entry error in a table's measurements."""

from collections.abc import Callable, Sequence

import numpy as np
import pandas as pd

from whyodd._base.errors import InputError

UNIT_FACTORS = (2.2046, 2.54)  # pounds per kilogram, centimetres per inch
CODES = (0, 99, 999, -9)
IQR_PER_SIGMA = 1.349
DRAWS = 10_000  # per error, before a table counts as having no room for it

Cells = dict[int, float]  # the new values of one row, by position among the measurements
Mistake = Callable[[np.ndarray, int, int, np.random.Generator], Cells]


def _written(value: float) -> str:
    return np.format_float_positional(value, trim="-")


def _decimal(values: np.ndarray, row: int, column: int, rng: np.random.Generator) -> Cells:
    # Moved in the text, because 1.1 * 10 leaves a trail of digits that would give the error away.
    return {column: float(f"{_written(values[row, column])}e{rng.choice([-1, 1])}")}


def _unit(values: np.ndarray, row: int, column: int, rng: np.random.Generator) -> Cells:
    value = values[row, column]
    decimals = len(_written(value).partition(".")[2])
    return {column: round(float(value * rng.choice(UNIT_FACTORS) ** rng.choice([-1, 1])), decimals)}


def _digits(values: np.ndarray, row: int, column: int, rng: np.random.Generator) -> Cells:
    text = list(_written(values[row, column]))
    places = [place for place, character in enumerate(text) if character.isdigit()]
    if len(places) > 1:
        first = rng.integers(len(places) - 1)
        left, right = places[first : first + 2]
        text[left], text[right] = text[right], text[left]
    return {column: float("".join(text))}


def _swap(values: np.ndarray, row: int, column: int, rng: np.random.Generator) -> Cells:
    following = (column + 1) % values.shape[1]
    return {column: values[row, following], following: values[row, column]}


def _code(values: np.ndarray, row: int, column: int, rng: np.random.Generator) -> Cells:
    return {column: float(rng.choice(CODES))}


def _other(values: np.ndarray, row: int, column: int, rng: np.random.Generator) -> Cells:
    return {column: values[rng.integers(len(values)), column]}


MISTAKES: dict[str, Mistake] = {
    "decimal": _decimal,
    "unit": _unit,
    "digits": _digits,
    "swap": _swap,
    "code": _code,
    "other": _other,
}


def robust_spread(values: np.ndarray) -> np.ndarray:
    """Per column, the standard deviation of a normal distribution with its interquartile range."""
    low, high = np.nanpercentile(values, [25, 75], axis=0)
    return (high - low) / IQR_PER_SIGMA


def rows_per_kind(rows: int) -> int:
    return min(max(round(rows / 600), 2), 10)


def plant(table: pd.DataFrame, measurements: Sequence[str], seed: int) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The table with errors, and a line per wrong cell: its kind, row, column, truth and value."""
    rng = np.random.default_rng(seed)
    right = table[list(measurements)].to_numpy(float)
    least_move = robust_spread(right)
    wrong, taken, errors = right.copy(), set(), []
    for kind, mistake in MISTAKES.items():
        for _ in range(rows_per_kind(len(table))):
            for _ in range(DRAWS):
                row, column = rng.integers(right.shape).tolist()
                if row in taken or np.isnan(right[row, column]):
                    continue
                cells = mistake(right, row, column, rng)
                if all(abs(value - right[row, at]) > least_move[at] for at, value in cells.items()):
                    break
            else:
                raise InputError(
                    f"No value of {', '.join(measurements)} can take an error of the kind {kind!r}."
                )
            taken.add(row)
            for at, value in cells.items():
                wrong[row, at] = value
                errors.append((kind, row, measurements[at], right[row, at], value))
    planted = table.assign(**dict(zip(measurements, wrong.T, strict=True)))
    return planted, pd.DataFrame(errors, columns=["kind", "row", "column", "truth", "value"])

"""A blamed cell as evidence, in the user's names and units."""

import math

import numpy as np

from whyodd._base.words import listed
from whyodd.checks.evidence import EXCHANGED, Evidence
from whyodd.checks.measurements.blame import LIFT
from whyodd.checks.measurements.mistakes import CODE, DIGITS, EXCHANGE, SCALINGS, SIGN, SLIPS, UNKNOWN
from whyodd.checks.sigmas import to_sigmas
from whyodd.table.typed import Table

KIND = "measurement"
AMID = 3  # unexplained findings, from which those between them share their fault
_FRACTIONS = {10: "a tenth", 100: "a hundredth", 1000: "a thousandth"}


def strength(odds: np.ndarray) -> np.ndarray:
    return to_sigmas(np.maximum(odds + LIFT, 0))


def as_evidence(table: Table, sources: np.ndarray, blames: np.ndarray) -> list[Evidence]:
    """`sources` gives the column of each profile."""
    lines = zip(blames.tolist(), strength(blames["odds"]).tolist(), strict=True)
    return [_evidence(table, sources, sigmas, *blame) for blame, sigmas in lines]


def pool_causes(table: Table, sources: np.ndarray, blames: np.ndarray) -> None:
    """Among sixty ages near 305, a 300 is no decimal slip of its own."""
    for number in np.unique(blames["profile"][blames["cause"] == UNKNOWN]):
        own = np.flatnonzero(blames["profile"] == number)
        values, causes = table.columns[sources[number]].values[blames["row"][own]], blames["cause"][own]
        for side in (values > blames["high"][own], values < blames["low"][own]):
            if len(unexplained := np.sort(values[side & (causes == UNKNOWN)])) >= AMID:
                low, high = unexplained[[len(unexplained) // 10, -1 - len(unexplained) // 10]]
                amid = side & (np.abs(values - (low + high) / 2) <= high - low)
                amid &= np.bincount(causes[amid], minlength=EXCHANGE + 1)[causes] < len(unexplained)
                blames["cause"][own[amid]], blames["expected"][own[amid]] = UNKNOWN, np.nan


def _evidence(
    table: Table, sources: np.ndarray, sigmas: float, row: int, number: int, odds: float, sure: float, cause: int,
    partner: int, expected: float, low: float, high: float, context: np.ndarray,
) -> Evidence:  # fmt: skip
    column, others = table.columns[sources[number]], tuple(int(place) for place in context if place >= 0)
    value, when = column.values[row], _when(table, row, others)
    cell, side = (
        f"{column.name} is {column.typed(row)}",
        "above" if value > high else "below" if value < low else "",
    )
    span = (
        column.show(low)
        if column.number(low) == column.number(high)
        else f"{column.number(low)} to {column.show(high)}"
    )
    if cause == EXCHANGE:
        other = table.columns[sources[partner]]
        title, others, low = EXCHANGED, (int(sources[partner]),), np.nan
        reason = (
            f"{cell} and {other.name} is {other.typed(row)}; the other way round, both would fit. Exchanged?"
        )
    elif cause not in (CODE, UNKNOWN):
        title, question = _mistake(cause)
        reason = f"{cell}; {column.show(expected)} would fit{when}. {question}"
    else:
        title = f"far {side or 'from'} what is expected"
        if not side:
            reason = f"{cell}, within the {f'{span} that is expected{when}' if when else f'usual range of {span}'}."
        else:
            reason = (
                f"{cell}, but {span} is expected{when}."
                if when
                else f"{cell}, {side} the usual range of {span}."
            )
        if cause == CODE:
            title, reason = (
                f"{column.number(value)}, like a code for a missing value",
                f"{reason} A code for a missing value?",
            )
    repair = float(f"{expected:.12g}") if math.isfinite(expected) else None
    bounds = (low, high) if math.isfinite(high - low) else None
    return Evidence(
        KIND, row, int(sources[number]), max(sigmas, 0.01), reason, title, others, repair, bounds, sure=sure
    )


def _when(table: Table, row: int, context: tuple[int, ...]) -> str:
    cells = [
        f"{table.columns[at].name} is {table.columns[at].typed(row)}" for at in context if at != table.subject
    ]
    course = " beside this patient's other visits" if table.subject in context else ""
    return course + (f"{',' * bool(course)} when {listed(cells)}" if cells else "")


def _mistake(cause: int) -> tuple[str, str]:
    """The title of its problem, and the question that ends a reason."""
    if cause == DIGITS:
        return "two digits exchanged", "Two digits exchanged?"
    if cause == SIGN:
        return "the wrong sign", "The wrong sign?"
    written, meant, factor, shift, _ = SCALINGS[cause]
    if cause < SLIPS:
        times = f"{factor:,} times" if factor > 1 else f"{_FRACTIONS[round(1 / factor)]} of"
        return f"{times} what is expected", "A decimal slip?"
    if shift:
        return f"in {written} for {meant}", f"In {written} for {meant}?"
    larger, smaller, ratio = (written, meant, factor) if factor > 1 else (meant, written, 1 / factor)
    title = f"{ratio:.3g} times too {'high' if factor > 1 else 'low'}"
    return title, f"Another unit? The factor is {ratio:.3g}, as between {larger} and {smaller}."

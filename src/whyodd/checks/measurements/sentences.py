"""A blamed cell as evidence, in the user's names and units."""

import math
from collections import Counter
from itertools import takewhile

import numpy as np

from whyodd._base.words import listed
from whyodd.checks.evidence import EXCHANGED, Evidence
from whyodd.checks.measurements.blame import GUESS
from whyodd.checks.measurements.mistakes import CODE, DIGITS, EXCHANGE, SCALINGS, SIGN, SLIPS, UNKNOWN
from whyodd.checks.measurements.odds import LIFT
from whyodd.checks.sigmas import to_sigmas
from whyodd.table.typed import Column, Table

KIND = "measurement"
# So many findings, within this many spreads in turn, need this share for a cause.
CROWD, CLOSE, AGREED = 5, 0.2, 0.7
FIELDS = ["row", "profile", "odds", "sure", "cause", "partner", "expected", "low", "high", "context"]
_FRACTIONS = {10: "a tenth", 100: "a hundredth", 1000: "a thousandth"}


def strength(odds: np.ndarray) -> np.ndarray:
    return to_sigmas(np.maximum(odds + LIFT, 0))


def as_evidence(table: Table, sources: np.ndarray, blames: np.ndarray) -> list[Evidence]:
    """`sources` gives the column of each profile."""
    lines = zip(blames[FIELDS].tolist(), strength(blames["odds"]).tolist(), strict=True)
    counts = Counter(zip(blames["profile"].tolist(), blames["cause"].tolist(), strict=True))
    return [_evidence(table, sources, blame, sigmas, counts) for blame, sigmas in lines]


def pool_causes(table: Table, profiles: np.ndarray, blames: np.ndarray) -> None:
    """Findings with much the same value share their fault: among sixty ages near 305, a 300 is no decimal slip."""
    for number in np.flatnonzero(np.bincount(blames["profile"]) >= CROWD):
        own, profile = np.flatnonzero(blames["profile"] == number), profiles[number]
        values = table.columns[profile["source"]].values[blames["row"][own]]
        own, values = own[order := np.argsort(values)], values[order]
        reach = CLOSE * np.maximum(profile["spread"], np.abs(values[1:] - profile["median"]) / 4)
        for crowd in np.split(own, 1 + np.flatnonzero(np.diff(values) > reach)):
            counts = np.bincount(blames["cause"][crowd], minlength=EXCHANGE + 1)
            counts[[UNKNOWN, DIGITS]] = 0
            counts[EXCHANGE] *= counts[EXCHANGE] >= AGREED * len(crowd)
            if len(crowd) >= CROWD and counts.max() < AGREED * len(crowd):
                guessed = crowd[blames["cause"][crowd] != UNKNOWN]
                withdrawn = guessed[blames["cause"][guessed] == EXCHANGE]
                blames["context"][withdrawn], blames["expected"][withdrawn] = -1, np.nan
                blames["cause"][guessed] = UNKNOWN
                if counts.sum() < len(crowd) / 2:  # most have no repair, so the others' are chance
                    blames["expected"][guessed] = np.nan
                dropped = np.isin(blames["row"], blames["row"][guessed]) & (blames["partner"] == number)
                blames["odds"][dropped] = -np.inf  # the other half of an exchange


def _evidence(table: Table, sources: np.ndarray, blame: tuple, sigmas: float, counts: Counter) -> Evidence:
    row, number, odds, sure, cause, partner, expected, low, high, context = blame
    column = table.columns[sources[number]]
    others = tuple(takewhile(lambda place: place >= 0, context.tolist()))
    value, when, cell = column.values[row], _when(table, row, others), _cell(column, row)
    if cause == EXCHANGE:
        other = _cell(table.columns[sources[partner]], row)
        title, reason = EXCHANGED, f"{cell} and {other}; the other way round, both would fit. Exchanged?"
    elif cause not in (CODE, UNKNOWN):
        title, question = _mistake(cause, shared=counts[number, cause] >= CROWD)
        right = column.with_unit(_number(expected, 6 if column.form.decimals is None else 12))
        reason = f"{cell}; {right} would fit{when}. {question}"
    elif low <= value <= high and odds > GUESS:
        title, reason = "unusual digits", f"{cell}, which has more digits than such values do in its column."
    else:
        title, reason = _against_range(column, value, low, high, when)
        reason = f"{cell}, {reason}."
    if cause == CODE:
        title = f"{_number(value, 12)}, like a code for a missing value"
        reason += " A code for a missing value?"
    repair = float(f"{expected:.12g}") if math.isfinite(expected) else None
    bounds = (low, high) if cause != EXCHANGE and math.isfinite(high - low) else None
    return Evidence(
        KIND, row, int(sources[number]), max(sigmas, 0.01), reason, title, others, repair, bounds, sure=sure
    )


def _cell(column: Column, row: int) -> str:
    return f"{column.title} is {column.typed(row)}"


def _against_range(column: Column, value: float, low: float, high: float, when: str) -> tuple[str, str]:
    side, span = (
        "above" if value > high else "below" if value < low else "within",
        _span(column, low, high, value),
    )
    title = "near the edge of what is expected" if side == "within" else f"far {side} what is expected"
    if not when:
        return title, f"{side} the usual range of {span}"
    return (
        title,
        f"within the {span} that is expected{when}" if side == "within" else f"but {span} is expected{when}",
    )


def _number(value: float, digits: int) -> str:
    """With up to so many significant digits, but all before the point."""
    if value and not 1e-6 <= abs(value) < 1e15:
        return f"{value:.{digits}g}"
    return (
        f"{value:.0f}"
        if abs(value) >= 10**digits
        else np.format_float_positional(value + 0, digits, fractional=False, trim="-")
    )


def _span(column: Column, low: float, high: float, value: float) -> str:
    """With more digits if rounding would put the value on the wrong side."""
    for digits in range(4, 16):
        ends = _number(low, digits), _number(high, digits)
        if (float(ends[0]) <= value <= float(ends[1])) == (low <= value <= high):
            break
    return column.with_unit(ends[0]) if ends[0] == ends[1] else f"{ends[0]} to {column.with_unit(ends[1])}"


def _when(table: Table, row: int, context: tuple[int, ...]) -> str:
    cells = [_cell(table.columns[at], row) for at in context if at != table.subject]
    course = " beside this patient's other visits" if table.subject in context else ""
    return course + (f"{',' * bool(course)} when {listed(cells)}" if cells else "")


def _mistake(cause: int, shared: bool) -> tuple[str, str]:
    """The title of its problem, and the question that ends a reason."""
    if cause == DIGITS:
        return "two digits exchanged", "Two digits exchanged?"
    if cause == SIGN:
        return "the wrong sign", "The wrong sign?"
    written, meant, factor, _, shift, *_ = SCALINGS[cause]
    if cause < SLIPS:
        times = f"{factor:,} times" if factor > 1 else f"{_FRACTIONS[round(1 / factor)]} of"
        return f"{times} what is expected", "A decimal slip?"
    if shift:
        return f"in {written} for {meant}", f"In {written} for {meant}?"
    larger, smaller, ratio = (written, meant, factor) if factor > 1 else (meant, written, 1 / factor)
    title = f"{ratio:.3g} times too {'high' if factor > 1 else 'low'}"
    example = f", as between {larger} and {smaller}" if shared else ""  # one cell cannot tell which
    return title, f"Another unit, by a factor of {ratio:.3g}{example}?"

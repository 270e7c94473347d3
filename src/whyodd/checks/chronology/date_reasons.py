"""The evidence against a date, an age or a duration, in words."""

import math
from enum import StrEnum

import numpy as np

from whyodd._base.words import counted
from whyodd.checks.chronology.links import UNITS, YEAR, Link, Tie
from whyodd.checks.evidence import Evidence
from whyodd.checks.sigmas import to_sigmas
from whyodd.table.typed import Role, Table


class Slip(StrEnum):
    UNKNOWN = ""
    DAY_FOR_MONTH = "day and month exchanged"
    YEAR = "a wrong year"


def describe(
    kind: str,
    table: Table,
    row: int,
    place: int,
    broken: list[tuple[float, Link]],
    slip: Slip,
    meant: float | None,
) -> Evidence:
    """`broken` holds the links that the cell breaks, with their surprises. The tightest one is quoted."""
    column = table.columns[place]
    link = min((link for _, link in broken), key=lambda link: link.span.scale)
    cells = {other: table.columns[other].values[row : row + 1] for other in link.columns}
    low, high = link.span.range
    totals = max(low, 0) if link.order else low, link.span.centre, high
    first, centre, last = sorted(float(link.solve(place, cells, total)[0]) for total in totals)
    context = tuple(other for other in link.columns if other != place)
    given = " and ".join(
        f"{table.columns[other].name} {table.columns[other].typed(row)}" for other in context
    )
    names = " and ".join(str(table.columns[other].name) for other in context)
    expected: float | str | None = None if meant is None else column.show(meant)
    if link.tie == Tie.SPAN:
        side = "before" if column.values[row] < first else "after"
        fact = (
            f"{_length(min(abs(column.values[row] - end) for end in (first, last)))} {side} the usual dates"
        )
        cause = f"long {side} the other dates"
    elif link.tie == Tie.GAP:
        fact, cause = _gap(link, place, float(link.total(cells)[0]), given, names)
    elif column.role == Role.DATE:
        fact, cause = f"which contradicts {given}", f"contradicts {names}"
    else:
        expected = float(round(centre, _decimals(column.values[row])))
        about = "about " * (link.tie == Tie.AGE)
        fact, cause = f"but {about}{column.show(expected)} follows from {given}", f"contradicts {names}"
    reason = f"{column.name} is {column.typed(row)}, {fact}."
    if slip:
        reason += f" {expected} would fit." * bool(expected) + f" {slip.capitalize()}?"
    strength = float(to_sigmas(max(surprise for surprise, _ in broken)))
    return Evidence(kind, row, place, strength, reason, str(slip) or cause, context, expected, (first, last))


def _gap(link: Link, place: int, gap: float, given: str, name: str) -> tuple[str, str]:
    usual, other_side = ("after", "before") if place == link.columns[0] else ("before", "after")
    side = usual if gap >= 0 else other_side
    typical = f"about {_length(link.span.centre)} {usual} it" if link.span.centre > 0 else "on the same day"
    reversed_order = link.order and gap < 0
    cause = (
        f"{side} {name}"
        if reversed_order
        else f"unusually {'far from' if abs(gap) > link.span.centre else 'close to'} {name}"
    )
    return f"{_length(abs(gap))} {side} {given}; it is usually {typical}", cause


def _length(days: float) -> str:
    """In the largest unit of which there are at least a few."""
    for least, unit in ((2 * YEAR, "year"), (90, "month"), (1, "day"), (UNITS["hour"], "hour")):
        if days >= least:
            return counted(round(days / UNITS[unit]), unit)
    return counted(math.ceil(days * 24 * 60), "minute") if days else "0 days"


def _decimals(value: float) -> int:
    return len(np.format_float_positional(value, precision=2).partition(".")[2].rstrip("0"))

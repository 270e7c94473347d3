"""The evidence against a date, an age or a duration, in words."""

import math

from whyodd._base.words import counted
from whyodd.checks.chronology.bonds import SURE, UNITS, YEAR, Bond, Tie
from whyodd.checks.chronology.culprits import Culprit, Slip
from whyodd.checks.evidence import Evidence
from whyodd.checks.sigmas import to_sigmas
from whyodd.table.typed import Role, Table


def describe(
    kind: str, table: Table, row: int, culprit: Culprit, broken: list[Bond], strength: float
) -> Evidence:
    """Of the bonds that the cell breaks, the tightest is quoted."""
    place, slip, meant, _ = culprit
    if slip == Slip.PLACEHOLDER:
        return placeholder(kind, table, row, place)
    column = table.columns[place]
    bond = min(broken, key=lambda bond: bond.span.scale)
    cells = {other: table.columns[other].values[row : row + 1] for other in bond.columns}
    first, last = bond.bounds(place, cells)[:, 0].tolist()
    centre = float(bond.solve(place, cells, bond.span.centre)[0])
    context = tuple(other for other in bond.columns if other != place)
    given = " and ".join(
        f"{table.columns[other].title} {table.columns[other].typed(row)}" for other in context
    )
    names = " and ".join(str(table.columns[other].name) for other in context)
    expected: float | str | None = None if meant is None else column.show(meant)
    if bond.tie == Tie.SPAN:
        side = "before" if column.values[row] < first else "after"
        fact = (
            f"{_length(min(abs(column.values[row] - end) for end in (first, last)))} {side} the usual dates"
        )
        cause = f"long {side} the other dates"
    elif bond.tie == Tie.GAP:
        fact, cause = _gap(bond, place, float(bond.total(cells)[0]), given, names)
    elif column.role == Role.DATE:
        fact, cause = f"which contradicts {given}", f"contradicts {names}"
    else:
        expected = float(column.number(centre))
        about = "about " * (bond.tie == Tie.AGE)
        fact, cause = f"but {about}{column.show(expected)} follows from {given}", f"contradicts {names}"
    reason = f"{column.title} is {column.typed(row)}, {fact}."
    if slip:
        reason += f" {expected} would fit." * bool(expected) + f" {slip.capitalize()}?"
    return Evidence(kind, row, place, strength, reason, str(slip) or cause, context, expected, (first, last))


def placeholder(kind: str, table: Table, row: int, place: int) -> Evidence:
    column = table.columns[place]
    reason = f"{column.title} is {column.typed(row)}, which usually stands for an unknown date."
    cause = f"{column.show(column.values[row] // 1)} is a placeholder"
    return Evidence(kind, row, place, float(to_sigmas(SURE)), reason, cause)


def _gap(bond: Bond, place: int, gap: float, given: str, name: str) -> tuple[str, str]:
    usual, other_side = ("after", "before") if place == bond.columns[0] else ("before", "after")
    side = usual if gap >= 0 else other_side
    typical = f"about {_length(bond.span.centre)} {usual} it" if bond.span.centre > 0 else "on the same day"
    reversed_order = bond.order and gap < 0
    cause = (
        f"{side} {name}"
        if reversed_order
        else f"unusually {'far from' if abs(gap) > bond.span.centre else 'close to'} {name}"
    )
    return f"{_length(abs(gap))} {side} {given}; it is usually {typical}", cause


def _length(days: float) -> str:
    """In the largest unit of which there are at least a few."""
    for least, unit in ((2 * YEAR, "year"), (90, "month"), (1, "day"), (UNITS["hour"], "hour")):
        if days >= least:
            return counted(round(days / UNITS[unit]), unit)
    return counted(math.ceil(days * 24 * 60), "minute") if days else "0 days"

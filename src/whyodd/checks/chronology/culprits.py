"""Which cell of a row breaks the bonds between its dates, and what it was meant to be."""

from collections import Counter
from enum import StrEnum
from typing import NamedTuple

import numpy as np

from whyodd.checks.chronology.bonds import SURE, YEAR, Bond, Cells, Tie
from whyodd.checks.chronology.calendar_slips import corrections, could_be_placeholder
from whyodd.checks.chronology.spans import Span

# Costs are minus the logarithm of a chance, like those of the slips in a date.
WRONG_NUMBER = 2.0  # an age or a duration is wrong a little more often than a date has a given slip
SCATTER = 8  # an error of no known kind could as well have landed anywhere in so many times its distance
CLOSE = 2 * YEAR  # bonds that are tighter have a middle that counts
HAIR = 1e-6  # keeps a value at the end of a range inside it
CLEAR_LEAD = 0.4  # of one correction over the next, for it to be offered


class Slip(StrEnum):
    UNKNOWN = ""
    DAY_FOR_MONTH = "day and month exchanged"
    YEAR = "a wrong year"
    PLACEHOLDER = "a placeholder"


class Culprit(NamedTuple):
    place: int
    slip: Slip = Slip.UNKNOWN
    meant: float | None = None
    coincidence: float = 0.0  # the surprise that a known slip happens to mend the row


def surprises(bonds: list[Bond], cells: Cells) -> np.ndarray:
    """By bond and row. A remote date counts for half if a date close to it bears it out."""
    found = np.array([bond.surprise(cells) for bond in bonds])
    for span, line in zip(bonds, found, strict=True):
        if span.tie == Tie.SPAN and len(rows := np.flatnonzero(line)):
            some = {place: values[rows] for place, values in cells.items()}
            borne_out = np.zeros(len(rows), bool)
            for bond, surprise in zip(bonds, found, strict=True):
                if span.columns[0] in bond.columns and bond.span.scale < span.span.scale / 2:
                    borne_out |= (surprise[rows] == 0) & ~np.isnan(bond.total(some))
            line[rows[borne_out]] /= 2
    return found


def blames(bonds: list[Bond], cells: Cells, broken: np.ndarray) -> list[Culprit]:
    """For each row, the cell whose correction is the most ordinary one that leaves the least surprise."""
    least, culprits = np.full(broken.shape[1], np.inf), [Culprit(0)] * broken.shape[1]
    # Where nothing tells two dates apart, the later one is blamed.
    later = Counter(bond.columns[0] for bond in bonds if bond.tie == Tie.GAP)
    for place in sorted(cells, key=lambda place: -later[place]):
        touching = [line for line, bond in enumerate(bonds) if place in bond.columns]
        if not len(rows := np.flatnonzero(broken[touching].any(axis=0))):
            continue
        some = {other: values[rows] for other, values in cells.items()}
        meant, costs = _options(place, [bonds[line] for line in touching], some)
        best, (first, second) = costs.argmin(axis=0), np.sort(costs, axis=0)[:2]
        for at in [] if _stated(place, bonds) else np.flatnonzero(could_be_placeholder(some[place])):
            culprits[rows[at]], least[rows[at]] = Culprit(place, Slip.PLACEHOLDER, None, SURE), -np.inf
        for at in np.flatnonzero(first < least[rows] - CLEAR_LEAD / 2):
            slip = list(Slip)[min(best[at], 2)]
            offered = float(meant[best[at], at]) if slip and second[at] - first[at] >= CLEAR_LEAD else None
            culprits[rows[at]] = Culprit(place, slip, offered, float(costs[0, at] - first[at]))
            least[rows[at]] = first[at]
    return culprits


def _options(place: int, bonds: list[Bond], cells: Cells) -> tuple[np.ndarray, np.ndarray]:
    """Values for a cell and their costs, by option and row. The first option is an error of no known kind."""
    typed = cells[place]
    near, width = np.full(len(typed), np.nan), np.ones(len(typed))
    for bond in sorted(bonds, key=lambda bond: -bond.span.scale):  # the tightest bond has the last word
        implied = bond.solve(place, cells, bond.span.centre)
        near = np.where(np.isnan(implied), near, implied)
        width = np.where(np.isnan(implied), width, 2 * bond.span.scale)
    for bond in sorted(bonds, key=lambda bond: -bond.span.scale):
        low, high = bond.bounds(place, cells)
        near = np.fmin(np.fmax(near, low + HAIR), high - HAIR)
    if stated := _stated(place, bonds):
        cost = WRONG_NUMBER + stated.surprise(near) + SURE * (near < -1)
        meant, costs = np.vstack([near, near]), np.vstack([cost, cost + np.inf])
    else:
        meant, costs = corrections(typed, near)
        unknown = 1 + np.log(np.maximum(SCATTER * abs(typed - near) / width, 1))
        meant, costs = np.vstack([near, meant]), np.vstack([unknown, costs])
    mended = {**cells, place: meant}
    before, after = (sum(bond.surprise(values) for bond in bonds) for values in (cells, mended))
    costs = costs + after - before
    costs[1:][np.asarray(after > before / 2)[1:]] = (
        np.inf
    )  # a slip that does not mend the row is no explanation
    for bond in bonds:
        if bond.tie in (Tie.GAP, Tie.DURATION) and bond.span.scale < CLOSE:
            costs += bond.span.remoteness(bond.total(mended)) - bond.span.remoteness(bond.total(cells))
    return meant, costs


def _stated(place: int, bonds: list[Bond]) -> Span | None:
    """The span of this column, if it is an age or a duration and no date."""
    return next((bond.stated for bond in bonds if bond.stated and bond.columns[-1] == place), None)

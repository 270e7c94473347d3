"""Dates that contradict each other, an age or the calendar of the table, and which cell is to blame."""

import time
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar, NamedTuple, Self

import numpy as np

from whyodd.checks.chronology.calendar_slips import corrections, could_be_placeholder, placeholders
from whyodd.checks.chronology.date_reasons import Slip, describe
from whyodd.checks.chronology.links import SURE, YEAR, Cells, Link, Tie, learn_links, widened
from whyodd.checks.evidence import Evidence
from whyodd.checks.sigmas import bar, to_sigmas, to_surprise
from whyodd.table.typed import Role, Table

OTHER_EXPORTS = 3 * YEAR  # how much earlier or later the dates of another batch may lie, besides up to today
WRONG_NUMBER = 2.0  # an age or a duration is wrong a little more often than a date has a given slip
CLEAR_LEAD = 0.4  # of one correction over the next, for it to be offered


@dataclass(frozen=True)
class Dates:
    kind: ClassVar[str] = "date"
    looks_for: ClassVar[str] = "wrong dates"
    row_by_row: ClassVar[bool] = True

    links: list[Link]
    placeholders: list[tuple[int, float]]  # the column and the day

    @classmethod
    def fit(cls, table: Table, seed: int) -> Self:
        dates, found = {}, []
        for place in table.having(Role.DATE):
            values = table.columns[place].values
            days = placeholders(values)
            dates[place] = np.where(np.isin(np.floor(values), days), np.nan, values)
            found += [(place, day) for day in days]
        measurements = {place: table.columns[place].values for place in table.having(Role.MEASUREMENT)}
        return cls(learn_links(dates, measurements), found)

    def idle(self, table: Table) -> str | None:
        if self.links or self.placeholders:
            return None
        return "there are too few dates" if table.having(Role.DATE) else "there are no dates"

    def find(self, table: Table, new: bool) -> Iterator[Evidence]:
        links = self._links_for_new_tables if new else self.links
        places = {place for link in links for place in link.columns} | dict(self.placeholders).keys()
        cells = {place: table.columns[place].values.copy() for place in sorted(places)}
        least = float(to_surprise(np.array(bar(len(links) * max(table.rows, 1) if not new else self._looks))))
        yield from self._placeholders(table, links, cells)
        rows = np.arange(table.rows)
        while len(rows) and links:  # a row may have several wrong dates
            surprises = _surprises(links, cells)
            odd = np.flatnonzero(surprises.max(axis=0) >= least)
            rows, surprises = rows[odd], surprises[:, odd]
            cells = {place: values[odd] for place, values in cells.items()}
            for at, blame in enumerate(_blames(table, links, cells, surprises >= least)):
                broken = [
                    (surprise, link)
                    for link, surprise in zip(links, surprises[:, at], strict=True)
                    if surprise >= least and blame.place in link.columns
                ]
                yield describe(self.kind, table, int(rows[at]), blame.place, broken, blame.slip, blame.meant)
                cells[blame.place][at] = np.nan

    @cached_property
    def _looks(self) -> int:
        return sum(link.span.count for link in self.links)

    @cached_property
    def _links_for_new_tables(self) -> list[Link]:
        today = time.time() // 86_400
        moving = (Tie.SPAN, Tie.AGE)
        return [widened(link, OTHER_EXPORTS, today) if link.tie in moving else link for link in self.links]

    def _placeholders(self, table: Table, links: list[Link], cells: Cells) -> Iterator[Evidence]:
        """Name the placeholders, and blank them."""
        spans = {link.columns[0]: link.span.range for link in links if link.tie == Tie.SPAN}
        for place in (place for place in cells if table.columns[place].role == Role.DATE):
            column, values = table.columns[place], cells[place]
            low, high = spans.get(place, (-np.inf, np.inf))
            outside = (values < low) | (values > high)
            if outside.any():
                outside[outside] = could_be_placeholder(values[outside])
            for day in (day for known, day in self.placeholders if known == place):
                outside |= np.floor(values) == day
            for row in np.flatnonzero(outside).tolist():
                reason = f"{column.name} is {column.typed(row)}, which usually stands for an unknown date."
                cause = f"{column.show(values[row])} is a placeholder"
                yield Evidence(self.kind, row, place, float(to_sigmas(SURE)), reason, cause)
            values[outside] = np.nan


class _Blame(NamedTuple):
    place: int
    slip: Slip
    meant: float | None


def _surprises(links: list[Link], cells: Cells) -> np.ndarray:
    """By link and row. A remote date counts for half if a date close to it bears it out."""
    surprises = np.array([link.surprise(cells) for link in links])
    spans = {link.columns[0]: at for at, link in enumerate(links) if link.tie == Tie.SPAN}
    for place, at in spans.items():
        if len(rows := np.flatnonzero(surprises[at])):
            some = {other: values[rows] for other, values in cells.items()}
            borne_out = np.zeros(len(rows), bool)
            for link, surprise in zip(links, surprises, strict=True):
                if (
                    link.tie != Tie.SPAN
                    and place in link.columns
                    and link.span.scale < links[at].span.scale / 2
                ):
                    borne_out |= (surprise[rows] == 0) & ~np.isnan(link.total(some))
            surprises[at, rows[borne_out]] /= 2
    return surprises


def _blames(table: Table, links: list[Link], cells: Cells, broken: np.ndarray) -> list[_Blame]:
    """For each row, the cell whose correction is the most ordinary one that leaves the least surprise."""
    count = broken.shape[1]
    least, blames = np.full(count, np.inf), [_Blame(0, Slip.UNKNOWN, None)] * count
    # Where nothing tells two dates apart, the later one is blamed.
    for place in dict.fromkeys(
        place for link in links if link.tie != Tie.SPAN for place in link.columns
    ) | dict(cells):
        touching = [at for at, link in enumerate(links) if place in link.columns]
        if not len(rows := np.flatnonzero(broken[touching].any(axis=0))):
            continue
        some = {other: values[rows] for other, values in cells.items()}
        meant, costs = _options(
            place, table.columns[place].role == Role.DATE, [links[at] for at in touching], some
        )
        best, (first, second) = costs.argmin(axis=0), np.sort(costs, axis=0)[:2]
        for at in np.flatnonzero(first < least[rows] - 1e-6):
            slip = (Slip.UNKNOWN, Slip.DAY_FOR_MONTH, Slip.YEAR)[min(best[at], 2)]
            offered = best[at] and second[at] - first[at] >= CLEAR_LEAD
            blames[rows[at]] = _Blame(place, slip, float(meant[best[at], at]) if offered else None)
            least[rows[at]] = first[at]
    return blames


def _options(place: int, is_date: bool, links: list[Link], cells: Cells) -> tuple[np.ndarray, np.ndarray]:
    """Values for a cell and their costs, by option and row. The first option is an error of no known kind."""
    typed = cells[place]
    near, width = np.full(len(typed), np.nan), np.ones(len(typed))
    for link in sorted(links, key=lambda link: -link.span.scale):  # the tightest link has the last word
        implied = link.solve(place, cells, link.span.centre)
        near = np.where(np.isnan(implied), near, implied)
        width = np.where(np.isnan(implied), width, 2 * link.span.scale)
    if is_date:
        meant, costs = corrections(typed, near)
        # An arbitrary error scatters over several times its distance, so few of them come from so narrow a range.
        unknown = np.log(np.maximum(8 * abs(typed - near) / width, 1))
        meant, costs = np.vstack([near, meant]), np.vstack([unknown + WRONG_NUMBER / 4, costs])
    else:
        meant, costs = np.vstack([near, near]), np.tile([[WRONG_NUMBER], [np.inf]], len(typed))
    for link in links:
        costs = costs + link.surprise({**cells, place: meant}) - link.surprise(cells)
    return meant, costs

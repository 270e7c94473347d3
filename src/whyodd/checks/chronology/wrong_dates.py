"""Dates that contradict each other, an age or the calendar of the table, and which cell is to blame."""

import time
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar, Self

import numpy as np

from whyodd.checks.chronology.bonds import YEAR, Bond, Tie, learn_bonds, widened
from whyodd.checks.chronology.calendar_slips import placeholders
from whyodd.checks.chronology.culprits import blames, surprises
from whyodd.checks.chronology.date_reasons import describe, placeholder
from whyodd.checks.evidence import Evidence
from whyodd.checks.sigmas import bar, to_sigmas
from whyodd.table.typed import Role, Table

OTHER_EXPORTS = 3 * YEAR  # how much earlier or later the dates of another batch may lie, besides up to today


@dataclass(frozen=True)
class Dates:
    kind: ClassVar[str] = "date"
    looks_for: ClassVar[str] = "wrong dates"
    row_by_row: ClassVar[bool] = True

    bonds: list[Bond]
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
        return cls(learn_bonds(dates, measurements), found)

    def idle(self, table: Table) -> str | None:
        if self.bonds or self.placeholders:
            return None
        return "there are too few dates" if table.having(Role.DATE) else "there are no dates"

    def find(self, table: Table, new: bool) -> Iterator[Evidence]:
        bonds = self._bonds_for_new_tables if new else self.bonds
        places = {place for bond in bonds for place in bond.columns} | dict(self.placeholders).keys()
        cells = {place: table.columns[place].values.copy() for place in sorted(places)}
        # Only a gap has a natural tail; the other bonds are bounded, and rarely give a false alarm.
        looks = sum(bond.span.count / (1 if bond.tie == Tie.GAP else len(bonds)) for bond in bonds)
        for place, day in self.placeholders:
            for row in np.flatnonzero(np.floor(cells[place]) == day).tolist():
                yield placeholder(self.kind, table, row, place)
                cells[place][row] = np.nan
        rows = np.arange(table.rows)
        while bonds and len(odd := np.flatnonzero((found := surprises(bonds, cells)).any(axis=0))):
            rows, found = rows[odd], found[:, odd]
            cells = {place: values[odd] for place, values in cells.items()}
            for at, blame in enumerate(blames(bonds, cells, found > 0)):
                broken = [
                    line for line, bond in enumerate(bonds) if found[line, at] and blame.place in bond.columns
                ]
                strength = float(to_sigmas(found[broken, at].max() + blame.coincidence))
                if strength >= bar(looks):
                    yield describe(
                        self.kind, table, int(rows[at]), blame, [bonds[line] for line in broken], strength
                    )
                cells[blame.place][at] = np.nan  # the row may have another wrong date

    @cached_property
    def _bonds_for_new_tables(self) -> list[Bond]:
        today = time.time() // 86_400
        moving = (Tie.SPAN, Tie.AGE)
        return [widened(bond, OTHER_EXPORTS, today) if bond.tie in moving else bond for bond in self.bonds]

"""Whether a difference between a group of rows and the others is large enough to matter, and its words."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from whyodd._base.words import listed
from whyodd.checks.evidence import Evidence
from whyodd.checks.quantiles import deviation_of, present, ranked
from whyodd.checks.strata.case_mix import kinds_explain, others_follow
from whyodd.checks.strata.conversions import Conversion, conversion
from whyodd.checks.strata.gauges import LEAST_VALUES, Trait, grids, on_grid
from whyodd.checks.strata.standing import Standing
from whyodd.table.typed import Column, Table

# Smaller differences are common between hospitals, and nobody would query them.
LEAST_SHIFT = 0.6  # standard deviations
MOST_SPREAD = 0.6  # of the others'
LEAST_EXCESS = 0.25  # in the share of round or empty cells
NAMED = 4  # columns in a reason


@dataclass(frozen=True)
class Contrast:
    """A group's rows and rows to compare them with; samples will do."""

    table: Table
    kind: str
    group: str
    here: str  # "at site 12"
    elsewhere: str  # "at the other sites"
    context: int  # the site's column, or the time's
    ours: np.ndarray
    theirs: np.ndarray
    covered: np.ndarray  # all the group's rows
    units_only: bool = False  # any other shift would be natural

    def evidence(self, standing: Standing) -> Evidence | None:
        trait, place, column = standing.trait, standing.place, self.table.columns[standing.place]
        units = {
            other: self._conversion(other) for other, t in standing.levels.items() if abs(t) >= standing.bar
        }
        converted = [other for other, found in units.items() if found and found.least_strength]
        if (strength := standing.strength(converted)) < standing.bar:
            return None
        if trait == Trait.GAPS:
            words = self._gaps(column)
        elif min(map(len, values := self._values(column))) < LEAST_VALUES:
            return None
        elif trait != Trait.LEVEL:
            words = (self._spread if trait == Trait.SPREAD else self._rounding)(column, *values)
        elif kinds_explain(self.table, place, self.ours, self.theirs):
            return None
        elif found := units.get(place):
            words, strength = self._unit(column, found, *values), max(strength, found.least_strength)
        else:
            words = None if self.units_only else self._shift(place, *values)
        if words is None:
            return None
        # The rows of a group at another level explain its cells, which are then not reported one by one.
        ends = self.covered[[0, -1] if self.context == self.table.time else []]
        peers = self.covered if trait == Trait.LEVEL else ends
        cause, reason = f"{words[0]} {self.here}", f"{column.title} {words[1]}"
        evidence = Evidence(self.kind, None, place, strength, reason, cause, (self.context,))
        return replace(evidence, group=self.group, peers=tuple(peers.tolist()))

    def _conversion(self, place: int) -> Conversion | None:
        if min(map(len, values := self._values(self.table.columns[place]))) < LEAST_VALUES:
            return None
        return conversion(*(ranked(side, 0.25, 0.5, 0.75) for side in values))

    def _unit(
        self, column: Column, found: Conversion, ours: np.ndarray, theirs: np.ndarray
    ) -> tuple[str, str]:
        level, usual = (column.show(ranked(side, 0.5)[0]) for side in (ours, theirs))
        return "in another unit", (
            f"is typically {level} {self.here}, {found.relation} the {usual} {self.elsewhere}. Is it in {found.units}?"
        )

    def _values(self, column: Column) -> list[np.ndarray]:
        return [np.sort(present(column.values[rows])) for rows in (self.ours, self.theirs)]

    def _shift(self, place: int, ours: np.ndarray, theirs: np.ndarray) -> tuple[str, str] | None:
        (level,), (usual,) = ranked(ours, 0.5), ranked(theirs, 0.5)
        is_small = abs(level - usual) <= LEAST_SHIFT * min(map(deviation_of, (ours, theirs)))
        if is_small or others_follow(self.table, place, self.ours, self.theirs):
            return None
        show, side = self.table.columns[place].show, "higher" if level > usual else "lower"
        return side, f"is typically {show(level)} {self.here}, against {show(usual)} {self.elsewhere}."

    def _spread(self, column: Column, ours: np.ndarray, theirs: np.ndarray) -> tuple[str, str] | None:
        (low, high), (usual_low, usual_high) = ranked(ours, 0.1, 0.9), ranked(theirs, 0.1, 0.9)
        # A site for one kind of patient is narrow too, but it lies to one side.
        lower, upper = ranked(theirs, 0.25, 0.75)
        if high - low >= MOST_SPREAD * (usual_high - usual_low) or not lower <= ranked(ours, 0.5)[0] <= upper:
            return None
        return "varies too little", (
            f"varies too little {self.here}: 80% of its values lie from {column.show(low)} to {column.show(high)}, "
            f"against {column.show(usual_low)} to {column.show(usual_high)} {self.elsewhere}."
        )

    def _rounding(self, column: Column, ours: np.ndarray, theirs: np.ndarray) -> tuple[str, str] | None:
        ours, theirs = ours[ours != 0], theirs[theirs != 0]
        if min(len(ours), len(theirs)) < LEAST_VALUES or not deviation_of(theirs) or not deviation_of(ours):
            return None
        shares = {
            step: (on_grid(ours, step).mean(), on_grid(theirs, step).mean())
            for step in grids(deviation_of(theirs))
        }
        step, (share, usual) = max(shares.items(), key=lambda item: item[1][0] - item[1][1])
        if share - usual < LEAST_EXCESS:
            return None
        return f"rounded to {step:g}", (
            f"is a multiple of {step:g} in {share:.0%} of the records {self.here}, "
            f"against {usual:.0%} {self.elsewhere}."
        )

    def _gaps(self, column: Column) -> tuple[str, str] | None:
        share, usual = (
            (np.isnan(column.values[rows]) & ~np.isin(rows, list(column.misfits))).mean()
            for rows in (self.ours, self.theirs)
        )
        if share - usual < LEAST_EXCESS:
            return None
        return (
            "often empty",
            f"is empty in {share:.0%} of the records {self.here}, against {usual:.0%} {self.elsewhere}.",
        )


def gathered(table: Table, gaps: list[Evidence]) -> Iterator[Evidence]:
    """One piece of evidence for all the columns that a group leaves empty, since a whole form is often missing."""
    groups: dict[str | None, list[Evidence]] = {}
    for each in sorted(gaps, key=lambda each: (-each.strength, each.column)):
        groups.setdefault(each.group, []).append(each)
    for first, *rest in groups.values():
        places = tuple(each.column for each in rest if each.column is not None)
        names = listed((table.columns[place].name for place in places), NAMED)
        reason = f"{first.reason} Much the same holds for {names}." if rest else first.reason
        yield replace(first, reason=reason, context=first.context + places)

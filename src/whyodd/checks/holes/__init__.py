"""A combination of values that almost no row has, although each value and each smaller combination is common."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar, Self

import numpy as np

from whyodd._base.parallel import blocks, map_tasks, single_threaded_blas
from whyodd._base.words import listed
from whyodd.checks.evidence import Evidence
from whyodd.checks.holes.bins import BINS, COARSE, Binning
from whyodd.checks.holes.boxes import MAX_SIZE
from whyodd.checks.holes.dependence import dependence, dependent_sets
from whyodd.checks.holes.hollow import MIN_ROWS, Hollow
from whyodd.checks.holes.parity import interacting_sets
from whyodd.checks.sigmas import bar, to_surprise
from whyodd.table.typed import Role, Table

SAMPLE_ROWS, SAMPLE_CELLS = 4096, 1_500_000
SETS_PER_COLUMN, SETS = 4, 150  # the candidates tried: so many per column, and so many more
DOUBT = 100  # depths have longer tails than their unit allows
KEPT = 8  # the subspaces with the deepest holes: so many, and one for every two columns
BLOCK_ROWS = 300_000
ALIKE = 12  # rows that a reason compares with
ENOUGH = 0.75  # a part that has this share of a subspace's strength makes the rest idle


@dataclass(frozen=True)
class Holes:
    kind: ClassVar[str] = "combination"
    looks_for: ClassVar[str] = "unusual combinations"
    row_by_row: ClassVar[bool] = True

    binnings: list[Binning]
    hollows: list[Hollow]
    rows: int

    @classmethod
    def fit(cls, table: Table, seed: int) -> Self:
        random, places = np.random.default_rng(seed), table.having(Role.MEASUREMENT, Role.CATEGORY)
        size = min(table.rows, SAMPLE_ROWS, max(SAMPLE_CELLS // max(len(places), 1), SAMPLE_ROWS // 4))
        sample = random.choice(table.rows, size, replace=False)
        values = {place: table.columns[place].values[sample] for place in places}
        found = (Binning.of(at, values[at], table.columns[at].role == Role.MEASUREMENT) for at in places)
        binnings = [
            each for each in found if each and np.count_nonzero(~np.isnan(values[each.column])) >= MIN_ROWS
        ]
        if len(binnings) < 2:
            return cls([], [], table.rows)
        bins = np.array([each.encode(values[each.column]) for each in binnings])
        ordered = np.array([each.ordered for each in binnings])
        counts = (np.bincount(line, minlength=BINS)[:BINS] for line in bins)
        numbers = np.flatnonzero(
            [np.count_nonzero(each) > COARSE and 2 * each.max() < each.sum() for each in counts]
        )
        with single_threaded_blas():
            dependent = dependent_sets(*dependence(bins[numbers]), MAX_SIZE) if len(numbers) else []
            sets = [
                tuple(numbers[list(each)].tolist())
                for each in dependent[: SETS + SETS_PER_COLUMN * len(numbers)]
            ]
            sets = list(dict.fromkeys(sets + interacting_sets(bins, ordered.tolist(), MAX_SIZE, random)))

        def try_sets(part: slice) -> list[Hollow | None]:
            return [Hollow.of(sides, ordered[list(sides)], bins[list(sides)]) for sides in sets[part]]

        tried = map_tasks(try_sets, blocks(len(sets), 64), "Seeking holes")
        hollows = sorted((each for part in tried for each in part if each), key=lambda each: -each.bottom)
        return cls(binnings, hollows[: KEPT + len(binnings) // 2], table.rows)

    def idle(self, table: Table) -> str | None:
        return None if self.binnings else f"it takes two columns with {MIN_ROWS} values"

    def find(self, table: Table, new: bool) -> Iterable[Evidence]:
        return self.survey(table, new).evidence()

    def survey(self, table: Table, new: bool) -> "HoleSurvey":
        return HoleSurvey(self, table, new)


@dataclass(frozen=True)
class HoleSurvey:
    holes: Holes
    table: Table
    new: bool

    def _bins(self, rows: np.ndarray | slice) -> dict[int, np.ndarray]:
        binnings = {side: self.holes.binnings[side] for hollow in self.holes.hollows for side in hollow.sides}
        return {
            side: each.encode(self.table.columns[each.column].values[rows]) for side, each in binnings.items()
        }

    def _scores(self, bins: dict[int, np.ndarray], hollows: list[Hollow]) -> Iterable[np.ndarray]:
        return (
            each.strengths(np.array([bins[side] for side in each.sides]), not self.new) for each in hollows
        )

    @cached_property
    def strengths(self) -> np.ndarray:
        best = np.zeros(self.table.rows)

        def score(part: slice) -> None:
            for scores in self._scores(self._bins(part), self.holes.hollows):
                np.maximum(best[part], scores, out=best[part])

        size = min(BLOCK_ROWS, max(-(-self.table.rows // 2), 2000))
        list(
            map_tasks(
                score, blocks(self.table.rows if self.holes.hollows else 0, size), "Checking combinations"
            )
        )
        return best

    def evidence(self) -> list[Evidence]:
        return self.describe(
            np.flatnonzero(self.strengths >= bar(DOUBT * self.holes.rows * len(self.holes.hollows))), MAX_SIZE
        )

    def describe(self, rows: np.ndarray, most: int, columns: np.ndarray | None = None) -> list[Evidence]:
        hollows = [
            each
            for each in self.holes.hollows
            if len(each.sides) <= most + 1 and (columns is None or np.isin(self._places(each), columns).all())
        ]
        if not hollows or not len(rows):
            return []
        bins, found = self._bins(rows), []
        for place, line in enumerate(np.array(list(self._scores(bins, hollows))).T):
            if line[best := int(line.argmax())] > 0:
                whole = set(hollows[best].sides)
                related = [whole.issuperset(each.sides) or whole.issubset(each.sides) for each in hollows]
                parts = [
                    at
                    for at in np.flatnonzero(line >= ENOUGH * line[best])
                    if whole.issuperset(hollows[at].sides)
                ]
                hollow = hollows[min(parts, key=lambda at: (len(hollows[at].sides), -line[at]))]
                weights = np.exp(to_surprise(line) - to_surprise(line[best]))
                cell = np.array([bins[side][place] for side in hollow.sides])
                sure = 1 / (1 + weights[~np.array(related)].sum())
                found.append(self._evidence(int(rows[place]), hollow, cell, float(line[best]), float(sure)))
        return found

    def _places(self, hollow: Hollow) -> list[int]:
        return [self.holes.binnings[side].column for side in hollow.sides]

    def _evidence(self, row: int, hollow: Hollow, cell: np.ndarray, strength: float, sure: float) -> Evidence:
        side, theirs = hollow.worst_side(cell, ALIKE)
        context, binning = self._places(hollow), self.holes.binnings[hollow.sides[side]]
        column = self.table.columns[context.pop(side)]
        others = [self.table.columns[place] for place in context]
        when = listed(f"{each.title} is {each.typed(row)}" for each in others)
        reason = f"{column.title} is {column.typed(row)}, which is rare when {when}."
        theirs = np.delete(
            theirs, np.abs(theirs.astype(int) - cell[side]).argmin()
        )  # the nearest may be odd too
        if binning.ordered and cell[side] not in theirs:
            below, above = theirs[theirs < cell[side]], theirs[theirs > cell[side]]
            ends = [f"below {column.show(binning.edges[below.max()])}"] if len(below) else []
            ends += [f"above {column.show(binning.edges[above.min() - 1])}"] if len(above) else []
            reason += f" Of the {ALIKE} rows most like it, at least {ALIKE - 1} lie {' or '.join(ends)}."
        cause = f"a rare combination with {listed(each.title for each in others)}"
        return Evidence(Holes.kind, row, binning.column, strength, reason, cause, tuple(context), sure=sure)

"""The verdict on a new table as a whole: columns that are missing, emptier, shifted or in another unit."""

from collections import Counter
from collections.abc import Iterator, Set
from dataclasses import dataclass
from typing import ClassVar, Self

import numpy as np

from whyodd._base.words import counted, listed, plural
from whyodd.checks.evidence import NEW_CATEGORIES, Evidence
from whyodd.checks.sigmas import bar, to_sigmas
from whyodd.checks.strata.conversions import SURE, conversion
from whyodd.checks.strata.tallies import SHARES, Outline, Tally
from whyodd.table.typed import Column, Role, Table

LEAST_ROWS = 5  # fewer are records to judge one by one, and no batch
LEAST_CHANGE = 0.15  # in a share of the records; a normal column moves so many if it shifts by 0.4 deviations
SAMPLE = 50_000  # rows, which fix a share to half a point
NAMED = 3
WATCHED = (Role.MEASUREMENT, Role.CATEGORY, Role.DATE, Role.SITE, Role.SUBJECT)


@dataclass(frozen=True)
class Batch:
    kind: ClassVar[str] = "batch"
    looks_for: ClassVar[str] = "differences from the reference"
    row_by_row: ClassVar[bool] = False

    rows: int
    width: int
    visits: float  # rows per patient, who count as one witness
    empty: dict[int, float]  # by column: the share of empty cells
    outlines: list[Outline]
    categories: dict[int, np.ndarray]  # by column: the count of each

    @classmethod
    def fit(cls, table: Table, seed: int) -> Self:
        rows = np.sort(np.random.default_rng(seed).choice(table.rows, min(SAMPLE, table.rows), replace=False))
        empty, outlines, categories, visits = {}, [], {}, 1.0
        for place in table.having(*WATCHED):
            column = table.columns[place]
            empty[place] = _count_empty(column) / table.rows
            if column.role == Role.MEASUREMENT and place != table.time:
                values = column.values if empty[place] > 0.5 else column.values[rows]
                if len(values := values[~np.isnan(values)]) >= LEAST_ROWS:
                    outlines.append(Outline.of(place, values))
            elif column.role in (Role.CATEGORY, Role.SITE):
                categories[place] = _count_levels(column)
            elif place == table.subject and (sizes := _count_levels(column)).any():
                visits = float(sizes @ sizes / sizes.sum())
        return cls(table.rows, len(table.columns), visits, empty, outlines, categories)

    def idle(self, table: Table) -> str | None:
        return None

    def find(self, table: Table, new: bool) -> Iterator[Evidence]:
        if new and table.rows >= LEAST_ROWS:
            yield from self.judge(self.tally(table), table)
        elif new:  # the same verdict, without the cost of a tally
            yield from self._missing(table, {place for place in self.empty if table.columns[place].absent})

    def tally(self, table: Table) -> Tally:
        columns = table.columns
        known, unseen = {}, {}
        for place, before in self.categories.items():
            counts, levels = _count_levels(columns[place]), columns[place].levels
            known[place] = counts[: len(before)]
            unseen[place] = +Counter(
                {str(levels[code]): int(counts[code]) for code in range(len(before), len(counts))}
            )
        return Tally(
            table.rows,
            frozenset(place for place in self.empty if columns[place].absent),
            Counter({place: _count_empty(columns[place]) for place in self.empty}),
            {each.place: each.count_up_to(columns[each.place].values) for each in self.outlines},
            known,
            unseen,
        )

    def judge(self, tally: Tally, table: Table) -> Iterator[Evidence]:
        """`table` is any of the tallied batches. It lends its columns' names, and its rows as `peers`."""
        yield from self._missing(table, tally.absent)
        if tally.rows < LEAST_ROWS:
            return
        # Neighbouring quantiles say much the same, so a column's count as a few looks.
        least = bar(
            len(self.empty) + 4 * len(self.outlines) + sum(len(each) + 1 for each in self.categories.values())
        )
        found = [self._emptier(table, place, tally) for place in self.empty if place not in tally.absent]
        found += [self._moved(table, outline, tally) for outline in self.outlines]
        for place in self.categories:
            found.append(self._unseen(table, place, tally, least) or self._mixed(table, place, tally))
        yield from (each for each in found if each and each.strength >= least)

    def _missing(self, table: Table, absent: Set[int]) -> Iterator[Evidence]:
        for place in sorted(place for place in absent if self.empty[place] < 1):
            reason = f"{table.columns[place].title} is in the reference but not in this table."
            if extra := [column.name for column in table.columns[self.width :]]:
                reason += f" Was it renamed? The reference lacks {listed(extra, NAMED)}."
            yield Evidence(self.kind, None, place, SURE, reason, "the column is missing")

    def _emptier(self, table: Table, place: int, tally: Tally) -> Evidence | None:
        share, usual = tally.empty[place] / tally.rows, self.empty[place]
        if share - usual < LEAST_CHANGE and not share == 1 > usual:
            return None
        reason = f"{table.columns[place].title} is empty {_against(share, usual)}"
        strength = float(self._sigmas(share, tally.rows, usual, self.rows))
        return Evidence(
            self.kind,
            None,
            place,
            strength,
            reason,
            "the column is empty" if share == 1 else "emptier than in the reference",
        )

    def _moved(self, table: Table, outline: Outline, tally: Tally) -> Evidence | None:
        counts, column = tally.values[outline.place], table.columns[outline.place]
        if (count := int(counts[-1])) < LEAST_ROWS:
            return None
        at = np.searchsorted(outline.edges, outline.quantiles)
        # The shares above each quantile, and then below it; the edge before a quantile lies just under it.
        shares = np.r_[1 - counts[at] / count, counts[at - 1] / count]
        usual = np.r_[1 - outline.shares, outline.shares_below]
        if not (large := shares - usual >= LEAST_CHANGE).any():
            return None
        strength = float(self._sigmas(shares[large], count, usual[large], outline.count).max())
        ours, theirs = outline.quartiles_of(counts), outline.quartiles
        if found := conversion(ours, theirs):
            reason = (
                f"{column.title} is typically {_about(ours[1])}, {found.relation} the {column.show(theirs[1])} "
                f"in the reference. Is it in {found.units}?"
            )
            cause = "in another unit than the reference"
            return Evidence(
                self.kind, None, outline.place, strength, reason, cause, peers=tuple(range(table.rows))
            )
        most = int((shares - usual).argmax())
        side, cause = ("above", "higher") if most < len(SHARES) else ("below", "lower")
        value = column.show(outline.quantiles[most % len(SHARES)])
        reason = f"{column.title} is {side} {value} {_against(shares[most], usual[most])}"
        return Evidence(self.kind, None, outline.place, strength, reason, f"{cause} than in the reference")

    def _unseen(self, table: Table, place: int, tally: Tally, least: float) -> Evidence | None:
        unseen, before = tally.unseen[place], self.categories[place]
        if not unseen or not before.any():
            return None
        count = unseen.total() + int(tally.known[place].sum())
        # A fair sample holds new categories too: about as often as the reference holds one for a single patient.
        usual = before[before <= round(self.visits)].sum() / before.sum()
        share = unseen.total() / count
        strength = float(self._sigmas(share, count, usual, int(before.sum())))
        if share < 2 * usual or strength < least:
            return None
        names = listed((repr(name) for name in sorted(unseen, key=lambda name: (-unseen[name], name))), NAMED)
        reason = (
            f"{table.columns[place].title} has {plural(len(unseen), 'a category', 'categories')} that the reference "
            f"lacks, in {counted(unseen.total(), 'record')}: {names}."
        )
        # A few such records are each worth a word, as they may be misspelt.
        rows = np.flatnonzero((table.columns[place].values >= len(before)) & (share >= LEAST_CHANGE))
        return Evidence(self.kind, None, place, strength, reason, NEW_CATEGORIES, peers=tuple(rows.tolist()))

    def _mixed(self, table: Table, place: int, tally: Tally) -> Evidence | None:
        counts, before, column = tally.known[place], self.categories[place], table.columns[place]
        if column.role == Role.SITE or counts.sum() < LEAST_ROWS or not before.any():
            return None  # a batch may well come from one site
        shares, usual = counts / counts.sum(), before / before.sum()
        if abs(shares - usual)[most := int(abs(shares - usual).argmax())] < LEAST_CHANGE:
            return None
        reason = f"{column.title} is {column.show(most)!r} {_against(shares[most], usual[most])}"
        strength = float(self._sigmas(shares[most], int(counts.sum()), usual[most], int(before.sum())))
        return Evidence(self.kind, None, place, strength, reason, "other shares than in the reference")

    def _sigmas(
        self, shares: np.ndarray | float, count: int, usual: np.ndarray | float, usual_count: int
    ) -> np.ndarray:
        """That two samples have the same share: the likelihood ratio, which bounds the chance (Chernoff)."""
        pooled = np.clip((count * shares + usual_count * usual) / (count + usual_count), 1e-15, 1 - 1e-15)
        surprise = sum(
            size * part * np.log(np.maximum(part, 1e-300) / whole)
            for size, share in ((count, shares), (usual_count, usual))
            for part, whole in ((share, pooled), (1 - share, 1 - pooled))
        )
        return to_sigmas(surprise / self.visits)


def _count_empty(column: Column) -> int:
    return int(np.count_nonzero(np.isnan(column.values))) - len(column.misfits)


def _count_levels(column: Column) -> np.ndarray:
    return np.bincount(column.values[~np.isnan(column.values)].astype(int), minlength=len(column.levels))


def _against(share: float, usual: float) -> str:
    return f"in {_percent(share)} of the records, against {_percent(usual)} in the reference."


def _percent(share: float) -> str:
    return f"{share:.1%}" if 0 < min(share, 1 - share) < 0.01 else f"{share:.0%}"


def _about(value: float) -> str:
    """The tally knows a value to a few per cent, and in a unit that need not be the column's."""
    return np.format_float_positional(value, precision=3, fractional=False, trim="-")

"""A table's rows in order of time and in blocks, and the periods that a change between blocks marks."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from whyodd.checks.quantiles import deviation_of, thinned
from whyodd.checks.strata.contrasts import Contrast
from whyodd.checks.strata.gauges import Gauge, Trait, grids, on_grid
from whyodd.table.typed import Role, Table

LEAST_BLOCKS, FEW_BLOCKS, MOST_BLOCKS = 6, 8, 40  # 40 resolve the seasons of a few years
LEAST_ROWS, BLOCK_ROWS = 12, 60  # in a block: if there are few rows, and for choice
WINDOW = 4  # blocks on either side of a change, which its reason quotes
QUOTED_ROWS = 2000
LATER_SHARE = 0.6  # up to which the later rows are taken to be the changed ones


@dataclass(frozen=True)
class Timeline:
    table: Table
    place: int
    rows: np.ndarray  # in order of time
    times: np.ndarray
    edges: np.ndarray  # of the blocks, in `rows`; they part no equal times

    @classmethod
    def of(cls, table: Table) -> list[Self]:
        """Short blocks find a short period. In a small table, long ones are needed too, to find a small change."""
        assert table.time is not None
        values = table.columns[table.time].values
        rows = np.argsort(values)[: np.count_nonzero(~np.isnan(values))]
        times, lines = values[rows], []
        plenty = len(rows) // BLOCK_ROWS
        short = min(max(plenty, MOST_BLOCKS // 2), MOST_BLOCKS, len(rows) // LEAST_ROWS)
        for count in [short, FEW_BLOCKS] if plenty < short > FEW_BLOCKS else [short]:
            starts = np.searchsorted(times, times[np.arange(count) * len(rows) // max(count, 1)])
            lines.append(cls(table, table.time, rows, times, np.unique([*starts, len(rows)])))
        return [line for line in lines if len(line.edges) > LEAST_BLOCKS]

    @property
    def is_calendar(self) -> bool:
        """Time since enrolment is none: treatment and the plan of visits make steps in it."""
        return self.table.subject is None or self.table.columns[self.place].role == Role.DATE

    def steps(self, gauge: Gauge) -> Gauge:
        """The change across each inner block, which is whole wherever in the block it happens."""
        middles = self.times[(self.edges[:-1] + self.edges[1:]) // 2]
        waits = middles[2:] - middles[:-2]
        # Much can change by nature during a long pause in the records.
        pauses = np.maximum(waits / np.median(waits) / 2, 1)[:, None]
        steps = (gauge.values[2:] - gauge.values[:-2]) / pauses
        return replace(gauge, values=steps, noise=gauge.noise[2:] + gauge.noise[:-2], closeness=2)

    def contrasts(self, kind: str, trait: Trait, place: int, steps: list[int]) -> list[Contrast]:
        """The periods that one step, or a step and its return, may mark; the likelier first."""
        cuts, end = [self._cut(trait, place, step) for step in steps], len(self.rows)
        window = WINDOW * end // len(self.edges)
        first, last, column = cuts[0], cuts[-1], self.table.columns[self.place]
        before, after = self.rows[max(first - window, 0) : first], self.rows[last : last + window]
        start = ("" if column.role == Role.DATE else f"{column.title} ") + column.show(self.times[first])

        def contrast(
            here: str, elsewhere: str, ours: np.ndarray, theirs: np.ndarray, covered: slice
        ) -> Contrast:
            rows = thinned(ours, QUOTED_ROWS), thinned(theirs, QUOTED_ROWS), self.rows[covered]
            return Contrast(self.table, kind, here, here, elsewhere, self.place, *rows, not self.is_calendar)

        if first < last:
            here, inside = f"from {start} to {column.show(self.times[last - 1])}", slice(first, last)
            return [contrast(here, "before and after", self.rows[inside], np.r_[before, after], inside)]
        later = contrast(f"from {start} on", "just before", after, before, slice(first, None))
        earlier = contrast(f"before {start}", "from then on", before, after, slice(first))
        return [later, earlier] if end - first <= LATER_SHARE * end else [earlier, later]

    def _cut(self, trait: Trait, place: int, step: int) -> int:
        """Where in `rows` the change is likeliest: the largest standardised cumulative sum."""
        start, stop = self.edges[step], self.edges[step + 3]
        values = self.table.columns[place].values[self.rows[start:stop]]
        known = ~np.isnan(values)
        if trait == Trait.GAPS:
            signals, known = known[None] * 1.0, np.ones_like(known)
        else:
            ordered = np.sort(values[known])
            if trait == Trait.ROUNDING:
                signals = (
                    np.array([on_grid(values, size) for size in grids(deviation_of(ordered) or 1)]) * 1.0
                )
            else:
                signal = values if trait == Trait.LEVEL else abs(values - np.median(ordered))
                signal = np.log(signal) if trait == Trait.LEVEL and ordered[0] > 0 else signal
                signals = np.clip(signal, *np.quantile(signal[known], (0.1, 0.9)))[None]
        sums = np.cumsum(np.where(known, signals - signals[:, known].mean(axis=1, keepdims=True), 0), axis=1)
        counts = np.cumsum(known)
        gains = (sums**2).max(axis=0) / np.maximum(counts * (counts[-1] - counts), 1)
        return int(start + 1 + np.where(np.diff(self.times[start:stop]) > 0, gains[:-1], -1).argmax())

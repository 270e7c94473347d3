"""Run the norms over a table, and settle what only several rows together can tell."""

import math
from bisect import bisect_left, bisect_right

import numpy as np

from whyodd._base.parallel import blocks, map_tasks
from whyodd.checks.measurements.blame import BLAME, MOST_PER_ROW, blame_rows
from whyodd.checks.measurements.course import PARTS, Histories
from whyodd.checks.measurements.mistakes import DIGITS, EXCHANGE, SHARES, UNKNOWN
from whyodd.checks.measurements.prediction import Norms, Row
from whyodd.table.typed import Table

BLOCK_CELLS = 100_000
ROUNDS = 3
VISIT_ODDS = 3  # from here a value no longer speaks for its patient's other visits
# The share of its cases that must be findings in their own right, as those in a heavy tail are not.
CLEAR = 0.4
SHARED = 3  # findings with one cause, from which that cause is expected in their column


class Scan:
    """`odds` has each row's highest, and `blames` each suspect cell."""

    def __init__(self, norms: Norms, courses: dict[int, int], table: Table, new: bool) -> None:
        self.norms, self.courses, self.table = norms, courses, table
        self.shares = np.tile(SHARES, (len(norms.profiles), 1))
        self.width = len(norms.owners) - len(PARTS) * len(courses)
        self.histories = Histories(table)
        self.trusted = {source: np.ones(table.rows, bool) for source in courses}
        self.parts = {
            source: self.histories.describe(source, split, self.trusted[source])
            for source, split in courses.items()
        }
        self.relief = 0.0
        self.odds, self.blames = self.judge(np.arange(table.rows))
        for _ in range(ROUNDS):
            again = np.union1d(self._distrust_suspects(), [] if new else self._expect_shared_causes()).astype(
                int
            )
            if not len(again):
                break
            self.odds[again], blames = self.judge(again)
            self.blames = np.concatenate([self.blames[~np.isin(self.blames["row"], again)], blames])
        if not new:
            self._lower_bar()

    def _lower_bar(self) -> None:
        """A table with many separate errors likely holds more (Benjamini and Hochberg); a clean one gains none."""
        sure = self.blames[self.over_bar(self.blames)]
        self.relief = math.log(max(len(np.unique(sure["profile"] * len(SHARES) + sure["cause"])), 1))

    def judge(
        self, rows: np.ndarray, context: int = -1, columns: np.ndarray | None = None
    ) -> tuple[np.ndarray, np.ndarray]:
        """Rows in rising order, with up to `context` columns of context, and as if the table had only `columns`."""

        def judge_block(part: slice) -> tuple[np.ndarray, np.ndarray]:
            own = rows[part]
            taken = part if len(rows) == self.table.rows else own
            lines = [column.values[taken] for column in self.table.columns[: self.width]]
            cells = np.array(lines + [line for parts in self.parts.values() for line in parts[taken].T])
            if columns is not None:
                cells[~np.isin(self.norms.owners, columns)] = np.nan
            odds, blames = np.empty(len(own)), np.empty(MOST_PER_ROW * len(own), BLAME)
            room = (
                Row.blank(self.norms, UNKNOWN + 1),
                Row.blank(self.norms, UNKNOWN + 1),
                np.empty(len(self.norms.profiles)),
            )
            blames = blames[: blame_rows(self.norms, self.shares, cells, context, room, odds, blames)].copy()
            blames["row"] = own[blames["row"]]
            return odds, blames

        if not len(rows) or not len(self.norms.profiles):
            return np.full(len(rows), -np.inf), np.zeros(0, BLAME)
        odds, blames = zip(
            *map_tasks(judge_block, blocks(len(rows), 1 + BLOCK_CELLS // len(self.norms.owners)), "Checking"),
            strict=True,
        )
        return np.concatenate(odds), np.concatenate(blames)

    def other_visits(self, row: int, source: int) -> tuple[int, ...]:
        keys, order = self.histories.series(self.courses[source])
        first, last = (
            bisect(order, keys[row], key=keys.__getitem__) for bisect in (bisect_left, bisect_right)
        )
        return tuple(visit for visit in order[first:last].tolist() if visit != row)

    def over_bar(self, blames: np.ndarray) -> np.ndarray:
        return blames["odds"] >= self.norms.profiles["bar"][blames["profile"]] - self.relief

    def _distrust_suspects(self) -> np.ndarray:
        """A wrong value makes the visits beside it look wrong. Set each patient's worst aside; return their rows."""
        affected = [np.zeros(0, int)]
        suspects = self.blames[self.blames["odds"] > VISIT_ODDS]
        suspects = suspects[np.argsort(-suspects["odds"], kind="stable")]
        sources = self.norms.profiles["source"][suspects["profile"]]
        for source, split in self.courses.items() if self.table.subject is not None else ():
            rows, (keys, _) = suspects["row"][sources == source], self.histories.series(split)
            rows = rows[self.trusted[source][rows]]
            patients, first = np.unique(keys[rows], return_index=True)
            if len(rows):
                self.trusted[source][rows[first]] = False
                self.parts[source] = self.histories.describe(source, split, self.trusted[source])
                affected.append(np.flatnonzero(np.isin(keys, patients)))
        return np.concatenate(affected)

    def _expect_shared_causes(self) -> np.ndarray:
        """A cause that a column clearly has makes milder cases of it likelier. Return the rows that this may move."""
        single = self.blames[self.blames["cause"] != EXCHANGE]
        moved = [np.zeros(0, int)]
        for number in np.flatnonzero(np.bincount(single["profile"][self.over_bar(single)]) >= SHARED):
            own, profile = single[single["profile"] == number], self.norms.profiles[number]
            cells = int(np.count_nonzero(~np.isnan(self.table.columns[profile["source"]].values)))
            shares = _shares_of(own["ratios"], float(profile["bar"]), cells)
            if np.abs(np.log(shares / self.shares[number, : len(shares)])).max() > 0.2:
                self.shares[number, : len(shares)] = shares
                moved.append(self.blames["row"])
        return np.concatenate(moved)


def _shares_of(ratios: np.ndarray, bar: float, cells: int) -> np.ndarray:
    """The weight of each cause in a column, from the rates that best explain its suspects."""
    usual, thinned = SHARES[: UNKNOWN + 1], ratios[:: 1 + len(ratios) // 2000]
    scale = math.exp(bar) / 4  # a cell at the bar is wrong in four cases of five
    rates = np.sqrt(usual) * len(ratios) / cells
    for _ in range(40):
        rates[DIGITS] = usual[DIGITS] / scale  # nobody exchanges digits by habit
        blamed = thinned * rates / (1 + thinned @ rates)[:, None] * len(ratios) / len(thinned)
        rates = blamed.sum(axis=0) / cells
    clear = blamed[np.log(thinned @ usual) >= bar].sum(axis=0)
    shared = clear > np.maximum(SHARED - 0.5, CLEAR * rates * cells)
    shared[[DIGITS, UNKNOWN]] = False
    return usual + shared * rates * scale

"""Values copied forward from visit to visit, in columns that otherwise change."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import ClassVar, Self

import numpy as np
import pandas as pd

from whyodd._base.words import counted, listed
from whyodd.checks.evidence import Evidence
from whyodd.checks.quantiles import thinned
from whyodd.checks.records.redundancy import own_shares
from whyodd.checks.records.visits import Visits, no_history
from whyodd.checks.records.vouching import least_surprise
from whyodd.checks.sigmas import to_sigmas
from whyodd.table.typed import Role, Table

STICKY = 0.3  # a column that stays the same more often than this, such as a dose, does so by nature
LEAST_STEPS = 20  # from one visit to the next, to learn that from
STEADINESS = 4.0  # the shape of a beta distribution: some patients repeat a value more readily than others
LONGEST = 200  # a longer run is no more surprising
TRIAL_ROWS = 2000
NAMED = 4


@dataclass(frozen=True)
class Carried:
    kind: ClassVar[str] = "carried"
    looks_for: ClassVar[str] = "values carried forward"
    row_by_row: ClassVar[bool] = False

    places: list[int]
    rates: list[float]  # the chance that a new value is repeated at the next visit
    weights: list[float]  # as a witness: 0 for a column that is derived from others

    @classmethod
    def fit(cls, table: Table, seed: int) -> Self:
        if no_history(table):
            return cls([], [], [])
        visits, rates = Visits.of(table), {}
        for place in (place for place in table.having(Role.MEASUREMENT) if place != table.time):
            steps, same = _steps(table.columns[place].values[visits.rows], visits)
            fresh = steps[1:] & ~same[:-1]  # counting each run once keeps the fault out of its own yardstick
            if fresh.sum() >= LEAST_STEPS and same.sum() < STICKY * steps.sum():
                rates[place] = float(((fresh & same[1:]).sum() + 0.5) / (fresh.sum() + 1))
        if not rates:
            return cls([], [], [])
        rows = thinned(visits.rows, TRIAL_ROWS)
        shares = own_shares(np.array([table.columns[place].values[rows] for place in rates]))
        return cls(list(rates), list(rates.values()), (1.0 * (shares > 0)).tolist())

    def idle(self, table: Table) -> str | None:
        return no_history(table) or (None if self.places else "no measurement changes at most visits")

    def find(self, table: Table, new: bool) -> Iterator[Evidence]:
        visits = Visits.of(table)
        runs = [
            _runs(table.columns[place].values[visits.rows], visits, rate)
            for place, rate in zip(self.places, self.rates, strict=True)
        ]
        repeats = np.unique(np.concatenate([ats for ats, _, _ in runs]))
        surprises, lengths = np.zeros((2, len(repeats), len(runs)))
        for line, (ats, surprise, length) in enumerate(runs):
            spots = np.searchsorted(repeats, ats)
            surprises[spots, line], lengths[spots, line] = surprise, length
        whole_runs = np.concatenate([surprise[np.diff(ats, prepend=-2) > 1] for ats, surprise, _ in runs])
        looks = max(table.rows, LEAST_STEPS) * len(runs)
        least = least_surprise(whole_runs, looks)
        # The best few columns together, less the number of ways to choose so many.
        ways = np.cumsum(np.log(np.arange(len(runs), 0, -1) / np.arange(1, len(runs) + 1)))
        best = -np.sort(-surprises * self.weights, axis=1)
        together = np.where(best > 0, np.cumsum(best, axis=1) - ways, 0)[:, 1:].max(axis=1, initial=0)
        together[together < least_surprise(together, 2 * looks)] = (
            0  # steady patients are so in several columns
        )
        for spot in np.flatnonzero(np.maximum(together, surprises.max(axis=1, initial=0)) >= least):
            at, lines = int(repeats[spot]), np.argsort(-surprises[spot])[: np.count_nonzero(surprises[spot])]
            alone = [line for line in lines if surprises[spot, line] >= least]
            if not alone or len(lines) > 2 * len(alone) + 1 or len(alone) > 2:
                places = [self.places[line] for line in lines]
                yield self._visit(table, visits, at, places, max(together[spot], surprises[spot].max()))
            else:
                for line in alone:
                    yield self._cell(table, visits, at, line, int(lengths[spot, line]), surprises[spot, line])

    def _cell(
        self, table: Table, visits: Visits, at: int, line: int, length: int, surprise: float
    ) -> Evidence:
        row, column = int(visits.rows[at]), table.columns[self.places[line]]
        reason = (
            f"{column.title} is {column.typed(row)} at {counted(length + 1, 'visit')} in a row, although it "
            f"changes at {min(1 - self.rates[line], 0.99):.0%} of visits. Was it carried forward?"
        )
        strength, cause = float(to_sigmas(surprise)), "carried forward"
        return Evidence(
            self.kind,
            row,
            self.places[line],
            strength,
            reason,
            cause,
            visits.context,
            peers=visits.others(at),
        )

    def _visit(self, table: Table, visits: Visits, at: int, places: list[int], surprise: float) -> Evidence:
        names = listed((table.columns[place].name for place in places), NAMED)
        reason = (
            f"{names} are all exactly as at the visit before, in row {visits.rows[at - 1]}. Were they copied?"
        )
        strength, cause = float(to_sigmas(surprise)), "visits copied from the one before"
        context = (*places, *visits.context)
        return Evidence(
            self.kind, int(visits.rows[at]), None, strength, reason, cause, context, peers=visits.others(at)
        )


def _steps(values: np.ndarray, visits: Visits) -> tuple[np.ndarray, np.ndarray]:
    """Where this visit and the one before both have a value, and where it is the same."""
    changes = np.diff(values, prepend=np.nan)
    return visits.follows & ~np.isnan(changes), visits.follows & (changes == 0)


def _runs(values: np.ndarray, visits: Visits, rate: float) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The visits that repeat a value, each with the surprise and the number of repeats of its whole run."""
    steps, same = _steps(values, visits)
    ats = np.flatnonzero(same)
    if not len(ats):
        return ats, np.zeros(0), ats
    starts = ~same[ats - 1]
    run = np.cumsum(starts) - 1
    lengths = np.bincount(run)
    # Some values repeat by nature, such as 0 or a detection limit. The other runs of that value tell.
    codes, distinct = pd.factorize(values)
    own = codes[ats[starts]]
    tried, held = (
        np.bincount(codes[where], minlength=len(distinct))[own] - lengths
        for where in (np.roll(steps, -1), np.roll(same, -1))
    )
    tried -= np.append(steps, False)[ats[starts] + lengths]
    chances = np.maximum((held - np.sqrt(held)) / (tried + 1), rate)
    surprises = np.zeros(len(lengths))
    for repeat in range(min(int(lengths.max()), LONGEST)):
        going = lengths > repeat
        surprises[going] += np.log(STEADINESS / chances[going] + repeat) - math.log(STEADINESS + repeat)
    return ats, np.maximum(surprises, 1e-9)[run], lengths[run]

"""A visit that seems to be another patient's: ordinary in the table, but off the course in several columns."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import ClassVar, Self

import numpy as np

from whyodd._base.words import listed
from whyodd.checks.evidence import Evidence
from whyodd.checks.quantiles import deviation_of, ranked, thinned
from whyodd.checks.records.redundancy import own_shares
from whyodd.checks.records.visits import Visits, no_history
from whyodd.checks.records.vouching import least_surprise
from whyodd.checks.sigmas import to_sigmas
from whyodd.table.typed import Role, Table

LEAST_STEPS = 30  # from one visit to the next, to learn a column's course from
PERSONAL = (
    0.6  # the usual step, as a share of the difference between two patients, up to which a column helps
)
STEADY = 0.75  # a column that stays the same so often is an attribute of the patient
FREEDOM = 4  # of the Student's t that steps follow
BOUND_SLACK = 2.5  # a likelihood ratio only bounds a chance, which is about a twelfth of it
CLEAR_OWNER = 4.0  # the log-likelihood ratio of the best patient to the next
WITNESS = 1.5  # the log-likelihood ratio from which a column is named
NEARER = 0.7  # the nearer of two visits is so much closer than any one
LAST_VISIT = 1.5  # the first and last visits stray further, as patients come and go when they are ill
TRIAL_ROWS = 2000
SEARCHED = 2e7  # cells, in looking for the patients that the visits belong to
NAMED = 3


@dataclass(frozen=True)
class Habit:
    """How a column moves within a patient, and between patients."""

    place: int
    logged: bool
    centre: float
    spread: float  # between patients; for an attribute, the chance that two of them differ
    slope: float
    step: float  # the scale of a change from one visit to the next; 0 for an attribute
    lapse: float  # for an attribute, the chance that it differs at one visit alone

    def scaled(self, values: np.ndarray) -> np.ndarray:
        return np.log(np.where(values > 0, values, np.nan)) if self.logged else values

    def odds(self, values: np.ndarray, changes: np.ndarray, slack: np.ndarray | float) -> np.ndarray:
        """The log-likelihood ratio of "anybody's value" to "this patient's, changed so much"; 0 for NaN."""
        if not self.step:
            return np.select(
                [changes > 0, changes == 0],
                [math.log(self.spread / self.lapse), math.log(max(1 - self.spread, self.lapse))],
                0,
            )
        step = self.step * slack
        own = -(FREEDOM + 1) / 2 * np.log1p((changes / step) ** 2 / FREEDOM) - np.log(step)
        # Under a normal curve, a value that is odd for anybody speaks against a mix-up, but only so much.
        anybody = -(((values - self.centre) / self.spread) ** 2) / 2 - math.log(self.spread)
        return np.nan_to_num(np.maximum(anybody - own, -math.log(self.spread / self.step) - 1))


@dataclass(frozen=True)
class Strangers:
    kind: ClassVar[str] = "stranger"
    looks_for: ClassVar[str] = "visits of another patient"
    row_by_row: ClassVar[bool] = False

    habits: list[Habit]
    wait: float  # the usual time between visits

    @classmethod
    def fit(cls, table: Table, seed: int) -> Self:
        if no_history(table):
            return cls([], 1.0)
        visits = Visits.of(table)
        if len(ats := thinned(np.flatnonzero(visits.follows), 5 * TRIAL_ROWS)) < LEAST_STEPS:
            return cls([], 1.0)
        waits = visits.times[ats] - visits.times[ats - 1]
        places = [
            place
            for place in table.having(Role.MEASUREMENT, Role.DATE, Role.CATEGORY, Role.SITE)
            if place != table.time
        ]
        habits = [
            habit
            for place in places
            if (habit := _habit(table, place, visits.rows[ats], visits.rows[ats - 1], waits))
        ]
        if habits:
            # Columns that change together, or follow from others, are one witness.
            ats = thinned(ats, TRIAL_ROWS)
            now, before = (
                np.array(
                    [habit.scaled(table.columns[habit.place].values[visits.rows[where]]) for habit in habits]
                )
                for where in (ats, ats - 1)
            )
            moving = np.array([habit.step > 0 for habit in habits])
            shares = own_shares(now)
            if moving.any():
                shares[moving] = own_shares((now - before)[moving]) > 1 - STEADY
            habits = [habit for habit, share in zip(habits, shares, strict=True) if share]
        return cls(habits, float(np.median(waits)))

    def idle(self, table: Table) -> str | None:
        return no_history(table) or (None if len(self.habits) > 1 else "too few columns tell patients apart")

    def find(self, table: Table, new: bool) -> Iterator[Evidence]:
        visits = Visits.of(table)
        ats, first, second = _neighbours(visits)
        waits = [visits.times[ats] - visits.times[other] for other in (first, second)]
        inner = (first < ats) & (ats < second)
        slack = np.sqrt(np.maximum(np.minimum(*np.abs(waits)) / self.wait, 1)) * np.where(
            inner, 1, LAST_VISIT
        )
        odds = np.zeros((len(self.habits), len(ats)), np.float32)
        for line, habit in zip(odds, self.habits, strict=True):
            values = habit.scaled(table.columns[habit.place].values[visits.rows])
            one, other = (
                values[ats] - values[near] - habit.slope * wait
                for near, wait in zip((first, second), waits, strict=True)
            )
            # A value between those of the two visits is on the course, however steep that is.
            changes = np.where(one * other < 0, 0, np.minimum(abs(one), abs(other)))
            if not habit.step:
                changes[one != other] = np.nan
            # A mixed-up sample leaves the patient's attributes as they are, so these cannot speak against it.
            line[:] = np.maximum(
                habit.odds(values[ats], changes, slack * NEARER), -np.inf if habit.step else 0
            )
        # One wrong cell is another check's business, so the best witness counts no more than the next.
        runner_up, best = np.partition(odds, -2, axis=0)[-2:]
        surprises = np.where(runner_up >= WITNESS, odds.sum(axis=0) - best + runner_up + BOUND_SLACK, 0)
        found = np.flatnonzero(surprises >= least_surprise(surprises, max(len(ats), LEAST_STEPS)))
        searches = SEARCHED // (len(visits.rows) * len(self.habits) + 1)
        for count, spot in enumerate(found[np.argsort(-surprises[found])]):
            at, near = int(ats[spot]), int(visits.rows[first[spot]])
            row = int(visits.rows[at])
            lines = np.argsort(-odds[:, spot])[: np.count_nonzero(odds[:, spot] >= WITNESS)]
            places = [self.habits[line].place for line in lines]
            columns = [table.columns[place] for place in places]
            jumps = listed(
                (f"{column.name} {column.typed(row)} against {column.typed(near)}" for column in columns),
                NAMED,
            )
            owner = self._owner(table, visits, at) if count < searches else None
            question = (
                "Is it another patient's?" if owner is None else f"It would fit the patient of row {owner}."
            )
            side = "before" if first[spot] < at else "after"
            reason = f"This visit departs from the patient's others: {jumps} at the visit {side}. {question}"
            strength, cause = (
                float(to_sigmas(float(surprises[spot]))),
                "visits that seem to be another patient's",
            )
            yield Evidence(
                self.kind,
                row,
                None,
                strength,
                reason,
                cause,
                (*places, *visits.context),
                peers=visits.others(at),
            )

    def _owner(self, table: Table, visits: Visits, at: int) -> int | None:
        """A row of the one other patient whose course the visit fits, if there is one."""
        waits = visits.times[at] - visits.times
        fits = np.zeros(len(waits))
        for habit in self.habits:
            values = habit.scaled(table.columns[habit.place].values[visits.rows])
            changes = abs(values[at] - values - habit.slope * waits)
            fits -= habit.odds(values[at], changes, np.sqrt(np.maximum(abs(waits) / self.wait, 1)))
        fits[visits.subjects == visits.subjects[at]] = -np.inf
        best = fits.argmax()
        rival = fits[visits.subjects != visits.subjects[best]].max()
        return int(visits.rows[best]) if fits[best] >= max(rival, 0) + CLEAR_OWNER else None


def _neighbours(visits: Visits) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The visits of patients with three or more, and the two to judge each by: either side, or the next two."""
    follows = np.pad(visits.follows, (1, 2))
    second_last, last, ahead, further = (follows[at : at + len(visits.rows)] for at in range(4))
    ats = np.flatnonzero(last & (ahead | second_last) | ahead & further)
    return ats, ats + np.where(last[ats], -1, 1), ats + np.select([~last[ats], ahead[ats]], [2, 1], -2)


def _habit(table: Table, place: int, rows: np.ndarray, before: np.ndarray, waits: np.ndarray) -> Habit | None:
    column = table.columns[place]
    now, then = column.values[rows], column.values[before]
    known = ~np.isnan(now + then)
    if known.sum() < LEAST_STEPS:
        return None
    now, then, waits = now[known], then[known], waits[known]
    if (changed := float((now != then).mean())) <= 1 - STEADY:
        differ = 1 - float(((np.unique(now, return_counts=True)[1] / len(now)) ** 2).sum())
        lapse = changed / 2 + 1 / len(now)  # a lone change makes two steps
        return Habit(place, False, 0.0, differ, 0.0, 0.0, lapse) if lapse < differ * PERSONAL / 4 else None
    if column.role not in (Role.MEASUREMENT, Role.DATE):
        return None
    if logged := bool(
        column.role == Role.MEASUREMENT and ranked(np.sort(np.minimum(now, then)), 0.02)[0] > 0
    ):
        positive = (now > 0) & (then > 0)
        now, then, waits = np.log(now[positive]), np.log(then[positive]), waits[positive]
    slope, ordered = float(np.median((now - then) / waits)), np.sort(now)
    # Three quarters of a t's values lie within 1.34 scales. A smaller share could be all ties.
    step = ranked(np.sort(abs(now - then - slope * waits)), STEADY)[0] / 1.34
    spread = deviation_of(ordered)
    if not 1e-6 * spread < step < PERSONAL * math.sqrt(2) * spread:
        return None
    return Habit(place, logged, ranked(ordered, 0.5)[0], spread, slope, step, 0.0)

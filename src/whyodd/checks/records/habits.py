"""How the columns that tell patients apart move within one patient."""

import math
from dataclasses import dataclass

import numpy as np

from whyodd.checks.quantiles import deviation_of, ranked, thinned
from whyodd.checks.records.redundancy import own_shares
from whyodd.checks.records.visits import Visits
from whyodd.table.typed import Role, Table

LEAST_STEPS = 30  # from one visit to the next, to learn a column's course from
TRIAL_STEPS = 4000
PERSONAL = 0.6  # a column helps if its usual step is at most this share of that between two patients
STEADY = 0.75  # a column that stays the same so often is an attribute of the patient
PLAIN = 2  # times tighter that a course must be on the plain scale, since the log scale is safer
FINEST = 0.01  # of the spread: the least step, as of an age, which time alone decides
FREEDOM = 4  # of the Student's t that steps follow
NUMERIC = (Role.MEASUREMENT, Role.DATE)


@dataclass(frozen=True)
class Habit:
    place: int
    ordinary: tuple[float, float]  # the values that could be somebody's
    spread: float  # between patients; for an attribute, the chance that two of them differ
    lapse: float = 0.0  # for an attribute, the chance that it differs at one visit alone
    logged: bool = False
    centre: float = 0.0
    slope: float = 0.0
    step: float = 0.0  # the scale of a change from one visit to the next; 0 for an attribute

    def values(self, table: Table, rows: np.ndarray) -> np.ndarray:
        """On the habit's scale. NaN where a value is nobody's, and so is a slip and no mix-up."""
        values = table.columns[self.place].values[rows]
        values = np.where((values >= self.ordinary[0]) & (values <= self.ordinary[1]), values, np.nan)
        return np.log(values) if self.logged else values

    def odds(self, values: np.ndarray, changes: np.ndarray, slack: np.ndarray | float) -> np.ndarray:
        """The log-likelihood ratio of "anybody's value" to "this patient's, changed so much"; 0 for NaN."""
        if not self.step:
            ratios = math.log(self.spread / self.lapse), math.log(max(1 - self.spread, self.lapse))
            return np.select([changes > 0, changes == 0], ratios, 0)
        step = self.step * slack
        own = -(FREEDOM + 1) / 2 * np.log1p((changes / step) ** 2 / FREEDOM) - np.log(step)
        # A value that is odd for anybody speaks against a mix-up, but only so much.
        anybody = -(((values - self.centre) / self.spread) ** 2) / 2 - math.log(self.spread)
        return np.nan_to_num(np.maximum(anybody - own, -math.log(self.spread / self.step) - 1))


def learn_habits(table: Table, visits: Visits) -> tuple[list[Habit], float]:
    """The habits, and the usual time between visits."""
    if len(ats := thinned(np.flatnonzero(visits.follows), TRIAL_STEPS)) < LEAST_STEPS:
        return [], 1.0
    rows, before, waits = visits.rows[ats], visits.rows[ats - 1], visits.times[ats] - visits.times[ats - 1]
    places = [place for place in table.having(*NUMERIC, Role.CATEGORY, Role.SITE) if place != table.time]
    habits = list(filter(None, (_habit(table, place, rows, before, waits) for place in places)))
    if not habits:
        return [], 1.0
    # Columns that follow from others, or change together, are one witness.
    now, then = (np.array([habit.values(table, where) for habit in habits]) for where in (rows, before))
    moving, own = np.array([habit.step > 0 for habit in habits]), own_shares(now) > 0
    if moving.any():
        own[moving] = (
            own_shares((now - then - np.outer([habit.slope for habit in habits], waits))[moving]) > 1 - STEADY
        )
    return [habit for habit, counts in zip(habits, own, strict=True) if counts], float(np.median(waits))


def _habit(table: Table, place: int, rows: np.ndarray, before: np.ndarray, waits: np.ndarray) -> Habit | None:
    column = table.columns[place]
    now, then = column.values[rows], column.values[before]
    if (known := ~np.isnan(now + then)).sum() < LEAST_STEPS:
        return None
    now, then, waits = now[known], then[known], waits[known]
    low, high = ranked(np.sort(np.r_[now, then]), 0.02, 0.98)
    positive = column.role == Role.MEASUREMENT and low > 0
    lowest = low / (high / low) ** 0.25 if positive else low - (high - low) / 4
    ordinary = (
        (lowest, high + (high - low) / 2) if column.role in NUMERIC else (0.0, float(len(column.levels)))
    )
    if (changed := float((now != then).mean())) <= 1 - STEADY:
        differ = 1 - float(((np.unique(now, return_counts=True)[1] / len(now)) ** 2).sum())
        lapse = changed / 2 + 1 / len(now)  # a lone change makes two steps
        return Habit(place, ordinary, differ, lapse) if lapse < differ * PERSONAL / 4 else None
    if column.role not in NUMERIC:
        return None
    options = [_course(place, ordinary, now, then, waits, False)]
    if positive:
        now, then = np.log(np.maximum([now, then], lowest))
        options.append(_course(place, ordinary, now, then, waits, True))
    # Growth is steady on the plain scale, and most laboratory values are on a log scale.
    habit = min(
        options, key=lambda habit: habit.step / (habit.spread or 1e-300) * (1 if habit.logged else PLAIN)
    )
    return habit if 0 < habit.step < PERSONAL * math.sqrt(2) * habit.spread else None


def _course(
    place: int,
    ordinary: tuple[float, float],
    now: np.ndarray,
    then: np.ndarray,
    waits: np.ndarray,
    logged: bool,
) -> Habit:
    slope, ordered = float(np.median((now - then) / waits)), np.sort(now)
    spread = deviation_of(ordered)
    # Three quarters of a t's values lie within 1.34 scales. A smaller share could be all ties.
    step = max(ranked(np.sort(abs(now - then - slope * waits)), STEADY)[0] / 1.34, FINEST * spread)
    return Habit(place, ordinary, spread, 0.0, logged, ranked(ordered, 0.5)[0], slope, step)

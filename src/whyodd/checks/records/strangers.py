"""A visit that seems to be another patient's: ordinary in the table, but off the course in several columns."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import ClassVar, Self

import numpy as np

from whyodd._base.words import listed
from whyodd.checks.chronology.calendar_slips import corrections
from whyodd.checks.chronology.culprits import Slip
from whyodd.checks.evidence import Evidence
from whyodd.checks.records.habits import LEAST_STEPS, Habit, learn_habits
from whyodd.checks.records.visits import Visits, no_history
from whyodd.checks.records.vouching import least_surprise
from whyodd.checks.sigmas import to_sigmas
from whyodd.table.typed import Role, Table

WITNESS = 1.5  # the log-likelihood ratio from which a column is named
BOUND_SLACK = 2.5  # a likelihood ratio only bounds a chance, which is about a twelfth of it
CLEAR = 4.0  # the log-likelihood ratio at which a visit is said to fit another patient or date
NEARER = 0.7  # the nearer of two visits is so much closer than any one
LAST_VISIT = 1.5  # the first and last visits stray further, as patients come and go when they are ill
LONG_PAUSE = 10  # usual waits, after which a course says little, and the date may be what is wrong
SEARCHED = 2e7  # cells, in looking for the patients that the visits belong to
NAMED = 3


@dataclass(frozen=True)
class Strangers:
    kind: ClassVar[str] = "stranger"
    looks_for: ClassVar[str] = "visits of another patient"
    row_by_row: ClassVar[bool] = False

    habits: list[Habit]
    wait: float  # the usual time between visits

    @classmethod
    def fit(cls, table: Table, seed: int) -> Self:
        return cls([], 1.0) if no_history(table) else cls(*learn_habits(table, Visits.of(table)))

    def idle(self, table: Table) -> str | None:
        return no_history(table) or (None if len(self.habits) > 1 else "too few columns tell patients apart")

    def find(self, table: Table, new: bool) -> Iterator[Evidence]:
        visits = Visits.of(table)
        ats, *neighbours = _neighbours(visits)
        odds = self._odds(table, visits, ats, *neighbours)
        # One wrong cell is another check's business, so the best witness counts no more than the next.
        runner_up, best = np.partition(odds, -2, axis=0)[-2:]
        totals = np.where(runner_up >= WITNESS, odds.sum(axis=0) + BOUND_SLACK, 0)
        surprises = totals - best + runner_up
        least = least_surprise(surprises, max(len(ats), LEAST_STEPS))
        found = np.flatnonzero(totals >= least)
        searches = SEARCHED // (len(visits.rows) * len(self.habits) + 1)
        for count, spot in enumerate(found[np.argsort(-surprises[found])]):
            at, strength = int(ats[spot]), float(to_sigmas(float(surprises[spot])))
            lines = np.argsort(-odds[:, spot])[: np.count_nonzero(odds[:, spot] >= WITNESS)]
            witnesses = [self.habits[line] for line in lines]
            evidence = self._departure(table, visits, at, int(neighbours[0][spot]), witnesses, strength)
            if misdated := all(habit.step for habit in witnesses) and self._misdated(
                table, visits, at, evidence
            ):
                yield replace(misdated, strength=float(to_sigmas(float(totals[spot]))))
            elif surprises[spot] >= least:
                owner = self._owner(table, visits, at) if count < searches else None
                hint = (
                    "Is it another patient's?"
                    if owner is None
                    else f"It would fit the patient of row {owner}."
                )
                yield replace(evidence, reason=f"{evidence.reason} {hint}")

    def _odds(
        self, table: Table, visits: Visits, ats: np.ndarray, first: np.ndarray, second: np.ndarray
    ) -> np.ndarray:
        """By habit and visit."""
        waits = np.array([visits.times[ats] - visits.times[other] for other in (first, second)])
        pauses = abs(waits).min(axis=0) / self.wait
        slack = (
            NEARER * np.sqrt(np.maximum(pauses, 1)) * np.where((first < ats) & (ats < second), 1, LAST_VISIT)
        )
        odds = np.zeros((len(self.habits), len(ats)), np.float32)
        for line, habit in zip(odds, self.habits, strict=True):
            values = habit.values(table, visits.rows)
            one, other = values[ats] - values[[first, second]] - habit.slope * waits
            if habit.step:
                # A value between those of the two visits is on the course, however steep that is.
                changes = np.where(one * other < 0, 0, np.minimum(abs(one), abs(other)))
                line[:] = habit.odds(values[ats], np.where(pauses < LONG_PAUSE, changes, np.nan), slack)
            else:
                # A mixed-up sample leaves the patient's attributes as they are, so these cannot speak against it.
                line[:] = np.maximum(
                    habit.odds(values[ats], np.where(one == other, abs(one), np.nan), slack), 0
                )
        return odds

    def _departure(
        self, table: Table, visits: Visits, at: int, near: int, witnesses: list[Habit], strength: float
    ) -> Evidence:
        row, other = int(visits.rows[at]), int(visits.rows[near])
        columns = [table.columns[habit.place] for habit in witnesses[:NAMED]]
        jumps = listed(
            f"{column.title} is {column.typed(row)} against {column.typed(other)}" for column in columns
        )
        side = "before" if near < at else "after"
        reason = f"This visit departs from the patient's others: {jumps} at the one {side}."
        cause, context = (
            "visits that seem to be another patient's",
            (*(habit.place for habit in witnesses), *visits.context),
        )
        return Evidence(self.kind, row, None, strength, reason, cause, context, peers=visits.others(at))

    def _fits(
        self, table: Table, row: int, others: np.ndarray, waits: np.ndarray, habits: list[Habit]
    ) -> np.ndarray:
        """The log-likelihood ratio that a row is of the same patient as each other row, so much time later."""
        fits, slack = np.zeros(waits.shape), np.sqrt(np.maximum(abs(waits) / self.wait, 1))
        for habit in habits:
            value = habit.values(table, np.array([row]))
            fits -= habit.odds(value, abs(value - habit.values(table, others) - habit.slope * waits), slack)
        return fits

    def _misdated(self, table: Table, visits: Visits, at: int, departure: Evidence) -> Evidence | None:
        """The evidence against the date instead, if a slip in it would put the visit on the patient's course."""
        column, others = table.columns[visits.context[1]], np.array(departure.peers)
        if column.role != Role.DATE:
            return None
        row, times = int(visits.rows[at]), column.values[others]
        meant, costs = corrections(np.full(3, visits.times[at]), np.quantile(times, (0, 0.5, 1)))
        moving = [habit for habit in self.habits if habit.step]
        fits = self._fits(table, row, others, np.nan_to_num(meant).reshape(-1, 1) - times, moving).max(axis=1)
        if fits[best := int((fits - costs.ravel()).argmax())] < CLEAR or np.isinf(costs.flat[best]):
            return None
        slip, expected = Slip.DAY_FOR_MONTH if best < 3 else Slip.YEAR, column.show(meant.flat[best])
        # The cells that it throws off the course are right, so they are no context that could excuse the date.
        context = visits.context[:1]
        names = listed(table.columns[place].name for place in departure.context[:-2][:NAMED])
        reason = (
            f"{column.title} is {column.typed(row)}, which puts {names} off the patient's course. "
            f"{expected} would fit. {slip.capitalize()}?"
        )
        return replace(
            departure,
            column=visits.context[1],
            reason=reason,
            cause=str(slip),
            context=context,
            expected=expected,
        )

    def _owner(self, table: Table, visits: Visits, at: int) -> int | None:
        """A row of the one other patient whose course the visit fits, if there is one."""
        fits = self._fits(
            table, int(visits.rows[at]), visits.rows, visits.times[at] - visits.times, self.habits
        )
        fits[visits.subjects == visits.subjects[at]] = -np.inf
        best = fits.argmax()
        rival = fits[visits.subjects != visits.subjects[best]].max(initial=0)
        return int(visits.rows[best]) if fits[best] >= max(rival + CLEAR, np.log(len(fits))) else None


def _neighbours(visits: Visits) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The visits of patients with three or more, and the two to judge each by: either side, or the next two."""
    follows = np.pad(visits.follows, (1, 2))
    second_last, last, ahead, further = (follows[at : at + len(visits.rows)] for at in range(4))
    ats = np.flatnonzero(last & (ahead | second_last) | ahead & further)
    return ats, ats + np.where(last[ats], -1, 1), ats + np.select([~last[ats], ahead[ats]], [2, 1], -2)

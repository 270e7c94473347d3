"""Learn the norms of a table: each column's axes from all rows, and its relations from a sample."""

import math
from collections import defaultdict

import numpy as np

from whyodd._base.parallel import map_tasks, single_threaded_blas
from whyodd.checks.measurements.apart import code_share
from whyodd.checks.measurements.axes import (
    ABSURD,
    AXIS,
    LIMIT,
    bell_axis,
    on_base,
    plain_axis,
    straight_axis,
    value_of,
    wall_off,
)
from whyodd.checks.measurements.course import PARTS, REVISITS, USUAL, Histories
from whyodd.checks.measurements.groupings import (
    EXPLAINS,
    explained_shares,
    explains_apart,
    group_axis,
    is_cut_from,
)
from whyodd.checks.measurements.odds import LIFT
from whyodd.checks.measurements.partners import find_partners
from whyodd.checks.measurements.prediction import Norms
from whyodd.checks.measurements.profiles import PROFILE, Marginal
from whyodd.checks.measurements.relations import RELATION
from whyodd.checks.measurements.repertoire import ColumnAxes, Repertoire
from whyodd.checks.measurements.sample import Sample
from whyodd.table.typed import Role, Table

# The share of clean tables with a finding: more than other checks get, for this one finds the most.
ALARMS = 0.06
HEAVY = 4  # log-odds per unit of a tail's growth
FEWEST_LOOKS = 30  # a tiny table gets no lower bar than this many cells would
MAX_GROUPS, MAX_NUMBERED = 2000, 100  # of a category, and of a column of whole numbers that may be codes
MAX_LEVELS, LEVEL_ROWS = 12, 8  # of a category that get an axis each, and the rows that this takes
# A category that explains this share of a column names different tests, each with its own course.
SERIES = 0.5


class Learner:
    def __init__(self, table: Table, seed: int) -> None:
        self.table = table
        measured = table.having(Role.MEASUREMENT)
        found = map_tasks(lambda source: Marginal.of(source, self._values(source)), measured, "Profiling")
        self.marginals = {each.source: each for each in found if each}
        self.used = table.having(Role.MEASUREMENT, Role.CATEGORY, Role.SITE)
        self.sample = Sample(table, self.used, list(self.marginals), seed)
        self.axes: dict[int, ColumnAxes] = defaultdict(ColumnAxes)
        # The columns that have a course, each with the category that splits it into tests, or -1.
        self.courses: dict[int, int] = {}

    def learn(self) -> Norms:
        sample = self.sample
        with single_threaded_blas():
            groupings = [source for source in self.used if self._can_group(source)]
            excuses = self._admit_explained_minorities(groupings)
            profiles = {source: marginal.profile() for source, marginal in self.marginals.items()}
            for source in self.used:
                self._add_axes(source)
            splits = self._add_groups(groupings, excuses, profiles)
            partners = find_partners(sample, {source: self.axes[source].targets for source in self.marginals})
            courses = self._add_courses(splits)
            for source in self.marginals.keys() & {
                *courses,
                *(each for own in partners.values() for each in own),
            }:
                self._add_further_axes(source)
            relations: list[np.ndarray] = []
            for source, marginal in self.marginals.items():
                profile, usual = profiles[source], marginal.is_usual(sample.cells[:, source])
                repertoire = Repertoire(sample, self.axes[source], usual, float(profile["step"]))
                own = repertoire.learn(
                    [
                        self.axes[each]
                        for each in sorted(partners[source])
                        if not (each in groupings and self._is_cut(source, each))
                    ],
                    courses.get(source),
                )
                profile["first_relation"], profile["alone"] = len(relations), len(relations) + len(own) - 1
                profile["bar"] = self._bar(source)
                profile["twin"] = repertoire.twin()
                relations += own
        owners = np.arange(sample.cells.shape[1])
        owners[len(self.table.columns) :] = self.table.subject or 0
        judged = [profile for profile in profiles.values() if profile["alone"] >= profile["first_relation"]]
        return Norms(
            np.array(judged, PROFILE),
            np.array(relations, RELATION),
            np.array(sample.axes, AXIS),
            sample.groups,
            owners,
        )

    def _bar(self, source: int) -> float:
        """Right values reach high odds more often where both tails are heavy, so there the bar is higher."""
        looks = max(len(self.marginals[source].ordered) * len(self.marginals), FEWEST_LOOKS)
        axis = self.sample.axes[self.axes[source].targets[0]]
        heavy = 0 if axis["knee"] else min(axis["growth"].mean() * HEAVY, LIFT - 1)
        return math.log(looks / ALARMS) - LIFT + heavy

    def _values(self, source: int) -> np.ndarray:
        return self.table.columns[source].values

    def _is_cut(self, source: int, grouping: int) -> bool:
        return is_cut_from(self.sample.cells[:, source], self.sample.cells[:, grouping])

    def _can_group(self, source: int) -> bool:
        values = self.sample.cells[:, source]
        values, measured = values[~np.isnan(values)], source in self.marginals
        if measured and (values != np.rint(values)).any():
            return False
        return 1 < len(np.unique(values)) <= min(MAX_NUMBERED if measured else MAX_GROUPS, len(values) / 3)

    def _admit_explained_minorities(self, groupings: list[int]) -> dict[int, int]:
        """Values that stand apart are no fault if they are what some group has: a rare test, or one state's tax."""
        excuses, before = {}, dict(self.marginals)
        for source, marginal in self.marginals.items() if groupings else ():
            values = self._values(source)
            apart = np.flatnonzero((values < marginal.low) | (values > marginal.high))
            if len(apart) < 2 or all(value and code_share(value) for value in np.unique(values[apart])):
                continue
            counted = ~np.isnan(values) & ~np.isin(values, list(marginal.spikes))
            for grouping in groupings:
                keys, theirs = self._values(grouping), before.get(grouping)
                if theirs and not theirs.low <= np.median(keys[apart]) <= theirs.high:
                    continue  # a row of zeros does not explain itself
                if grouping != source and explains_apart(apart, counted, keys, bool(theirs)):
                    self.marginals[source] = Marginal.of(source, values, keep_all=True) or marginal
                    excuses[source] = grouping
                    break
        return excuses

    def _add_axes(self, source: int) -> None:
        cells, own = self.sample.cells[:, source], self.axes[source]
        if marginal := self.marginals.get(source):
            knee = marginal.best_knee()
            axis = bell_axis(source, on_base(marginal.ordered, knee), knee)
            for side, value in marginal.walls.items():
                wall_off(axis, side, value)
            low, high = (value_of(axis[()], score, 0.0, 1.0) for score in (-ABSURD, ABSURD))
            axis["credible"] = min(low, marginal.low), max(high, marginal.high)
            own.targets.append(self.sample.add(axis, (cells < marginal.low) | (cells > marginal.high)))
            levels = list(marginal.spikes)
        else:
            distinct, counts = np.unique(cells[~np.isnan(cells)], return_counts=True)
            common = np.argsort(-counts, kind="stable")[
                : min(MAX_LEVELS, np.count_nonzero(counts >= LEVEL_ROWS))
            ]
            levels = distinct[common[1:] if len(distinct) <= 2 else common].tolist()
        own.extras += [self.sample.add(plain_axis(source), level=level) for level in levels]

    def _add_groups(
        self, groupings: list[int], excuses: dict[int, int], profiles: dict[int, np.ndarray]
    ) -> dict[int, int]:
        """Give each measurement an axis within the groups that explain most of it. Return those that name tests."""
        sample, sources, splits = self.sample, list(self.marginals), {}
        scores, present = sample.standard([self.axes[source].targets[0] for source in sources])
        best, most = np.full(len(sources), -1), np.full(len(sources), EXPLAINS)
        for grouping in groupings if sources else ():
            shares = explained_shares(sample.cells[:, grouping], scores, present, grouping in self.marginals)
            shares[np.array(sources) == grouping] = 0
            best[shares > most], most = grouping, np.maximum(shares, most)
        for source, grouping, share in zip(sources, best.tolist(), most, strict=True):
            grouping, step = excuses.get(source, grouping), float(profiles[source]["step"])
            if grouping < 0 or self._is_cut(source, grouping):
                continue
            if found := group_axis(
                self.marginals[source], self._values(source), self._values(grouping), step
            ):
                first, sample.groups = len(sample.groups), np.concatenate([sample.groups, found[1]])
                doubtful = np.isnan(sample.lines[self.axes[source].targets[0]])
                self.axes[source].targets.append(
                    sample.add(found[0], doubtful, grouping=grouping, first_group=first, groups=len(found[1]))
                )
                if share > SERIES and grouping not in self.marginals:
                    splits[source] = grouping
        return splits

    def _add_courses(self, splits: dict[int, int]) -> dict[int, int]:
        """Append what other visits say of each measurement that patients have several of. Return where that stands."""
        sample, histories, found = self.sample, Histories(self.table), {}
        for source in (
            each for each in self.marginals if self.table.subject is not None and each != self.table.time
        ):
            values, marginal, split = self._values(source), self.marginals[source], splits.get(source, -1)
            parts = histories.describe(source, split, (marginal.low <= values) & (values <= marginal.high))[
                sample.rows
            ]
            if np.count_nonzero(~np.isnan(parts[:, USUAL])) >= REVISITS:
                found[source], self.courses[source] = parts, split
        sample.cells = np.hstack([sample.cells, *found.values()])
        return {source: len(self.table.columns) + place * len(PARTS) for place, source in enumerate(found)}

    def _add_further_axes(self, source: int) -> None:
        sample, marginal, own = self.sample, self.marginals[source], self.axes[source]
        bell, thinned = own.targets[0], marginal.ordered[:: 1 + len(marginal.ordered) // len(sample.rows)]
        doubtful = ~(np.abs(sample.lines[bell]) < LIMIT) & ~np.isin(
            sample.cells[:, source], list(marginal.spikes)
        )
        own.extras.append(sample.add(sample.axes[bell], doubtful, squared=1))
        for knee in (0.0, marginal.knee)[: 1 + (marginal.low > 0)]:
            own.straight.append(
                sample.add(
                    straight_axis(source, on_base(thinned, knee), knee),
                    doubtful,
                    credible=sample.axes[bell]["credible"],
                )
            )
        own.straight.append(sample.add(sample.axes[own.straight[0]], doubtful, squared=1))

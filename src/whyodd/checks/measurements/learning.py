"""Learn the norms of a table: each column's axes from all rows, and its relations from a sample."""

import math

import numpy as np

from whyodd._base.parallel import map_tasks, single_threaded_blas
from whyodd.checks.measurements import course
from whyodd.checks.measurements.axes import (
    AXIS,
    GROUP,
    bell_axis,
    on_base,
    plain_axis,
    read_rows,
    straight_axis,
    wall_off,
)
from whyodd.checks.measurements.blame import LIFT
from whyodd.checks.measurements.groupings import EXPLAINS, explained_shares, explains_apart, group_axis
from whyodd.checks.measurements.prediction import Norms
from whyodd.checks.measurements.profiles import PROFILE, Marginal
from whyodd.checks.measurements.relations import INPUTS, RELATION, choose, fit_relation, least_gain
from whyodd.table.typed import Role, Table

SAMPLE_ROWS, SAMPLE_CELLS, SPARSE_ROWS = 4096, 2_000_000, 256
MAX_GROUPS, MAX_NUMBERED, MAX_LEVELS, LEVEL_ROWS = 2000, 100, 12, 8
CLOSEST = 3  # columns that are tried as inputs whatever the forward selection says
TIGHT = 0.35  # the gain from which a relation may be exact, and is tried on plain and logarithmic axes too
ALARMS = (
    0.06  # the share of clean tables with a finding: more than other checks get, for this one finds the most
)
REVISITS = 20  # rows with another visit of the same patient, for a course to be learnt


class Learner:
    def __init__(self, table: Table, seed: int) -> None:
        self.table, self.width = table, len(table.columns)
        self.axes: list[np.ndarray] = []
        self.groups = np.zeros(0, GROUP)
        self.lines: list[np.ndarray] = []  # each axis over the sample
        self.slopes: list[np.ndarray] = []
        self.own: dict[
            int, list[int]
        ] = {}  # the axes that read each column; for a measurement, the bell axis first
        self.grouped: dict[int, int] = {}
        self.courses: dict[int, int] = {}  # the columns that have one, each with the grouping that splits it
        self.owners = list(range(self.width))
        measured = table.having(Role.MEASUREMENT)
        found = map_tasks(lambda source: Marginal.of(source, self.values(source)), measured, "Profiling")
        self.marginals = {each.source: each for each in found if each}
        self.sample = self._draw(np.random.default_rng(seed))
        self.rows = np.full((len(self.sample), self.width), np.nan)
        used = table.having(Role.MEASUREMENT, Role.CATEGORY, Role.SITE)
        for source in used:
            self.rows[:, source] = self.values(source)[self.sample]
        self.groupings = [source for source in used if self._can_group(source)]

    def values(self, source: int) -> np.ndarray:
        return self.table.columns[source].values

    def _draw(self, random: np.random.Generator) -> np.ndarray:
        """A fair sample, and more rows for each column that it leaves with few values."""
        size = min(SAMPLE_ROWS, max(SAMPLE_CELLS // self.width, SAMPLE_ROWS // 4))
        if self.table.rows <= size:
            return np.arange(self.table.rows)
        drawn = np.zeros(self.table.rows, bool)
        drawn[fair := random.choice(self.table.rows, size, replace=False)] = True
        for source in self.marginals:
            values = self.values(source)
            if (
                np.count_nonzero(~np.isnan(values[fair])) < SPARSE_ROWS
                and np.count_nonzero(~np.isnan(values[drawn])) < SPARSE_ROWS
            ):
                drawn[random.permutation(np.flatnonzero(~np.isnan(values)))[:SPARSE_ROWS]] = True
        return np.flatnonzero(drawn)

    def _can_group(self, source: int) -> bool:
        values = self.rows[:, source]
        if (
            source in self.marginals
            and self.marginals[source].ordered[:64].tolist()
            != np.rint(self.marginals[source].ordered[:64]).tolist()
        ):
            return False
        return (
            1
            < len(np.unique(values[~np.isnan(values)]))
            <= min(MAX_NUMBERED if source in self.marginals else MAX_GROUPS, len(values) / 3)
        )

    def add(self, axis: np.ndarray) -> int:
        scores, slopes = np.empty((2, len(self.rows)))
        read_rows(axis.reshape(1), self.groups, self.rows, True, scores, slopes)
        self.axes.append(axis), self.lines.append(scores), self.slopes.append(slopes)
        return len(self.axes) - 1

    def variant(self, number: int, **changes: float) -> int:
        axis = self.axes[number].copy()
        for name, value in changes.items():
            axis[name] = value
        return self.add(axis)

    def learn(self) -> Norms:
        with single_threaded_blas():
            self._admit_explained_minorities()
            self.profiles = {source: marginal.profile() for source, marginal in self.marginals.items()}
            self._add_axes()
            self._add_groups()
            partners = self._screen()
            courses = self._add_courses()
            fitted = {
                source: self._relate(source, partners[source], courses.get(source, []))
                for source in self.marginals
            }
        relations: list[np.ndarray] = []
        profiles = []
        for source, own in fitted.items():
            if own:
                profile = self.profiles[source]
                profile["first_relation"], profile["alone"] = len(relations), len(relations) + len(own) - 1
                looks = len(self.marginals[source].ordered) * len(fitted)
                profile["bar"] = math.log(max(looks, 100) / ALARMS) - LIFT
                profiles.append(profile)
                relations += own
        packed = (
            np.array(each, kind)
            for each, kind in ((profiles, PROFILE), (relations, RELATION), (self.axes, AXIS))
        )
        return Norms(*packed, self.groups, np.array(self.owners))

    def _admit_explained_minorities(self) -> None:
        """Values that stand apart are no fault if they are what some group has: a rare test, or one state's tax."""
        for source, marginal in self.marginals.items():
            values = self.values(source)
            apart, present = (values < marginal.low) | (values > marginal.high), ~np.isnan(values)
            if np.count_nonzero(apart) < 2 or all(
                str(abs(value)).startswith("99") for value in values[apart][:50]
            ):
                continue
            for grouping in self.groupings:
                if grouping != source and explains_apart(apart, present, self.values(grouping)):
                    self.marginals[source] = Marginal.of(source, values, keep_all=True) or marginal
                    self.grouped[source] = grouping
                    break

    def _add_axes(self) -> None:
        for source, marginal in self.marginals.items():
            knee = marginal.best_knee()
            axis = bell_axis(source, on_base(marginal.ordered, knee), knee)
            for side, value in marginal.walls.items():
                wall_off(axis, side, value)
            self.own[source] = [self.add(axis)]
            values, line = self.rows[:, source], self.lines[-1]
            line[(values < marginal.low) | (values > marginal.high)] = np.nan
        for source in self.table.having(Role.MEASUREMENT, Role.CATEGORY, Role.SITE):
            if source in self.marginals:
                levels = list(self.marginals[source].spikes)
            else:
                distinct, counts = np.unique(self.rows[:, source], return_counts=True)
                counts[np.isnan(distinct)] = 0
                common = np.argsort(-counts, kind="stable")[
                    : min(MAX_LEVELS, np.count_nonzero(counts >= LEVEL_ROWS))
                ]
                levels = distinct[common[1:] if np.count_nonzero(counts) <= 2 else common].tolist()
            for level in levels:
                axis = plain_axis(source)
                axis["level"] = level
                self.own.setdefault(source, []).append(self.add(axis))

    def _standard(self, numbers: list[int]) -> tuple[np.ndarray, np.ndarray]:
        """Axes as centred columns of length 1 with gaps at 0, and where they are present."""
        scores = (
            np.array([self.lines[number] for number in numbers], np.float32)
            .reshape(-1, len(self.rows))
            .T.copy()
        )
        present = ~np.isnan(scores)
        scores[~present] = 0
        scores -= present * (scores.sum(axis=0) / present.sum(axis=0).clip(min=1)).astype(np.float32)
        return scores / (np.linalg.norm(scores, axis=0) + 1e-9), present

    def _add_groups(self) -> None:
        sources = list(self.marginals)
        scores, present = self._standard([self.own[source][0] for source in sources])
        best, most = np.full(len(sources), -1), np.full(len(sources), EXPLAINS)
        for grouping in self.groupings if sources else []:
            shares = explained_shares(self.rows[:, grouping], scores, present)
            if grouping in self.marginals:  # a number groups only for what its size does not explain
                shares -= (scores[:, sources.index(grouping)] @ scores) ** 2
            best[shares > most], most = grouping, np.maximum(shares, most)
        for source, grouping, share in zip(sources, best.tolist(), most, strict=True):
            grouping = self.grouped.pop(source, grouping)
            if grouping < 0:
                continue
            step = float(self.profiles[source]["step"])
            if found := group_axis(
                self.marginals[source], self.values(source), grouping, self.values(grouping), step
            ):
                axis, groups = found
                axis["first_group"], self.groups = len(self.groups), np.concatenate([self.groups, groups])
                if len(groups):
                    self.grouped[source] = self.add(axis)
                    self.own[source].append(self.grouped[source])
                    if share > 0.5 and grouping not in self.marginals:
                        self.courses[source] = grouping

    def _screen(self) -> dict[int, set[int]]:
        """For each measurement, the few columns that may predict it."""
        numbers = [number for own in self.own.values() for number in own]
        sources = np.array([self.axes[number]["source"] for number in numbers], int)
        scores, present = self._standard(numbers)
        correlation = (scores.T @ scores).astype(float)
        curved = np.abs(scores) - present * np.abs(scores).sum(axis=0) / present.sum(axis=0).clip(min=1)
        curved = (scores.T @ (curved / (np.linalg.norm(curved, axis=0) + 1e-9)).astype(np.float32)) ** 2
        least = least_gain(len(self.rows), len(numbers))
        partners: dict[int, set[int]] = {source: set() for source in self.marginals}
        place_of = {number: place for place, number in enumerate(numbers)}
        for source in self.marginals:
            allowed, chosen = sources != source, np.empty(INPUTS, np.int64)
            for target in (
                place_of[number]
                for number in {self.own[source][0], self.grouped.get(source, self.own[source][0])}
            ):
                picked = sources[chosen[: choose(correlation, target, allowed, least, chosen)]].tolist()
                for strengths in (correlation[target] ** 2 * allowed, curved[target] * allowed):
                    closest = np.argsort(-strengths, kind="stable")[:CLOSEST]
                    picked += sources[closest[strengths[closest] > 2 * least]].tolist()
                partners[source].update(picked)
                for other in partners.keys() & picked[:2]:  # the parts of a sum need each other
                    partners[other].update({source, *picked[:3]} - {other})
        return partners

    def _add_courses(self) -> dict[int, list[list[int]]]:
        """For each measurement that patients have several of, the axes of each part of its course."""
        splits, self.courses, found = self.courses, {}, {}
        if self.table.subject is None:
            return {}
        visits = course.Histories(self.table)
        for source, marginal in self.marginals.items():
            if source == self.table.time:
                continue
            values, split = self.values(source), splits.get(source, -1)
            parts = visits.describe(source, split, (marginal.low <= values) & (values <= marginal.high))[
                self.sample
            ]
            if np.count_nonzero(~np.isnan(parts[:, course.USUAL])) >= REVISITS:
                found[source], self.courses[source] = parts, split
        self.rows = np.hstack([self.rows, *found.values()])
        self.owners += [self.table.subject] * (self.rows.shape[1] - self.width)
        return {
            source: [[self.width + place * len(course.PARTS) + part] for part in course.PARTS]
            for place, source in enumerate(found)
        }

    def _straight(self, source: int) -> list[int]:
        """A column's plain axis and its logarithmic one, made when first needed."""
        if source not in self.marginals:
            return []
        if (key := -1 - source) not in self.own:
            marginal, bell = self.marginals[source], self.lines[self.own[source][0]]
            knees = {0.0, marginal.knee}
            self.own[key] = [
                self.add(
                    straight_axis(
                        source,
                        on_base(marginal.ordered[:: 1 + len(marginal.ordered) // SAMPLE_ROWS], knee),
                        knee,
                    )
                )
                for knee in sorted(knees)
            ]
            for number in self.own[key]:
                self.lines[number][np.isnan(bell)] = np.nan
        return self.own[key]

    def _squared(self, source: int) -> list[int]:
        if source not in self.marginals:
            return []
        if (key := -1 - self.width - source) not in self.own:
            self.own[key] = [self.variant(self.own[source][0], squared=1)]
            self.lines[-1][np.isnan(self.lines[self.own[source][0]])] = np.nan
        return self.own[key]

    def _relate(self, source: int, partners: set[int], parts: list[list[int]]) -> list[np.ndarray]:
        """The column's relations that gain something, the best first, and last the column on its own."""
        usual = self.marginals[source].is_usual(self.rows[:, source])
        step, bell = float(self.profiles[source]["step"]), self.own[source][0]
        found: list[np.ndarray] = []
        alone = np.full(len(usual), np.nan)

        def fit(axis: int, inputs: list[int], rows: np.ndarray) -> tuple[float, np.ndarray] | None:
            rows = np.flatnonzero(rows & ~np.isnan(target := self._whole(axis)))
            lines = np.array([self.lines[number][rows] for number in inputs]).reshape(len(inputs), len(rows))
            known = np.isnan(lines).sum(axis=1) < len(rows) / 2
            if len(rows) < 3 or (inputs and not known.any()):
                return None
            formula = np.array(
                [
                    self.axes[axis]["grouping"] < 0
                    and self.axes[number]["source"] < self.width
                    and np.isnan(self.axes[number]["level"])
                    and self.axes[number]["grouping"] < 0
                    for number in inputs
                ],
                bool,
            )
            result = fit_relation(
                axis,
                target[rows],
                step * self.slopes[axis][rows],
                np.array(inputs, int)[known],
                lines[known],
                np.nan_to_num(np.exp(alone[rows])),
                formula[known],
            )
            if result is None:
                return None
            relation, likelihoods = result
            if axis == bell and not inputs:
                alone[rows] = likelihoods
            gains = likelihoods - alone[rows]
            relation["gain"] = np.nanmean(gains) - 2 * relation["size"] / np.count_nonzero(~np.isnan(gains))
            return float(relation["gain"]), relation

        def keep_best(*fits: tuple[float, np.ndarray] | None, over: float = 0) -> float:
            gain, relation = max(filter(None, fits), key=lambda each: each[0], default=(0.0, None))
            if relation is not None and gain > over + 0.005:
                found.append(relation)
            return max(gain, over)

        if not (last := fit(bell, [], usual)):
            return []
        curved = [
            number for other in sorted(partners) for number in (*self.own[other], *self._squared(other))
        ]
        targets = [bell]
        gain = keep_best(fit(bell, curved, usual)) if curved else 0.0
        if source in self.grouped:
            axis = self.grouped[source]
            targets.append(axis)
            gain = max(gain, keep_best(fit(axis, [], usual), fit(axis, curved, usual) if curved else None))
        if gain > TIGHT and curved:
            curved += [number for other in sorted(partners) for number in self._straight(other)]
            gain = keep_best(*(fit(axis, curved, usual) for axis in self._straight(source)), over=gain)
        if parts:
            for count in (course.BEFORE, len(course.PARTS)):
                rows = usual & ~np.isnan(self.rows[:, [part for (part,) in parts[:count:2]]]).any(axis=1)
                if rows.sum() < REVISITS:
                    break
                fits = []
                for axis in targets + self._straight(source):
                    history = [
                        self._course_axis(axis, part, place) for place, (part,) in enumerate(parts[:count])
                    ]
                    fits.append(fit(axis, history + curved, rows))
                gain = keep_best(*fits, over=gain)
        return [*sorted(found, key=lambda relation: -relation["gain"]), last[1]]

    def _whole(self, axis: int) -> np.ndarray:
        """An axis over the sample, with the far values that its line leaves out."""
        scores, slopes = np.empty((2, len(self.rows)))
        read_rows(self.axes[axis].reshape(1), self.groups, self.rows, False, scores, slopes)
        return scores

    def _course_axis(self, axis: int, source: int, part: int) -> int:
        if part % 2 == 0:
            return self.variant(axis, source=source)
        gaps = np.abs(self.rows[:, source])
        gaps = gaps[gaps > 0]
        return self.add(plain_axis(source, 0, float(gaps.mean()) if len(gaps) else 1))

"""The relations of one measurement: on its own, from its row, within its group, by a formula, and from its course."""

from collections.abc import Iterable
from dataclasses import dataclass, field

import numpy as np

from whyodd.checks.measurements.axes import plain_axis
from whyodd.checks.measurements.course import BEFORE, PARTS, REVISITS
from whyodd.checks.measurements.relations import Cells, fit_relation
from whyodd.checks.measurements.sample import Sample

CALM = 1.25  # scores, which leave out a tenth of the rows at either end
FORMULA = 2  # the gain from which a column may have been computed from another
TIGHT = 0.5  # the gain from which a relation may be a formula, and is tried on straight axes too
LEAST_GAIN = -1.5  # of one row, so that a relation gains little by making room for faults
WORTH = 0.005  # the gain that a further relation must add


@dataclass
class ColumnAxes:
    """The numbers of the axes that read one column."""

    targets: list[int] = field(default_factory=list)  # the bell axis, and any within groups
    extras: list[int] = field(default_factory=list)  # its square, and one for each common category or spike
    straight: list[int] = field(
        default_factory=list
    )  # plain, any logarithmic, and last the plain one's square


class Repertoire:
    def __init__(self, sample: Sample, own: ColumnAxes, usual: np.ndarray, step: float) -> None:
        self.sample, self.own, self.usual, self.step = sample, own, usual, step
        self.calm = np.abs(sample.read(own.targets[0])[0]) < CALM
        self.alone = np.full(len(usual), -np.inf)  # each row's log-likelihood by the column on its own
        self.found: list[np.ndarray] = []

    def learn(self, partners: list[ColumnAxes], course: int | None) -> list[np.ndarray]:
        """The best first, and last the column on its own. `course` is where its other visits stand in a row."""
        if (last := self._fit(self.own.targets[0], [], self.usual)) is None:
            return []
        inputs = [axis for each in partners for axis in (*each.targets, *each.extras)]
        source = self.sample.axes[self.own.targets[0]]["source"]
        inputs, gain = [axis for axis in inputs if self.sample.axes[axis]["grouping"] != source], 0.0
        for place, axis in enumerate(self.own.targets):
            choices: list[list[int]] = [[]] * place + [inputs] * bool(
                inputs
            )  # a group may be all that it takes
            gain = max(gain, self._keep_best(self._fit(axis, each, self.usual) for each in choices))
        if gain > TIGHT and inputs:
            straight = inputs + [axis for each in partners for axis in each.straight]
            gain = self._keep_best(
                (self._fit(axis, straight, self.usual) for axis in self.own.straight[:-1]), gain
            )
        for count in (
            (BEFORE, len(PARTS)) if course else ()
        ):  # with the usual value, then with both neighbours too
            assert course
            rows = self.usual & ~np.isnan(self.sample.cells[:, course : course + count : 2]).any(axis=1)
            if np.count_nonzero(rows) >= REVISITS:
                fits = (
                    self._fit(axis, self._visits(axis, course, count) + inputs, rows)
                    for axis in self.own.targets + self.own.straight[:-1]
                )
                gain = self._keep_best(fits, gain)
        return [*sorted(self.found, key=lambda relation: -relation["gain"]), last]

    def twin(self) -> int:
        """The column that this one may have been computed from, or the other way round; or -1."""
        for relation in sorted(self.found, key=lambda relation: -relation["gain"]):
            if relation["gain"] > FORMULA and relation["size"]:
                main = int(relation["inputs"][np.abs(relation["weights"]).argmax()])
                axis = self.sample.axes[main]
                if axis["source"] < self.sample.width and np.isnan(axis["level"]):
                    return int(axis["source"])
        return -1

    def _keep_best(self, fits: Iterable[np.ndarray | None], before: float = 0) -> float:
        best = max((each for each in fits if each is not None), key=lambda each: each["gain"], default=None)
        if best is None or not best["gain"] > before + WORTH:
            return before
        self.found.append(best)
        return float(best["gain"])

    def _visits(self, axis: int, course: int, count: int) -> list[int]:
        """Axes for the parts of a course: values on the target's axis, and times in their typical size."""
        sample, numbers = self.sample, []
        for value in range(course, course + count, 2):
            times = np.abs(sample.cells[:, value + 1])
            typical = float(times[times > 0].mean()) if (times > 0).any() else 1
            numbers += [
                sample.add(sample.axes[axis], source=value),
                sample.add(plain_axis(value + 1, 0, typical)),
            ]
        return numbers

    def _fit(self, axis: int, inputs: list[int], among: np.ndarray) -> np.ndarray | None:
        sample, (scores, slopes) = self.sample, self.sample.read(axis)
        rows = np.flatnonzero(among & ~np.isnan(scores))
        lines = np.array([sample.lines[number] for number in inputs]).reshape(-1, len(among))[:, rows]
        known = np.count_nonzero(np.isnan(lines), axis=1) < len(rows) / 2
        if inputs and not known.any():
            return None
        numbers, within = np.array(inputs, int)[known], sample.axes[axis]["grouping"] >= 0
        numeric = np.array([not within and sample.is_plain_cell(number) for number in numbers], bool)
        cells = Cells(
            scores[rows].clip(-1e6, 1e6),
            (self.step * slopes[rows]).clip(1e-100, 1e6),
            np.exp(self.alone[rows]),
        )
        if not (
            fitted := fit_relation(cells, lines[known], numeric, self.calm[rows] | within | (not inputs))
        ):
            return None
        relation, likelihoods = fitted
        if not (inputs or within):
            self.alone[rows] = likelihoods
        gains, size = (likelihoods - self.alone[rows])[~np.isnan(likelihoods)], relation["size"]
        gains = np.maximum(gains, LEAST_GAIN)
        relation["axis"], relation["gain"] = axis, (gains.sum() - 2 * size) / len(gains)
        relation["inputs"][:size] = numbers[relation["inputs"][:size]]
        return relation

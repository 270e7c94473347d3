"""A sudden change from some date on, or between two dates. A trend or a season is gradual, and is none."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from typing import ClassVar, Self

import numpy as np

from whyodd.checks.evidence import Evidence
from whyodd.checks.quantiles import thinned
from whyodd.checks.strata.contrasts import gathered
from whyodd.checks.strata.gauges import ROWS_PER_GROUP, Trait, measure
from whyodd.checks.strata.standing import Standing, standing_out
from whyodd.checks.strata.timeline import LEAST_BLOCKS, LEAST_ROWS, Timeline
from whyodd.table.typed import Table

SUDDEN = 3  # times the change just before and just after
RETURN = 0.6  # of a change; a step back of this size ends the period
STRAYS = 6  # a change and its return, each of which up to three steps span


@dataclass(frozen=True)
class Periods:
    """It compares the periods of the table at hand with each other, so there is nothing to learn."""

    kind: ClassVar[str] = "period"
    looks_for: ClassVar[str] = "sudden changes over time"
    row_by_row: ClassVar[bool] = False

    @classmethod
    def fit(cls, table: Table, seed: int) -> Self:
        return cls()

    def idle(self, table: Table) -> str | None:
        if table.time is None:
            return "no column gives the time"
        if table.rows < LEAST_BLOCKS * LEAST_ROWS or not Timeline.of(table):
            return "there are too few records or times"
        return None

    def find(self, table: Table, new: bool) -> Iterator[Evidence]:
        found: dict[tuple[int | None, bool], Evidence] = {}
        for line in Timeline.of(table):
            for trait, evidence in self._changes(line):
                found.setdefault((evidence.column, trait == Trait.GAPS), evidence)
        yield from (evidence for (_, is_gap), evidence in found.items() if not is_gap)
        yield from gathered(table, [evidence for (_, is_gap), evidence in found.items() if is_gap])

    def _changes(self, line: Timeline) -> Iterator[tuple[Trait, Evidence]]:
        blocks = [thinned(rows, ROWS_PER_GROUP) for rows in np.split(line.rows, line.edges[1:-1])]
        gauges = {gauge.trait: line.steps(gauge) for gauge in measure(line.table, blocks)}
        changes: dict[tuple[Trait, int], list[Standing]] = defaultdict(list)
        for each in standing_out(list(gauges.values()), STRAYS):
            if _is_sudden(gauges[each.trait].values[:, each.line], each.group):
                changes[each.trait, each.line].append(each)
        for (trait, at), steps in changes.items():
            step = max(steps, key=lambda step: abs(step.t))
            if len(steps) > 2:
                continue  # changes that recur are the column's nature
            if not line.is_calendar and (trait != Trait.LEVEL or step.group < 2):
                continue  # and growth and treatment are steepest at the start
            sizes = np.nan_to_num(gauges[trait].values[:, at]) / gauges[trait].values[step.group, at]
            ends = [step.group, int(sizes.argmin())] if sizes.min() < -RETURN else [step.group]
            periods = line.contrasts(self.kind, trait, step.place, sorted(ends))
            if evidence := next(filter(None, (period.evidence(step) for period in periods)), None):
                yield trait, evidence


def _is_sudden(steps: np.ndarray, at: int) -> bool:
    """Whether a step tops its neighbours, which overlap it, and dwarfs the next ones."""
    far_before, before, size, after, far_after = np.pad(np.nan_to_num(steps), 2)[at : at + 5] * np.sign(
        steps[at]
    )
    return bool(before < size >= after and size > SUDDEN * max(far_before, far_after))

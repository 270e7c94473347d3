"""A measurement outside the band that its record's flag or category stands for."""

import math
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from typing import ClassVar, Self

from whyodd._base.words import listed
from whyodd.checks.categories.bands import Bands, candidates, learn_bands
from whyodd.checks.categories.common import least_surprise
from whyodd.checks.evidence import Evidence
from whyodd.checks.sigmas import to_sigmas
from whyodd.table.typed import Table

SUREST = 14.0  # of surprise, as either cell may be the wrong one and neither need be far off


@dataclass(frozen=True)
class Derived:
    kind: ClassVar[str] = "derived"
    looks_for: ClassVar[str] = "measurements at odds with a flag that is derived from them"
    row_by_row: ClassVar[bool] = True

    bands: list[Bands]

    @classmethod
    def fit(cls, table: Table, seed: int) -> Self:
        pairs, looks = candidates(table, seed)
        least = least_surprise(looks)
        return cls([bands for pair in pairs if (bands := learn_bands(table, *pair, least))])

    def idle(self, table: Table) -> str | None:
        return None if self.bands else "no flag or category is derived from a measurement"

    def find(self, table: Table, new: bool) -> Iterator[Evidence]:
        broken = defaultdict(list)
        for bands in self.bands:
            for row in bands.outside(table).tolist():
                broken[row, bands.category].append(bands)
        told = set()
        for (row, _), own in sorted(broken.items()):
            # A measurement is typed and its flag computed, so the flag is doubted only if it is outvoted.
            evidence = _of_flag(table, row, own) if own[1:] else _of_measurement(table, row, own[0])
            if (row, evidence.column) not in told:
                told.add((row, evidence.column))
                yield evidence


def _of_measurement(table: Table, row: int, bands: Bands) -> Evidence:
    column, flag = table.columns[bands.measurement], table.columns[bands.category]
    low, high = bands.ends[bands.codes == flag.values[row]][0].tolist()
    if math.isinf(low) or math.isinf(high):
        band = f"{column.show(high)} or less" if math.isinf(low) else f"{column.show(low)} or more"
    else:
        band = f"{column.show(low)} to {column.show(high)}"
    reason = (
        f"{column.name} is {column.typed(row)}, but {flag.name} is {flag.typed(row)}, which goes with {band}."
    )
    cause = f"at odds with {flag.name}"
    return Evidence(Derived.kind, row, bands.measurement, _strength(bands), reason, cause, (bands.category,))


def _of_flag(table: Table, row: int, broken: list[Bands]) -> Evidence:
    place, context = broken[0].category, tuple(bands.measurement for bands in broken)
    flag, columns = table.columns[place], [table.columns[each] for each in context]
    values = listed(f"{column.name} is {column.typed(row)}" for column in columns)
    reason = f"{flag.name} is {flag.typed(row)}, although {values}."
    cause = f"at odds with {listed(column.name for column in columns)}"
    return Evidence(Derived.kind, row, place, _strength(broken[0]), reason, cause, context)


def _strength(bands: Bands) -> float:
    return float(to_sigmas(min(bands.surprise, SUREST)))

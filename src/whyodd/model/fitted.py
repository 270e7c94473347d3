"""What the checks learnt from one table, ready for that table or for others like it."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from whyodd._base.errors import InputError
from whyodd.checks.evidence import Check
from whyodd.checks.registry import CHECKS
from whyodd.model.examination import Examination
from whyodd.table.schema import Schema
from whyodd.table.typed import Role, Table

MIN_ROWS, MAX_FEATURES = 5, 3_000
STEPS = 400


def is_whole(number: object) -> bool:
    return isinstance(number, int | np.integer) and not isinstance(number, bool)


def check_seed(seed: int) -> int:
    if not (is_whole(seed) and 0 <= seed < 2**32):
        raise InputError(f"The seed must be a whole number between 0 and {2**32 - 1}.")
    return int(seed)


def check_rows(table: Table) -> None:
    if table.rows < MIN_ROWS:
        raise InputError(
            f"Too few rows: it takes {MIN_ROWS} to tell what is usual, and there are {table.rows}."
        )


@dataclass(frozen=True)
class Standings:
    """How many rows of a table reach each of some strengths, which rise."""

    strengths: np.ndarray
    counts: np.ndarray

    @classmethod
    def of(cls, strengths: np.ndarray) -> Self:
        ordered = np.sort(strengths)
        kept = np.unique(ordered[-np.geomspace(1, len(ordered), STEPS).round().astype(int)])
        return cls(kept, len(ordered) - ordered.searchsorted(kept))

    def share(self, strength: float) -> float:
        """Of the rows that are at least as odd as a new record, which counts itself."""
        return float((np.interp(strength, self.strengths, self.counts, right=0) + 1) / (self.counts[0] + 1))


@dataclass(frozen=True)
class Fitted:
    schema: Schema
    checks: list[Check]
    standings: Standings | None = None

    @classmethod
    def of(cls, table: Table, seed: int = 0) -> Self:
        seed, features = check_seed(seed), len(table.having(Role.MEASUREMENT, Role.CATEGORY))
        if features > MAX_FEATURES:
            raise InputError(
                f"A table of {features:,} features is past the limit of {MAX_FEATURES:,}. "
                "Leave out some columns, or only rank the rows with whyodd.detect."
            )
        return cls(Schema.of(table), [check.fit(table, seed) for check in CHECKS])

    def examine(self, table: Table, new: bool) -> Examination:
        return Examination(self.checks, table, new)

    def with_standings(self, table: Table) -> Self:
        """From the fitted table, so that a new record can be placed among its rows."""
        return replace(self, standings=Standings.of(self.examine(table, new=False).strengths))

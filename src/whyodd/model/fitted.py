"""What the checks learnt from one table, ready for that table or for others like it."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import chain
from typing import Self

from whyodd.checks.evidence import Check
from whyodd.checks.registry import CHECKS
from whyodd.model.audit import Audit, weigh
from whyodd.table.schema import Schema
from whyodd.table.typed import Table


@dataclass(frozen=True)
class Fitted:
    schema: Schema
    checks: list[Check]

    @classmethod
    def of(cls, table: Table, seed: int = 0) -> Self:
        return cls(Schema.of(table), [check.fit(table, seed) for check in CHECKS])

    def audit(self, table: Table, new: bool, rules: Iterable[Check] = ()) -> Audit:
        """`table` is the fitted one or, if `new`, another that the schema has typed."""
        checks = [(check, check.idle(table)) for check in chain(rules, self.checks)]
        active = [check for check, why in checks if not why]
        problems = weigh(table, chain.from_iterable(check.find(table, new) for check in active))
        unchecked = {check.looks_for: why for check, why in checks if why}
        return Audit(table, problems, [check.looks_for for check in active], unchecked, new)

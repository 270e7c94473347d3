"""What the checks learnt from one table, ready for that table or for others like it."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import chain
from typing import Self

from whyodd.checks.evidence import Check, Evidence
from whyodd.checks.registry import CHECKS
from whyodd.checks.rules import Rules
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

    def audit(self, table: Table, new: bool, rules: Rules | None = None) -> Audit:
        """`table` is the fitted one or, if `new`, another that the schema has typed."""
        checks = [(check, check.idle(table)) for check in self.checks]
        active = [check for check, why in checks if not why]
        evidence: Iterable[Evidence] = chain.from_iterable(check.find(table, new) for check in active)
        checked = [check.looks_for for check in active]
        if rules:
            evidence, checked = rules.join(table, evidence), [rules.looks_for, *checked]
        unchecked = {check.looks_for: why for check, why in checks if why}
        return Audit(table, weigh(table, evidence), checked, unchecked, new)

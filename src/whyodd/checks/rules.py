"""What the user says must hold, and which values are fine however odd they look."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from itertools import chain
from os import PathLike
from typing import TYPE_CHECKING, ClassVar, Self

import numpy as np

from whyodd._base.errors import InputError, unknown
from whyodd._base.words import listed
from whyodd.checks.evidence import Evidence
from whyodd.table.levels import fold
from whyodd.table.typed import Column, Role, Table

if TYPE_CHECKING:
    from whyodd.checks.rules_file import ColumnRules, RulesFile

BROKEN = 40.0  # sigmas: a broken rule is certain, and a chance beyond this is too small for a float to hold
SIGNS = {
    "<": (np.less, "less than", "before"),
    "<=": (np.less_equal, "at most", "no later than"),
    "=": (np.equal, "equal to", "the same as"),
    "==": (np.equal, "equal to", "the same as"),
    "!=": (np.not_equal, "other than", "other than"),
    ">=": (np.greater_equal, "at least", "no earlier than"),
    ">": (np.greater, "more than", "after"),
}
ORDERED = (Role.MEASUREMENT, Role.DATE)


@dataclass(frozen=True)
class Rules:
    kind: ClassVar[str] = "rule"
    looks_for: ClassVar[str] = "broken rules"

    source: str
    file: "RulesFile"

    @classmethod
    def read(cls, source: str | PathLike | Mapping | Self | None) -> Self | None:
        """From the path of a YAML file, or a mapping of the same form."""
        if source is None or isinstance(source, cls):
            return source
        from whyodd.checks.rules_file import read_rules  # pydantic is slow to import

        return cls(*read_rules(source))  # type: ignore[arg-type]

    def join(self, table: Table, evidence: Iterable[Evidence]) -> list[Evidence]:
        """The broken rules and then the checks' evidence, without the cells that hold an accepted value."""
        broken: list[Evidence] = []
        accepted: set[tuple[int, int]] = set()
        for name, rules in self.file.columns.items():
            place = self._place(table, name, "columns")
            broken += self._of_column(table, place, rules)
            accepted |= {
                (row, place) for row in np.flatnonzero(_among(table.columns[place], rules.accept)).tolist()
            }
        for left, sign, right in self.file.compare:
            broken += self._compare(table, left, sign, right)
        return [each for each in chain(broken, evidence) if (each.row, each.column) not in accepted]

    def _place(self, table: Table, name: str, section: str) -> int:
        names = [str(column.name) for column in table.columns]
        if name not in names:
            raise InputError(f"{self.source}: {section}: {unknown('column', name, names)}")
        column = table.columns[names.index(name)]
        if column.role == Role.IGNORED and column.why != "empty":
            raise InputError(
                f"{self.source}: {section}: {name} is not read ({column.why}), so no rule can apply to it."
            )
        return names.index(name)

    def _of_column(self, table: Table, place: int, rules: "ColumnRules") -> Iterator[Evidence]:
        column = table.columns[place]

        def broken(cells: np.ndarray, cause: str, demand: str) -> Iterator[Evidence]:
            for row in np.flatnonzero(cells).tolist():
                reason = f"{column.name} is {column.typed(row) or 'empty'}, but the rules {demand}."
                yield Evidence(self.kind, row, place, BROKEN, reason, cause, bounds=bounds)

        low, high = (self._limit(column, key, getattr(rules, key)) for key in ("min", "max"))
        if low > high:
            raise InputError(f"{self.source}: columns: {column.name}: min is above max.")
        bounds = (low, high) if math.isfinite(high - low) and column.role in ORDERED else None
        filled = ~np.isnan(column.values)
        filled[list(column.misfits)] = True
        if rules.required:
            yield from broken(~filled, "required but empty", "require a value")
        if rules.allowed is not None:
            others = filled & ~_among(column, rules.allowed)
            yield from broken(others, "not an allowed value", f"allow only {listed(rules.allowed, 8)}")
        if rules.min is not None or rules.max is not None:
            numbers = _numbers(column)
            if column.role == Role.DATE and len(rules.max or "") <= len("2024-12-31"):
                high = math.nextafter(high + 1, 0)  # the last day counts to its end
            yield from broken(
                numbers < low, f"below the minimum of {rules.min}", f"set a minimum of {rules.min}"
            )
            yield from broken(
                numbers > high, f"above the maximum of {rules.max}", f"set a maximum of {rules.max}"
            )
            wanted = "a date" if column.role == Role.DATE else "a number"
            yield from broken(
                filled & np.isnan(numbers), f"not {wanted}", f"give a range, which takes {wanted}"
            )

    def _limit(self, column: Column, key: str, text: str | None) -> float:
        if text is None:
            return -math.inf if key == "min" else math.inf
        if math.isnan(limit := _value(column, text)):
            wanted = "a date such as 2024-12-31" if column.role == Role.DATE else "a number"
            raise InputError(
                f"{self.source}: columns: {column.name}: {key}: should be {wanted}, not {text!r}."
            )
        return limit

    def _compare(self, table: Table, left: str, sign: str, right: str) -> Iterator[Evidence]:
        place, other = (self._place(table, name, "compare") for name in (left, right))
        first, second = table.columns[place], table.columns[other]
        both = ~np.isnan(first.values + second.values)
        if not both.any():
            return
        holds, of_numbers, of_dates = SIGNS[sign]
        dates = first.role == Role.DATE
        if holds in (np.equal, np.not_equal) and first.role not in ORDERED and second.role not in ORDERED:
            sides = [_texts(column)[np.nan_to_num(column.values).astype(int)] for column in (first, second)]
        else:
            sides = [_numbers(first), _numbers(second)]
            both &= ~np.isnan(sides[0] + sides[1])
            if dates != (second.role == Role.DATE) or not both.any():
                raise InputError(
                    f"{self.source}: compare: {left} {sign} {right}: needs two columns of numbers or two of dates, "
                    f"but their roles are {first.role} and {second.role}."
                )
            if dates and any((side[both] % 1 == 0).all() for side in sides):
                sides = [np.floor(side) for side in sides]  # a day with no time is not its midnight
        demand = f"{of_dates if dates else of_numbers} {right}"
        for row in np.flatnonzero(both & ~holds(*sides)).tolist():
            reason = f"{left} is {first.typed(row)}, but must be {demand}, which is {second.typed(row)}."
            yield Evidence(self.kind, row, place, BROKEN, reason, f"must be {demand}", (other,))


def _value(column: Column, text: str) -> float:
    """A rule's text on the column's scale, or NaN."""
    try:
        if column.role != Role.DATE:
            return float(text)
        return (datetime.fromisoformat(text).replace(tzinfo=None) - datetime(1970, 1, 1)) / timedelta(days=1)
    except ValueError:
        return math.nan


def _texts(column: Column) -> np.ndarray:
    return np.array([fold(level) for level in column.levels], object)


def _by_row(column: Column, of_level: Sequence | np.ndarray, empty: float | bool) -> np.ndarray:
    return np.append(of_level, empty)[np.nan_to_num(column.values, nan=-1).astype(int)]


def _numbers(column: Column) -> np.ndarray:
    if column.role in ORDERED:
        return column.values
    return _by_row(column, [_value(column, text) for text in _texts(column)], math.nan)


def _among(column: Column, texts: Sequence[str]) -> np.ndarray:
    """Which cells hold one of these values. Text stays text, so the codes 010 and 10 differ."""
    values, wanted = (
        [column.form.limits.get(text, _value(column, text)) for text in texts],
        set(map(fold, texts)),
    )
    if column.role in ORDERED:
        among = np.isin(column.values, values)
    else:
        known = [
            text in wanted or level in values
            for text, level in zip(_texts(column), column.levels, strict=True)
        ]
        among = _by_row(column, np.array(known, bool), False)
    among[[row for row, text in column.misfits.items() if fold(text) in wanted]] = True
    return among

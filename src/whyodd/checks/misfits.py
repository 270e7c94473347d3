"""A cell that does not fit its column: a bound, another unit, two numbers, a barcode, an unreadable date."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import ClassVar, NamedTuple, Self

import numpy as np

from whyodd._base.words import listed
from whyodd.checks.categories.nearness import MISSPELT, is_near
from whyodd.checks.evidence import Evidence
from whyodd.checks.units import convert, kindred
from whyodd.table.typed import Column, Role, Table

# That a cell does not fit is no matter of chance. These rank it among other findings, in sigmas:
LOST = 8.0  # its value is wrong, or cannot be told
UNTIDY = 5.0  # it can be read, or it is a remark
CUSTOM = 3  # rows with the same remark or bound make it the column's custom
SAMPLE = 2048  # values that give the column's range
SHARES = (0.005, 0.25, 0.5, 0.75, 0.995)

_REMARK = re.compile(r"[^\W\d]{2,}\D*|\W+|(?:[^\W\d][./] ?)+[^\W\d]?")
_DENIAL = re.compile(r"(?i)not? \D+")  # "not done" says that there is no value, and why
_LOOKALIKES = str.maketrans("OoIl", "0011")


class Verdict(NamedTuple):
    strength: float
    cause: str
    remark: str  # as it reads after the cell and a comma
    expected: float | str | None = None


@dataclass(frozen=True)
class Habits:
    """What a column of numbers or dates usually holds."""

    column: int
    quantiles: list[float]  # at SHARES
    customs: list[str]

    @classmethod
    def of(cls, column: Column, place: int) -> Self:
        some = column.values[:: len(column.values) // SAMPLE + 1]
        if np.isnan(some).mean() > 0.5:
            some = column.values[~np.isnan(column.values)]
        some = np.sort(some[~np.isnan(some)])
        quantiles = [float(some[round(share * (len(some) - 1))]) for share in SHARES] if len(some) else []
        recurring = [text for text, rows in Counter(column.misfits.values()).items() if rows >= CUSTOM]
        return cls(
            place,
            quantiles,
            sorted(text for text in recurring if _is_remark(column, text) or text[0] in "<>≤≥"),
        )

    def judge(self, column: Column, row: int) -> Verdict | None:
        text = column.misfits[row]
        if _is_remark(column, text):
            return self._of_remark(column, text)
        if column.role == Role.DATE:
            return Verdict(LOST, "not a date", "which is no date")
        bound, numbers, unit = column.parts(row)
        if len(numbers) > 1:
            fitting = [number for number in numbers if self._fits(number)]
            remark = f"which holds the numbers {listed(f'{number:.15g}' for number in numbers)}"
            return Verdict(
                LOST, "several numbers in one cell", remark, fitting[0] if len(fitting) == 1 else None
            )
        if numbers and bound and unit.casefold() in ("", column.unit.casefold()):
            return self._of_bound(column, text, bound, numbers[0])
        if numbers and unit and (verdict := self._of_unit(column, numbers[0], unit)):
            return verdict._replace(expected=None) if bound else verdict
        if text.isdecimal():
            return Verdict(LOST, "a long code among numbers", "which looks like a barcode or an ID")
        mended = column.form.notation.number(re.sub(r"([.,])[.,]+", r"\1", text.translate(_LOOKALIKES)))
        return Verdict(LOST, "not a number", "which is no number", mended if self._fits(mended) else None)

    def _fits(self, number: float, leeway: float = 0.25) -> bool:
        """Whether it lies in the column's range, give or take this share of it."""
        if not self.quantiles:
            return False
        low, *_, high = self.quantiles
        return low - leeway * (high - low) <= number <= high + leeway * (high - low)

    def _of_remark(self, column: Column, text: str) -> Verdict | None:
        remarks = [each for each in self.customs if _is_remark(column, each)]
        if text in remarks or _DENIAL.fullmatch(text):
            return None
        for remark in remarks:
            if len(remark) > 3 and text.casefold() != remark.casefold() and is_near(text, remark):
                return Verdict(UNTIDY, MISSPELT, "which looks like a slip", remark)
        wanted = "date" if column.role == Role.DATE else "number"
        return None if remarks else Verdict(UNTIDY, f"text among {wanted}s", f"which is no {wanted}")

    def _of_bound(self, column: Column, text: str, bound: str, number: float) -> Verdict | None:
        """An instrument's limit lies at the edge of what it measures."""
        if not self.quantiles:
            return None
        low, lower, _, upper, high = self.quantiles
        usual = f"values run from {column.show(low)} to {column.show(high)}"
        if not self._fits(number, leeway=1):
            return Verdict(LOST, "a bound far from the values", f"but {usual}")
        if text not in self.customs and {"<": number > lower, ">": number < upper}.get(bound):
            return Verdict(UNTIDY, "a bound among exact values", f"but exact {usual}")
        return None

    def _of_unit(self, column: Column, number: float, unit: str) -> Verdict | None:
        options = {
            into: convert(number, unit, into)
            for into in ([column.unit] if column.unit else kindred(unit, str(column.name)))
        }
        known = {into: value for into, value in options.items() if value is not None}
        if len(known) > 1:  # neither cells nor name give the column's unit, so the values must
            fitting = [into for into, value in known.items() if self._fits(value)]
            fitting.sort(key=lambda into: abs(known[into] - self.quantiles[2]))
            known = {into: known[into] for into in fitting}
        if into := next(iter(known), None):
            if known[into] == number:
                return Verdict(UNTIDY, "a number with its unit", "but the others are bare numbers", number)
            value = round(known[into], 4 if column.form.decimals is None else column.form.decimals)
            remark = f"but the column {'is' if len(options) == 1 else 'seems to be'} in {into}"
            return Verdict(LOST, f"in {unit.casefold()}, not {into}", remark, value)
        if not column.unit or column.unit in unit or any(map(str.isdigit, unit)):
            return None
        # One letter makes another unit of mg/dL or IU, but not of a word.
        if len(column.unit) > 4 and column.unit.isalpha() and is_near(unit, column.unit):
            return Verdict(LOST, MISSPELT, f"but the others end in {column.unit}", number)
        return Verdict(LOST, f"not in {column.unit}", f"but the column is in {column.unit}")


def _is_remark(column: Column, text: str) -> bool:
    """Words that stand in place of a value, unlike a mangled value with its unit."""
    mangled = text.lstrip("-").casefold() in ("inf", "infinity") or (
        column.unit and text.endswith(column.unit)
    )
    return bool(_REMARK.fullmatch(text)) and not mangled


@dataclass(frozen=True)
class Misfits:
    kind: ClassVar[str] = "misfit"
    looks_for: ClassVar[str] = "cells that are no number or date"
    row_by_row: ClassVar[bool] = True

    columns: list[Habits]

    @classmethod
    def fit(cls, table: Table, seed: int) -> Self:
        return cls(
            [Habits.of(table.columns[place], place) for place in table.having(Role.MEASUREMENT, Role.DATE)]
        )

    def idle(self, table: Table) -> str | None:
        return None if self.columns else "there are no measurements or dates"

    def find(self, table: Table, new: bool) -> Iterator[Evidence]:
        for habits in self.columns:
            column, verdicts = table.columns[habits.column], {}
            for row, text in column.misfits.items():
                if text not in verdicts:
                    verdicts[text] = habits.judge(column, row)
                if verdict := verdicts[text]:
                    strength, cause, remark, expected = verdict
                    reason = f'{column.source} is "{text}", {remark}.'
                    if expected is not None:
                        reason += (
                            f" Is it {expected if isinstance(expected, str) else column.show(expected)}?"
                        )
                    bounds = (habits.quantiles[0], habits.quantiles[-1]) if habits.quantiles else None
                    yield Evidence(
                        self.kind, row, habits.column, strength, reason, cause, (), expected, bounds
                    )

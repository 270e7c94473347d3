"""A code that is not one of its column's, such as a 9 among 0 and 1; and how rare any category is."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar, NamedTuple, Self

import numpy as np

from whyodd._base.words import counted
from whyodd.checks.categories.common import GRADES, NAMED, is_graded, least_surprise, shortfall, tally
from whyodd.checks.evidence import Evidence
from whyodd.checks.sigmas import to_sigmas
from whyodd.table.typed import Column, Role, Table

BULK = 0.9  # of the rows, at least, hold the column's own codes
COMMON = 0.02  # of the rows hold a label that is surely one of the column's own
MERELY_RARE = 14.0  # the most surprise for a rare but well-formed value, so that a sure error ranks above it


class Stray(NamedTuple):
    surprise: float
    cause: str
    expected: str | None = None


@dataclass(frozen=True)
class Codes:
    """A column's values in order, with their rows. A category's values are the positions of its levels."""

    column: int
    values: np.ndarray
    counts: np.ndarray

    def count(self, value: float) -> int:
        return int(self.counts[self.values == value].sum())

    def rarity(self, counts: np.ndarray, ordered: bool) -> np.ndarray:
        """The surprise of a value with so few rows: more if such values lie far below two or more common ones."""
        rising = np.sort(np.append(self.counts, 0))
        as_rare = np.maximum(rising.cumsum(), 0.5)
        gaps = np.zeros(len(rising))
        if not ordered:
            gaps[:-2] = shortfall(as_rare[:-2], rising[1:-1]) / 2
        surprises = np.log(as_rare[-1] / as_rare) + np.maximum.accumulate(gaps[::-1])[::-1]
        return np.minimum(surprises, MERELY_RARE)[np.searchsorted(rising, counts, "right") - 1]

    def strays(self, column: Column, values: np.ndarray) -> dict[float, Stray]:
        """Those of these values that break the column's way of coding."""
        own = self.values[self.counts >= COMMON * self.counts.sum()].tolist()
        if all(_number(column, value).is_integer() for value in own):
            numbers = {_number(column, value): count for value, count in self._pairs}
            found = {value: _off_the_scale(numbers, _number(column, value)) for value in values.tolist()}
        elif column.role in NAMED:
            labels = {column.show(value): count for value, count in self._pairs if value in own}
            found = {
                value: _out_of_style(labels, column.show(value), max(self.count(value), 1))
                for value in values.tolist()
                if value not in own and sum(labels.values()) >= BULK * self.counts.sum()
            }
        else:
            found = {}
        return {value: stray for value, stray in found.items() if stray}

    @cached_property
    def _pairs(self) -> list[tuple[float, int]]:
        return list(zip(self.values.tolist(), self.counts.tolist(), strict=True))


def _number(column: Column, value: float) -> float:
    try:
        return value if column.role == Role.MEASUREMENT else float(column.show(value))
    except ValueError:
        return math.nan


def _off_the_scale(counts: dict[float, int], number: float) -> Stray | None:
    """The scale is the run of whole numbers around the commonest."""
    low = high = max(counts, key=lambda each: (counts[each], each))
    while low - 1 in counts:
        low -= 1
    while high + 1 in counts:
        high += 1
    if high - low == 2 and number in (low, high):  # a third value beside a flag, unless counts trail off so
        low, high, far = (low + 1, high, high) if number == low else (low, high - 1, low)
        middle = counts[low + high - far]
        expected = middle * min(middle / counts[far], 1) / 2
    elif high == low or math.isnan(number) or (number.is_integer() and low <= number <= high):
        return None
    elif low < number < high:
        expected = min(counts[math.floor(number)], counts[math.ceil(number)])
    else:
        edge, inner = (low, low + 1) if number < low else (high, high - 1)
        fading = 1 if high - low == 1 else min(counts[edge] / counts[inner], 1)
        expected = counts[edge] * fading * min(max(abs(number - edge) - 1, 1), counts[edge])
    inside = sum(count for each, count in counts.items() if low <= each <= high and each.is_integer())
    outside = max(sum(counts.values()) - inside, 1)
    if inside < BULK * sum(counts.values()) or outside > (1 - BULK) * expected:
        return None
    scale = f"{low:.0f} {'or' if high - low == 1 else 'to'} {high:.0f}"
    return Stray(float(shortfall(outside, expected)), f"a stray code among {scale}")


def _out_of_style(counts: dict[str, int], text: str, count: int) -> Stray | None:
    """An initial among words, a word among initials, or no word at all."""
    surprise = float(shortfall(count, min(counts.values())))
    initials = [label for label in counts if label[:1].casefold() == text[:1].casefold()]
    short = {len(label) == 1 for label in counts}
    if len(initials) == 1 and short == {len(text) != 1} and (text + initials[0]).isalpha():
        return Stray(surprise, "written another way", initials[0])
    if all(label.replace(" ", "").isalpha() for label in counts) and not any(map(str.isalpha, text)):
        return Stray(surprise, "a stray code among words")
    return None


@dataclass(frozen=True)
class StrayCodes:
    kind: ClassVar[str] = "stray"
    looks_for: ClassVar[str] = "stray codes"
    row_by_row: ClassVar[bool] = True

    columns: list[Codes]
    sound: list[
        list[float] | None
    ]  # for each, the known values that are no strays; None if it has no closed set

    @classmethod
    def fit(cls, table: Table, seed: int) -> Self:
        every = [
            Codes(place, *tally(column))
            for place, column in enumerate(table.columns)
            if column.role in NAMED or is_graded(column)
        ]
        every = [codes for codes in every if len(codes.values)]
        least, sound = least_surprise(len(every)), []
        for codes in every:
            closed = len(codes.values) <= 2 * GRADES and codes.counts.max() >= 2 * GRADES
            strays = codes.strays(table.columns[codes.column], codes.values) if closed else {}
            kept = [
                each for each in codes.values.tolist() if each not in strays or strays[each].surprise < least
            ]
            sound.append(kept if closed else None)
        return cls(every, sound)

    def idle(self, table: Table) -> str | None:
        return None if any(self.sound) else "there are no flags, grades or short lists of categories"

    def find(self, table: Table, new: bool) -> Iterator[Evidence]:
        for codes, sound in zip(self.columns, self.sound, strict=True):
            if sound is not None and (new or len(sound) < len(codes.values)):
                values = table.columns[codes.column].values
                for value, stray in self._strays(table, codes, sound).items():
                    for row in np.flatnonzero(values == value).tolist():
                        yield self._evidence(table, row, codes, stray, new)

    def scores(self, table: Table, new: bool = False) -> np.ndarray:
        """An array (rows, columns) of how rare or stray each category, flag and grade is, in sigmas; otherwise 0."""
        scores = np.zeros((len(table.columns), table.rows), np.float32)
        for codes, sound in zip(self.columns, self.sound, strict=True):
            column = table.columns[codes.column]
            places = np.searchsorted(codes.values, column.values).clip(max=len(codes.values) - 1)
            places[codes.values[places] != column.values] = -1
            sigmas = to_sigmas(codes.rarity(np.append(codes.counts, 0), column.role not in NAMED))
            scores[codes.column] = np.where(np.isnan(column.values), 0, sigmas[places])
            for value, stray in self._strays(table, codes, sound).items():
                scores[codes.column, column.values == value] = to_sigmas(stray.surprise)
        return scores.T

    def describe(self, table: Table, row: int, column: int, new: bool = False) -> Evidence:
        """The evidence behind a score above 0, however weak."""
        codes, sound = next(
            each for each in zip(self.columns, self.sound, strict=True) if each[0].column == column
        )
        value = float(table.columns[column].values[row])
        rarity = codes.rarity(np.array([codes.count(value)]), table.columns[column].role not in NAMED)
        stray = self._strays(table, codes, sound).get(value, Stray(float(rarity[0]), ""))
        return self._evidence(table, row, codes, stray, new)

    def _strays(self, table: Table, codes: Codes, sound: list[float] | None) -> dict[float, Stray]:
        column = table.columns[codes.column]
        if sound is None or not len(
            odd := column.values[~np.isin(column.values, sound) & ~np.isnan(column.values)]
        ):
            return {}
        least = least_surprise(len(self.columns))
        return {
            value: stray
            for value, stray in codes.strays(column, np.unique(odd)).items()
            if stray.surprise >= least
        }

    def _evidence(self, table: Table, row: int, codes: Codes, stray: Stray, new: bool) -> Evidence:
        column = table.columns[codes.column]
        alike, among = codes.count(column.values[row]) - (not new), int(codes.counts.sum()) - (not new)
        others = counted(among, "known record" if new else "other record")
        cause = stray.cause or "a rare value"
        share = "none" if not alike else f"only {alike:,}" if alike < among / 10 else f"{alike:,}"
        reason = f"{column.name} is {column.typed(row)}, as in {share} of the {others}."
        if stray.cause:
            reason += (
                f" It looks like {f'another way to write {stray.expected}' if stray.expected else cause}."
            )
        strength = float(to_sigmas(stray.surprise))
        return Evidence(self.kind, row, codes.column, strength, reason, cause, expected=stray.expected)

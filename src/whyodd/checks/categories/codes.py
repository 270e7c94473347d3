"""A column's way of coding: which values break it, and how rare the others are."""

import math
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from whyodd.checks.categories.common import NAMED, shortfall
from whyodd.checks.evidence import NEW_CATEGORIES
from whyodd.table.typed import Column, Role

BULK = 0.9  # of the rows, at least, hold the column's own codes
COMMON = 0.02  # of the rows hold a label that is surely one of the column's own
EVERYDAY = 4.0  # the surprise of one row in fifty, which says less than a measurement that is a little off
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
        surprises = np.maximum(surprises - EVERYDAY, surprises / 10)
        return np.minimum(surprises, MERELY_RARE)[np.searchsorted(rising, counts, "right") - 1]

    def strays(self, column: Column, values: np.ndarray, least: float) -> dict[float, Stray]:
        """Those of these values that break the column's way of coding, with at least this surprise."""
        pairs = list(zip(self.values.tolist(), self.counts.tolist(), strict=True))
        own = self.values[self.counts >= COMMON * self.counts.sum()].tolist()
        if column.role != Role.SITE and all(_number(column, value).is_integer() for value in own):
            numbers = {_number(column, value): count for value, count in pairs}
            found = {value: _off_the_scale(numbers, _number(column, value)) for value in values.tolist()}
        elif column.role in NAMED:
            labels = {column.show(value): count for value, count in pairs if value in own}
            found = {
                value: _out_of_style(labels, column.show(value), max(self.count(value), 1))
                for value in values.tolist()
                if value not in own and sum(labels.values()) >= BULK * self.counts.sum()
            }
        else:
            found = {}
        for value in values.tolist():
            found[value] = found.get(value) or self._unheard_of(column, value)
        return {value: stray for value, stray in found.items() if stray and stray.surprise >= least}

    def _unheard_of(self, column: Column, value: float) -> Stray | None:
        """A category that the fitted table lacks, or the one exception to a constant number."""
        count, rows = self.count(value), int(self.counts.sum())
        if column.role == Role.CATEGORY and not count:
            return Stray(math.log(rows / ((self.counts == 1).sum() + 0.5)), NEW_CATEGORIES)
        usual, alone = self.values[self.counts.argmax()], self.counts.max() == rows - count >= rows - 1
        # Zero may stand for "none", and a neighbouring number be the other half of a flag.
        if column.role == Role.MEASUREMENT and alone and usual and abs(value - usual) > 1:
            return Stray(math.log(rows / 0.5), f"an exception to the constant {column.show(usual)}")
        return None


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
    elif number.is_integer() and 0 < number <= high + low and low > 1:  # it leaves as many unused before it
        return None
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

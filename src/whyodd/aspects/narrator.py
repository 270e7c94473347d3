"""Say in plain words, with the user's names and units, what is odd about a record in a subspace."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from whyodd._base.words import counted, listed
from whyodd.aspects.norms import Expectation, Norm, Range, expectation
from whyodd.table.features import Features

OVERALL = "Usual overall: "
WRITTEN_DIGITS = 10  # a number with more was computed, not written down


@dataclass(frozen=True)
class Cell:
    """One value of the record, and its column."""

    name: str
    value: float
    levels: tuple
    norm: Norm
    others: np.ndarray  # the column's other values, without gaps

    def show(self, value: float) -> str:
        """A value as the table has it, unless that is needlessly long."""
        if self.levels:
            return str(self.levels[int(value)])
        if float(f"{value:.{WRITTEN_DIGITS}g}") == value and 1e-6 <= abs(value) < 1e16:
            return np.format_float_positional(value, trim="-")
        return self._rounded(value, 4, abs(value))

    def _rounded(self, value: float, digits: int, size: float) -> str:
        """Down to the place that gives this many digits to the column's spread, and to a number of this size."""
        width, noise = self.norm.width, self.norm.width / 1e9
        if not 1e-6 <= abs(value) < 1e16 and abs(value) > noise:
            return f"{value:.{digits}g}"
        decimals = max(0, digits - 1 - int(np.floor(np.log10(size if noise < size < width else width))))
        return np.format_float_positional(round(float(value), decimals) + 0.0, trim="-")

    def span(self, bounds: Range) -> str:
        """Three digits, or more if rounding would put the record's value on the wrong side."""
        shown = float(self.show(self.value))
        for digits in range(3, WRITTEN_DIGITS):
            low, high = (self._rounded(bound, digits, max(map(abs, bounds))) for bound in bounds)
            if (float(low) <= shown <= float(high)) == (bounds[0] <= self.value <= bounds[1]):
                break
        return low if low == high else f"{low} to {high}"

    def __str__(self) -> str:
        return f"{self.name} is {self.show(self.value)}"


class Narrator:
    def __init__(self, features: Features) -> None:
        self.features = features
        self.norm = lru_cache(maxsize=None)(self._norm)

    def describe(self, record: np.ndarray, row: int | None, subspace: Sequence[int]) -> str:
        """`row` is the record's place in the table, or None for a new record."""
        cells = [self._cell(record, row, position) for position in subspace]
        if len(cells) == 1:
            return _alone(cells[0])
        if expected := self.expect(record, row, subspace):
            return _misfit(cells, expected)
        return f"In combination: {listed([f'{cell} ({_usually(cell)})' for cell in cells])}."

    def expect(self, record: np.ndarray, row: int | None, subspace: Sequence[int]) -> Expectation | None:
        norms = [self.norm(position) for position in subspace]
        return expectation(norms, record[list(subspace)], row) if len(norms) > 1 else None

    def name(self, position: int) -> str:
        name = self.features.names[position]
        return f"column {name}" if isinstance(name, int | np.integer) else str(name)

    def _norm(self, position: int) -> Norm:
        return Norm(self.features.values[:, position], position in self.features.levels)

    def _cell(self, record: np.ndarray, row: int | None, position: int) -> Cell:
        column = self.features.values[:, position]
        others = column if row is None else np.delete(column, row)
        return Cell(
            self.name(position),
            float(record[position]),
            self.features.levels.get(position, ()),
            self.norm(position),
            others[~np.isnan(others)],
        )


def percent(share: float) -> str:
    digits = 3 if 0.99 < share < 1 else 2
    return np.format_float_positional(100 * share, digits, fractional=False, trim="-") + "%"


def _alone(cell: Cell) -> str:
    value, others, (low, high) = cell.value, cell.others, cell.norm.usual
    if cell.norm.is_category:
        return f"{cell}; {_have(cell, others, 'other')}."
    usual = f"the usual {'value' if low == high else 'range'} of {cell.span((low, high))}"
    if low <= value <= high:
        return f"{cell}, {'at' if low == high else 'within'} {usual}{_inside(cell)}."
    side, extreme, sign = ("above", "high", 1) if value > high else ("below", "low", -1)
    company = int(np.sum(sign * others >= sign * value))
    if company:
        context = f"{_count(company, 'other row is', 'other rows are')} at least as {extreme}."
    else:
        nearest = np.max(sign * others[cell.norm.is_plausible(others)])
        skipped = int(np.sum(sign * others > nearest))
        start = (
            f"Apart from {_count(skipped, 'other extreme value', 'other extreme values')}, the"
            if skipped
            else "The"
        )
        context = f"{start} next {extreme}est is {cell.show(sign * nearest)}."
    is_code = re.fullmatch(r"-?(9{2,}|8{3,}|7{3,})", cell.show(value)) and not cell.norm.is_plausible(
        np.array(value)
    )
    return f"{cell}, {side} {usual}. {context}" + (
        " It may be a code for a missing value." if is_code else ""
    )


def _inside(cell: Cell) -> str:
    """What there is to say against a value within the usual range: it is rare, in a gap, or set apart."""
    value, others, width = cell.value, cell.others, cell.norm.width
    distinct, same = np.unique(others), int(np.sum(others == value))
    company = _count(same, "other row has", "other rows have")
    if len(distinct) <= min(20, len(others) / 5):
        return f", but rare: {company} it" if same < 0.1 * len(others) / len(distinct) else ""
    below, above = np.sort(others[others < value]), np.sort(others[others > value])
    if min(len(below), len(above)) >= 3:
        low, high = below[-3], above[2]
        inside = int(np.sum((low < others) & (others < high)))
        if (inside + 1) / len(others) < 0.1 * (high - low) / width:
            between = f"between {cell.show(low)} and {cell.show(high)}"
            return f", but in a gap: {_count(inside, 'other row lies', 'other rows lie')} {between}"
    nearest = min([*below[-1:], *above[:1]], key=lambda other: abs(other - value), default=value)
    if abs(nearest - value) > 0.15 * width:
        return f", but set apart: {company} it, and the nearest other value is {cell.show(nearest)}"
    return ""


def _misfit(cells: list[Cell], expected: Expectation) -> str:
    target = cells[expected.target]
    given = listed([str(cell) for cell in cells if cell is not target])
    if expected.ranges:
        text = f"{target}, but {' or '.join(map(target.span, expected.ranges))} is expected when {given}."
    else:
        peers = target.norm.values[expected.peers]
        text = f"{target}, which is rare when {given}: {_have(target, peers, 'similar')}."
    numbers = [cell for cell in [target, *cells] if not cell.norm.is_category]
    ranges = dict.fromkeys(f"{cell.name} {cell.span(cell.norm.usual)}" for cell in numbers)
    return f"{text} {OVERALL}{', '.join(ranges)}." if ranges else text


def _have(cell: Cell, values: np.ndarray, kind: str) -> str:
    """How many of these rows share the cell's category, and which is the commonest."""
    levels, counts = np.unique(values, return_counts=True)
    same = np.count_nonzero(values == cell.value)
    text = f"{f'{same:,}' if same else 'none'} of {len(values):,} {kind} rows {'have' if same > 1 else 'has'} that"
    # A category that most rows do not share is not named, since it might be a person.
    if not len(levels) or levels[counts.argmax()] == cell.value or 2 * counts.max() <= len(values):
        return text
    if len(levels) == 1:
        return f"{text}; all have {cell.show(levels[0])}"
    return f"{text}, and the commonest is {cell.show(levels[counts.argmax()])} ({percent(counts.max() / len(values))})"


def _usually(cell: Cell) -> str:
    if cell.norm.is_category:
        return f"as in {percent(np.mean(cell.others == cell.value))} of rows"
    low, high = cell.norm.usual
    side = "high; " if cell.value > high else "low; " if cell.value < low else ""
    return f"{side}usually {cell.span((low, high))}"


def _count(count: int, one: str, many: str) -> str:
    return counted(count, one, many) if count else f"no {one}"

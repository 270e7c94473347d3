"""Find the column names among a file's first rows, below any title."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import zip_longest
from statistics import mode

from whyodd._base.errors import InputError
from whyodd.reading.cells import MISSING, masked
from whyodd.reading.numbers import UNIT

HEAD_ROWS = 200
_NUMBER = re.compile(r"[-+−<>]?[.,]?\d[\d.,]*([eE][-+]?\d+)?")
_RULER = re.compile(r"[-=+: ]*(---|===)[-=+: ]*")  # database clients underline the names
_NO_UNIT = re.compile(r"(?i)\W*|none")

Row = Sequence[str]


@dataclass(frozen=True)
class Header:
    """The column names, none if the file has none, and how many rows of the grid come before the data."""

    names: list[str]
    skip: int
    notes: list[str]


def find_header(rows: Sequence[Row], line: int | None) -> Header:
    """`line` is the user's choice, counted from 1, or 0 for no header."""
    enough = max(30, 50_000 // max([1, *map(len, rows)]))  # a wide table shows itself sooner
    rows = [[" ".join(cell.split()) for cell in row] for row in rows[: enough + (line or 0)]]
    filled = [number for number, row in enumerate(rows) if any(row)]
    if not filled:
        raise InputError("the file is empty.")
    if line == 0:
        return Header([], 0, [])
    if line is not None and line - 1 not in filled:
        raise InputError(f"line {line} holds no column names. Check --header.")
    body = [rows[number] for number in filled[len(filled) // 2 :]]
    width = mode(map(len, body))
    numeric = [place for place in range(width) if _holds_numbers(body[:20], place)]
    first = _first_full_row(rows, body, width, numeric) if line is None else line - 1
    start, header = _header_at(rows, first, numeric, chosen=line is not None)
    above = [f"Skipped the text above line {start + 1}."] if start > filled[0] and line is None else []
    return Header(header.names, header.skip, above + header.notes)


def _header_at(rows: Sequence[Row], first: int, numeric: list[int], chosen: bool) -> tuple[int, Header]:
    """The names may take in the row above or below. Gives the row that they start in."""
    notes = []
    entries = _entries(rows[first], numeric)
    if not chosen and entries and all(map(_NUMBER.fullmatch, entries)):
        if not _counts_up(entries):
            notes.append(
                f"Line {first + 1} is read as data; if it holds the names, give --header {first + 1}."
            )
            return first, Header([], first, notes)
        notes.append(f"Line {first + 1} is read as the names; if it holds data, give --header 0.")
    names, last = list(rows[first]), first
    second, *below = [number for number in range(first + 1, len(rows)) if any(rows[number])] or [first]
    if _RULER.fullmatch("".join(lower := rows[second])):
        last = second
    elif len(below) > 1 and _is_heading(rows, second, numeric):
        last, is_names = second, lower != names and not _is_units(lower, numeric)
        if is_names and (
            _repeats(names) or any(b and not a for a, b in zip(names[1:], lower[1:], strict=False))
        ):
            return first, Header(_joined(names, lower), second + 1, notes)
        if is_names and not chosen and _filled(lower) >= _filled(names):
            raise InputError(
                f"lines {first + 1} and {second + 1} both look like column names. Pick one with --header."
            )
        notes.append(f"Skipped line {second + 1}, which looks like units or a second header.")
    if first and _repeats(names) and any(rows[first - 1][1:]):
        names, first = _joined(rows[first - 1], names), first - 1
    return first, Header(names, last + 1, notes)


def _is_heading(rows: Sequence[Row], number: int, numeric: list[int]) -> bool:
    row = rows[number]
    return (_is_names(row, numeric) or _is_units(row, numeric)) and not _cells_that_fit(rows, number)


def _is_units(row: Row, numeric: list[int]) -> bool:
    entries = _entries(row, numeric)
    units = sum(bool(UNIT.fullmatch(entry.strip("()[]"))) for entry in entries)
    return 2 * units >= len(entries) > 1 and not any(map(_NUMBER.fullmatch, entries))


def _repeats(row: Row) -> bool:
    return len(set(filter(None, row))) < _filled(row)


def _joined(upper: Row, lower: Row) -> list[str]:
    """A name in the upper row, such as Visit 1, holds for the columns up to the next."""
    names, group = [], ""
    for above, name in zip_longest(upper, lower, fillvalue=""):
        group = above or (group if name else "")
        names.append(f"{group} {name}".strip() if group != name else name)
        group = group if name else ""
    return names


def _first_full_row(rows: Sequence[Row], body: Sequence[Row], width: int, numeric: list[int]) -> int:
    """The first row about as wide as the data, unless it is part of a preamble that a fuller one follows."""
    used = len({place for row in body for place, cell in enumerate(row) if cell})
    wide = [n for n, row in enumerate(rows) if 2 * _filled(row) > used and len(row) >= min(width, used) - 1]
    if not wide:
        return next(number for number, row in enumerate(rows) if any(row))
    for number in wide[1:10]:
        fuller = number > wide[0] + 1 and _filled(rows[number]) > _filled(rows[wide[0]])
        set_apart = fuller or not any(rows[number - 1])
        is_names = set_apart and _is_names(rows[number], numeric) and rows[number] != rows[wide[0]]
        # One name may fit by chance: a column "Smoker" holds Smoker and Non-smoker.
        if is_names and _cells_that_fit(rows, number) < 2:
            return number
    return wide[0]


def _filled(row: Row) -> int:
    return sum(map(bool, row))


def _holds_numbers(rows: Sequence[Row], place: int) -> bool:
    column = [row[place] for row in rows if place < len(row) and row[place] not in MISSING]
    return 2 * sum(bool(_NUMBER.fullmatch(cell)) for cell in column) > len(column)


def _entries(row: Row, places: list[int]) -> list[str]:
    return [row[place] for place in places if place < len(row) and row[place] not in MISSING]


def _counts_up(entries: list[str]) -> bool:
    """Names can be numbers too: 0, 1, 2 from a saved array, or years."""
    start = int(entries[0]) if entries[0].isdecimal() else -1
    return len(entries) > 1 and entries == [str(start + step) for step in range(len(entries))]


def _is_names(row: Row, numeric: list[int]) -> bool:
    """Different words, and no number, above the columns of numbers."""
    entries = _entries(row, numeric)
    return len(set(entries)) > 1 and not any(map(_NUMBER.fullmatch, entries))


def _cells_that_fit(rows: Sequence[Row], number: int) -> int:
    """How many cells of a row recur below it, digits aside, as a category or an ID does and a unit does not."""
    row = rows[number]
    below = [other for other in rows[number + 1 :] if other != row]
    shapes = {
        place: masked(cell)
        for place, cell in enumerate(row)
        if cell not in MISSING and not _NO_UNIT.fullmatch(cell)
    }
    return sum(
        any(masked(other[place]) == shape for other in below if place < len(other))
        for place, shape in shapes.items()
    )


def name_apart(names: list) -> list:
    """A name that comes again gets its number: sbp, sbp (2)."""
    taken, times, apart = set(names), Counter[object](), []
    for name in names:
        times[name] += 1
        while times[name] > 1 and f"{name} ({times[name]})" in taken:
            times[name] += 1
        apart.append(name if times[name] == 1 else f"{name} ({times[name]})")
    return apart

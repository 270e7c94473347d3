"""From a grid of text cells, as in a CSV file or a sheet, to a table with names and numbers."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import reduce

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from whyodd.errors import InputError
from whyodd.reading import cells

HEAD_ROWS = 200
_SAMPLE = 2000
_NUMBER = re.compile(r"[-+−]?[.,]?\d[\d.,]*([eE][-+]?\d+)?")
_TOTAL = re.compile(r"(?i)(grand )?(totals?|sum|summe|gesamt|mean|average):?")


@dataclass(frozen=True)
class Header:
    """The column names, none if the file has none, and how many rows of the grid come before the data."""

    names: list[str]
    skip: int
    notes: list[str]


def find_header(rows: Sequence[Sequence[str]], line: int | None) -> Header:
    """Find the names among the grid's first rows, below any title."""
    rows = [[" ".join(cell.split()) for cell in row] for row in rows]
    if line is not None:
        if not 0 <= line <= len(rows) or (line and not any(rows[line - 1])):
            raise InputError(f"line {line} holds no column names. Check --header.")
        return Header(list(rows[line - 1]) if line else [], line, [])
    filled = [number for number, row in enumerate(rows) if any(row)]
    if not filled:
        raise InputError("the file is empty.")
    body = [rows[number] for number in filled[len(filled) // 2 :]]
    used = len({place for row in body for place, cell in enumerate(row) if cell})
    width = Counter(map(len, body)).most_common(1)[0][0]
    wide = [n for n in filled if 2 * sum(map(bool, rows[n])) > used and len(rows[n]) >= min(width, used) - 1]
    first = wide[0] if wide else filled[0]
    notes = [f"Skipped the text above line {first + 1}."] if first > filled[0] else []
    below = [number for number in filled if number > first]
    numeric = [place for place in range(width) if _holds_numbers(body, place)]
    if _is_data(rows[first], numeric):
        notes.append(
            f"Line {first + 1} holds numbers, not names; if it is the header, give --header {first + 1}."
        )
        return Header([], first, notes)
    if len(below) > 2 and len(numeric) > 1 and _is_names(rows[below[0]], numeric):
        raise InputError(
            f"lines {first + 1} and {below[0] + 1} both look like column names. Pick one with --header."
        )
    return Header(list(rows[first]), first + 1, notes)


def _holds_numbers(rows: Sequence[Sequence[str]], place: int) -> bool:
    column = [row[place] for row in rows[:20] if place < len(row) and row[place]]
    return 2 * sum(bool(_NUMBER.fullmatch(cell)) for cell in column) > len(column)


def _entries(row: Sequence[str], places: list[int]) -> list[str]:
    return [row[place] for place in places if place < len(row) and row[place] not in cells.MISSING]


def _is_data(row: Sequence[str], numeric: list[int]) -> bool:
    entries = _entries(row, numeric)
    if not entries or not all(_NUMBER.fullmatch(cell) for cell in entries):
        return False
    # Names can be numbers too: 0, 1, 2 from a saved array, or years.
    counts_up = all(map(str.isdecimal, entries)) and set(np.diff(list(map(int, entries)))) == {1}
    return not counts_up


def _is_names(row: Sequence[str], numeric: list[int]) -> bool:
    words = {cell for cell in _entries(row, numeric) if not _NUMBER.fullmatch(cell.lstrip("<>"))}
    return len(words) > 1 and not any(_NUMBER.fullmatch(cell) for cell in _entries(row, numeric))


def to_frame(header: Header, columns: list[pa.Array], decimal: str | None, customary: str) -> pd.DataFrame:
    """Type the columns, emptying the list. `customary` has the marks that suggest a decimal point."""
    notes = list(header.notes)
    _drop_filler(columns, header.names, notes)
    names = header.names + [""] * (len(columns) - len(header.names))
    samples = [cells.bare(column[:: max(1, len(column) // _SAMPLE)]) for column in columns]
    seen = [cells.marks_seen(sample) for sample in samples]
    in_file = sum(seen, Counter[str]())
    typed: list[pd.Series] = []
    kept: list[str] = []
    for place, name in enumerate(names):
        column = columns.pop(0)
        if not name and column.null_count == len(column):
            continue
        kept.append(name or (f"Unnamed: {place}" if header.names else f"x{len(kept)}"))
        mark = decimal or _decimal_mark(kept[-1], samples[place], seen[place] or in_file, customary)
        typed.append(_typed(column, samples[place], mark))
    frame = pd.DataFrame(dict(enumerate(typed)), copy=False).set_axis(kept, axis=1)
    counters = [name for name, column in zip(kept, typed, strict=True) if _counts_rows(column)]
    frame.attrs = {"notes": notes, "counters": counters}
    return frame


def _drop_filler(columns: list[pa.Array], names: list[str], notes: list[str]) -> None:
    """Tidy the cells, and drop blank rows, repeated headers, and totals or remarks below the table."""
    filled = np.zeros(len(columns[0]), dtype=np.int32)
    for place, column in enumerate(columns):
        filled += np.asarray(pc.not_equal(pc.utf8_trim_whitespace(column), ""))
        columns[place] = cells.tidy(column)
    keep = filled > 0
    matches = [pc.equal(column, name) for column, name in zip(columns, names, strict=False) if name][:5]
    if len(matches) > 1 and (repeats := np.asarray(reduce(pc.and_, matches).fill_null(False))).any():
        keep &= ~repeats
        notes.append("Skipped repeats of the header.")
    for row in np.flatnonzero(keep)[:-11:-1]:
        text = next((column[row].as_py() for column in columns if column[row].is_valid), "")
        if not (
            _TOTAL.fullmatch(text) or (filled[row] == 1 < len(columns) - 1 and _is_remark(text, filled, row))
        ):
            break
        keep[row] = False
        notes.append(f"Skipped a {'total' if filled[row] > 1 else 'remark'} below the table.")
    if not keep.all():
        for place, column in enumerate(columns):
            columns[place] = column.filter(keep)


def _is_remark(text: str, filled: np.ndarray, row: int) -> bool:
    """Unlike a record with nothing but its ID, a remark has several words or follows a blank row."""
    return len(text.split()) > 2 or text.startswith(("#", "*", "(")) or filled[row - 1] == 0


def _decimal_mark(name: str, sample: pa.Array, seen: Counter[str], customary: str) -> str:
    if seen:
        return seen.most_common(1)[0][0]
    unsure = [cell for cell in cells.either_mark(sample).to_pylist() if cell[-4] not in customary]
    if unsure and cells.mostly_numbers(sample, cells.numbers(sample, ".")):
        raise InputError(
            f"{unsure[0]!r} in column {name!r} could hold a decimal mark or a thousands separator. "
            "Give --decimal . or --decimal ,"
        )
    return "."


def _typed(column: pa.Array, sample: pa.Array, decimal: str) -> pd.Series:
    if column.null_count == len(column):
        return pd.Series(np.full(len(column), np.nan))
    values = cells.plain_numbers(column) if decimal == "." else None
    if cells.is_code(column) or (values is None and cells.is_text(sample, decimal)):
        return column.to_pandas()
    if values is None:
        values = cells.numbers(cells.bare(column), decimal)
    if values.null_count > column.null_count:
        # Strays stay for the summary to name, among numbers in the plain notation.
        plain = pc.coalesce(values.cast(column.type), column)
        return (plain if cells.mostly_numbers(column, values) else column).to_pandas()
    floats = np.array(values)
    whole = (np.abs(floats) < 2**53).all() and (floats == np.round(floats)).all()
    return pd.Series(floats.astype(np.int64) if whole else floats, copy=False)


def _counts_rows(column: pd.Series) -> bool:
    return column.dtype.kind == "i" and len(column) >= 10 and bool((np.diff(column) == 1).all())

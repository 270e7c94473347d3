"""From a grid of text cells, as in a CSV file or a sheet, to a table with names and numbers."""

import re
from collections import Counter
from collections.abc import Hashable
from functools import reduce

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from whyodd.errors import InputError
from whyodd.reading import cells
from whyodd.reading.header import Header

_TOTAL = re.compile(r"(?i)(grand )?(totals?|sum|summe|gesamt|mean|average):?")


def to_frame(header: Header, columns: list[pa.Array], decimal: str | None, customary: str) -> pd.DataFrame:
    """Type the columns, emptying the list.

    Where nothing else tells, the marks in `customary` are read the English way: 1.234 is small and 1,234 large.
    """
    notes = list(header.notes)
    _drop_filler(columns, header.names, notes)
    names = header.names + [""] * (len(columns) - len(header.names))
    samples = [cells.bare(cells.sample(column)) for column in columns]
    seen = [cells.marks_seen(sample) for sample in samples]
    in_file = sum(seen, Counter[str]())
    typed: list[pd.Series] = []
    kept: list[str] = []
    for place, name in enumerate(names):
        column = columns.pop(0)
        if not name and column.null_count == len(column):
            continue
        kept.append(name or (f"Unnamed: {place}" if header.names else f"x{len(kept)}"))
        mark = decimal or _decimal_mark(kept[-1], samples[place], seen[place], in_file, customary)
        typed.append(_typed(column, samples[place], mark))
    frame = pd.DataFrame(dict(enumerate(typed)), copy=False).set_axis(kept, axis=1)
    frame.attrs = {"notes": notes, "counters": counters(frame)}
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
        first = next((column for column in columns if column[row].is_valid), None)
        if first is None:
            break
        text, alone = first[row].as_py(), filled[row] == 1 < len(columns) - 1
        is_total = _TOTAL.fullmatch(text) and cells.count(pc.equal(first, text)) == 1
        if not (is_total or (alone and _is_remark(text, filled, row))):
            break
        keep[row] = False
        notes.append(f"Skipped a {'remark' if alone else 'total'} below the table.")
    if keep.any() and (blank := np.sum(filled[: np.flatnonzero(keep)[-1]] == 0)):
        notes.append(f"Skipped {blank:,} blank row{'s' * int(blank > 1)}; row numbers do not count them.")
    if not keep.all():
        for place, column in enumerate(columns):
            columns[place] = column.filter(keep)


def _is_remark(text: str, filled: np.ndarray, row: int) -> bool:
    """Unlike a record with nothing but its ID, a remark has several words or follows a blank row."""
    return len(text.split()) > 2 or text.startswith(("#", "*", "(", "`")) or filled[row - 1] == 0


def _decimal_mark(
    name: str, sample: pa.Array, own: Counter[str], in_file: Counter[str], customary: str
) -> str:
    """The column's own habit, or else the file's. One mistyped cell is no habit."""
    either = cells.either_mark(sample).to_pylist()
    if seen := own if 20 * own.total() > len(either) else in_file:
        return seen.most_common(1)[0][0]
    unsure = [cell for cell in either if cell[-4] not in customary]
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
    if cells.is_code(column):
        return column.to_pandas()
    if values is None:
        if not cells.mostly_numbers(sample, cells.numbers(sample, decimal)):
            return column.to_pandas()
        values = cells.numbers(cells.bare(column), decimal)
    if values.null_count > column.null_count:
        # Strays stay for the summary to name, among numbers in the plain notation.
        return pc.coalesce(values.cast(column.type), column).to_pandas()
    floats = np.array(values)
    whole = (np.abs(floats) < 2**53).all() and (floats == np.round(floats)).all()
    return pd.Series(floats.astype(np.int64) if whole else floats, copy=False)


def counters(frame: pd.DataFrame) -> list[Hashable]:
    """The columns that only number the rows."""
    whole = (item for item in frame.items() if item[1].dtype.kind in "iu" and len(frame) >= 10)
    return [name for name, column in whole if (column.diff().iloc[1:] == 1).fillna(False).all()]

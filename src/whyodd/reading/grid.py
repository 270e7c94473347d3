"""From a grid of text cells, as in a CSV file or a sheet, to a table with names and numbers."""

from collections import Counter
from collections.abc import Hashable

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from whyodd._base.errors import InputError
from whyodd.reading import cells, suffixes
from whyodd.reading.filler import drop_filler, ends_in_sums
from whyodd.reading.header import Header


def to_frame(header: Header, columns: list[pa.Array], decimal: str | None, customary: str) -> pd.DataFrame:
    """Type the columns, emptying the list.

    Where nothing else tells, the marks in `customary` are read the English way: 1.234 is small and 1,234 large.
    """
    notes = list(header.notes)
    notes += [
        f"{name}: 'NA' counts as missing. If it is a code, give it another name."
        for name, column in zip(header.names, columns, strict=False)
        if cells.na_may_be_code(column)
    ]
    drop_filler(columns, header.names, notes)
    names = header.names + [""] * (len(columns) - len(header.names))
    samples = [cells.bare_sample(column) for column in columns]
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
    if len(frame) and ends_in_sums(frame):
        frame = frame.iloc[:-1]
        notes.append("Skipped a total below the table.")
    frame.attrs = {"notes": notes, "serials": serials(frame)}
    return frame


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
        plain = values.cast(column.type)
        if suffixes.may_have_flags(column.filter(pc.is_null(values))):
            # The unit stays too, or 2 L among 500 mL would later pass for a low 2.
            unit = suffixes.shared_unit(suffixes.without_flags(column))
            plain = pc.binary_join_element_wise(plain, unit, "")
        return pc.coalesce(plain, column).to_pandas()
    floats = np.array(values)
    whole = (np.abs(floats) < 2**53).all() and (floats == np.round(floats)).all()
    return pd.Series(floats.astype(np.int64) if whole else floats, copy=False)


def serials(frame: pd.DataFrame) -> list[Hashable]:
    """The columns of numbers that look handed out rather than measured."""
    return [name for name, column in frame.items() if column.dtype.kind in "iuf" and _is_serial(column)]


def _is_serial(column: pd.Series) -> bool:
    """Whole and all different, and either too close together for that to be chance, or long and equally long."""
    if not column.head(2000).dropna().is_unique:
        return False
    values = np.sort(column.dropna().to_numpy(float))
    if len(values) < 10 or not np.isfinite(values).all() or (values % 1).any() or values[0] < 0:
        return False
    gaps = np.diff(values)
    crowded = np.count_nonzero(gaps == 1) >= min(20, len(gaps))
    equally_long = values[0] >= 1e6 and len(f"{values[0]:.0f}") == len(f"{values[-1]:.0f}")
    # Neither a measurement with a large offset nor a rounded one is spread like this.
    scattered = len(values) >= 20 and np.ptp(values) >= 1e6 and (values % 10).any()
    return bool(gaps.all() and (crowded or (equally_long and scattered)))

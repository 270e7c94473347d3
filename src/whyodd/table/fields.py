"""Type one column's cells, once its role and form are known."""

from collections.abc import Hashable
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from whyodd._base.errors import InputError
from whyodd.reading.cells import tidy
from whyodd.table import dates
from whyodd.table.levels import TICKS, encode, fold
from whyodd.table.typed import Column, Form, Role

PAIR = r"^(?P<first>\d{1,3}) ?/ ?(?P<second>\d{1,3})(?: ?mm ?[Hh][Gg])?$"
LARGEST = 1e305  # some programs write the largest float for infinity, and no axis or sum can hold that


@dataclass(frozen=True)
class Field:
    """One column of a schema. Only a category or a site has `levels`."""

    name: str | int
    role: Role
    form: Form = field(default_factory=Form)
    levels: list[str | int | float | bool] = field(default_factory=list)
    why: str = ""

    def read(self, name: Hashable, cells: pa.Array) -> Column:
        form = self.form
        if self.role == Role.IGNORED:
            return Column(name, self.role, np.broadcast_to(np.nan, len(cells)), why=self.why)
        if self.role not in (Role.MEASUREMENT, Role.DATE):
            codes, levels = _ticks(cells, self.levels) if form.ticked else encode(cells, self.levels)
            return Column(name, self.role, codes, levels, form=form, why=self.why)
        if pa.types.is_dictionary(cells.type):
            cells = cells.dictionary_decode()
        text = cells if is_text(cells) else None
        values = _numbers(cells, form) if self.role == Role.MEASUREMENT else _days(cells, form)
        misfits = {}
        if np.count_nonzero(fits := np.abs(values) <= LARGEST) < len(cells) - cells.null_count:
            rows = np.flatnonzero(~fits & np.asarray(cells.is_valid()))
            typed = cells.take(rows).cast(pa.string()).to_pylist()
            values[rows] = [form.limits.get(cell, np.nan) for cell in typed]
            misfits = {
                row: cell for row, cell in zip(rows.tolist(), typed, strict=True) if cell not in form.limits
            }
        misfits = {} if form.part else misfits  # a cell is reported once, with the first of its two numbers
        return Column(name, self.role, values, (), misfits, form.notation.unit, form, text=text)


def is_text(cells: pa.Array) -> bool:
    return pa.types.is_string(cells.type) or pa.types.is_large_string(cells.type)


def as_cells(name: Hashable, column: Any, known: Any = ()) -> pa.Array:
    """Any column as Arrow numbers, dates, truth values, declared categories or tidy text."""
    try:
        cells = pa.array(column, from_pandas=True)
    except (pa.ArrowException, OverflowError, TypeError, UnicodeError):
        if pd.Series(column).dtype.kind == "c":
            raise InputError(f"Column {name!r} holds complex numbers.") from None
        return _as_text(column, known)
    cells = cells.combine_chunks() if isinstance(cells, pa.ChunkedArray) else cells
    kind = cells.type
    if _is_simple(kind) or pa.types.is_timestamp(kind) or pa.types.is_date(kind):
        return tidy(cells, known) if is_text(cells) else cells
    if pa.types.is_duration(kind):
        return pa.array(np.asarray(cells) / np.timedelta64(1, "D"), from_pandas=True)
    if pa.types.is_decimal(kind) or pa.types.is_null(kind):
        return cells.cast(pa.float64())
    return cells if pa.types.is_dictionary(kind) and _is_simple(kind.value_type) else _as_text(column, known)


def _is_simple(kind: pa.DataType) -> bool:
    simple = (pa.types.is_floating, pa.types.is_integer, pa.types.is_string, pa.types.is_large_string)
    return any(test(kind) for test in simple) or pa.types.is_boolean(kind)


def _as_text(column: Any, known: Any) -> pa.Array:
    def written(cell: object) -> str | None:
        if isinstance(cell, bytes):
            text = cell.decode(errors="replace")
            return text if text.isprintable() and "\ufffd" not in text else f"0x{cell.hex()}"
        return None if pd.isna(cell) is True else str(cell).encode(errors="replace").decode()

    return tidy(pa.array(map(written, column), pa.string()), known)


def _numbers(cells: pa.Array, form: Form) -> np.ndarray:
    if form.part is not None:
        pairs = pc.extract_regex(cells.cast(pa.string()), PAIR)
        cells = pc.struct_field(pairs, [form.part]).cast(pa.float64())
    if is_text(cells):
        return form.notation.read(cells)
    if pa.types.is_temporal(cells.type):
        return np.full(len(cells), np.nan)
    values = np.array(cells.to_numpy(zero_copy_only=False), dtype=float)
    if pa.types.is_float32(cells.type):  # 70.3 would otherwise become 70.30000305
        with np.errstate(all="ignore"):
            scale = 10 ** np.maximum(0, 5 - np.floor(np.log10(np.abs(values))))
            short = np.round(values * scale) / scale
            values = np.where(short.astype(np.float32) == values, short, values)
    return values


def _days(cells: pa.Array, form: Form) -> np.ndarray:
    if pa.types.is_temporal(cells.type):
        return dates.from_timestamps(cells)
    if not is_text(cells):
        return dates.from_numbers(_numbers(cells, form))
    days = form.calendar.read(cells)
    # A spreadsheet leaves its day number where a cell has lost its format.
    if len(rows := np.flatnonzero(np.isnan(days) & np.asarray(cells.is_valid()))):
        numbers = form.notation.read(cells.take(rows))
        days[rows] = dates.from_numbers(np.where(numbers > 10_000, numbers, np.nan))
    return days


def _ticks(cells: pa.Array, known: list) -> tuple[np.ndarray, Any]:
    codes, levels = encode(cells)
    answers = pa.array([*("yes" if fold(level) in TICKS else str(level) for level in levels), "no"])
    return encode(answers.take(np.nan_to_num(codes, nan=len(levels)).astype(int)), known or ["no"])

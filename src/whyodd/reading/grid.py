"""From a grid of text cells, as in a CSV file or a sheet, to a table with names and numbers."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import zip_longest
from typing import TypeAlias

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from whyodd._base.errors import InputError
from whyodd.reading import cells, numbers
from whyodd.reading.filler import find_records
from whyodd.reading.header import Header, name_apart

Block: TypeAlias = Sequence[pa.Array]  # some rows, as one array of text per column
Cells: TypeAlias = np.ndarray | pa.Array  # a column of plain numbers, or else its text


def as_block(rows: Sequence[Sequence[str]], width: int) -> Block:
    columns = list(zip_longest(*rows, fillvalue=""))[:width]
    return [
        pa.array(column, pa.string()) for column in columns + [("",) * len(rows)] * (width - len(columns))
    ]


@dataclass(frozen=True)
class Grid:
    """Where nothing else tells, the marks in `customary` are read the English way: 1.234 is small, 1,234 large."""

    header: Header
    head: Sequence[Sequence[str]]  # the first rows of data
    decimal: str | None
    customary: str

    def frame(self, blocks: Callable[[], Iterable[Block]]) -> pd.DataFrame:
        columns, filled = self._gather(blocks)
        names = (self.header.names + [""] * len(columns))[: len(columns)]
        notes = list(self.header.notes)
        for place, column in enumerate(columns):
            if isinstance(column, pa.Array):
                if cells.na_may_be_code(column):
                    notes.append(
                        f"{names[place]}: 'NA' counts as missing. If it is a code, give it another name."
                    )
                columns[place] = cells.tidy(column)
        values, units, decimal = self._numbers(names, columns)
        keep = find_records(names, columns, values, filled, notes)
        if not keep.all():
            columns = [
                column.filter(keep) if isinstance(column, pa.Array) else column[keep] for column in columns
            ]
            values, units, decimal = self._numbers(names, columns)
        kept: dict[int, str] = {}
        series = []
        for place, name in enumerate(names):
            series.append(_series(columns[place], values[place]))
            columns[place] = values[place] = None
            if name or series[-1].notna().any():
                kept[place] = name or (f"Unnamed: {place}" if self.header.names else f"x{len(kept)}")
        kept = dict(zip(kept, name_apart(list(kept.values())), strict=True))
        frame = pd.DataFrame({name: series[place] for place, name in kept.items()}, copy=False)
        shared = {kept[p]: unit for p, unit in units.items() if series[p].dtype.kind in "if"}
        frame.attrs = {"notes": notes, "units": shared} | ({"decimal": decimal} if decimal else {})
        return frame

    def _gather(self, blocks: Callable[[], Iterable[Block]]) -> tuple[list[Cells], np.ndarray]:
        """The columns, and how many cells each row fills. Text takes thrice the memory, so numbers drop it early."""
        seen = numbers.marks_seen([cell.strip() for row in self.head for cell in row[:50]])[0]
        points = self.decimal == "." or (
            not (self.decimal or seen[","]) and bool(seen or "." in self.customary)
        )
        parts: dict[int, list] = {}
        wordy, late, filled = set(), set(), []
        for block in blocks():
            filled.append(np.zeros(len(block[0]), np.int16))
            for place, text in enumerate(block):
                plain = None if place in wordy else _plain(text, points)
                if plain is None and place not in wordy:
                    wordy.add(place)
                    late |= {place} if place in parts else set()
                parts.setdefault(place, []).append(text if plain is None else plain)
                is_full = plain is not None and not np.isnan(plain).any()
                filled[-1] += is_full or np.asarray(pc.not_equal(pc.utf8_trim(text, cells.PADDING), ""))
        if late:  # their first rows were plain numbers, whose text is needed after all
            parts |= {place: [] for place in late}
            for block in blocks():
                for place in late:
                    parts[place].append(block[place])
        columns = []
        for place in list(parts):
            columns.append((pa.concat_arrays if place in wordy else np.concatenate)(parts.pop(place)))
            if columns[-1].nbytes > 1 << 20:
                pa.default_memory_pool().release_unused()  # or the parts would stay beside their copies
        return columns, np.concatenate(filled)

    def _numbers(self, names: list[str], columns: list[Cells]) -> tuple[list, dict[int, str], str]:
        """Each column's numbers, or None if it has none; the shared units; and the file's decimal mark, if it shows."""
        samples = {
            p: cells.sample(column) for p, column in enumerate(columns) if isinstance(column, pa.Array)
        }
        marks = {place: numbers.marks_seen(sample) for place, sample in samples.items()}
        in_file = sum((seen for seen, _ in marks.values()), Counter[str]())
        fractions = (
            np.any(np.floor(column[:1000]) < column[:1000])
            for column in columns
            if isinstance(column, np.ndarray)
        )
        in_file.update("." * cells.SAMPLE * any(fractions))
        decimal = self.decimal or max(sorted(in_file, reverse=True), key=in_file.__getitem__, default="")
        values = [None if place in samples else column for place, column in enumerate(columns)]
        units: dict[int, str] = {}
        for place, sample in samples.items():
            mark = self.decimal or numbers.own_mark(*marks[place]) or decimal or "."
            if not (notation := numbers.Notation.of(columns[place], sample, mark)):
                continue
            unsure = [cell for cell in marks[place][1] if cell[-4] not in self.customary]
            if unsure and not (self.decimal or in_file):
                raise InputError(
                    f"{unsure[0]!r} in column {names[place]!r} could hold a decimal mark or a thousands separator. "
                    "Give --decimal . or --decimal ,"
                )
            values[place] = notation.read(columns[place])
            units |= {place: notation.unit} if notation.unit else {}
        return values, units, decimal


def _plain(text: pa.Array, points: bool) -> np.ndarray | None:
    """Floats, if they keep all that the text says. A point may be no decimal mark unless `points`."""
    cast = numbers.plain_numbers(text)
    if cast is None and (cast := numbers.plain_numbers(text := cells.tidy(text))) is None:
        return None
    values = cast.to_numpy(zero_copy_only=False)
    if _has_codes(text, values) or (not points and cells.count(pc.match_substring(text, "."))):
        return None
    return values


def _has_codes(text: pa.Array, values: np.ndarray) -> bool:
    """Digits that a number would damage: 00123, or more of them than a float holds."""
    suspects = pc.and_(pc.greater_equal(text, "00"), pc.less(text, "0:"))
    if not suspects.true_count and not np.any(np.abs(values) >= 1e15):
        return False
    return bool(cells.count(pc.match_substring_regex(text, r"^(0\d{2}|\d{16,}$)")))


def _series(column: Cells, values: np.ndarray | None) -> pd.Series:
    if isinstance(column, pa.Array) and (
        values is None or np.isnan(values).sum() > column.null_count or _has_codes(column, values)
    ):
        return column.to_pandas()
    return pd.Series(numbers.narrowed(values), copy=False)  # type: ignore[arg-type]

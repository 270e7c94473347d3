"""From a grid of text cells, as in a CSV file or a sheet, to a table with names and numbers."""

from collections import Counter

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from whyodd._base.errors import InputError
from whyodd.reading import cells, numbers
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
    samples = [
        cells.sample(column) if numbers.plain_numbers(column) is None or customary != ".," else []
        for column in columns
    ]
    seen = [numbers.marks_seen(sample) for sample in samples]
    in_file = sum((own for own, _ in seen), Counter[str]())
    usual = decimal or max(".,", key=in_file.__getitem__)
    typed: list[pd.Series] = []
    kept: list[str] = []
    units = {}
    for place, name in enumerate(names):
        column = columns.pop(0)
        if not name and column.null_count == len(column):
            continue
        kept.append(name or (f"Unnamed: {place}" if header.names else f"x{len(kept)}"))
        mark = decimal or numbers.own_mark(*seen[place]) or usual
        notation = numbers.Notation.of(column, samples[place], mark) if samples[place] else numbers.Notation()
        unsure = [cell for cell in seen[place][1] if cell[-4] not in customary]
        if notation and unsure and not (decimal or in_file):
            raise InputError(
                f"{unsure[0]!r} in column {name!r} could hold a decimal mark or a thousands separator. "
                "Give --decimal . or --decimal ,"
            )
        typed.append(_typed(column, notation))
        if notation and notation.unit and typed[-1].dtype.kind in "if":
            units[kept[-1]] = notation.unit
    frame = pd.DataFrame(dict(enumerate(typed)), copy=False).set_axis(kept, axis=1)
    if len(frame) and ends_in_sums(frame):
        frame = frame.iloc[:-1]
        notes.append("Skipped a total below the table.")
    frame.attrs = {"notes": notes, "decimal": usual, "units": units}
    return frame


def _typed(column: pa.Array, notation: numbers.Notation | None) -> pd.Series:
    if notation is None or cells.count(pc.match_substring_regex(column, r"^(0\d{2,}|\d{16,})$")):
        return column.to_pandas()
    floats = notation.read(column)
    if np.isnan(floats).sum() > column.null_count:
        return column.to_pandas()
    whole = (np.abs(floats) < 2**53).all() and (floats == np.round(floats)).all()
    return pd.Series(floats.astype(np.int64) if whole else floats, copy=False)

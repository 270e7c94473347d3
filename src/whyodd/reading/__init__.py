"""Read a table from a file as people really save it."""

from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from pathlib import Path

import pandas as pd
import pyarrow as pa

from whyodd._base.errors import InputError
from whyodd.reading.source import Source, check_bytes

# Each is imported by its name, so that nothing loads, or depends on, a reader that it does not use.
_READERS = {
    "excel": ".xlsx .xlsm .xlsb .xls .ods",
    "columnar": ".parquet .pq .feather .arrow",
    "matrices": ".mat .npz",
    "packages": ".sas7bdat .xpt .sav .zsav .por .dta .rds .rda .rdata",
    "arff": ".arff",
    "json_lines": ".jsonl .ndjson .json",
}


def read_table(
    path: str | Path,
    *,
    separator: str | None = None,
    decimal: str | None = None,
    encoding: str | None = None,
    sheet: str | None = None,
    header: int | None = None,
) -> pd.DataFrame:
    """Read a table in any of the formats of docs/files.md. A column is text unless every cell is a number.

    The options settle what an ambiguous file leaves open. `header` is the line with the column names,
    counted from 1, or 0 if there is none. In the result's `attrs`, "notes" lists what was skipped or assumed.
    The other entries tell the typing what the file declared: "label", "index", "matrix", "decimal", "units".
    """
    source = Source(Path(path), separator, decimal, encoding, sheet, header)
    if decimal not in (None, ".", ","):
        raise InputError(f"The decimal mark must be '.' or ',', not {decimal!r}.")
    if header is not None and header < 0:
        raise InputError("The header is a line number, counted from 1, or 0 if there is none.")
    with _opening(source.path):
        if source.suffix in (".pkl", ".pickle", ".joblib"):
            raise InputError("a pickle can run code, so it is never opened. Save it as CSV or Parquet.")
        check_bytes(source.path.stat().st_size)
        reader = _reader(source)
        if source.packing and not reader.endswith(("delimited", "arff", "json_lines")):
            raise InputError("only text is read from an archive. Unpack it first.")
        frame = import_module(reader).read(source)
        pa.default_memory_pool().release_unused()
        if frame.empty:
            raise InputError("the file has no rows of data.")
        if not any(column.notna().any() for _, column in frame.items()):
            raise InputError("every value in the file is missing (NaN).")
    return frame


def batches(path: str | Path, rows: int = 500_000) -> tuple[int, Iterator[pd.DataFrame]]:
    """How many rows a Parquet file or a folder of them has, and those rows, at most so many at a time."""
    with _opening(Path(path)):
        total, frames = import_module("whyodd.reading.columnar").stream(Path(path), rows)

    def guarded() -> Iterator[pd.DataFrame]:
        with _opening(Path(path)):
            yield from frames

    return total, guarded()


def reader_of(path: str | Path) -> str:
    """The name of the module that reads such a file."""
    return _reader(Source(Path(path)))


def _reader(source: Source) -> str:
    found = (name for name, suffixes in _READERS.items() if source.suffix in suffixes.split())
    return f"whyodd.reading.{'columnar' if source.path.is_dir() else next(found, 'delimited')}"


@contextmanager
def _opening(path: Path) -> Iterator[None]:
    try:
        if not path.exists():
            raise InputError("there is no such file.")
        if path.is_file() and path.stat().st_size == 0:
            raise InputError("the file is empty.")
        yield
    except InputError as error:
        raise InputError(f"Cannot read {path}: {error}") from None

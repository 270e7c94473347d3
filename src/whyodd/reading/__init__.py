"""Read a table from a file as people really save it."""

from pathlib import Path

import pandas as pd

from whyodd._base.errors import InputError
from whyodd.reading import formats
from whyodd.reading.delimited import read_delimited
from whyodd.reading.excel import read_excel
from whyodd.reading.limits import check_bytes

_EXCEL = {".xlsx", ".xlsm", ".xlsb", ".xls", ".ods"}
_TYPED = {
    ".parquet": formats.read_parquet,
    ".pq": formats.read_parquet,
    ".mat": formats.read_mat,
    ".npz": formats.read_npz,
}
_PICKLES = {".pkl", ".pickle", ".joblib"}


def read_table(
    path: str | Path,
    *,
    separator: str | None = None,
    decimal: str | None = None,
    encoding: str | None = None,
    sheet: str | None = None,
    header: int | None = None,
) -> pd.DataFrame:
    """Read a CSV, TSV, Excel, Parquet, ARFF, .mat or .npz file.

    The options settle what an ambiguous file leaves open. `header` is the line with the column names,
    counted from 1, or 0 if there is none. In the result's `attrs`, "notes" lists what was skipped or
    assumed, "label" names a column of classes, "index" the columns of a saved index and "serials" those
    whose numbers look handed out.
    """
    path = Path(path)
    suffix = path.suffix.lower()
    if decimal not in (None, ".", ","):
        raise InputError(f"The decimal mark must be '.' or ',', not {decimal!r}.")
    if header is not None and header < 0:
        raise InputError("The header is a line number, counted from 1, or 0 if there is none.")
    try:
        if suffix in _PICKLES:
            raise InputError("a pickle can run code, so it is never opened. Save it as CSV or Parquet.")
        if not path.exists():
            raise InputError("there is no such file.")
        if path.is_dir():
            raise InputError("it is a folder. Name a file in it.")
        if path.is_file() and path.stat().st_size == 0:
            raise InputError("the file is empty.")
        check_bytes(path.stat().st_size)
        if suffix in _TYPED:
            frame = _TYPED[suffix](path)
        elif suffix in _EXCEL:
            frame = read_excel(path, sheet, header, decimal)
        elif suffix == ".arff":
            frame = formats.read_arff(path, encoding)
        else:
            frame = read_delimited(path, separator, decimal, encoding, header)
        if frame.empty:
            raise InputError("the file has no rows of data.")
        if not any(column.notna().any() for _, column in frame.items()):
            raise InputError("every value in the file is missing (NaN).")
    except InputError as error:
        raise InputError(f"Cannot read {path}: {error}") from None
    return frame

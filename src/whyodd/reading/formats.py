"""Formats that declare their types: Parquet, ARFF, MATLAB and NumPy."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from io import StringIO
from math import prod
from pathlib import Path

import numpy as np
import pandas as pd
from numpy.lib import format as npy

from whyodd._base.errors import InputError
from whyodd.reading.limits import check_size
from whyodd.reading.text import read_utf8

_ATTRIBUTE = re.compile(r"""(?im)^\s*@attribute\s+(?:'([^']*)'|"([^"]*)"|([^\s{]+))\s*(\{|\w+)""")


@contextmanager
def _expecting(kind: str) -> Iterator[None]:
    """Each library has its own errors for a damaged file."""
    try:
        yield
    except (InputError, MemoryError, PermissionError):
        raise
    except Exception as error:
        cause = str(error).strip().partition("\n")[0]
        raise InputError(f"it is damaged or not {kind} file ({cause}).") from None


def read_parquet(path: Path) -> pd.DataFrame:
    from pyarrow.parquet import ParquetFile

    with _expecting("a Parquet"), ParquetFile(path) as file:
        check_size(file.metadata.num_rows, file.metadata.num_columns)
        frame = file.read().to_pandas()
    index = []
    if frame.index.names != [None] or not frame.index.equals(pd.RangeIndex(len(frame))):
        levels = frame.index.nlevels
        frame = frame.reset_index(allow_duplicates=True)
        index = list(frame.columns[:levels])
    frame.attrs = {"index": index}
    return frame


def read_arff(path: Path, encoding: str | None) -> pd.DataFrame:
    """The data section is CSV. SciPy's reader is not used because it refuses text columns and accents."""
    data, notes = read_utf8(path, encoding)
    declarations, *body = re.split(r"(?im)^\s*@data\s*$", data.decode(), maxsplit=1)
    attributes = [("".join(names), kind.lower()) for *names, kind in _ATTRIBUTE.findall(declarations)]
    if not body or not attributes:
        raise InputError("it is not an ARFF file: @attribute or @data is missing.")
    rows = re.sub(r"(?m)^\s*%.*$", "", body[0])
    if rows.lstrip().startswith("{"):
        raise InputError("sparse ARFF is not supported. Save it as dense ARFF or CSV.")
    check_size(rows.count("\n") - 1, len(attributes))
    types = {"{": "category", "string": str, "date": str}
    with _expecting("an ARFF"):
        frame = pd.read_csv(
            StringIO(rows),
            header=None,
            dtype={place: types.get(kind, float) for place, (_, kind) in enumerate(attributes)},
            quotechar='"' if rows.count('"') > rows.count("'") else "'",
            escapechar="\\",
            skipinitialspace=True,
            na_values=["?", ""],
            keep_default_na=False,
        )
        frame.columns = [name for name, _ in attributes]
    labels = [name for name in frame if name.lower() in ("class", "outlier")]
    frame.attrs = {"notes": notes} | ({"label": labels[-1]} if labels else {})
    return frame


def read_mat(path: Path) -> pd.DataFrame:
    from scipy.io import loadmat, matlab, whosmat

    with _expecting("a MATLAB"):
        if matlab.matfile_version(path)[0] == 2:
            raise InputError("MATLAB's v7.3 format is not supported. Save it with -v7.")
        for _, shape, _ in whosmat(path):
            _check_shape(shape)
        return _from_arrays({name: array for name, array in loadmat(path).items() if name[:2] != "__"})


def read_npz(path: Path) -> pd.DataFrame:
    try:
        with _expecting("a NumPy .npz"), np.load(path, allow_pickle=False) as arrays:
            for name in arrays.zip.namelist():
                with arrays.zip.open(name) as member:  # a small file may unpack to any size
                    old = npy.read_magic(member) == (1, 0)
                    _check_shape((npy.read_array_header_1_0 if old else npy.read_array_header_2_0)(member)[0])
            return _from_arrays(arrays)
    except InputError as error:
        if "pickle" not in str(error):
            raise
        raise InputError("it holds something other than arrays, and is never unpickled.") from None


def _check_shape(shape: tuple[int, ...]) -> None:
    """A vector may be stored as one long row."""
    rows, columns = (shape[0], prod(shape[1:])) if shape and shape[0] > 1 else (prod(shape), 1)
    check_size(rows, columns)


def _from_arrays(arrays: Mapping[str, np.ndarray]) -> pd.DataFrame:
    """The matrix X, or the only matrix, with y as its label."""
    matrices = ["X"] if "X" in arrays else [n for n in arrays if n != "y" and np.ndim(arrays[n]) == 2]
    if len(matrices) != 1:
        raise InputError(f"it needs one matrix named X, but holds: {', '.join(arrays) or 'nothing'}.")
    values = np.asarray(arrays[matrices[0]])
    if values.ndim != 2 or values.dtype.kind not in "biuf":
        raise InputError(f"{matrices[0]} is not a dense matrix of real numbers.")
    frame = pd.DataFrame(values.astype(float)).add_prefix("x")
    frame.attrs = {"matrix": True}
    if values.size and np.isnan(values).all():
        raise InputError(f"every value of {matrices[0]} is missing (NaN).")
    if "y" in arrays:
        labels = np.ravel(arrays["y"])
        if len(labels) != len(frame):
            raise InputError(f"y has {len(labels)} values for {len(frame)} rows.")
        frame["y"] = labels
        frame.attrs["label"] = "y"
    return frame

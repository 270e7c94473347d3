"""MATLAB and NumPy files, as the benchmark collections use them."""

from collections.abc import Mapping
from math import prod
from pathlib import Path

import numpy as np
import pandas as pd
from numpy.lib import format as npy

from whyodd._base.errors import InputError
from whyodd.reading.source import Source, check_size, expecting


def read(source: Source) -> pd.DataFrame:
    return (_read_mat if source.suffix == ".mat" else _read_npz)(source.path)


def _read_mat(path: Path) -> pd.DataFrame:
    from scipy.io import loadmat, matlab, whosmat

    with expecting("a MATLAB"):
        if matlab.matfile_version(path)[0] == 2:
            raise InputError("MATLAB's v7.3 format is not supported. Save it with -v7.")
        for _, shape, _ in whosmat(path):
            _check_shape(shape)
        return _from_arrays({name: array for name, array in loadmat(path).items() if name[:2] != "__"})


def _read_npz(path: Path) -> pd.DataFrame:
    try:
        with expecting("a NumPy .npz"), np.load(path, allow_pickle=False) as arrays:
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

"""Read a pinned public file. Its bytes are known, so no result depends on how users' files are read."""

from pathlib import Path

import numpy as np
import pandas as pd


def read_public(path: str | Path) -> pd.DataFrame:
    match Path(path).suffix:
        case ".npz":
            return _labelled(np.load(path))
        case ".mat":
            from scipy.io import loadmat

            return _labelled(loadmat(path))
        case ".arff":
            from scipy.io.arff import loadarff

            table = pd.DataFrame(loadarff(path)[0])
            nominal = [name for name in table if table[name].dtype.kind != "f"]
            return table.assign(**{name: table[name].map(bytes.decode) for name in nominal})
    return pd.read_csv(path)


def _labelled(arrays: dict[str, np.ndarray]) -> pd.DataFrame:
    return pd.DataFrame(arrays["X"]).add_prefix("x").assign(y=arrays["y"].ravel())

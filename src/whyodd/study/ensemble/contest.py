"""Each detector's accuracy on labelled datasets."""

from collections.abc import Iterable, Sequence
from pathlib import Path

import numpy as np
import pandas as pd

from whyodd.aspects.detectors import anomaly_scores
from whyodd.aspects.scaling import scale
from whyodd.study.replication.dataset import Dataset
from whyodd.study.replication.metrics import accuracy
from whyodd.table.features import Features

CONTESTANTS = ("ensemble", "iforest")


def load_dataset(path: Path) -> Dataset:
    """A prepared dataset, or a file of ADBench such as 12_fault.npz."""
    if path.suffix != ".npz":
        return Dataset.load(path)
    with np.load(path) as arrays:
        classes = pd.Series(arrays["y"].astype(int).astype(str))
        return Dataset(path.stem.partition("_")[2], pd.DataFrame(arrays["X"]), classes, "1")


def contest(paths: Iterable[str], seeds: Sequence[int]) -> pd.DataFrame:
    lines = []
    for dataset in map(load_dataset, map(Path, paths)):
        matrix = scale(Features.from_frame(dataset.features)).matrix
        for detector in CONTESTANTS:
            for seed in seeds:
                trial = {"dataset": dataset.name, "detector": detector, "seed": seed}
                lines.append(trial | accuracy(dataset, anomaly_scores(matrix, detector, seed)))
    return pd.DataFrame(lines)

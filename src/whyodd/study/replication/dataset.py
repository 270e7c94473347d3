"""A prepared dataset, as the pipeline's stages hand it to each other."""

from dataclasses import dataclass
from pathlib import Path
from typing import Self

import numpy as np
import pandas as pd

from whyodd._base.output import atomic_path


@dataclass(frozen=True)
class Dataset:
    """Numeric or categorical `features` in original units and, if known, each row's class."""

    name: str
    features: pd.DataFrame
    classes: pd.Series | None = None
    anomaly: str | None = None

    @property
    def is_anomaly(self) -> np.ndarray | None:
        if self.classes is None or self.anomaly is None:
            return None
        return self.classes.isin([self.anomaly]).to_numpy()

    def save(self, path: str | Path) -> None:
        table = pd.concat([self.features, self.classes], axis=1)
        for name in table.select_dtypes("category"):  # Parquet keeps only categories of text as such
            table[name] = table[name].cat.rename_categories(str)
        label = None if self.classes is None else self.classes.name
        table.attrs = {"name": self.name, "label": label, "anomaly": self.anomaly}
        with atomic_path(path) as scratch:
            table.to_parquet(scratch, index=False)

    @classmethod
    def load(cls, path: str | Path) -> Self:
        table = pd.read_parquet(path)
        about, table.attrs = table.attrs, {}
        classes = None if about["label"] is None else table.pop(about["label"])
        return cls(about["name"], table, classes, about["anomaly"])

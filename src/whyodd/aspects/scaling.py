"""Features as the papers' methods need them: numbers in [0, 1], with no gaps and no invented order."""

from dataclasses import dataclass

import numpy as np

from whyodd.table.features import Features

DONORS = 2000  # complete enough to find a similar row, and keeps filling linear in the rows


def min_max(values: np.ndarray) -> np.ndarray:
    """Scale each column to [0, 1]. A constant column becomes 0, and NaN stays NaN."""
    low = np.fmin.reduce(values)
    span = np.fmax.reduce(values) - low
    return (values - low) / np.where(span > 0, span, 1)


@dataclass(frozen=True)
class Scaled:
    """A feature is one column of `matrix`, or one 0/1 column per category if it has more than two."""

    features: Features
    matrix: np.ndarray
    starts: np.ndarray

    def columns_of(self, row: int) -> np.ndarray:
        """Per feature, the column that stands for it from this row's point of view; -1 if it is missing."""
        record = self.features.values[row]
        own_category = np.where(np.diff(self.starts) > 1, record, 0)
        return np.where(np.isnan(record), -1, self.starts[:-1] + own_category).astype(np.int64)

    def features_of(self, columns: np.ndarray) -> tuple[int, ...]:
        return tuple((np.searchsorted(self.starts, columns, side="right") - 1).tolist())


def scale(features: Features) -> Scaled:
    parts = []
    for position, column in enumerate(features.values.T[:, :, None]):
        categories = len(features.levels.get(position, ()))
        indicators = categories > 2
        parts.append(
            np.where(np.isnan(column), np.nan, column == range(categories)) if indicators else column
        )
    starts = np.cumsum([0, *(part.shape[1] for part in parts)])
    return Scaled(features, _fill_gaps(min_max(np.hstack(parts))), starts)


def _fill_gaps(matrix: np.ndarray) -> np.ndarray:
    """Borrow each missing cell from the most similar row: a median could itself be odd for this row."""
    if not np.isnan(matrix).any():
        return matrix
    from sklearn import config_context
    from sklearn.impute import KNNImputer

    donors = matrix[:: -(-len(matrix) // DONORS)]
    with config_context(working_memory=64):
        return KNNImputer(n_neighbors=1, keep_empty_features=True).fit(donors).transform(matrix)

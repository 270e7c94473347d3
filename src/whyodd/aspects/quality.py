"""The chi-square quality of a subspace (Samariya et al., equation 1). Lower is better."""

from collections.abc import Iterable

import numpy as np

from whyodd.aspects.scaling import min_max
from whyodd.table.features import Features


def quality_term(features: Features, record: np.ndarray, position: int) -> float:
    """What one feature takes off the quality: the record's mean chi-square distance to all rows."""
    column = features.values[:, position]
    column = column[~np.isnan(column)]
    if position in features.levels:
        return 2 * float(np.mean(column != record[position]))
    scaled = min_max(np.append(column, record[position]))
    column, query = scaled[:-1], scaled[-1]
    total = column + query
    return float(np.mean(2 * (column - query) ** 2 / np.where(total > 0, total, 1)))


def quality(features: Features, record: np.ndarray, subspace: Iterable[int]) -> float:
    return 1 - sum(quality_term(features, record, position) for position in subspace)

"""The public functions: from DataFrames and arrays to the numerical code, and back."""

from collections.abc import Hashable, Iterable, Sequence
from typing import Any, TypeAlias

import numpy as np
import pandas as pd

from whyodd.aspects import find_aspects, score_aspects
from whyodd.columns import split_columns
from whyodd.detectors import anomaly_scores
from whyodd.errors import InputError, unknown
from whyodd.features import Features
from whyodd.quality import quality
from whyodd.scaling import scale

Data: TypeAlias = pd.DataFrame | np.ndarray


def detect(data: Data, detector: Any = "iforest", seed: int = 0) -> np.ndarray:
    """An anomaly score per row; higher is more anomalous. `detector` is a name or a PyOD detector."""
    return anomaly_scores(scale(_features(data)).matrix, detector, seed)


def explain(
    data: Data,
    rows: Iterable[int],
    method: str = "auto",
    max_size: int | None = None,
    seed: int = 0,
    *,
    width: int = 100,
    trivial_share: float = 0,
) -> pd.DataFrame:
    """For each row, the subspace in which it is most outlying, with its score and quality."""
    features = _features(data)
    queries = _rows(rows, features)
    search: dict[str, Any] = {"max_size": max_size or 3, "width": width, "trivial_share": trivial_share}
    aspects = find_aspects(features, queries, [method], seed=seed, **search)[method]

    def labels(subspace: Sequence[int]) -> tuple[Hashable, ...]:
        return tuple(features.names[position] for position in subspace)

    return pd.DataFrame(
        {
            "row": queries,
            "subspace": [labels(aspect.subspace) for aspect in aspects],
            "score": [aspect.score for aspect in aspects],
            "quality": [
                quality(features, features.values[row], aspect.subspace)
                for row, aspect in zip(queries, aspects, strict=True)
            ],
            "ties": [aspect.ties for aspect in aspects],
            "trivial": [labels(aspect.trivial) for aspect in aspects],
            "alternatives": [tuple(map(labels, aspect.alternatives)) for aspect in aspects],
        }
    )


def score_subspaces(
    data: Data, rows: Iterable[int], subspaces: Iterable[Sequence[Hashable]], method: str, seed: int = 0
) -> np.ndarray:
    """An array (rows, subspaces) of scores, in the method's own units."""
    features = _features(data)
    position = {name: place for place, name in enumerate(features.names)}
    asked = [tuple(subspace) for subspace in subspaces]
    for subspace in asked:
        if not subspace or len(set(subspace)) < len(subspace):
            raise InputError(f"A subspace needs one or more different columns, not {subspace}.")
        for name in set(subspace) - position.keys():
            raise unknown("feature", name, position)
    positions = [[position[name] for name in subspace] for subspace in asked]
    return score_aspects(features, _rows(rows, features), positions, method, seed)


def _features(data: Data) -> Features:
    if np.ndim(data) != 2:
        raise InputError("The data must be a DataFrame or a 2-D array.")
    return Features.from_frame(split_columns(pd.DataFrame(data)).features)


def _rows(rows: Iterable[int], features: Features) -> list[int]:
    queries = list(rows)
    for row in queries:
        if not isinstance(row, int | np.integer) or not 0 <= row < len(features.values):
            raise InputError(f"There is no row {row}: rows run from 0 to {len(features.values) - 1}.")
    return [int(row) for row in queries]

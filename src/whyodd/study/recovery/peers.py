"""The papers' methods on a planted table."""

from typing import Any

import numpy as np

from whyodd.aspects.outlying import find_aspects
from whyodd.study.recovery.planted import Planted
from whyodd.table.features import Features


def features_of(table: Planted) -> Features:
    columns = np.flatnonzero(table.categorical).tolist()
    levels = {column: tuple(range(int(table.values[:, column].max()) + 1)) for column in columns}
    return Features(table.values, tuple(range(table.values.shape[1])), dict(levels))


def explain(table: Planted, method: str, **search: Any) -> list[tuple[int, ...]]:
    found = find_aspects(features_of(table), table.queries, [method], **search)
    return [aspect.subspace for aspect in found[method]]

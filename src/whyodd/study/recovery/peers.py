"""The papers' methods, and a user's own, on a table with known reasons."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from whyodd.aspects.detectors import anomaly_scores, top_rows
from whyodd.aspects.methods import Method
from whyodd.aspects.outlying import find_aspects
from whyodd.aspects.scaling import scale
from whyodd.study.recovery.planted import Planted
from whyodd.study.replication.contenders import Contender
from whyodd.study.replication.detection import detector_for
from whyodd.study.replication.metrics import auc
from whyodd.table.features import Features

TOP = 10


def features_of(table: Planted) -> Features:
    columns = np.flatnonzero(table.categorical).tolist()
    levels = {column: tuple(range(int(np.nanmax(table.values[:, column])) + 1)) for column in columns}
    return Features(table.values, tuple(range(table.values.shape[1])), dict(levels))


def explain(table: Planted, method: str | Method, **search: Any) -> list[tuple[int, ...]]:
    (found,) = find_aspects(features_of(table), table.queries, [method], **search).values()
    return [aspect.subspace for aspect in found]


def ranking(detector: Contender, tables: Sequence[Planted], name: str, seed: int) -> pd.DataFrame:
    """One line: the mean AUC, and the share of planted rows among the first ten."""
    measures = []
    for table in tables:
        model = detector_for(detector, len(table.values), seed)
        scores = anomaly_scores(scale(features_of(table)).matrix, model, seed)
        measures.append((auc(table.is_anomaly, scores), table.is_anomaly[top_rows(scores, TOP)].mean()))
    line = (name, detector.name, *np.mean(measures, axis=0).round(4))
    return pd.DataFrame([line], columns=["dataset", "detector", "auc", "top_10"])

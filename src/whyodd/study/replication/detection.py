"""Experiment 1 of Samariya et al.: how well each detector ranks one dataset's anomalies."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

import pandas as pd

from whyodd.aspects.detectors import anomaly_scores, build_detector, top_rows
from whyodd.aspects.scaling import scale
from whyodd.study.replication import timing
from whyodd.study.replication.dataset import Dataset
from whyodd.study.replication.metrics import DETECTION_COLUMNS, accuracy
from whyodd.table.features import Features


def evaluate_detectors(
    dataset: Dataset, detectors: Mapping[str, Mapping[str, Any]], seeds: Sequence[int], limit: float
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Accuracy and timings per detector and seed. As in the paper, the time covers scaling to AUC."""
    features = Features.from_frame(dataset.features)

    def evaluate(detector: Any) -> dict[str, float]:
        return accuracy(dataset, anomaly_scores(scale(features).matrix, detector))

    results, timings = [], []
    for name, settings in detectors.items():
        for seed in seeds:
            detector = build_detector(name, len(features.values), seed, settings)
            found, spent = timing.timed(partial(evaluate, detector), limit)
            results.append({"detector": name, "seed": seed, "status": spent["status"], **(found or {})})
            timings.append({"method": name, "seed": seed, **spent})
            if found is None:
                break
    return pd.DataFrame(results, columns=DETECTION_COLUMNS), pd.DataFrame(timings, columns=timing.COLUMNS)


def choose_queries(
    dataset: Dataset, detector: str, settings: Mapping[str, Any], top: int, seed: int
) -> pd.DataFrame:
    scores = anomaly_scores(scale(Features.from_frame(dataset.features)).matrix, detector, seed, settings)
    rows = top_rows(scores, top)
    return pd.DataFrame({"row": rows, "anomaly_score": scores[rows]})

"""Experiment 1 of Samariya et al.: how well each detector ranks one dataset's anomalies."""

from collections.abc import Sequence
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from whyodd.aspects.detectors import anomaly_scores, build_detector, top_rows
from whyodd.aspects.plugins import detector_of
from whyodd.aspects.scaling import scale
from whyodd.study.replication import timing
from whyodd.study.replication.contenders import Contender
from whyodd.study.replication.dataset import Dataset
from whyodd.study.replication.metrics import DETECTION_COLUMNS, accuracy
from whyodd.table.features import Features


def detector_for(contender: Contender, rows: int, seed: int) -> Any:
    """A detector that is ready to fit, so that loading its code is not part of its time."""
    detector = detector_of(contender.code, contender.settings, contender.name)
    return build_detector(detector, rows, seed, contender.settings) if isinstance(detector, str) else detector


def evaluate_detectors(
    dataset: Dataset, detectors: Sequence[Contender], seeds: Sequence[int], limit: float
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Accuracy and timings per detector and seed. As in the paper, the time covers scaling to AUC."""
    from sklearn import config_context

    features = Features.from_frame(dataset.features)

    def evaluate(detector: Any, seed: int) -> tuple[np.ndarray, dict[str, float]]:
        scores = anomaly_scores(scale(features).matrix, detector, seed)
        return scores, accuracy(dataset, scores)

    results, timings = [], []
    for contender in detectors:
        name, earlier = contender.name, np.empty(0)
        for place, seed in enumerate(seeds):
            detector = detector_for(contender, len(features.values), seed)
            with config_context(skip_parameter_validation=place > 0):  # the first seed has checked them
                found, spent = timing.timed(partial(evaluate, detector, seed), limit)
            scores, measures = found or (np.empty(0), {})
            # A detector that scores every row alike at two seeds is not random, and would do so at the rest.
            settled = found is not None and np.array_equal(scores, earlier)
            for each in seeds[place:] if settled else [seed]:
                results.append({"detector": name, "seed": each, "status": spent["status"], **measures})
            timings.append({"method": name, "seed": seed, **spent})
            if found is None or settled:
                break
            earlier = scores
    return pd.DataFrame(results, columns=DETECTION_COLUMNS), pd.DataFrame(timings, columns=timing.COLUMNS)


def choose_queries(dataset: Dataset, detector: Contender, top: int, seed: int) -> pd.DataFrame:
    matrix = scale(Features.from_frame(dataset.features)).matrix
    scores = anomaly_scores(matrix, detector_for(detector, len(matrix), seed), seed)
    rows = top_rows(scores, top)
    return pd.DataFrame({"row": rows, "anomaly_score": scores[rows]})

"""Labelled anomalies among the first ten rows of the 16 medical datasets, by several ways to rank."""

from collections.abc import Iterator

import numpy as np
import yaml

from benchmarks.clock import ROOT, load_public
from whyodd.aspects.detectors import anomaly_scores, top_rows
from whyodd.aspects.scaling import scale
from whyodd.checks.auto import SubspaceModel
from whyodd.study.replication.metrics import auc
from whyodd.table.features import Features


def _datasets() -> Iterator[tuple[Features, np.ndarray]]:
    for name in yaml.safe_load((ROOT / "config.yaml").read_bytes())["datasets"]:
        dataset = load_public(name)
        yield Features.from_frame(dataset.features), dataset.is_anomaly


def _figures(features: Features, is_anomaly: np.ndarray) -> dict[str, float]:
    model = SubspaceModel(features.values, features.categorical)
    ours, forest = model.score_rows(), anomaly_scores(scale(features).matrix, "iforest")
    top = model.top_rows(10)
    in_turn = list(dict.fromkeys(np.c_[top, top_rows(forest, 10)].ravel()))[:10]
    return {
        "AUC, subspace": auc(is_anomaly, ours),
        "AUC, iForest": auc(is_anomaly, forest),
        "labelled among ten, default ranking": is_anomaly[top].mean(),
        "labelled among ten, best subspace alone": is_anomaly[top_rows(ours, 10)].mean(),
        "labelled among ten, iForest": is_anomaly[top_rows(forest, 10)].mean(),
        "labelled among ten, default and iForest in turn": is_anomaly[in_turn].mean(),
        "stability of the ten reasons": np.mean([each.reasons[0].stability for each in model.explain(top)]),
    }


def measure() -> Iterator[tuple[str, str]]:
    results = [_figures(*dataset) for dataset in _datasets()]
    for what in results[0]:
        yield f"Mean {what}", f"{np.mean([figures[what] for figures in results]):.2f}"

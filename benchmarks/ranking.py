"""Labelled anomalies among the first ten rows of the 16 medical datasets, by several ways to rank."""

from collections.abc import Iterator

import numpy as np
import yaml

import whyodd
from benchmarks.clock import ROOT, load_public
from whyodd.aspects.detectors import top_rows
from whyodd.study.replication.dataset import Dataset
from whyodd.study.replication.metrics import auc

DETECTORS = ("subspace", "iforest", "ensemble")


def _figures(dataset: Dataset) -> dict[str, float]:
    table, is_anomaly = dataset.features, dataset.is_anomaly
    scores = {name: whyodd.detect(table, name, feature=list(table)) for name in DETECTORS}
    tops = {"default ranking": whyodd.explain(table, feature=list(table))["row"].to_numpy()}
    tops |= {name: top_rows(own, 10) for name, own in scores.items()}
    return {f"AUC, {name}": auc(is_anomaly, own) for name, own in scores.items()} | {
        f"labelled among ten, {name}": is_anomaly[rows].mean() for name, rows in tops.items()
    }


def measure() -> Iterator[tuple[str, str]]:
    names = yaml.safe_load((ROOT / "config.yaml").read_bytes())["datasets"]
    results = [_figures(load_public(name)) for name in names]
    for what in results[0]:
        yield f"Mean {what}", f"{np.mean([figures[what] for figures in results]):.2f}"

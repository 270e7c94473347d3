"""How a detector's or method's result depends on one of its settings."""

from collections.abc import Sequence
from typing import Any

import pandas as pd

from whyodd.study.replication.contenders import Contender
from whyodd.study.replication.dataset import Dataset
from whyodd.study.replication.detection import evaluate_detectors
from whyodd.study.replication.explanation import explain_queries

MEASURES = ["auc", "p_at_n", "quality", "size"]


def measure(
    dataset: Dataset, rows: Sequence[int], contender: Contender, seeds: Sequence[int], limit: float
) -> dict[str, Any]:
    """Means over seeds and queries. A run that passed the time limit at any seed has none."""
    if contender.kind == "detector":
        results, timings = evaluate_detectors(dataset, [contender], seeds, limit)
    else:
        results, timings = explain_queries(dataset, rows, [contender], seeds, limit)
    status = timings.status.iloc[-1]
    means = results.reindex(columns=MEASURES).astype(float).mean()
    means["cpu_seconds"] = timings.cpu_seconds.mean()
    return {**(means.round(6) if status == "ok" else pd.Series(None, means.index)), "status": status}

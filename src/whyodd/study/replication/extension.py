"""Our own detector and explanation method on the papers' datasets and queries."""

from collections.abc import Sequence
from typing import Any

import pandas as pd

from whyodd.model.explainer import Explainer, Finding
from whyodd.study.replication import aspect_rows, timing
from whyodd.study.replication.dataset import Dataset
from whyodd.study.replication.metrics import DETECTION_COLUMNS, accuracy
from whyodd.table.features import Features

COLUMNS = [*aspect_rows.COLUMNS, "share", "stability", "ordinary", "status"]
NOTE = "extension; subspace and auto share one model and are timed together"


def run_extension(
    dataset: Dataset, rows: Sequence[int], seed: int, limit: float
) -> tuple[pd.DataFrame, pd.DataFrame, pd.DataFrame]:
    """Detection, aspects and timings, in the form that the papers' methods have."""
    features = Features.from_frame(dataset.features)

    def fit_and_explain() -> tuple[dict[str, float], list[dict[str, Any]]]:
        explainer = Explainer(features.table(), seed=seed)
        explained = zip(rows, explainer.explain(list(rows)), strict=True)
        return accuracy(dataset, explainer.detect("subspace")), [
            _cells(features, *pair) for pair in explained
        ]

    found, spent = timing.timed(fit_and_explain, limit)
    scores, cells = found or ({}, [{"subspace": timing.UNFINISHED}] * len(rows))
    run = {"seed": seed, **spent}
    aspects = [{"row": row, "method": "auto", **run, **own} for row, own in zip(rows, cells, strict=True)]
    return (
        pd.DataFrame([{"detector": "subspace", **run, **scores}], columns=DETECTION_COLUMNS),
        pd.DataFrame(aspects, columns=COLUMNS).astype({"size": "Int64"}),
        pd.DataFrame(
            [{"method": name, "note": NOTE, **run} for name in ("subspace", "auto")], columns=timing.COLUMNS
        ),
    )


def _cells(features: Features, row: int, finding: Finding) -> dict[str, Any]:
    reason = finding.statements[0]
    return aspect_rows.aspect_row(features, row, reason.subspace, reason.score) | {
        "share": round(reason.share, 6),
        "stability": round(reason.stability, 4),
        "ordinary": finding.ordinary,
    }

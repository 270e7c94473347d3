"""A made-up full run whose numbers are simple enough to work out by hand."""

from pathlib import Path

import pandas as pd
import pytest

from whyodd.study.replication import tables
from whyodd.study.report import detector_order, paper, wins
from whyodd.study.report.claims import Evidence, judge_claims

PUBLISHED = Path(__file__).parents[3] / "workflow/published_auc.csv"
SECONDS = {
    "lof": 3,
    "iforest": 5,
    "sp": 1,
    "inne": 6,
    "sgrid": 2,
    "sinne": 1,
    "density_rank": 900,
    "density_z": 900,
}
SETTINGS = paper.SETTINGS | {"studies": {"coimbra": []}}


def detection_runs():
    """iForest is best on the first 10 datasets and LOF on the other 6."""
    lines = [
        (dataset, detector, seed, auc, auc / 2, "ok")
        for place, dataset in enumerate(paper.DATASETS)
        for detector, auc in {
            "lof": 0.72,
            "iforest": 0.9 if place < 10 else 0.6,
            "sp": 0.5,
            "inne": 0.7,
        }.items()
        for seed in (0, 1)
    ]
    return pd.DataFrame(lines, columns=["dataset", "detector", "seed", "auc", "p_at_n", "status"])


def aspect_runs():
    """Of each dataset's 10 queries SiBeam wins 7 with two features, RBeam 3, and sGBeam ties for one."""
    won = {"density_rank": range(7, 10), "density_z": [], "sgrid": [0], "sinne": range(7)}
    lines = [
        (
            dataset,
            row,
            method,
            seed,
            *(("a; b", "0 1", 2) if method == "sinne" else ("a", "0", 1)),
            -1.0 * (row in rows),
            "ok",
        )
        for dataset in paper.DATASETS
        for method, rows in won.items()
        for seed in ((0, 1) if method == "sinne" else (0,))
        for row in range(10)
    ]
    columns = ["dataset", "row", "method", "seed", "subspace", "positions", "size", "quality", "status"]
    return pd.DataFrame(lines, columns=columns)


@pytest.fixture
def runs():
    """Raw results, which a test may change before it calls `combine`."""
    timings = [(dataset, *spent, "ok") for dataset in paper.DATASETS for spent in SECONDS.items()]
    runtime = pd.DataFrame(timings, columns=["dataset", "method", "seconds", "status"]).eval(
        "cpu_seconds = seconds"
    )
    return {"detection_runs": detection_runs(), "aspect_runs": aspect_runs(), "runtime": runtime}


@pytest.fixture
def combine():
    def combined(runs, settings=SETTINGS):
        detection = tables.detection_table(runs["detection_runs"])
        aspects = tables.aspects_table(runs["aspect_runs"], list(runs["aspect_runs"].method.unique()))
        terms = dict.fromkeys(
            zip(aspects.dataset, aspects.row, strict=True), pd.Series([1.5, 1, 0.5, 0]).to_numpy()
        )
        results = runs | {
            "datasets": pd.DataFrame(
                {"dataset": detection.dataset.unique(), "rows": 1200, "features": 4, "anomalies": 30}
            ),
            "detection": detection,
            "aspects": aspects,
            "wins": tables.wins_table(aspects),
            "extension_detection": detection.drop_duplicates("dataset").assign(detector="subspace", auc=0.99),
            "extension_aspects": aspects.drop_duplicates(["dataset", "row"])
            .drop(columns="wins")
            .assign(method="auto", quality=-2.0),
            "published_auc": pd.read_csv(PUBLISHED),
            "detector_ranks": detector_order.detector_ranks(detection, runs["detection_runs"]),
            "friedman": detector_order.friedman(detection),
            "wins_by_seed": wins.wins_by_seed(runs["aspect_runs"]),
            "head_to_head": wins.head_to_head(aspects),
            "baselines": wins.baselines(aspects, terms, 3, 0),
        }
        return results | {"claims": judge_claims(Evidence(results, settings))}

    return combined


@pytest.fixture
def time_out():
    def stop(runs, method, dataset):
        for name, column in {
            "detection_runs": "detector",
            "aspect_runs": "method",
            "runtime": "method",
        }.items():
            table = runs[name]
            late = (table[column] == method) & (table.dataset == dataset)
            table.loc[late, table.columns.intersection(["auc", "p_at_n", "quality", "size", "positions"])] = (
                None
            )
            table.loc[late, table.columns.intersection(["status", "subspace"])] = "‡"

    return stop

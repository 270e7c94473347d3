"""A made-up full run whose numbers are simple enough to work out by hand."""

from pathlib import Path

import pandas as pd
import pytest

from whyodd.study.replication import tables
from whyodd.study.report import detector_order, paper, wins
from whyodd.study.report.claims import Grounds, judge_claims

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
    """Of each dataset's 10 queries SiBeam wins 7 with two features, RBeam 3, and sGBeam ties for one.

    A query's four features take 1.5, 1, 0.5 and 0 off the quality. Held to one feature, RBeam has the best.
    Held to two, RBeam and sGBeam do.
    """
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
    runs = pd.DataFrame(lines, columns=columns)
    by_size = {"density_rank": "0 | 0 1", "density_z": "3 | 2 3", "sgrid": "1 | 0 1", "sinne": "1 | 0 2"}
    return runs.assign(by_size=runs.method.map(by_size), ties=1 + (runs.method == "sinne") * (runs.row < 4))


@pytest.fixture
def runs():
    """Raw results, which a test may change before it calls `combine`."""
    timings = [(dataset, *spent, "ok") for dataset in paper.DATASETS for spent in SECONDS.items()]
    runtime = (
        pd.DataFrame(timings, columns=["dataset", "method", "seconds", "status"])
        .eval("cpu_seconds = seconds")
        .assign(runs=2, note=None)
    )
    return {"detection_runs": detection_runs(), "aspect_runs": aspect_runs(), "runtime": runtime}


@pytest.fixture
def combine():
    def combined(runs, changed=()):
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
            "equal_size": wins.wins_at_equal_size(runs["aspect_runs"], terms),
            "head_to_head": wins.head_to_head(aspects),
            "baselines": wins.baselines(aspects, terms, 3, 0),
        }
        return results | {"claims": judge_claims(Grounds(results, changed))}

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
            table.loc[
                late,
                table.columns.intersection(
                    ["auc", "p_at_n", "quality", "size", "positions", "by_size", "ties"]
                ),
            ] = None
            table.loc[late, table.columns.intersection(["status", "subspace"])] = "‡"

    return stop


@pytest.fixture
def crowded(runs):
    """With eight more detectors and methods. The last is an explainer called random, which wins every query."""
    names = [f"a_variant_with_a_long_name_{number}" for number in range(7)]
    detection, aspects, runtime = runs.values()
    detectors = [
        detection.query("detector == 'sp'").assign(detector=f"far{n}", auc=0.3 + n / 50) for n in range(8)
    ]
    variants = [aspects.query("method == 'sinne'").assign(method=name) for name in names]
    explainer = aspects.query("method == 'sgrid'").assign(
        method="random", quality=-9.0, by_size=None, ties=None
    )
    timed = [*(f"far{n}" for n in range(8)), *names, "random"]
    timings = [
        runtime.query("method == 'sp'").assign(method=name, seconds=9, cpu_seconds=9) for name in timed
    ]
    stacks = [detection, *detectors], [aspects, *variants, explainer], [runtime, *timings]
    return {name: pd.concat(stack, ignore_index=True) for name, stack in zip(runs, stacks, strict=True)}

"""Experiment 1 of Samariya et al.: the detectors' accuracy."""

import pandas as pd

from whyodd.study.report import paper
from whyodd.study.report.claims.verdicts import Claim, Grounds, Judgement
from whyodd.study.report.detector_order import best_counts, best_counts_by_seed, complete_aucs

CLOSE = 0.05  # in AUC


def _aucs(grounds: Grounds, *detectors: str) -> pd.DataFrame:
    names = list(detectors or paper.DETECTORS)
    return complete_aucs(grounds.benchmark("detection", "detector", names))[names]


def _ranked(values: pd.Series, spec: str) -> str:
    ordered = values.sort_values(ascending=False, kind="stable")
    return ", ".join(f"{paper.title(name)} {value:{spec}}" for name, value in ordered.items())


def no_detector_always_best(grounds: Grounds) -> Judgement:
    counts = best_counts(_aucs(grounds))
    return f"best on: {_ranked(counts, 'd')}", counts.max() < len(paper.DATASETS)


def iforest_best_on_ten(grounds: Grounds) -> Judgement:
    count = best_counts(_aucs(grounds))["iforest"]
    runs = grounds.benchmark("detection_runs", "detector", list(paper.DETECTORS))
    low, high = best_counts_by_seed(runs).loc["iforest"].agg(["min", "max"])
    return f"{count} by mean AUC; {low} to {high} at single seeds", low <= 10 <= high


def iforest_best_on_average(grounds: Grounds) -> Judgement:
    means = _aucs(grounds).mean()
    return _ranked(means, ".3f"), means.idxmax() == "iforest"


def sp_much_the_lowest(grounds: Grounds) -> Judgement:
    means = _aucs(grounds).mean()
    lowest_other = means.drop("sp").idxmin()
    return _ranked(means[["sp", lowest_other]], ".3f"), means["sp"] < means[lowest_other] - CLOSE


def lof_and_inne_comparable(grounds: Grounds) -> Judgement:
    means = _aucs(grounds, "lof", "inne").mean()
    return _ranked(means, ".3f"), means.max() - means.min() <= CLOSE


def sp_better_than_lof(grounds: Grounds) -> Judgement:
    means = _aucs(grounds, "lof", "sp").mean()
    return _ranked(means, ".3f"), means["sp"] > means["lof"]


CLAIMS = [
    Claim(
        "no_detector_always_best",
        "No detector is best on every dataset",
        "none is",
        "No detector has the highest mean AUC on all 16.",
        no_detector_always_best,
    ),
    Claim(
        "iforest_best_on_ten",
        "iForest has the best AUC on 10 datasets",
        "10 of 16",
        "10 lies within the range of our counts at single seeds, since the paper mentions no repeats.",
        iforest_best_on_ten,
    ),
    Claim(
        "iforest_best_on_average",
        "iForest has the best average AUC",
        "iForest is highest",
        "Its mean AUC is the highest of the four.",
        iforest_best_on_average,
    ),
    Claim(
        "sp_much_the_lowest",
        "Sp has much the lowest average AUC",
        "significantly low",
        f"Its mean AUC is more than {CLOSE} below every other.",
        sp_much_the_lowest,
    ),
    Claim(
        "lof_and_inne_comparable",
        "LOF and iNNE are comparable",
        "comparable",
        f"Their mean AUCs are within {CLOSE}.",
        lof_and_inne_comparable,
    ),
    Claim(
        "sp_better_than_lof",
        "Sp is more accurate than LOF (cited from Sp's authors)",
        "Sp is better",
        "Sp's mean AUC is higher.",
        sp_better_than_lof,
    ),
]

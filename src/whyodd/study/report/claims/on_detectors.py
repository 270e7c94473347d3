"""Experiment 1 of Samariya et al.: the detectors' accuracy."""

import pandas as pd

from whyodd.study.report import paper
from whyodd.study.report.claims.verdicts import Claim, Evidence, Finding
from whyodd.study.report.detector_order import best_counts, best_counts_by_seed, complete_aucs

CLOSE = 0.05  # in AUC


def _aucs(evidence: Evidence, *detectors: str) -> pd.DataFrame:
    names = list(detectors or paper.DETECTORS)
    return complete_aucs(evidence.benchmark("detection", "detector", names))[names]


def _listed(values: pd.Series, spec: str) -> str:
    ordered = values.sort_values(ascending=False, kind="stable")
    return ", ".join(f"{paper.title(name)} {value:{spec}}" for name, value in ordered.items())


def no_detector_always_best(evidence: Evidence) -> Finding:
    counts = best_counts(_aucs(evidence))
    return f"best on: {_listed(counts, 'd')}", counts.max() < len(paper.DATASETS)


def iforest_best_on_ten(evidence: Evidence) -> Finding:
    count = best_counts(_aucs(evidence))["iforest"]
    runs = evidence.benchmark("detection_runs", "detector", list(paper.DETECTORS))
    low, high = best_counts_by_seed(runs).loc["iforest"].agg(["min", "max"])
    return f"{count} by mean AUC; {low} to {high} at single seeds", low <= 10 <= high


def iforest_best_on_average(evidence: Evidence) -> Finding:
    means = _aucs(evidence).mean()
    return _listed(means, ".3f"), means.idxmax() == "iforest"


def sp_much_the_lowest(evidence: Evidence) -> Finding:
    means = _aucs(evidence).mean()
    lowest_other = means.drop("sp").idxmin()
    return _listed(means[["sp", lowest_other]], ".3f"), means["sp"] < means[lowest_other] - CLOSE


def lof_and_inne_comparable(evidence: Evidence) -> Finding:
    means = _aucs(evidence, "lof", "inne").mean()
    return _listed(means, ".3f"), means.max() - means.min() <= CLOSE


def sp_better_than_lof(evidence: Evidence) -> Finding:
    means = _aucs(evidence, "lof", "sp").mean()
    return _listed(means, ".3f"), means["sp"] > means["lof"]


def iforest_as_published(evidence: Evidence) -> Finding:
    published = evidence.tables["published_auc"].set_index("dataset").iforest_auc
    gaps = (_aucs(evidence, "iforest").iforest - published).abs().dropna()
    ours = f"{gaps.mean():.3f} apart on average over {len(gaps)} datasets, at most {gaps.max():.3f} ({gaps.idxmax()})"
    return ours, gaps.mean() <= CLOSE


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
    Claim(
        "iforest_as_published",
        "iForest's AUCs match those that others published (in place of the paper's Table 2)",
        "its cells are not in our copy",
        f"The mean absolute difference is at most {CLOSE}.",
        iforest_as_published,
    ),
]

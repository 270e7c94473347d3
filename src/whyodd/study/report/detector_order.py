"""How sure the detectors' order is: mean ranks, Friedman's test and Nemenyi's critical difference."""

import numpy as np
import pandas as pd

from whyodd.study.report.stored import wide

LEVEL = 0.05
FRIEDMAN_COLUMNS = ["datasets", "detectors", "statistic", "p_value", "critical_difference"]


def complete_aucs(detection: pd.DataFrame) -> pd.DataFrame:
    """AUC by dataset and detector, for the labelled datasets on which every detector finished."""
    return wide(detection, "dataset", "detector", "auc").dropna()


def best_counts(aucs: pd.DataFrame) -> pd.Series:
    """On how many datasets each detector has the highest AUC, alone or not."""
    return aucs.eq(aucs.max(axis=1), axis=0).sum()


def best_counts_by_seed(runs: pd.DataFrame) -> pd.DataFrame:
    counts = {seed: best_counts(complete_aucs(run)) for seed, run in runs.groupby("seed")}
    return pd.DataFrame(counts)


def detector_ranks(detection: pd.DataFrame, runs: pd.DataFrame) -> pd.DataFrame:
    """Per detector, from the means over seeds, with the range of `best_on` over single seeds."""
    aucs = complete_aucs(detection)
    by_seed = best_counts_by_seed(runs[runs.dataset.isin(aucs.index)])
    table = pd.DataFrame(index=aucs.columns.rename("detector")).assign(
        datasets=len(aucs),
        mean_auc=aucs.mean(),
        mean_rank=aucs.rank(axis=1, ascending=False).mean(),
        best_on=best_counts(aucs),
        best_on_min=by_seed.min(axis=1),
        best_on_max=by_seed.max(axis=1),
    )
    return table.dropna().round(6).reset_index()


def friedman(detection: pd.DataFrame) -> pd.DataFrame:
    """One line, or none where there are too few detectors or datasets, or nothing but ties."""
    aucs = complete_aucs(detection)
    datasets, detectors = aucs.shape
    if datasets < 2 or detectors < 3 or aucs.nunique(axis=1).max() == 1:
        return pd.DataFrame(columns=FRIEDMAN_COLUMNS)
    from scipy import stats

    test = stats.friedmanchisquare(*aucs.to_numpy().T)
    spread = np.sqrt(detectors * (detectors + 1) / (12 * datasets))
    difference = stats.studentized_range.ppf(1 - LEVEL, detectors, np.inf) * spread
    line = datasets, detectors, round(test.statistic, 4), float(f"{test.pvalue:.4g}"), round(difference, 4)
    return pd.DataFrame([line], columns=FRIEDMAN_COLUMNS)


def indistinct_groups(ranks: pd.Series, difference: float) -> list[list[str]]:
    """The longest runs of detectors whose mean ranks lie within the critical difference."""
    ordered = ranks.sort_values(kind="stable")
    runs = [
        list(ordered.index[first:][ordered.iloc[first:] - rank < difference])
        for first, rank in enumerate(ordered)
    ]
    return [run for run in runs if len(run) > 1 and not any(set(run) < set(other) for other in runs)]

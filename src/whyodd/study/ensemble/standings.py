"""The tables and the figure of the target `ensemble`."""

import pandas as pd
from matplotlib.figure import Figure

from whyodd.plots.style import GREY, TEAL

TITLES = {"adbench": "ADBench, on which it was developed", "replication": "The replication's datasets"}


def by_dataset(runs: pd.DataFrame) -> pd.DataFrame:
    """Means over the seeds."""
    groups = runs.groupby(["collection", "dataset", "detector"], sort=False)
    means = groups[["auc", "p_at_n"]].mean().unstack(sort=False)
    means.columns = [f"{detector} {measure}" for measure, detector in means.columns]
    return means.assign(**{"auc gain": means["ensemble auc"] - means["iforest auc"]})


def by_collection(scores: pd.DataFrame) -> pd.DataFrame:
    groups = scores.groupby("collection", sort=False)
    counts = groups["auc gain"].agg(datasets="size", ahead=lambda gains: (gains > 0).sum())
    return counts.join(groups.mean()).assign(**{"standard error": groups["auc gain"].sem()})


def plot_standings(scores: pd.DataFrame) -> Figure:
    groups = scores.groupby("collection", sort=False)
    figure = Figure(figsize=(5 * len(groups), 1.5 + 0.25 * groups.size().max()), layout="constrained")
    for panel, (collection, own) in zip(
        figure.subplots(1, len(groups), squeeze=False)[0], groups, strict=True
    ):
        own = own.reset_index().sort_values("auc gain")
        panel.hlines(own["dataset"], own["iforest auc"], own["ensemble auc"], color=GREY)
        panel.plot(own["iforest auc"], own["dataset"], "s", color="#d55e00", mfc="w", label="iForest")
        panel.plot(own["ensemble auc"], own["dataset"], "o", color=TEAL, label="ensemble")
        panel.set(title=TITLES[str(collection)], xlabel="AUC")
        panel.spines[["top", "right"]].set_visible(False)
    figure.legend(*panel.get_legend_handles_labels(), loc="outside lower center", ncols=2, frameon=False)
    return figure

"""Accuracy and time against the number of features, and accuracy by family."""

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from whyodd.aspects.methods import METHODS
from whyodd.plots.style import TEAL
from whyodd.study.recovery.families import FAMILIES

PEER_STYLES = [
    ("#d55e00", "s"),
    ("#daa520", "^"),
    ("#7a5195", "v"),
    ("#56b4e9", "D"),
    ("#7f7f7f", "P"),
    ("k", "X"),
]
PANELS = {
    "jaccard": "mean Jaccard",
    "exact": "share of exact matches",
    "cpu_seconds_per_query": "CPU seconds per row",
}


def plot_recovery(accuracy: pd.DataFrame, runtime: pd.DataFrame) -> Figure:
    results = accuracy.merge(runtime)
    figure = Figure(figsize=(12, 7.5), layout="constrained")
    axes = figure.subplot_mosaic([list(PANELS), ["families"] * len(PANELS)])
    styles = dict(zip(METHODS, PEER_STYLES, strict=False)) | {"auto": (TEAL, "o")}
    methods = results.method.unique()
    width = 0.8 / len(methods)
    for place, method in enumerate(methods):
        colour, marker = styles[method]
        own = results[results.method == method].set_index("dataset")
        hics = own.drop(index=list(FAMILIES)).groupby("features")[list(PANELS)].mean()
        for column in PANELS:
            label = METHODS[method].title if method in METHODS else "auto (extension)"
            axes[column].plot(hics[column], color=colour, marker=marker, markersize=5, label=label)
        positions = np.arange(len(FAMILIES)) - 0.4 + width * (place + 0.5)
        axes["families"].bar(positions, own.jaccard[list(FAMILIES)], width, color=colour)
    for column, title in PANELS.items():
        axes[column].set(title=f"HiCS: {title}", xlabel="Features")
    for column in ("jaccard", "exact"):
        axes[column].set_ylim(0, 1.04)
    axes["cpu_seconds_per_query"].set_yscale("log")
    axes["families"].set_xticks(range(len(FAMILIES)), FAMILIES)
    axes["families"].set(title="Generated families: mean Jaccard", ylim=(0, 1.04))
    for panel in axes.values():
        panel.spines[["top", "right"]].set_visible(False)
    figure.legend(
        *axes["jaccard"].get_legend_handles_labels(), loc="outside upper center", ncols=7, frameon=False
    )
    return figure

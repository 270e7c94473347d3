"""Accuracy and time against the number of features on HiCS, and accuracy on each other set."""

from collections.abc import Mapping
from itertools import cycle

import numpy as np
import pandas as pd
from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from whyodd.plots.style import TEAL
from whyodd.study.recovery.catalogue import TITLES, collection_of

COLOURS = ["#d55e00", "#daa520", "#7a5195", "#56b4e9", "#7f7f7f", "k", "#e377c2", "#1f3fb4", "#8fbc3f"]
MARKERS = "s^vDPX*<>ph"
PANELS = {
    "jaccard": "mean Jaccard",
    "exact": "share of exact matches",
    "cpu_seconds_per_query": "CPU seconds per row",
}
Styles = dict[str, tuple]  # per method, its colour and marker


def plot_recovery(accuracy: pd.DataFrame, runtime: pd.DataFrame, titles: Mapping[str, str]) -> Figure:
    results = accuracy.merge(runtime)
    methods = results.method.unique().tolist()
    palette = zip(cycle([*COLOURS, *map(colormaps["tab20b"], range(0, 20, 2))]), cycle(MARKERS))
    styles: Styles = {method: (TEAL, "o") if method == "auto" else next(palette) for method in methods}
    collections = dict(list(results.groupby(results.dataset.map(collection_of), sort=False)))
    figure = Figure(figsize=(12, 0.5 + 3.5 * len(collections)), layout="constrained")
    axes = figure.subplot_mosaic([list(PANELS) if name == "hics" else [name] * 3 for name in collections])
    for name, own in collections.items():
        if name == "hics":
            _curves(axes, own, styles)
        else:
            _bars(axes[name], own, styles, TITLES[name])
    for panel in axes.values():
        panel.spines[["top", "right"]].set_visible(False)
    labels = [{"auto": "auto (extension)", **titles}.get(method, method) for method in methods]
    handles = [Line2D([], [], color=colour, marker=marker) for colour, marker in styles.values()]
    figure.legend(handles, labels, loc="outside upper center", ncols=7, frameon=False)
    return figure


def _curves(axes: Mapping[str, Axes], results: pd.DataFrame, styles: Styles) -> None:
    for column, title in PANELS.items():
        for method, (colour, marker) in styles.items():
            means = results[results.method == method].groupby("features")[column].mean()
            axes[column].plot(means, color=colour, marker=marker, markersize=5)
        scale = {"yscale": "log"} if column == "cpu_seconds_per_query" else {"ylim": (0, 1.04)}
        axes[column].set(title=f"HiCS: {title}", xlabel="Features", xticks=results.features.unique(), **scale)


def _bars(panel: Axes, results: pd.DataFrame, styles: Styles, title: str) -> None:
    jaccard = results.pivot_table("jaccard", "dataset", "method", sort=False)
    width = 0.8 / len(styles)
    for place, (method, (colour, _)) in enumerate(styles.items()):
        panel.bar(np.arange(len(jaccard)) - 0.4 + width * (place + 0.5), jaccard[method], width, color=colour)
    names = jaccard.index.str.removeprefix("xu_")
    panel.set_xticks(range(len(names)), names, rotation=20 if len(names) > 8 else 0)
    panel.set(title=f"{title}: mean Jaccard", ylim=(0, 1.04))

"""The sweep's figure: a line of panels per setting, with each dataset in grey and their mean in colour."""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from whyodd.plots.style import GREY, TEAL, literal

OF_DETECTORS = {"auc": "AUC", "p_at_n": "P@n", "cpu_seconds": "CPU seconds"}
OF_METHODS = {
    "quality": "Quality (lower is better)",
    "size": "Features per answer",
    "cpu_seconds": "CPU seconds",
}


def sensitivity_figure(sweep: pd.DataFrame, titles: dict[str, str]) -> Figure:
    settings = sweep.groupby(["name", "setting"], sort=False)
    figure = Figure(figsize=(10, 0.4 + 2.6 * len(settings)), layout="constrained")
    for panels, ((name, setting), points) in zip(
        figure.subplots(len(settings), 3, squeeze=False), settings, strict=True
    ):
        measures = OF_DETECTORS if points.kind.iloc[0] == "detector" else OF_METHODS
        for panel, (column, label) in zip(panels, measures.items(), strict=True):
            _draw(panel, points, column)
            panel.set(xlabel=literal(f"{setting} of {titles.get(name, name)}"), ylabel=label)
    handles = [Line2D([], [], color=GREY), Line2D([], [], color=TEAL, marker="o")]
    labels = ["one dataset", "mean of the datasets that have every value"]
    figure.legend(handles, labels, loc="outside upper center", ncols=2, frameon=False)
    return figure


def _draw(panel: Axes, points: pd.DataFrame, column: str) -> None:
    """Values stand evenly apart in the config's order, since they need not be numbers."""
    table = points.pivot(index="value", columns="dataset", values=column).loc[points.value.unique()]
    places = np.arange(len(table))
    panel.plot(places, table.to_numpy(float), color=GREY, linewidth=0.8, marker=".")
    panel.plot(places, table.dropna(axis=1).mean(axis=1), color=TEAL, linewidth=2, marker="o")
    panel.set_xticks(places, [literal(value) for value in table.index])
    panel.spines[["top", "right"]].set_visible(False)
    if column == "cpu_seconds":
        panel.set_ylim(bottom=0)
    if table.isna().all(axis=None):
        panel.text(0.5, 0.5, "no labels, or out of time", ha="center", transform=panel.transAxes)

"""The entry errors' results: by method, by table and by kind of error."""

from itertools import cycle

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from whyodd.plots.style import GREY, TEAL

RIVAL_STYLES = [("#d55e00", "s"), ("#7a5195", "^"), ("#56b4e9", "D")]


def _bars(panel: Axes, scores: pd.Series, title: str) -> None:
    scores = scores.dropna().sort_values()
    bars = panel.barh(scores.index, scores, color=[TEAL if name == "auto" else GREY for name in scores.index])
    panel.bar_label(bars, fmt="%.2f", padding=3)
    panel.set_title(title)


def _dots(panel: Axes, scores: pd.DataFrame, methods: list[str], title: str) -> None:
    scores = scores.sort_values("auto p_at_n")
    for method, (colour, marker) in zip(methods, cycle([(TEAL, "o"), *RIVAL_STYLES]), strict=False):
        style = {"ms": 9, "zorder": 3} if method == "auto" else {"mfc": "none", "zorder": 4}
        panel.plot(
            scores[f"{method} p_at_n"],
            scores.iloc[:, 0],
            marker,
            color=colour,
            label=method,
            clip_on=False,
            **style,
        )
    panel.grid(axis="y", color="#e6e6e6")
    panel.set_title(title)


def plot_entry_errors(summary: pd.DataFrame, by_table: pd.DataFrame, by_kind: pd.DataFrame) -> Figure:
    figure = Figure(figsize=(10, 7.5), layout="constrained")
    (found, blamed), (tables, kinds) = figure.subplots(2, 2, height_ratios=[2, 3])
    scores = summary.set_index("method")
    _bars(found, scores["p_at_n"], "Wrong rows among the first n (P@n)")
    _bars(blamed, scores["right_cell"], "Wrong rows whose wrong cell is blamed")
    shown = ["auto", *scores["p_at_n"].drop("auto").dropna().nlargest(len(RIVAL_STYLES)).index]
    _dots(tables, by_table, shown, "P@n by table")
    _dots(kinds, by_kind, shown, "P@n by kind of error")
    for panel in figure.axes:
        panel.set_xlim(0, 1.08)
        panel.spines[["top", "right"]].set_visible(False)
    figure.legend(
        *tables.get_legend_handles_labels(), loc="outside lower center", ncols=len(shown), frameon=False
    )
    return figure

"""How solid the two experiments' conclusions are, at a glance."""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from whyodd._base.words import counted
from whyodd.plots.style import GOLD, GREY, TEAL, shortened
from whyodd.study.report import paper
from whyodd.study.report.detector_order import indistinct_groups
from whyodd.study.report.wins import entered_all, mean_and_range, split_baselines

MAX_TITLE = 28


def critical_difference_figure(ranks: pd.DataFrame, friedman: pd.DataFrame) -> Figure:
    """Demšar's diagram: detectors on an axis of mean rank, joined where the test cannot tell them apart."""
    if friedman.empty:
        return _notice("Friedman's test needs three detectors that differ, on two labelled datasets.")
    test = friedman.iloc[0]
    ordered = ranks.set_index("detector").mean_rank.sort_values(kind="stable")
    count, groups = len(ordered), indistinct_groups(ordered, test.critical_difference)
    first_label = 0.5 * len(groups) + 0.9
    depth = first_label + (count + 1) // 2 * 0.8
    figure = Figure(figsize=(7.5, 1.5 + 0.3 * depth), layout="constrained")
    ax = figure.add_subplot()
    for place, (name, rank) in enumerate(ordered.items()):
        left = place < count / 2
        edge, level = (1 if left else count), first_label + 0.8 * (place if left else count - 1 - place)
        ax.plot([rank, rank, edge], [0, level, level], color="black", lw=1, clip_on=False)
        label = f" {_title(name)} ({rank:.2f}) "
        ax.text(edge, level, label, ha="right" if left else "left", va="center")
    for place, group in enumerate(groups):
        ax.plot(ordered[[group[0], group[-1]]], [0.5 * place + 0.5] * 2, color=TEAL, lw=4)
    ax.set(xlim=(1, count), ylim=(depth, 0), xticks=range(1, count + 1), yticks=[])
    ax.xaxis.tick_top()
    ax.spines[["left", "right", "bottom"]].set_visible(False)
    ax.set_title(f"Mean rank by AUC on {test.datasets:.0f} datasets (1 is best)")
    ax.set_xlabel(
        f"Friedman p = {test.p_value:.2g}. A bar joins ranks within the critical difference, "
        f"{test.critical_difference:.2f}."
    )
    return figure


def wins_figure(baselines: pd.DataFrame, by_seed: pd.DataFrame) -> Figure:
    """Each method's wins, beside what random features would win in its place and its subspaces' size."""
    methods, references = split_baselines(baselines)
    places = np.arange(len(methods))
    figure = Figure(figsize=(9, 1.5 + 0.6 * len(methods)), layout="constrained")
    wins, sizes = figure.subplots(1, 2, sharey=True, width_ratios=(5, 2))
    _win_bars(wins, by_seed, methods.index, -0.19, 0.36)
    label = f"{references.mean_size['random']:.2g} random features in its place"
    random = wins.barh(places + 0.19, methods.random_wins, 0.36, color=GOLD, label=label)
    wins.bar_label(random, fmt="%.0f", padding=4)
    wins.set_xlabel(f"Queries won, of {baselines.queries.max()} (tied methods all win)")
    sizes.bar_label(sizes.barh(places, methods.mean_size, 0.5, color=GREY), fmt="%.2f", padding=4)
    sizes.set_xlabel("Mean features per subspace")
    sizes.margins(x=0.25)
    sizes.spines[["top", "right"]].set_visible(False)
    figure.legend(loc="outside upper center", ncols=3, frameon=False)
    return figure


def equal_size_figure(equal: pd.DataFrame) -> Figure:
    """The controlled comparison: a panel of wins for each size of subspace."""
    if equal.empty:
        return _notice("A comparison at equal size needs two methods with subspaces of the same size.")
    methods, sizes = pd.Index(equal.method.unique()), equal.groupby("size")
    figure = Figure(figsize=(1 + 2.8 * max(len(sizes), 2), 1.4 + 0.35 * len(methods)), layout="constrained")
    panels = figure.subplots(1, len(sizes), sharex=True, sharey=True, squeeze=False)[0]
    for ax, (size, sized) in zip(panels, sizes, strict=True):
        _win_bars(ax, sized, methods, 0, 0.6)
        ax.set(title=f"Exactly {counted(size, 'feature')}", xlabel=f"Queries won, of {sized.queries.max()}")
    panels[0].set_xlim(0, 1.9 * max(equal.wins.max(), 1))  # room for the numbers
    figure.legend(*panels[0].get_legend_handles_labels(), loc="outside upper center", ncols=2, frameon=False)
    return figure


def _win_bars(ax: Axes, by_seed: pd.DataFrame, methods: pd.Index, shift: float, height: float) -> None:
    wins, whole = by_seed.groupby("method").wins, entered_all(by_seed)
    spread = wins.agg(["mean", "min", "max"]).reindex(methods)
    places, seeds = np.arange(len(methods)) + shift, by_seed.seed.nunique()
    ax.barh(
        places, spread["mean"], height, color=TEAL, label=f"Mean of {seeds} seeds" if seeds > 1 else "Wins"
    )
    if seeds > 1:
        ax.hlines(places, spread["min"], spread["max"], color="black", lw=2, label="Range")
    for name, own in wins:
        end = own.max(), places[methods.get_loc(name)]
        entered = None if whole[name] else round(by_seed.queries[own.index].mean())
        ax.annotate(mean_and_range(own, entered), end, (4, 0), textcoords="offset points", va="center")
    ax.set_yticks(range(len(methods)), map(_title, methods))
    ax.set_ylim(len(methods) - 0.5, -0.5)
    ax.margins(x=0.3)
    ax.spines[["top", "right"]].set_visible(False)


def _title(name: str) -> str:
    return shortened(paper.title(name), MAX_TITLE)


def _notice(text: str) -> Figure:
    figure = Figure(figsize=(7, 0.6))
    figure.text(0.5, 0.5, text, ha="center", va="center")
    return figure

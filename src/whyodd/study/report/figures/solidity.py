"""How solid the two experiments' conclusions are, at a glance."""

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from whyodd.plots.style import GOLD, GREY, TEAL
from whyodd.study.report import paper
from whyodd.study.report.detector_order import indistinct_groups


def critical_difference_figure(ranks: pd.DataFrame, friedman: pd.DataFrame) -> Figure:
    """Demšar's diagram: detectors on an axis of mean rank, joined where the test cannot tell them apart."""
    if friedman.empty:
        figure = Figure(figsize=(7, 0.6))
        why = "Friedman's test needs three detectors that differ, on two labelled datasets."
        figure.text(0.5, 0.5, why, ha="center", va="center")
        return figure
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
        label = f" {paper.title(name)} ({rank:.2f}) "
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
    methods = baselines.dropna(subset="wins")
    places = np.arange(len(methods))
    figure = Figure(figsize=(9, 1.5 + 0.6 * len(methods)), layout="constrained")
    wins, sizes = figure.subplots(1, 2, sharey=True, width_ratios=(5, 2))
    spread = by_seed.groupby("method").wins.agg(["min", "max"]).loc[methods.method]
    wins.barh(places - 0.19, methods.wins, 0.36, color=TEAL, label="The method")
    wins.hlines(places - 0.19, spread["min"], spread["max"], color="black", lw=2, label="Range over seeds")
    for place, count, (low, high) in zip(places, methods.wins, spread.to_numpy(), strict=True):
        text = f"{count:.0f}" + f" ({low} to {high})" * int(high > low)
        wins.annotate(text, (high, place - 0.19), (4, 0), textcoords="offset points", va="center")
    label = f"{baselines.set_index('method').mean_size['random']:.2g} random features in its place"
    wins.bar_label(
        wins.barh(places + 0.19, methods.random_wins, 0.36, color=GOLD, label=label), fmt="%.0f", padding=4
    )
    wins.set(
        xlabel=f"Queries won, of {baselines.queries.max()} (tied methods all win)",
        ylim=(len(methods) - 0.5, -0.5),
    )
    wins.set_yticks(places, map(paper.title, methods.method))
    sizes.bar_label(sizes.barh(places, methods.mean_size, 0.5, color=GREY), fmt="%.2f", padding=4)
    sizes.set_xlabel("Mean features per subspace")
    for ax in (wins, sizes):
        ax.margins(x=0.25)
        ax.set_xlim(left=0)
        ax.spines[["top", "right"]].set_visible(False)
    figure.legend(loc="outside upper center", ncols=3, frameon=False)
    return figure

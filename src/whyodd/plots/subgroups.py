"""A rule's first two variables, cut into quadrants by its thresholds: Domínguez-Olmedo et al.'s Figure 2."""

from collections.abc import Sequence
from textwrap import fill

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from whyodd._base.words import counted
from whyodd.plots.style import GOLD, GREY, TEAL, dot_areas, literal, shortened
from whyodd.subgroups.conditions import Condition, format_condition, meets
from whyodd.subgroups.sad import Subgroup

MAX_DOTS = 8000
MAX_PANELS = 12
MAX_NAMED = 12
# Each class has its colour and marker in every panel.
LOOKS = [
    (TEAL, "o"),
    ("#b5482a", "X"),
    ("#4b5fc4", "s"),
    ("#8e4a9e", "D"),
    ("#5d8a1f", "^"),
    ("#7a5230", "v"),
]


def subgroups_figure(subgroups: Sequence[Subgroup], top: int = 3) -> Figure:
    """A panel per subgroup, in which its `top` most deviant outliers carry their row numbers."""
    total, subgroups = len(subgroups), subgroups[:MAX_PANELS]
    across = min(max(len(subgroups), 1), 2)
    down = max(-(-len(subgroups) // across), 1)
    figure = Figure(figsize=(7 * across, 5.6 * down), layout="constrained")
    for place, subgroup in enumerate(subgroups, 1):
        plot_subgroup(subgroup, figure.add_subplot(down, across, place), top)
    if total > MAX_PANELS:
        figure.suptitle(f"The first {MAX_PANELS} of {total} subgroups")
    if not subgroups:
        figure.text(0.5, 0.5, "No rule with outliers meets the limits.", ha="center")
    return figure


def plot_subgroup(subgroup: Subgroup, axes: Axes, top: int = 3) -> Axes:
    """Show the rows that meet the rule's other conditions, so that the shade holds just those covered."""
    cohort, (conditions, target) = subgroup.cohort, subgroup.parsed
    columns = list(dict.fromkeys(condition.column for condition in conditions))[:2]
    hidden = [condition for condition in conditions if condition.column not in columns]
    shown = meets(hidden, cohort) & ~np.isnan(cohort.features.values[:, columns]).any(axis=1)
    notes = [f"Only rows with {' and '.join(format_condition(c, cohort) for c in hidden)}."] if hidden else []
    random = np.random.default_rng(0)
    if (share := MAX_DOTS / shown.sum()) < 1:
        shown &= random.random(len(shown)) < share
        notes.append(f"About 1 row in {round(1 / share, 1):g} is drawn.")
    named = subgroup.most_deviant(min(top, MAX_NAMED))
    shown[named] = True

    dots = np.empty((len(shown), 2))
    for place, (axis, column) in enumerate(zip((axes.xaxis, axes.yaxis), [*columns, None], strict=False)):
        values = cohort.classes if column is None else cohort.features.values[:, column]
        name = "class" if column is None else shortened(cohort.features.names[column], 50)
        if (levels := _levels(subgroup, column)) is None:
            thresholds = [condition.value for condition in conditions if condition.column == column]
            dots[:, place] = _pin_extremes(values, thresholds)
            name += " (extreme values drawn at the edge)" * bool((dots[:, place] != values)[shown].any())
        else:
            dots[:, place] = values + random.uniform(-0.3, 0.3, len(values))
            # Any other category might be a person whom the page does not report on.
            ruled = [target] if column is None else [c.value for c in conditions if c.column == column]
            ticks = sorted({*map(int, [*ruled, *values[named]])})
            axis.set_ticks(ticks, [shortened(levels[tick], 70 // max(len(ticks), 4)) for tick in ticks])
        axis.set_label_text(name)

    size, in_class = 22 if shown.sum() < 1000 else 6, cohort.classes == target
    two = len(cohort.class_names) == 2
    looks = [LOOKS[target % len(LOOKS)], LOOKS[1 - target] if two else (GREY, "P")]
    points = [np.unique(dots[shown & side], axis=0, return_counts=True) for side in (in_class, ~in_class)]
    counts = np.concatenate([counts for _, counts in points])
    areas = np.split(dot_areas(counts, size), [len(points[0][0])])
    for (places, _), area, (colour, marker) in zip(points, areas, looks, strict=True):
        axes.scatter(places[:, 0], places[:, 1], s=area, c=colour, marker=marker, lw=0, alpha=0.75)
    if counts.max() > 1:
        notes.append(f"Largest dot: {counted(counts.max(), 'row')}.")
    handles: list[Artist] = [
        Line2D([], [], color=colour, marker=marker, mew=0, ls="") for colour, marker in looks
    ]
    handles.append(axes.scatter(dots[named, 0], dots[named, 1], s=130, fc="none", ec=GOLD, lw=2))
    _shade(axes, subgroup, columns, looks[0][0])
    _name_rows(axes, dots, named)
    title = [fill(text, 70, max_lines=3) for text in [subgroup.rule, " ".join(notes)] if text]
    axes.set_title(literal("\n".join(title)), fontsize=10)
    rest = cohort.class_names[1 - target] if two else "other classes"
    ringed = "outlier" if len(named) == len(subgroup.outliers) else "most deviant outliers"
    labels = [shortened(subgroup.target_class, 18), shortened(rest, 18), ringed]
    axes.legend(handles, labels, loc="upper center", bbox_to_anchor=(0.5, -0.12), ncols=3, frameon=False)
    return axes


def _pin_extremes(values: np.ndarray, thresholds: list[float]) -> np.ndarray:
    """Pull in values such as a 99999 code, which would squeeze all the others into a line."""
    low, high = np.nanpercentile(values, [2, 98])
    reach = 10 * (high - low) or np.inf
    sane = np.r_[values[(values >= low - reach) & (values <= high + reach)], thresholds]
    margin = np.ptp(sane) / 20
    return values.clip(sane.min() - margin, sane.max() + margin)


def _name_rows(axes: Axes, dots: np.ndarray, rows: list[int]) -> None:
    """Labels stand in the right margin, clear of the dots and of each other."""
    bottom, top = axes.get_ylim()
    height, gap = -np.inf, 0.05
    for above, row in zip(range(len(rows), 0, -1), sorted(rows, key=lambda row: dots[row, 1]), strict=True):
        height = min(max((dots[row, 1] - bottom) / (top - bottom) + gap, height + gap), 1 - above * gap)
        line = {"arrowstyle": "-", "color": GOLD, "shrinkB": 6, "relpos": (0, 0.5)}
        axes.annotate(
            f"row {row}",
            tuple(dots[row]),
            (1.02, height),
            textcoords="axes fraction",
            va="center",
            arrowprops=line,
        )


def _levels(subgroup: Subgroup, column: int | None) -> Sequence | None:
    """A column's categories. A rule on one variable is drawn against the class, which is column None."""
    return subgroup.cohort.class_names if column is None else subgroup.cohort.features.levels.get(column)


def _bounds(conditions: Sequence[Condition], column: int) -> tuple[float, float]:
    own = [condition for condition in conditions if condition.column == column]
    return (
        max((value for _, sign, value in own if sign[0] != "<"), default=-np.inf),
        min((value for _, sign, value in own if sign[0] != ">"), default=np.inf),
    )


def _shade(axes: Axes, subgroup: Subgroup, columns: list[int], colour: str) -> None:
    limits = np.array([axes.get_xlim(), axes.get_ylim()])
    box = limits.copy()
    for place, (column, line) in enumerate(zip(columns, [axes.axvline, axes.axhline], strict=False)):
        margin = 0 if _levels(subgroup, column) is None else 0.45
        edges = np.add(_bounds(subgroup.parsed.conditions, column), [-margin, margin])
        box[place] = edges.clip(*limits[place])
        for edge in edges[np.isfinite(edges)]:
            line(edge, color=GREY, ls="--", lw=1.2, zorder=0.5)
    axes.fill_between(box[0], *box[1], color=colour, alpha=0.08, lw=0, zorder=0)
    axes.set(xlim=limits[0], ylim=limits[1])

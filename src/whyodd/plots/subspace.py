"""One record among the other rows, in a few features: a histogram, a scatter plot or a profile."""

from collections.abc import Sequence
from textwrap import fill
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.ticker import MaxNLocator
from matplotlib.transforms import Affine2D, Transform
from mpl_toolkits.mplot3d import Axes3D, proj3d

from whyodd._base.words import counted
from whyodd.plots.style import GOLD, GREY, SLATE, TEAL, dot_areas, literal, shortened
from whyodd.table.features import Features

BINS = 10
MAX_POINTS, MAX_LINES, MAX_LEVELS = 20_000, 300, 8
_RECORD: dict[str, Any] = {
    "marker": "o",
    "ms": 8,
    "color": TEAL,
    "mec": "white",
    "zorder": 5,
    "clip_on": False,
    "in_layout": False,
}
_ARROW = {"arrowstyle": "simple,head_width=1,head_length=1,tail_width=.3", "color": GOLD, "shrinkB": 6}


class _Axis:
    """One feature's values as coordinates. The commonest categories get a place each; the rest share one."""

    def __init__(self, features: Features, record: np.ndarray, position: int) -> None:
        self.name = features.names[position]
        self.values, self.own = features.values[:, position], record[position]
        self.ticks: list[str] = []
        if levels := features.levels.get(position):
            codes = np.nan_to_num(self.values, nan=len(levels)).astype(int)
            order = np.argsort(-np.bincount(codes, minlength=len(levels))[: len(levels)], kind="stable")
            shown = sorted({*order[: MAX_LEVELS - 1], int(self.own)})
            places = np.append(np.full(len(levels), float(len(shown))), np.nan)
            places[shown] = range(len(shown))
            self.values, self.own = places[codes], places[int(self.own)]
            self.ticks = [shortened(levels[code], 16) for code in shown]
            self.ticks += ["(other)"] * (len(shown) < len(levels))

    def spread(self, rows: np.ndarray, random: np.random.Generator) -> np.ndarray:
        return self.values[rows] + (random.uniform(-0.25, 0.25, len(rows)) if self.ticks else 0)

    def limits(self) -> tuple[float, float]:
        low, high = (
            np.fmin.reduce(self.values, initial=self.own),
            np.fmax.reduce(self.values, initial=self.own),
        )
        return (low - 0.5, high + 0.5) if self.ticks or low == high else (low, high)

    def label(self, axis: Any) -> None:
        axis.set_label_text(_label(self.name, 28))
        if self.ticks:
            crowded = axis.axis_name == "x" and len(self.ticks) * max(map(len, self.ticks)) > 40
            axis.set_ticks(range(len(self.ticks)), self.ticks)
            if crowded:
                axis.set_tick_params(labelrotation=90)
        elif axis.get_scale() == "linear":
            axis.set_major_locator(self.locator(5))

    def locator(self, count: int) -> MaxNLocator:
        whole = not (np.floor(self.values) < self.values).any()
        return MaxNLocator(count, steps=[1, 2, 5, 10], integer=whole)


def draw_subspace(
    ax: Axes,
    features: Features,
    record: np.ndarray,
    subspace: Sequence[int],
) -> None:
    """Draw the rows in grey, and `record` in teal under a golden arrow.

    One feature gives a histogram and two a scatter plot. Three give a 3-D scatter plot if `ax` has that
    projection; otherwise each row is a line across the features. Give the figure a constrained layout.
    """
    axes = [_Axis(features, record, position) for position in subspace]
    if len(axes) == 1:
        _histogram(ax, axes[0])
    elif len(axes) == (3 if isinstance(ax, Axes3D) else 2):
        _scatter(ax, axes)
    else:
        _profile(ax, axes)


def _label(text: object, width: int, lines: int = 2) -> str:
    printable = "".join(character if character.isprintable() else " " for character in str(text))
    return literal(fill(printable, width, max_lines=lines, placeholder="…") or "…")


def _histogram(ax: Axes, axis: _Axis) -> None:
    edges = np.arange(len(axis.ticks) + 1) - 0.5 if axis.ticks else np.linspace(*axis.limits(), BINS + 1)
    counts = np.histogram(axis.values[~np.isnan(axis.values)], edges)[0]
    own = min(int(np.searchsorted(edges, axis.own, side="right")), len(counts)) - 1
    colours = [TEAL if place == own else GREY for place in range(len(counts))]
    ax.bar(edges[:-1], counts, np.diff(edges), align="edge", color=colours, edgecolor="white", linewidth=0.5)
    ax.plot(axis.own, counts[own], **_RECORD)
    ax.set_ylim(0, max(counts.max() * 1.08, counts[own] * 1.35, 1))
    ax.yaxis.set_major_locator(MaxNLocator(5, integer=True, steps=[1, 2, 5, 10]))
    ax.set_ylabel("Rows")
    ax.spines[["top", "right"]].set_visible(False)
    axis.label(ax.xaxis)
    _arrow(ax, (axis.own, counts[own]), np.array([0, 1]))


def _thinned(axes: list[_Axis], random: np.random.Generator) -> np.ndarray:
    """The complete rows. Of very many, a sample and one per grid cell, so that no lone row is lost."""
    rows = np.flatnonzero(~np.any([np.isnan(axis.values) for axis in axes], axis=0))
    if len(rows) <= MAX_POINTS:
        return rows
    side = int(MAX_POINTS ** (1 / len(axes)))
    cells = [np.interp(axis.values[rows], axis.limits(), (0, side - 1)).astype(int) for axis in axes]
    holder = np.full([side] * len(axes), -1)
    holder[tuple(cells)] = rows
    return np.union1d(holder[holder >= 0], random.choice(rows, MAX_POINTS // 4))


def _scatter(ax: Any, axes: list[_Axis]) -> None:
    random = np.random.default_rng(0)
    rows = _thinned(axes, random)
    points = np.array([axis.spread(rows, random) for axis in axes])
    own = np.array([axis.own for axis in axes])
    dots: dict[str, Any] = {
        "marker": "o",
        "ls": "",
        "mew": 0,
        "ms": 4 if len(rows) < 2000 else 2.5,
        "alpha": 0.7,
    }
    _draw_rows(ax, axes, points, dots)
    ax.plot(*own[:, None], **_RECORD)
    for axis, name in zip(axes, "xyz", strict=False):
        axis.label(getattr(ax, f"{name}axis"))
    if len(axes) == 3:
        ax.computed_zorder = False
        ax.tick_params(labelsize="small", pad=0)
        for drawn in (ax.xaxis, ax.yaxis, ax.zaxis):
            drawn.labelpad = 4 + 8 * drawn.get_label_text().count("\n")
        ax.set_box_aspect(None, zoom=0.82)  # layouts do not make room for the labels of 3-D axes
        points, own = (np.array(proj3d.proj_transform(*at, ax.get_proj())[:2]) for at in (points, own))

        def follow(_: object) -> Transform:
            flat = proj3d.proj_transform(*(axis.own for axis in axes), ax.get_proj())[:2]
            return Affine2D().translate(*flat) + ax.transData

        _arrow(ax, (0, 0), _clear_side(ax, points, own), follow)
    else:
        ax.spines[["top", "right"]].set_visible(False)
        ax.autoscale_view()
        _arrow(ax, tuple(own), _clear_side(ax, points, own))


def _draw_rows(ax: Any, axes: list[_Axis], points: np.ndarray, dots: dict[str, Any]) -> None:
    """Where rows have equal values, one dot grows with their number. Categories are spread out instead."""
    drawn = pd.MultiIndex.from_arrays(points)
    if drawn.is_unique:
        ax.plot(*points, color=GREY, **dots)
        return
    places, points = drawn.unique(), points[:, ~drawn.duplicated()]
    found = places.get_indexer(pd.MultiIndex.from_arrays([axis.values for axis in axes]))
    counts = np.bincount(found[found >= 0], minlength=len(places))
    shared, solid = counts > 1, len(axes) == 3
    ax.plot(*points[:, ~shared], color=GREY, **dots)
    areas = dot_areas(counts[shared], dots["ms"] ** 2)
    ax.scatter(
        *points[:, shared], s=areas, c=GREY, lw=0, alpha=0.8, **({"depthshade": False} if solid else {})
    )
    note = f"Largest dot: {counted(counts.max(), 'row')}"
    ax.annotate(
        note,
        (1, 0.93 if solid else 1),
        xycoords="axes fraction",
        ha="right",
        va="bottom",
        size=8,
        color=SLATE,
    )


def _profile(ax: Axes, axes: list[_Axis]) -> None:
    """Each feature runs from its lowest to its highest value. The arrow marks the last."""
    random = np.random.default_rng(0)
    complete = np.flatnonzero(~np.any([np.isnan(axis.values) for axis in axes], axis=0))
    places = np.arange(len(axes))
    rows = random.permutation(complete)[:MAX_LINES]
    heights = np.array([np.interp(axis.spread(rows, random), axis.limits(), (0, 1)) for axis in axes]).T
    lines = [np.column_stack([places, line]) for line in heights]
    ax.add_collection(LineCollection(lines, colors=GREY, alpha=0.25, linewidths=0.7))
    own = [np.interp(axis.own, axis.limits(), (0, 1)) for axis in axes]
    ax.plot(places, own, lw=2.5, **_RECORD)
    for place, axis in enumerate(axes):
        ax.plot([place, place], [0, 1], color=SLATE, lw=0.8)
        _scale(ax, place, axis)
    ax.set(xlim=(-0.45, len(axes) - 0.4), ylim=(-0.04, 1.04), yticks=[])
    ax.set_xticks(
        places, [_label(axis.name, 56 // len(axes) + 1, lines=4) for axis in axes], fontsize="small"
    )
    ax.spines[:].set_visible(False)
    _arrow(ax, (places[-1], own[-1]), np.array([0.7, 0.7 if own[-1] < 0.5 else -0.7]))


def _scale(ax: Axes, place: int, axis: _Axis) -> None:
    low, high = axis.limits()
    marks: dict[Any, str] = dict(enumerate(axis.ticks)) or {
        mark: f"{mark:.12g}" for mark in axis.locator(6).tick_values(low, high) if low <= mark <= high
    }
    backing = {"facecolor": "white", "alpha": 0.75, "lw": 0, "pad": 1}
    for mark, text in marks.items():
        at = (place, (mark - low) / (high - low))
        ax.annotate(
            text, at, (-6, 0), textcoords="offset points", ha="right", va="center", size=8, bbox=backing
        )


def _clear_side(ax: Axes, points: np.ndarray, own: np.ndarray) -> np.ndarray:
    """The direction in which an arrow stays inside the axes and covers the fewest rows."""
    angles = np.radians([45, 135, 315, 225, 90, 0, 180, 270])
    sides = np.column_stack([np.cos(angles), np.sin(angles)])
    to_axes = ax.transScale + ax.transLimits
    others, centre = to_axes.transform(points.T), to_axes.transform(own)
    covered = (np.linalg.norm(others[:, None] - (centre + 0.09 * sides), axis=2) < 0.06).sum(axis=0)
    outside = (np.abs(centre + 0.18 * sides - 0.5) > 0.5).any(axis=1)
    return sides[np.lexsort((covered, outside))[0]]


def _arrow(ax: Axes, tip: tuple, side: np.ndarray, coordinates: Any = "data") -> None:
    arrow = ax.annotate(
        "", tip, tuple(36 * side), coordinates, "offset points", _ARROW, annotation_clip=False
    )
    arrow.set(zorder=6, in_layout=False)

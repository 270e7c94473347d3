"""Findings about more than a cell: a site, a period, a batch, or whole records."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator, PercentFormatter

from whyodd.plots.scale import Levels, is_ordered, scale_of
from whyodd.plots.scene import FITTING, MAX_DOTS, Scene, caption, dots, mark, sampled
from whyodd.plots.style import GREY, SLATE, TEAL, shortened
from whyodd.table.typed import Column

MAX_SITES = 16
MAX_ARCS = 40
STRIP_DOTS = 300
NOTABLE_GAP = 0.2  # between shares of empty cells, which dots alone would not show


def sites(ax: Axes, scene: Scene, column: int, site: int, code: int) -> None:
    """The site beside the largest others, which have no label."""
    where, cells = scene.table.columns[site], scene.table.columns[column]
    known = scene.others.columns[site].values
    counts = np.bincount(known[~np.isnan(known)].astype(int))
    others = [other for other in np.argsort(-counts, kind="stable") if other != code and counts[other]]
    parts = [scene.others.columns[column].values[known == other] for other in others[: MAX_SITES - 1]]
    _side_by_side(ax, scene, cells, [cells.values[where.values == code], *parts], where.show(code))
    some = f": this one and the largest of {len(others):,} others" if others[len(parts) :] else ""
    ax.set_xlabel(shortened(where.name, 30) + some)


def batch(ax: Axes, scene: Scene, column: int) -> None:
    """The whole column beside the reference's or, against a saved model, the range that would fit."""
    cells, known = scene.table.columns[column], scene.others.columns[column]
    parts = [cells.values] if known is cells else [cells.values, known.values]
    _side_by_side(ax, scene, cells, parts, "this file")
    ax.set_xticks(range(len(parts)), ["this file", "the reference"][: len(parts)])


def period(ax: Axes, scene: Scene, column: int, time: int) -> None:
    """The column over time, with the period's rows in teal."""
    cells, clock = scene.table.columns[column], scene.table.columns[time]
    span = clock.values[list(scene.lead.peers)]
    inside = (clock.values >= np.fmin.reduce(span, initial=np.inf)) & (
        clock.values <= np.fmax.reduce(span, initial=-np.inf)
    )
    rows, random = sampled(np.flatnonzero(~np.isnan(clock.values))), np.random.default_rng(0)
    x = scale_of(clock, clock.values[rows], span, ())
    y = scale_of(cells, cells.values[rows], cells.values[rows[inside[rows]]], [scene.expected(column)])
    for part, colour in ((rows[~inside[rows]], GREY), (rows[inside[rows]], TEAL)):
        heights = y.spread(cells.values[part], random)
        heights = np.where(np.isnan(heights), y.place(cells.values[part]), heights)
        dots(ax, x.spread(clock.values[part], random), heights, colour)
    if inside.any():
        ax.axvspan(*x.place([np.nanmin(span), np.nanmax(span)]), color=TEAL, alpha=0.08, lw=0)
    x.label(ax.xaxis)
    y.label(ax.yaxis)


def positions(ax: Axes, scene: Scene) -> None:
    """Where the records stand in the file, each with an arc to the rows that it repeats."""
    total = scene.table.rows
    for each in scene.findings[:MAX_ARCS]:
        for other in each.peers[:3]:
            own, turn = each.row or 0, np.linspace(0, np.pi, 50)
            height = np.sqrt(abs(own - other) / total)
            ax.plot(
                (own + other) / 2 + (own - other) / 2 * np.cos(turn), height * np.sin(turn), color=GREY, lw=1
            )
            ax.plot([other], [0], marker="o", color=SLATE, clip_on=False, zorder=4)
    ax.set(xlim=(-total / 50, total * 1.02), ylim=(0, 1.05), yticks=[], xlabel="Row in the file")
    ax.xaxis.set_major_locator(MaxNLocator(6, integer=True))
    ax.spines["left"].set_visible(False)
    mark(ax, scene.rows, np.zeros(len(scene.rows)), None)
    if scene.lead.peers:
        caption(ax, "dark: the rows that they are compared with")


def _side_by_side(ax: Axes, scene: Scene, cells: Column, parts: Sequence[np.ndarray], name: str) -> None:
    """The first part is the suspect one."""
    colours = [TEAL, *[GREY] * (len(parts) - 1)]
    empty = np.array([np.isnan(part).mean() if len(part) else 0 for part in parts])
    if empty[0] == 1 or (len(parts) > 1 and abs(empty[0] - np.median(empty[1:])) > NOTABLE_GAP):
        _shares(ax, empty, colours, f"{shortened(cells.name, 30)}: empty")
    elif is_ordered(cells):
        _strips(ax, scene, cells, parts, colours)
    else:
        levels = Levels(cells, np.concatenate([sampled(part[~np.isnan(part)]) for part in parts]), [])
        edges = levels.bins(0)
        shares = np.array([np.histogram(levels.place(part), edges)[0] / max(len(part), 1) for part in parts])
        most = (shares[0] - (np.median(shares[1:], axis=0) if len(parts) > 1 else 0)).argmax()
        _shares(ax, shares[:, most], colours, f"{shortened(cells.name, 30)}:\nthe category that differs most")
    ax.set_xticks(range(len(parts)), [shortened(name, 22), *[""] * (len(parts) - 1)])
    ax.set_xlim(-0.7, len(parts) - 0.3)


def _shares(ax: Axes, shares: np.ndarray, colours: list[str], label: str) -> None:
    bars = ax.bar(range(len(shares)), shares, 0.7, color=colours)
    ax.bar_label(bars, [f"{shares[0]:.0%}", *[""] * (len(shares) - 1)], color=TEAL, weight="bold")
    ax.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    ax.set(ylabel=label, ylim=(0, max(shares.max(), 0.05) * 1.12))


def _strips(ax: Axes, scene: Scene, cells: Column, parts: Sequence[np.ndarray], colours: list[str]) -> None:
    count, random = max(STRIP_DOTS, MAX_DOTS // 4 // len(parts)), np.random.default_rng(0)
    parts = [sampled(part[~np.isnan(part)], count) for part in parts]
    # The suspect part counts as often as all the others, so that the scale takes it for bulk.
    weighted = np.concatenate([np.resize(parts[0], sum(map(len, parts))), *parts[1:]])
    bounds = scene.lead.bounds or ()
    scale = scale_of(cells, weighted, bounds, ())
    for place, (part, colour) in enumerate(zip(parts, colours, strict=True)):
        dots(ax, place + random.uniform(-0.3, 0.3, len(part)), scale.spread(part, random), colour)
        if len(part):
            ax.plot([place - 0.4, place + 0.4], scale.place([np.median(part)] * 2), color=SLATE, lw=1.5)
    scale.label(ax.yaxis)
    if bounds:
        ax.axhspan(*scale.place(bounds), lw=0, **FITTING)

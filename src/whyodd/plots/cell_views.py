"""A suspect cell among the other rows: alone, against its context, or in its patient's course."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.ticker import MaxNLocator

from whyodd.plots.scale import Levels, Scale, is_ordered, scale_of
from whyodd.plots.scene import EXPECTED, FITTING, MAX_DOTS, Scene, caption, dots, mark, sampled
from whyodd.plots.style import GOLD, GREY, SLATE, TEAL, shortened
from whyodd.table.typed import Column, Role, Table

MAX_COURSES = 60
NEAREST = 0.1  # the share of rows that is drawn darker, for resembling the record in columns without an axis


def histogram(ax: Axes, scene: Scene, column: int, groups: Sequence[int] = ()) -> None:
    """The column among the rows that share the lead's `groups`. Categories run down the side."""
    values = scene.others.columns[column].values[scene.alike(groups)]
    kept = _with_lead(scene, groups)
    scale = scene.scale(column, sampled(values, 25 * MAX_DOTS), kept)
    edges, own = scale.bins(len(values)), scale.place(scene.own(column)[kept])
    expected = scale.place([scene.expected(column)])
    if isinstance(scale, Levels):
        counts, places = np.histogram(scale.place(values), edges)[0], edges[1:] - 0.5
        suspect = set(own) - {len(scale.shown)}
        colours = [TEAL if place in suspect else GOLD if place in expected else GREY for place in places]
        _bars(ax, counts, colours)
        scale.label(ax.yaxis)
        ax.invert_yaxis()
    else:
        counts, widths = np.histogram(values, edges)[0], np.diff(edges)
        ax.bar(edges[:-1] + widths / 2, counts, 0.92 * widths, color=GREY)
        scale.label(ax.xaxis)
        ax.set(ylim=(0, max(counts.max() * 1.12, 1)), ylabel="Rows")
        ax.yaxis.set_major_locator(MaxNLocator(5, integer=True, steps=[1, 2, 5, 10]))
        if scene.lead.bounds:
            ax.axvspan(*scale.span(scene.lead.bounds), lw=0, **FITTING)
        ax.plot(expected, [0], **EXPECTED)
        mark(ax, own, np.zeros(len(own)), _text(scene, column, scale))
    if groups:
        caption(ax, f"where {scene.where(groups)}")


def interval(ax: Axes, scene: Scene, column: int, since: int) -> None:
    """The days between two dates: against each other, a few days would be lost among years."""

    dates = scene.others.columns
    sign = (
        1
        if np.sum(dates[column].values >= dates[since].values)
        >= np.sum(dates[column].values <= dates[since].values)
        else -1
    )
    name = "days from {} to {}".format(*[dates[since].name, dates[column].name][::sign])

    def days(table: Table) -> Table:
        gaps = sign * (table.columns[column].values - table.columns[since].values)
        return Table([Column(name, Role.MEASUREMENT, gaps.round(1))])

    start, bounds = scene.own(since)[0], scene.lead.bounds
    lead = replace(
        scene.lead,
        column=0,
        expected=sign * (scene.expected(column) - start),
        bounds=bounds and (sign * (bounds[0] - start), sign * (bounds[1] - start)),
    )
    histogram(ax, Scene(days(scene.table), [lead, *scene.findings[1:]], days(scene.others), scene.named), 0)


def gap_pattern(scene: Scene, column: int, other: int | None) -> tuple[np.ndarray, str]:
    """How often the column is filled and empty in rows like the lead: with its value of `other`, or with any."""
    empty = np.isnan(scene.others.columns[column].values)
    groups = {"": empty}
    if other is not None:
        groups = {f"where {scene.where([other])}": empty[scene.alike([other])]}
        if not np.isnan(scene.own(other)[0]):
            filled = ~np.isnan(scene.others.columns[other].values)
            groups[f"where {shortened(scene.table.columns[other].name, 24)} is filled"] = empty[filled]
    own = np.isnan(scene.own(column)[0])
    where = min(groups, key=lambda where: (np.sum(groups[where] == own) + 1) / (len(groups[where]) + 1))
    return np.bincount(groups[where], minlength=2), where


def filled_or_empty(ax: Axes, scene: Scene, column: int, other: int | None) -> None:
    counts, where = gap_pattern(scene, column, other)
    _bars(ax, counts, [GREY, TEAL] if np.isnan(scene.own(column)[0]) else [TEAL, GREY])
    ax.set_yticks([0, 1], ["filled", "empty"])
    ax.set(ylabel=shortened(scene.table.columns[column].name, 40), ylim=(1.6, -0.6))
    caption(ax, where)


def scatter(ax: Axes, scene: Scene, column: int, across: int, rest: Sequence[int]) -> None:
    """The column against one of its context. The `rest` of the context picks the rows, or darkens them."""
    groups = [
        other for other in rest if not is_ordered(scene.table.columns[other]) or np.isnan(scene.own(other)[0])
    ]
    rows = scene.alike(groups)
    for other in (across, column):
        rows = rows[~np.isnan(scene.others.columns[other].values[rows])]
    if not is_ordered(scene.table.columns[across]):  # the lead's own category may be rare
        rows = np.union1d(sampled(rows), sampled(np.intersect1d(rows, scene.alike([across]), True), 400))
    else:
        rows = sampled(rows)
    kept, random = _with_lead(scene, groups), np.random.default_rng(0)
    scales, points, marks = [], [], []
    for axis, other in ((ax.xaxis, across), (ax.yaxis, column)):
        values, own = scene.others.columns[other].values[rows], scene.own(other)[kept]
        scales.append(scale := scene.scale(other, values, kept))
        points.append(scale.spread(values, random))
        marks.append(scale.place(own))
        scale.label(axis)
    dots(ax, points[0], points[1])
    if numbers := [other for other in rest if other not in groups]:
        near = _nearest(scene, rows, numbers)
        dots(ax, points[0][near], points[1][near], SLATE)
    _expectation(ax, scene, column, marks[0][0], scales[1])
    mark(ax, marks[0], marks[1], _text(scene, column, scales[1]))
    notes = [f"where {scene.where(groups)}"] * bool(groups)
    notes += [f"darker: near {scene.where(numbers).replace(' is ', ' ')}"] * bool(numbers)
    caption(ax, "\n".join(notes))


def course(ax: Axes, scene: Scene, column: int, subject: int, groups: Sequence[int]) -> None:
    """The lead's patient over time, in front of some other patients."""
    table, row = scene.table, scene.rows[0]
    patients, values = table.columns[subject].values, table.columns[column].values
    usable = ~np.isnan(values)
    for group in groups:
        usable &= table.columns[group].values == table.columns[group].values[row]
    usable[row] = True
    others = sampled(np.unique(sampled(patients[usable])), MAX_COURSES * is_ordered(table.columns[column]))
    rows = np.flatnonzero(
        usable & np.isin(patients, [*others, patients[row]]) | (np.arange(table.rows) == row)
    )
    clock = table.columns[table.time] if table.time not in (None, column) else None
    if clock is not None and np.isnan(clock.values[row]):
        clock = None
    rows = rows[np.lexsort((rows if clock is None else clock.values[rows], patients[rows]))]
    starts = np.flatnonzero(np.diff(patients[rows], prepend=-1))
    if clock is None:
        clock = Column("the patient's rows, in the file's order", Role.MEASUREMENT, values)
        times = 1.0 + np.arange(len(rows)) - np.repeat(starts, np.diff(starts, append=len(rows)))
    else:
        times = clock.values[rows]
    own = (patients[rows] == patients[row]) | (rows == row)
    x = scale_of(clock, times[own], times[own], times[own])
    levels = [values[row], scene.expected(column)]
    y = scale_of(table.columns[column], values[rows], [*values[rows[own]], *levels], levels)
    x.label(ax.xaxis)
    y.label(ax.yaxis)
    if not isinstance(x, Levels):
        lines = np.split(np.column_stack([times, values[rows]]), starts[1:])
        background = [line for line, start in zip(lines, starts, strict=True) if not own[start]]
        ax.add_collection(LineCollection(background, colors=GREY, lw=0.7, alpha=0.5), autolim=False)
    ax.plot(x.place(times[own]), y.place(values[rows[own]]), marker="o", ms=5, color=SLATE)
    found = np.r_[np.flatnonzero(rows == row), np.flatnonzero(own & np.isin(rows, scene.rows[1:]))]
    _expectation(ax, scene, column, x.place(times[found])[0], y)
    mark(ax, x.place(times[found]), y.place(values[rows[found]]), _text(scene, column, y))
    caption(ax, "dark: this patient" + (f", where {scene.where(groups)}" if groups else ""))


def _with_lead(scene: Scene, groups: Sequence[int]) -> np.ndarray:
    """Which findings share the lead's categories."""
    same = np.ones(len(scene.rows), bool)
    for group in groups:
        same &= np.nan_to_num(scene.own(group), nan=-1) == np.nan_to_num(scene.own(group)[0], nan=-1)
    return same


def _nearest(scene: Scene, rows: np.ndarray, columns: Sequence[int]) -> np.ndarray:
    distance = np.zeros(len(rows))
    for column in columns:
        values = scene.others.columns[column].values[rows]
        order = np.sort(values)
        distance += np.square(np.searchsorted(order, values) - np.searchsorted(order, scene.own(column)[0]))
    return np.argsort(distance)[: int(NEAREST ** np.sqrt(len(columns)) * len(rows)) + 5]


def _expectation(ax: Axes, scene: Scene, column: int, x: float, scale: Scale) -> None:
    if scene.lead.bounds and not isinstance(scale, Levels):
        ax.plot([x, x], scale.span(scene.lead.bounds), color=GOLD, alpha=0.5, lw=7, solid_capstyle="butt")
    ax.plot([x], scale.place([scene.expected(column)]), **EXPECTED)


def _text(scene: Scene, column: int, scale: Scale) -> str | None:
    """The lead's value, unless the axis names it."""
    cells, row = scene.table.columns[column], scene.rows[0]
    return None if isinstance(scale, Levels) and row not in cells.misfits else scene.cell(column)


def _bars(ax: Axes, counts: np.ndarray, colours: list[str]) -> None:
    bars = ax.barh(range(len(counts)), counts, 0.6, color=colours, edgecolor=colours)
    for label, colour in zip(
        ax.bar_label(bars, [f"{count:,}" for count in counts], padding=4), colours, strict=True
    ):
        label.set(color=TEAL if colour == TEAL else SLATE, weight="bold" if colour == TEAL else "normal")
    ax.set(xlim=(0, max(counts.max() * 1.25, 1)), xlabel="Rows")
    ax.xaxis.set_major_locator(MaxNLocator(4, integer=True, steps=[1, 2, 5, 10]))

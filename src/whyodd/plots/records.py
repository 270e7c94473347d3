"""Plot why a record is odd."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from whyodd._base.errors import InputError, unknown
from whyodd.model.explainer import Explainer
from whyodd.plots.subspace import SLATE, draw_subspace
from whyodd.table.features import Features
from whyodd.table.inputs import Data, prepare

PANEL = (5.2, 3.6)  # inches
MAX_PANELS = 30


def plot(data: Data, result: Any, ax: Any = None, *, reference: Data | None = None, **columns: Any) -> Any:
    """Plot records of `explain`'s result among the other rows, each in the columns of its reason.

    `result` is the whole DataFrame or one line of it. `ax` is one Axes, which shows the first record, or
    several. Without it, a new Figure gets a panel per record. Returns the Axes, or an array of them.
    Pass `reference` and the keywords on columns as they were passed to `explain`.
    """
    explainer = Explainer(*prepare(data, reference, **columns))
    lines = list(result.itertuples()) if isinstance(result, pd.DataFrame) else [result]
    if not lines or not (hasattr(lines[0], "row") and hasattr(lines[0], "subspace")):
        raise InputError("There is nothing to plot: pass the result of whyodd.explain, or one line of it.")
    axes = _panels(len(lines)) if ax is None else np.ravel(ax)
    position = {column.name: place for place, column in enumerate(explainer.table.columns)}
    for panel, line in zip(axes, lines, strict=False):
        for name in set(line.subspace) - position.keys():
            raise unknown("feature", name, position)
        (row,) = explainer.check([line.row])
        draw_reason(panel, explainer, row, [position[name] for name in line.subspace])
        panel.set_title(f"Row {row}")
    return axes[0] if len(axes) == 1 else axes


def _panels(count: int) -> np.ndarray:
    if count > MAX_PANELS:
        raise InputError(f"One figure holds up to {MAX_PANELS} records, not {count:,}. Pass result.head().")
    across = min(count, 3)
    down = -(-count // across)
    figure = Figure((PANEL[0] * across, PANEL[1] * down), layout="constrained")
    return np.array([figure.add_subplot(down, across, place + 1) for place in range(count)])


def draw_reason(ax: Axes, explainer: Explainer, row: int, subspace: Sequence[int]) -> None:
    """The value that does not fit comes last, and other rows' absurd values are left off the scale."""
    record, features, narrator = explainer.records[row], explainer.features, explainer.narrator
    subspace = [features.places.index(place) for place in subspace if place in features.places]
    if not subspace or np.isnan(record[list(subspace)]).any():
        ax.text(0.5, 0.5, "No values to show", ha="center", transform=ax.transAxes)
        return
    order = list(subspace)
    if expected := narrator.expect(record, explainer.own_row(row), subspace):
        order.append(order.pop(expected.target))
    values = np.column_stack([narrator.norm(position).values for position in order])
    absurd = (np.isnan(values) & ~np.isnan(features.values[:, order])).any(axis=1)
    if (own := explainer.own_row(row)) is not None:
        # A histogram counts the record; elsewhere it would be drawn twice.
        values[own], absurd[own] = record[order] if len(order) == 1 else np.nan, False
    names = tuple(map(narrator.name, order))
    levels = {place: features.levels[j] for place, j in enumerate(order) if j in features.levels}
    shown, places = Features(values, names, levels), range(len(order))
    logged = [
        place
        for place in places
        if len(order) <= 2
        and place not in levels
        and _spans_magnitudes(values[:, place], record[order[place]])
    ]
    for place in logged:
        (ax.set_xscale, ax.set_yscale)[place]("log")
    if len(order) > 1 or levels:
        for place in set(places) - levels.keys() - set(logged):
            values[:, place] += _jitter(values[:, place], seed=place)
        draw_subspace(ax, shown, record[order], places, peers=expected.peers if expected else None)
    else:
        everyone = np.append(values, record[order])
        edges = np.geomspace(np.nanmin(everyone), np.nanmax(everyone), 25) if logged else _edges(everyone)
        draw_subspace(ax, shown, record[order], places, bins=edges)
        if not (norm := narrator.norm(order[0])).is_category:
            ax.axvspan(*norm.usual, color=SLATE, alpha=0.08, lw=0, zorder=0)
    if absurd.any():
        note = f"Off the scale: {absurd.sum():,} other row{'s' if absurd.sum() > 1 else ''}"
        ax.annotate(note, (1, 1), xycoords="axes fraction", ha="right", va="bottom", size=8, color=SLATE)


def _spans_magnitudes(values: np.ndarray, own: float) -> bool:
    """Costs and viral loads would lie flat along the edge of a linear axis."""
    low, middle, high = np.nanpercentile(np.append(values, own), [0, 50, 99])
    return bool(0 < 10 * low < middle < high / 15)


def _jitter(values: np.ndarray, seed: int) -> np.ndarray | float:
    """Spread a score with few values, so that a hundred rows on one spot do not look like one."""
    distinct = np.unique(values[~np.isnan(values)])
    if not 2 <= len(distinct) <= 15 or len(values) < 5 * len(distinct):
        return 0
    return np.diff(distinct).min() * np.random.default_rng(seed).uniform(-0.2, 0.2, len(values))


def _edges(values: np.ndarray) -> np.ndarray:
    """Bins that span whole steps of rounded values, since others would show gaps and spikes that are not there."""
    distinct = np.unique(values[~np.isnan(values)])
    step = np.diff(distinct).min() if len(distinct) > 1 else 1
    span = distinct[-1] - distinct[0] + step
    step = max(step, span * 1e-9)
    bulk = np.ptp(np.nanpercentile(values, [1, 99])) + step  # one far record must not leave it a few bars
    count = min(np.clip(np.sqrt(len(values)), 10, 40) * max(1, span / bulk / 1.5), 80)
    width = step * np.ceil(span / step / count)
    return distinct[0] - step / 2 + width * np.arange(np.ceil((span - step / 2) / width) + 1)

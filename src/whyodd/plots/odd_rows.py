"""Plot why a record is odd, whichever method gave the reason."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from whyodd._base.errors import InputError, unknown
from whyodd.checks.evidence import Evidence
from whyodd.model.explainer import Explainer
from whyodd.plots.findings import PANEL, draw_findings
from whyodd.plots.scale import is_ordered, scale_of
from whyodd.plots.subspace import draw_subspace
from whyodd.table.features import Features

MAX_PANELS = 30


def plot_results(explainer: Explainer, result: Any, ax: Any) -> Any:
    """Lines of `explain`'s result hold enough of their evidence to be drawn without a second fit."""
    lines = list(result.itertuples()) if isinstance(result, pd.DataFrame) else [result]
    if not lines or not (hasattr(lines[0], "row") and hasattr(lines[0], "subspace")):
        raise InputError("There is nothing to plot: pass the result of whyodd.explain, or one line of it.")
    axes = _panels(len(lines)) if ax is None else np.ravel(ax)
    position = {column.name: place for place, column in enumerate(explainer.table.columns)}
    for panel, line in zip(axes, lines, strict=False):
        for name in set(line.subspace) - position.keys():
            raise unknown("feature", name, position)
        (row,) = explainer.check([line.row])
        subspace, evidence = [position[name] for name in line.subspace], None
        if (blamed := position.get(getattr(line, "column", None))) in subspace:
            expected = getattr(line, "expected", None)
            evidence = _about(row, blamed, subspace, expected=None if pd.isna(expected) else expected)
        draw_reason(panel, explainer, row, subspace, evidence)
        panel.set_title(f"Row {row}")
    return axes[0] if len(axes) == 1 else axes


def draw_reason(
    ax: Axes, explainer: Explainer, row: int, subspace: Sequence[int], evidence: Evidence | None
) -> None:
    """Without evidence there is only a subspace, as the papers' methods give it."""
    table = explainer.table
    evidence = None if ax.name == "3d" else evidence
    if not evidence and (
        not subspace or any(np.isnan(table.columns[place].values[row]) for place in subspace)
    ):
        ax.annotate("No values to show", (0.5, 0.5), xycoords="axes fraction", ha="center")
    elif not evidence and len(subspace) > 2:
        _draw_together(ax, explainer, row, subspace)
    else:
        draw_findings(ax, table, [evidence or _about(row, subspace[-1], subspace)], explainer.known)


def _about(row: int, column: int, subspace: Sequence[int], expected: Any = None) -> Evidence:
    context = tuple(place for place in subspace if place != column)
    return Evidence("", row, column, np.nan, "", "", context, expected)


def _draw_together(ax: Axes, explainer: Explainer, row: int, subspace: Sequence[int]) -> None:
    """Only the record's own categories are named, and other rows' absurd values are left out."""
    columns = [explainer.table.columns[place] for place in subspace]
    values = np.column_stack(
        [(explainer.known or explainer.table).columns[place].values for place in subspace]
    )
    record = np.array([column.values[row] for column in columns])
    levels: dict[int, tuple] = {}
    for place, column in enumerate(columns):
        if is_ordered(column):
            scale = scale_of(column, values[:, place], [], [])
            values[:, place] = scale.spread(values[:, place], np.random.default_rng(place))
        else:
            own = int(record[place])
            levels[place] = tuple(
                column.show(own) if code == own else "other" for code in range(len(column.levels))
            )
    if explainer.reference is None:
        values[row] = np.nan
    names = tuple(column.name for column in columns)
    draw_subspace(ax, Features(values, names, levels), record, range(len(columns)))


def _panels(count: int) -> np.ndarray:
    if count > MAX_PANELS:
        raise InputError(f"One figure holds up to {MAX_PANELS} records, not {count:,}. Pass result.head().")
    across = min(count, 3)
    down = -(-count // across)
    figure = Figure((PANEL[0] * across, PANEL[1] * down), layout="constrained")
    return np.array([figure.add_subplot(down, across, place + 1) for place in range(count)])

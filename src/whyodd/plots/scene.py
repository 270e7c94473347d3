"""The findings of one problem among the other rows: what every plot of evidence draws from."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pyarrow as pa
from matplotlib.axes import Axes

from whyodd.checks.evidence import Evidence
from whyodd.plots.scale import Scale, is_ordered, scale_of
from whyodd.plots.style import GOLD, GREY, TEAL, shortened
from whyodd.table.typed import Role, Table

MAX_DOTS = 4000
MAX_MARKS = 500
FEW_ROWS = 20  # so few, as against a saved model, do not show the range that would fit
FOUND: dict[str, Any] = {
    "ls": "",
    "marker": "o",
    "color": TEAL,
    "mec": "white",
    "zorder": 5,
    "clip_on": False,
    "in_layout": False,
}
EXPECTED: dict[str, Any] = FOUND | {"marker": "D", "ms": 7, "color": GOLD, "zorder": 4}
FITTING: dict[str, Any] = {"color": GOLD, "alpha": 0.25, "zorder": 0.5}


@dataclass(frozen=True)
class Scene:
    table: Table
    findings: Sequence[Evidence]  # the first leads
    others: Table  # the reference, or `table` itself
    named: int  # this many findings are spelt out beside the plot, so that it may name their categories

    @property
    def lead(self) -> Evidence:
        return self.findings[0]

    @property
    def rows(self) -> np.ndarray:
        return np.array([each.row for each in self.findings[:MAX_MARKS] if each.row is not None], int)

    def own(self, column: int) -> np.ndarray:
        return self.table.columns[column].values[self.rows]

    def expected(self, column: int, place: int = 0) -> float:
        """What a finding expects, in the units of the column's values."""
        cells, expected = self.table.columns[column], self.findings[place].expected
        if expected is None or column != self.lead.column:
            return np.nan
        if cells.role == Role.DATE and isinstance(expected, str):
            return float(cells.form.calendar.read(pa.array([expected]))[0])
        if is_ordered(cells):
            return np.nan if isinstance(expected, str) else float(expected)
        return next((code for code in range(len(cells.levels)) if cells.show(code) == str(expected)), np.nan)

    def scale(self, column: int, values: np.ndarray, kept: np.ndarray) -> Scale:
        """With room for the `kept` findings."""
        own, spelt_out = self.own(column), np.flatnonzero(kept[: self.named]).tolist()
        named = [code for place in spelt_out for code in (own[place], self.expected(column, place))]
        if len(values) < FEW_ROWS and column == self.lead.column and self.lead.bounds:
            values = np.r_[values, self.lead.bounds] if is_ordered(self.table.columns[column]) else values
        return scale_of(self.table.columns[column], values, [*own[kept], self.expected(column)], named)

    def alike(self, columns: Sequence[int]) -> np.ndarray:
        """The other rows that share the lead's categories in these columns."""
        same = np.ones(self.others.rows, bool)
        for column in columns:
            values, own = self.others.columns[column].values, self.own(column)[0]
            same &= np.isnan(values) if np.isnan(own) else values == own
        return np.flatnonzero(same)

    def cell(self, column: int) -> str | None:
        """The lead's cell as typed, unless it is a computed number with all its digits."""
        cells, row = self.table.columns[column], self.rows[0]
        is_computed = cells.role == Role.MEASUREMENT and cells.form.decimals is None
        return (
            cells.show(cells.values[row])
            if is_computed and np.isfinite(cells.values[row])
            else cells.typed(row)
        )

    def where(self, columns: Sequence[int]) -> str:
        return ", ".join(
            f"{shortened(self.table.columns[column].name, 20)} is {shortened(self.cell(column) or 'empty', 20)}"
            for column in columns[:2]
        ) + ", …" * (len(columns) > 2)


def sampled(rows: np.ndarray, count: int = MAX_DOTS) -> np.ndarray:
    return rows if len(rows) <= count else np.random.default_rng(0).choice(rows, count, replace=False)


def dots(ax: Axes, x: np.ndarray, y: np.ndarray, colour: str = GREY) -> None:
    ax.plot(x, y, ls="", marker="o", mew=0, ms=4 if len(x) < 1000 else 2.5, alpha=0.65, color=colour)


def mark(ax: Axes, x: np.ndarray, y: np.ndarray, text: str | None) -> None:
    """The findings in teal. The first is larger, and carries its value as typed. Set the limits first."""
    ax.plot(x[1:], y[1:], ms=6, **FOUND)
    ax.plot(x[:1], y[:1], ms=10, **FOUND)
    if text is None or not len(x):
        return
    label: dict[str, Any] = {"color": TEAL, "weight": "bold", "zorder": 6, "in_layout": False}
    label["bbox"] = {"facecolor": "white", "alpha": 0.8, "lw": 0, "pad": 1}
    if np.isfinite([x[0], y[0]]).all():
        across, up = (ax.transScale + ax.transLimits).transform((x[0], y[0]))
        offset = -8 if across > 0.5 else 8, -14 if up > 0.9 else 7
        side = "right" if across > 0.5 else "left"
        ax.annotate(shortened(text, 24), (x[0], y[0]), offset, textcoords="offset points", ha=side, **label)
    else:
        ax.annotate(
            f"typed: {shortened(text, 24)}", (0.99, 0.93), xycoords="axes fraction", ha="right", **label
        )


def caption(ax: Axes, text: str) -> None:
    ax.set_xlabel(f"{ax.get_xlabel()}\n{text}".strip())

"""A column as one axis of a plot."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from matplotlib.dates import AutoDateLocator, ConciseDateFormatter
from matplotlib.ticker import FuncFormatter, LogLocator, MaxNLocator, NullFormatter

from whyodd.plots.style import shortened
from whyodd.table.typed import Column, Role

MAX_LEVELS = 10
REACH = 4  # a mark further out than this many widths of the bulk would squeeze the bulk into a line
TRIM = 0.12  # at each end of the bulk, since a tenth of a column may share one fault
FEW_VALUES = 15  # a score with no more is spread out, so that a hundred rows on one spot do not look like one
CALENDAR = (-700_000, 2_900_000)  # days since 1970 that Matplotlib can label, with room for a margin


def is_ordered(column: Column) -> bool:
    return column.role in (Role.MEASUREMENT, Role.DATE)


def scale_of(column: Column, values: np.ndarray, marks: Iterable[float], named: Iterable[float]) -> "Scale":
    """A scale for these values, with room for the `marks`. Of categories, only the `named` get a label."""
    present = values[np.isfinite(values)]
    if is_ordered(column):
        return Numbers(column, present, np.array([mark for mark in marks if np.isfinite(mark)], float))
    return Levels(column, present, [int(code) for code in named if np.isfinite(code)])


class Numbers:
    """The bulk fills the axis. A mark far beyond it stands at the edge, and other such values are left out."""

    def __init__(self, column: Column, values: np.ndarray, marks: np.ndarray) -> None:
        self.column = column
        everything = np.r_[values, marks] if len(values) + len(marks) else np.zeros(1)
        low, middle, high = np.percentile(everything, [0, 50, 99])
        # Costs and viral loads would lie flat along the edge of a linear axis.
        self.logged = column.role != Role.DATE and bool(0 < 5 * low < middle < high / 15)
        near = everything
        if not self.logged:
            ordered = np.sort(values if len(values) > len(marks) else everything)
            trim = int(np.ceil(TRIM * len(ordered))) * (len(ordered) > 4)
            first, last = ordered[trim], ordered[-1 - trim]
            reach = REACH * (last - first) or np.inf
            near = everything[(everything >= first - reach) & (everything <= last + reach)]
        self.low, self.high = float(near.min()), float(near.max())
        distinct = np.unique(near)
        self.step = float(np.diff(distinct).min()) if len(distinct) > 1 else 1.0
        self.few = len(distinct) <= min(FEW_VALUES, len(near) / 5) and not self.logged
        self.whole = not (distinct % 1).any()
        gap = max((self.high - self.low or 1) / 8, 1.5 * self.step * self.few)
        self.edges = self.low - gap * (marks < self.low).any(), self.high + gap * (marks > self.high).any()

    def place(self, values: Any) -> np.ndarray:
        return np.clip(np.asarray(values, float), *self.edges)

    def span(self, bounds: tuple[float, float]) -> np.ndarray:
        """A range that ends with the bulk, so that it never seems to hold a mark at the edge."""
        return np.clip(bounds, self.low, self.high)

    def spread(self, values: np.ndarray, random: np.random.Generator) -> np.ndarray:
        within = np.where((values >= self.low) & (values <= self.high), values, np.nan)
        return within + self.few * self.step * random.uniform(-0.2, 0.2, len(values))

    def bins(self, rows: int) -> np.ndarray:
        """They span whole steps of rounded values, since others would show gaps and spikes that are not there."""
        if self.logged:
            return np.geomspace(self.low, self.high, 30)
        step = max(self.step, (self.high - self.low) * 1e-9)
        span = self.high - self.low + step
        width = step * np.ceil(span / step / np.clip(2 * np.sqrt(rows), 15, 60))
        return self.low - step / 2 + width * np.arange(np.ceil((span - step / 2) / width) + 1)

    def label(self, axis: Any) -> None:
        low, high = self.edges
        margin = (high / low) ** 0.05 if self.logged else (high - low) / 20 + self.few * self.step / 2 or 1
        limits = (low / margin, high * margin) if self.logged else (low - margin, high + margin)
        if self.logged:
            axis.axes.set(**{f"{axis.axis_name}scale": "log"})
            axis.set(major_locator=LogLocator(numticks=7), minor_formatter=NullFormatter())
            axis.set_major_formatter(FuncFormatter(lambda value, _: f"{value:,.10g}"))
        elif self.column.role == Role.DATE:
            limits = tuple(np.clip(limits, *CALENDAR) + np.array([-1, 1]))
            axis.set_major_locator(locator := AutoDateLocator(minticks=2, maxticks=7))
            axis.set_major_formatter(ConciseDateFormatter(locator))
        else:
            ticks = np.array(MaxNLocator(6, steps=[1, 2, 5, 10], integer=self.whole).tick_values(*limits))
            # No tick stands in the gap before a mark at the edge, where it would misstate that mark.
            first = self.low if low < self.low else limits[0]
            last = self.high if high > self.high else limits[1]
            axis.set_ticks(ticks[(ticks >= first) & (ticks <= last)])
        axis.axes.set(**{f"{axis.axis_name}lim": limits})
        for edge, bulk in zip(self.edges, (self.low, self.high), strict=True):
            if edge != bulk:
                line = axis.axes.axvline if axis.axis_name == "x" else axis.axes.axhline
                line((edge + bulk) / 2, color="black", lw=0.7, ls=(0, (2, 4)))
        axis.set_label_text(shortened(self.column.name, 40))


class Levels:
    """The named categories and the commonest get a place each, and the rest share one.

    Only the named carry a label: any category might be a person, whatever its column is called.
    """

    def __init__(self, column: Column, values: np.ndarray, named: list[int]) -> None:
        self.column, self.named = column, list(dict.fromkeys(named))[:MAX_LEVELS]
        counts = np.bincount(values.astype(int), minlength=max(self.named, default=0) + 1)
        commonest = np.argsort(-counts, kind="stable")[: min(MAX_LEVELS, np.count_nonzero(counts))]
        shown = list(dict.fromkeys([*self.named, *commonest.tolist()]))[:MAX_LEVELS]
        self.shown = sorted(shown, key=lambda code: (-counts[code], code))
        self.rest = bool(counts.sum() > counts[self.shown].sum())

    def place(self, values: Any) -> np.ndarray:
        values = np.asarray(values, float)
        places = np.where(np.isnan(values), np.nan, len(self.shown))
        for place, code in enumerate(self.shown):
            places[values == code] = place
        return places

    def spread(self, values: np.ndarray, random: np.random.Generator) -> np.ndarray:
        return self.place(values) + random.uniform(-0.3, 0.3, len(values))

    def bins(self, rows: int) -> np.ndarray:
        return np.arange(max(len(self.shown) + self.rest, 1) + 1) - 0.5

    def label(self, axis: Any) -> None:
        other = "other" if len(self.shown) <= 6 or axis.axis_name == "y" else ""
        labels = [
            shortened(self.column.show(code), 22) if code in self.named else other for code in self.shown
        ]
        labels += ["(the rest)"] * self.rest
        axis.set_ticks(range(len(labels)), labels)
        if axis.axis_name == "x" and len(labels) * max(map(len, labels), default=0) > 66:
            for text in axis.get_ticklabels():
                text.set(rotation=20, rotation_mode="anchor", ha="right")
        axis.axes.set(**{f"{axis.axis_name}lim": (-0.6, max(len(labels), 1) - 0.4)})
        axis.set_label_text(shortened(self.column.name, 40))


Scale = Numbers | Levels

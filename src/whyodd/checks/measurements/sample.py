"""The rows that relations are fitted to, and each axis read over them."""

import numpy as np

from whyodd.checks.measurements.axes import GROUP, read_rows
from whyodd.table.typed import Table

ROWS, CELLS = 4096, 1_200_000  # a wide table gets fewer rows, but no less than a quarter
SPARSE_ROWS = 256


class Sample:
    """A fair sample, and more rows for each of the `measured` columns that it leaves with few values."""

    def __init__(self, table: Table, used: list[int], measured: list[int], seed: int) -> None:
        random, size = np.random.default_rng(seed), min(ROWS, max(CELLS // max(len(used), 1), ROWS // 4))
        self.rows = np.sort(random.choice(table.rows, min(size, table.rows), replace=False))
        for values in (table.columns[source].values for source in measured if table.rows > size):
            if np.count_nonzero(~np.isnan(values[self.rows])) < SPARSE_ROWS:
                self.rows = np.union1d(
                    self.rows, random.permutation(np.flatnonzero(~np.isnan(values)))[:SPARSE_ROWS]
                )
        self.cells = np.full((len(self.rows), len(table.columns)), np.nan)
        for source in used:
            self.cells[:, source] = table.columns[source].values[self.rows]
        self.width = len(table.columns)
        self.groups = np.zeros(0, GROUP)
        self.axes: list[np.ndarray] = []
        self.lines: list[np.ndarray] = []  # each axis as an input; NaN where a fit must not trust the cell

    def add(self, axis: np.ndarray, doubtful: np.ndarray | None = None, **changes: float | np.ndarray) -> int:
        """Number a copy of the axis, with these changes."""
        self.axes.append(axis.copy())
        for name, value in changes.items():
            self.axes[-1][name] = value
        self.lines.append(self.read(len(self.axes) - 1, limited=True)[0])
        if doubtful is not None:
            self.lines[-1][doubtful] = np.nan
        return len(self.axes) - 1

    def is_plain_cell(self, number: int) -> bool:
        """Whether the axis is a function of one number in the row, as the terms of a formula are."""
        axis = self.axes[number]
        return bool(axis["source"] < self.width and axis["grouping"] < 0 and np.isnan(axis["level"]))

    def read(self, number: int, limited: bool = False) -> np.ndarray:
        """Scores and slopes."""
        both = np.empty((2, len(self.rows)))
        read_rows(self.axes[number].reshape(1), self.groups, self.cells, limited, *both)
        return both

    def standard(self, numbers: list[int]) -> tuple[np.ndarray, np.ndarray]:
        """Axes as centred columns of length 1 with gaps at 0, and where they are present."""
        scores = (
            np.array([self.lines[number] for number in numbers], np.float32).reshape(-1, len(self.rows)).T
        )
        present = np.ascontiguousarray(~np.isnan(scores))
        return unit_columns(np.where(present, scores, np.float32(0)), present), present


def unit_columns(scores: np.ndarray, present: np.ndarray) -> np.ndarray:
    scores = scores - present * (scores.sum(axis=0) / present.sum(axis=0).clip(min=1)).astype(np.float32)
    return np.ascontiguousarray(scores / (np.linalg.norm(scores, axis=0) + 1e-9))

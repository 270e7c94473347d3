"""The answer to "what is wrong in this table?"."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from whyodd.model.weighing import Problem
from whyodd.table.typed import Table

COLUMNS = ["problem", "kind", "row", "column", "value", "group", "expected", "strength", "reason"]


@dataclass(frozen=True)
class Audit:
    """All that is wrong in a table, and what was looked for."""

    table: Table
    problems: list[Problem]  # the worst first
    checked: list[str]
    unchecked: dict[str, str]  # what was not looked for, and why
    compared: bool = False  # with a reference or a saved model, so that there is a verdict on the batch
    reference: Table | None = None  # unless it was a model
    # Of a streamed file, `table` holds only the rows with findings and a sample, which stand at these positions.
    positions: np.ndarray | None = None
    streamed_rows: int = 0

    @property
    def rows(self) -> int:
        return self.streamed_rows or self.table.rows

    def position(self, row: int) -> int:
        """Where a row of `table` stands in the file."""
        return row if self.positions is None else int(self.positions[row])

    def to_frame(self) -> pd.DataFrame:
        """A line per finding."""
        lines = []
        for problem in self.problems:
            for each in problem.findings:
                column = None if each.column is None else self.table.columns[each.column]
                value = None if column is None or each.row is None else column.typed(each.row)
                cell = None if each.row is None else self.position(each.row), column and column.name, value
                lines.append(
                    (problem.title, each.kind, *cell, each.group, each.expected, each.strength, each.reason)
                )
        kinds = {"row": "Int64", "strength": float}
        cells = zip(COLUMNS, zip(*lines, strict=True) if lines else [()] * len(COLUMNS), strict=True)
        frame = pd.DataFrame(
            {name: pd.Series(each, dtype=kinds.get(name, object)) for name, each in cells}, copy=False
        )
        frame.attrs.update(checked=self.checked, unchecked=self.unchecked)
        return frame

"""Each patient's rows in order of time."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from whyodd.table.typed import Table


def no_history(table: Table) -> str | None:
    if table.subject is None:
        return "no patient has several rows"
    if table.time is None:
        return "no column gives the time"
    return "no patient has several rows" if table.rows < 2 else None


@dataclass(frozen=True)
class Visits:
    """Rows that lack the patient or the time are left out. The arrays are in the order of `rows`."""

    context: tuple[int, int]  # the columns of the patient and the time
    rows: np.ndarray
    subjects: np.ndarray
    times: np.ndarray
    follows: np.ndarray  # the row before is this patient's, and earlier

    @classmethod
    def of(cls, table: Table) -> Self:
        assert table.subject is not None and table.time is not None
        subjects, times = table.columns[table.subject].values, table.columns[table.time].values
        rows = np.flatnonzero(~np.isnan(subjects + times))
        rows = rows[np.lexsort((times[rows], subjects[rows]))]
        subjects, times = subjects[rows], times[rows]
        follows = (np.diff(subjects, prepend=np.nan) == 0) & (np.diff(times, prepend=np.nan) > 0)
        return cls((table.subject, table.time), rows, subjects, times, follows)

    def others(self, at: int, most: int = 50) -> tuple[int, ...]:
        """The rows of the same patient's other visits: up to `most` on either side."""
        near = np.arange(max(at - most, 0), min(at + most + 1, len(self.rows)))
        return tuple(self.rows[near[(self.subjects[near] == self.subjects[at]) & (near != at)]].tolist())

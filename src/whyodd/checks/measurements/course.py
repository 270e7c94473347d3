"""What a patient's other visits say about each value, as further columns for the relations to draw on."""

import numpy as np

from whyodd._base.compiled import kernel
from whyodd.table.typed import Table

# For each measurement: the patient's usual value and how much later this visit is than the others; the value
# before and the time since; the value after and the time until.
USUAL, LATER, BEFORE, SINCE, AFTER, UNTIL = PARTS = range(6)
REVISITS = 20  # rows with another visit of the same patient, for a course to be learnt
NEIGHBOURS = 3  # on either side; the usual value is the median of these visits


@kernel
def _describe(
    keys: np.ndarray,
    times: np.ndarray,
    values: np.ndarray,
    trusted: np.ndarray,
    order: np.ndarray,
    out: np.ndarray,
) -> None:
    near = np.empty(2 * NEIGHBOURS)
    for place in range(len(order)):
        row, count, later = order[place], 0, 0.0
        for step, part in ((-1, BEFORE), (1, AFTER)):
            other, found = place + step, 0
            while 0 <= other < len(order) and keys[order[other]] == keys[row] and found < NEIGHBOURS:
                visit, other = order[other], other + step
                if not trusted[visit]:
                    continue
                if not found:
                    out[row, part], out[row, part + 1] = values[visit], abs(times[row] - times[visit])
                slot = count
                while slot and near[slot - 1] > values[visit]:
                    near[slot], slot = near[slot - 1], slot - 1
                near[slot], later = values[visit], later + times[row] - times[visit]
                count, found = count + 1, found + 1
        if count:
            out[row, USUAL], out[row, LATER] = (near[count // 2] + near[(count - 1) // 2]) / 2, later / count


class Histories:
    """The rows of each patient in order of time. Without times, only the usual value is known."""

    def __init__(self, table: Table) -> None:
        self.table = table
        self.times = np.zeros(table.rows) if table.time is None else table.columns[table.time].values
        self._orders: dict[int, tuple[np.ndarray, np.ndarray]] = {}

    def series(self, split: int) -> tuple[np.ndarray, np.ndarray]:
        """A key per row, and the rows in order. In a long table, `split` names the test, and each has its series."""
        if split not in self._orders:
            assert self.table.subject is not None
            keys = self.table.columns[self.table.subject].values
            if split >= 0:
                keys = keys + (self.table.rows + 1) * self.table.columns[split].values
            order = np.lexsort((self.times, keys))
            self._orders[split] = keys, order[~np.isnan(keys[order] + self.times[order])]
        return self._orders[split]

    def describe(self, source: int, split: int, trusted: np.ndarray) -> np.ndarray:
        """An array (rows, PARTS) for one column, from its `trusted` values alone."""
        out, values = np.full((self.table.rows, len(PARTS)), np.nan), self.table.columns[source].values
        if self.table.subject is not None:
            keys, order = self.series(split)
            _describe(keys, self.times, values, trusted, order[~np.isnan(values[order])], out)
        if self.table.time is None:
            out[:, LATER:] = np.nan
        return out

"""A table whose anomalies, and the reasons for them, are known."""

from dataclasses import dataclass, field

import numpy as np

Truth = dict[int, list[tuple[int, ...]]]  # the subspaces of each row that has a reason


@dataclass(frozen=True)
class Planted:
    values: np.ndarray
    categorical: np.ndarray
    truth: Truth
    given: dict[str, Truth] = field(default_factory=dict)  # by source, if not planted but read from files

    @property
    def queries(self) -> list[int]:
        """The planted rows with one right answer, or all that a given truth lists."""
        return sorted(row for row, subspaces in self.truth.items() if self.given or len(subspaces) == 1)

    @property
    def is_anomaly(self) -> np.ndarray:
        return np.isin(np.arange(len(self.values)), list(self.truth))

    def shuffled(self, random: np.random.Generator) -> "Planted":
        """With the columns in random order, so that no method gains from planted ones being adjacent."""
        order = random.permutation(self.values.shape[1])
        moved = np.argsort(order)
        truth = {
            row: [tuple(sorted(moved[list(subspace)].tolist())) for subspace in subspaces]
            for row, subspaces in self.truth.items()
        }
        return Planted(self.values[:, order], self.categorical[order], truth)

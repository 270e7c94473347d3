"""Subgroup Anomaly Detection: how a rule's outliers differ from the rows that support it."""

from collections.abc import Hashable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from whyodd._base.words import counted
from whyodd.subgroups.cohort import Cohort
from whyodd.subgroups.conditions import Rule, format_rule, split_rows

RARER = 10  # a value without a z-score is named if the commonest is this many times as frequent


@dataclass(frozen=True, repr=False, eq=False)
class Subgroup:
    """The `members` that support a rule, and its `outliers`: the covered rows of other classes."""

    cohort: Cohort
    parsed: Rule
    members: np.ndarray
    outliers: np.ndarray

    @classmethod
    def of(cls, rule: Rule, cohort: Cohort) -> "Subgroup":
        return cls(cohort, rule, *split_rows(rule, cohort))

    def __repr__(self) -> str:
        return f"<Subgroup {self.rule}: {self.support:,} of {counted(self.covered, 'row')}>"

    @property
    def rule(self) -> str:
        return format_rule(self.parsed, self.cohort)

    @property
    def target_class(self) -> Hashable:
        return self.cohort.class_names[self.parsed.target]

    @property
    def support(self) -> int:
        return len(self.members)

    @property
    def covered(self) -> int:
        return len(self.members) + len(self.outliers)

    @property
    def confidence(self) -> float:
        return self.support / self.covered if self.covered else np.nan

    def why_skipped(self, min_confidence: float) -> str | None:
        """SAD takes only rules whose confidence lies in [min_confidence, 1)."""
        if not self.covered:
            return "it covers no row"
        if not len(self.outliers):
            return f"it has no outlier among its {counted(self.covered, 'row')}"
        if self.confidence < min_confidence or not self.support:
            share = f"{self.support:,} of {counted(self.covered, 'row')}"
            return f"it holds for {share}, below the minimum confidence of {min_confidence:g}"
        return None

    @cached_property
    def statistics(self) -> pd.DataFrame:
        """Per variable, over the members that have a value. Categories have a `mode` and its `share`."""
        features = self.cohort.features
        lines = []
        for column in range(len(features.names)):
            values = self._present(column)
            line: dict[str, Any] = {"count": len(values)}
            if len(values) and column in features.levels:
                counts = np.bincount(values.astype(int))
                line |= {
                    "mode": features.levels[column][counts.argmax()],
                    "share": counts.max() / len(values),
                }
            elif len(values):
                median = np.median(values)
                centred = values - median  # so that equal values have a spread of exactly 0
                line |= {"min": values.min(), "max": values.max(), "mean": median + centred.mean()}
                line |= {"sd": centred.std(ddof=1) if len(values) > 1 else np.nan}
                line |= {"median": median, "mad": np.median(abs(centred))}
            lines.append(line)
        numbers = dict.fromkeys(["min", "max", "mean", "sd", "median", "mad"], float)
        types = {"count": int, **numbers, "mode": object, "share": float}
        names = pd.Index(features.names, name="variable", tupleize_cols=False)
        return pd.DataFrame(lines, names, list(types), dtype=object).astype(types)

    @cached_property
    def scores(self) -> pd.DataFrame:
        """Each outlier's values with z and robust z, which are NaN where the spread is 0."""
        return pd.concat([self.scores_of(row) for row in self.outliers], ignore_index=True)

    def scores_of(self, row: int) -> pd.DataFrame:
        features = self.cohort.features
        values = features.values[row]
        shown = [
            features.levels[column][int(value)] if column in features.levels and value >= 0 else value
            for column, value in enumerate(values.tolist())
        ]
        z, robust = self._z_scores(values)
        return pd.DataFrame(
            {
                "row": row,
                "variable": self.statistics.index,
                "value": pd.Series(shown, dtype=object if features.levels else float),
                "z": z,
                "robust_z": robust,
            }
        )

    def class_of(self, row: int) -> Hashable:
        return self.cohort.class_names[self.cohort.classes[row]]

    def most_deviant(self, count: int | None = None) -> list[int]:
        """The outliers, starting with those that have the most extreme variable."""
        order = np.argsort(-self._deviations(self.outliers).max(axis=1), kind="stable")
        return self.outliers[order[:count]].tolist()

    def deviating(self, row: int) -> list[Hashable]:
        """Up to four variables, most deviant first: over 1 MAD away, and over 2/3 as far as the first."""
        [deviations] = self._deviations(np.array([row]))
        order = np.argsort(-deviations, kind="stable")[:4]
        limit = max(1, min(3, deviations.max() * 2 / 3))
        return [self.cohort.features.names[column] for column in order if deviations[column] > limit]

    def nearest(self, row: int, count: int = 3) -> list[int]:
        """The members closest to a row, by the sum over variables of the difference in MADs.

        The standard deviation stands in for a MAD of 0, and different categories are 1 apart. A member's
        missing value counts as the average difference, so that gaps bring nobody closer.
        """
        distances = np.zeros(self.support)
        for column, (mad, sd) in enumerate(self.statistics[["mad", "sd"]].to_numpy()):
            values = self.cohort.features.values[:, column]
            gaps = abs(values[self.members] - values[row])
            gaps = gaps / (mad or sd) if sd > 0 else np.sign(gaps)
            if not (missing := np.isnan(gaps)).all():
                distances += np.where(missing, gaps[~missing].mean(), gaps)
        return self.members[np.argsort(distances, kind="stable")[:count]].tolist()

    def _present(self, column: int) -> np.ndarray:
        values = self.cohort.features.values[self.members, column]
        return values[~np.isnan(values)]

    def _z_scores(self, values: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        mean, sd, median, mad = self.statistics[["mean", "sd", "median", "mad"]].to_numpy().T
        z = (values - mean) / np.where(sd > 0, sd, np.nan)
        return z, (values - median) / np.where(mad > 0, mad, np.nan)

    def _deviations(self, rows: np.ndarray) -> np.ndarray:
        """|robust z|, or else |z|, or else the root of how much rarer the value is than the commonest."""
        values = self.cohort.features.values[rows]
        z, robust = self._z_scores(values)
        deviations = abs(np.where(np.isnan(robust), z, robust))
        for column in np.flatnonzero(~(self.statistics["sd"] > 0) & (self.statistics["count"] > 0)).tolist():
            counts = pd.Series(self._present(column)).value_counts()
            rarity = counts.max() / (1 + counts.reindex(values[:, column], fill_value=0).to_numpy())
            deviations[:, column] = np.sqrt(rarity) * (rarity >= RARER)
        return np.where(np.isnan(values), 0, np.nan_to_num(deviations))

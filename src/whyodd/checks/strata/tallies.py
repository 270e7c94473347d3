"""Summaries of a table's columns: outlines to keep in a model, and counts that add up over batches."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

SHARES = np.array([0.02, 0.05, *np.arange(1, 10) / 10, 0.25, 0.75, 0.95, 0.98])
SHARES.sort()
RATIOS = 2 ** (np.arange(-21 * 16, 21 * 16) / 16)  # steps of 4%, to a millionfold either way


@dataclass(frozen=True)
class Outline:
    """A measurement's quantiles at `SHARES`, and the shares of its values up to each, which ties make larger."""

    place: int
    count: int
    quantiles: np.ndarray
    shares: np.ndarray
    shares_below: np.ndarray

    @classmethod
    def of(cls, place: int, values: np.ndarray) -> Self:
        ordered = np.sort(values)
        quantiles = ordered[(SHARES * (len(ordered) - 1)).round().astype(int)]
        up_to, below = (
            np.searchsorted(ordered, quantiles, side) / len(ordered) for side in ("right", "left")
        )
        return cls(place, len(ordered), quantiles, up_to, below)

    @property
    def quartiles(self) -> list[float]:
        return list(self.quantiles[np.isin(SHARES, (0.25, 0.5, 0.75))].tolist())

    @cached_property
    def edges(self) -> np.ndarray:
        """Of bins that are fine enough to find another table's quartiles, in whatever unit."""
        middle, reach = self.quartiles[1], self.quantiles[-1] - self.quantiles[0] or 1.0
        steps = reach * RATIOS[len(RATIOS) // 2 - 96 :: 4]
        just_below = np.nextafter(self.quantiles, -np.inf)
        return np.unique(np.r_[self.quantiles, just_below, middle * RATIOS, middle - steps, middle + steps])

    def count_up_to(self, values: np.ndarray) -> np.ndarray:
        """How many values are at most each edge, and last how many there are."""
        return np.searchsorted(np.sort(values), np.append(self.edges, np.inf), "right")

    def quartiles_of(self, counts: np.ndarray) -> list[float]:
        wanted = counts[-1] * np.array([0.25, 0.5, 0.75])
        bins = np.clip(np.searchsorted(counts, wanted), 1, len(self.edges) - 1)
        within = np.clip((wanted - counts[bins - 1]) / np.maximum(counts[bins] - counts[bins - 1], 1), 0, 1)
        return list((self.edges[bins - 1] + within * np.diff(self.edges)[bins - 1]).tolist())


@dataclass(frozen=True)
class Tally:
    """By column: what a batch holds. The tally of two batches is the sum of theirs."""

    rows: int
    absent: frozenset[int]
    empty: Counter[int]
    values: dict[int, np.ndarray]  # see `Outline.count_up_to`
    known: dict[int, np.ndarray]  # by category of the model
    unseen: dict[int, Counter[str]]  # by other category

    def __add__(self, other: Self) -> "Tally":
        return Tally(
            self.rows + other.rows,
            self.absent & other.absent,
            self.empty + other.empty,
            {place: counts + other.values[place] for place, counts in self.values.items()},
            {place: counts + other.known[place] for place, counts in self.known.items()},
            {place: counts + other.unseen[place] for place, counts in self.unseen.items()},
        )

"""A fitted relation between columns, which scores a row by how far it lies off."""

from dataclasses import dataclass
from itertools import combinations_with_replacement

import numpy as np

from whyodd.checks.auto.columns import Block
from whyodd.checks.auto.tails import Extremes


@dataclass(frozen=True)
class Design:
    """What predicts the target: a constant and numeric columns, and these again per category but the first."""

    target: int
    numbers: list[int]
    levels: dict[int, np.ndarray]
    lumps: dict[int, int]  # the bin that most rows share, such as a dose of 0; the relation is about the rest
    ranked: bool  # on normal scores, which straighten products and other monotone curves
    curved: bool = False  # with the squares and products of the numeric columns

    @property
    def products(self) -> list[tuple[int, int]]:
        return list(combinations_with_replacement(self.numbers, 2)) if self.curved else []

    def terms_without(self, column: int) -> np.ndarray:
        shared = [True, *(j != column for j in self.numbers), *(column not in p for p in self.products)]
        copies = [True, *(j != column for j, levels in self.levels.items() for _ in levels[1:])]
        return np.outer(copies, shared).ravel()

    def read(self, block: Block) -> tuple[np.ndarray, np.ndarray]:
        """The terms and the target. A row that the relation does not cover has a NaN in one of them."""
        source = block.normal if self.ranked else block.values
        products = (source[j] * source[k] for j, k in self.products)
        shared = np.vstack([np.ones(len(block.places)), source[self.numbers], *products])
        terms = [shared]
        for j, levels in self.levels.items():
            shared[0, ~np.isin(block.bins[j], levels)] = np.nan
            terms.extend(shared * (block.bins[j] == level) for level in levels[1:])
        for j, lump in self.lumps.items():
            shared[0, block.bins[j] == lump] = np.nan
        return np.vstack(terms), source[self.target].astype(float)


@dataclass(frozen=True)
class Spread:
    """The error to expect. It often grows away from the centre, with the prediction, or by category."""

    inverse: np.ndarray
    weights: np.ndarray
    floor: float
    rank_noise: float

    def __call__(self, terms: np.ndarray, observed: np.ndarray) -> np.ndarray:
        spread = np.maximum(self.weights @ with_leverage(terms, self.inverse), self.floor)
        if not self.rank_noise:
            return spread
        # Normal scores are unsure in the tails, where ranks lie far apart.
        furthest = np.maximum(np.abs(terms).max(axis=0), np.abs(observed))
        return np.hypot(spread, self.rank_noise * np.exp(furthest**2 / 4))


@dataclass(frozen=True)
class Relation:
    design: Design
    weights: np.ndarray
    spread: Spread
    extremes: Extremes
    unit: float
    misfit: float  # the unexplained share of the variance, weighted by how heavy the residuals' tails are

    def __call__(self, block: Block) -> np.ndarray:
        terms, observed = self.design.read(block)
        return self.extremes((observed - self.weights @ terms) / self.spread(terms, observed)) / self.unit


def with_leverage(terms: np.ndarray, inverse: np.ndarray) -> np.ndarray:
    return np.vstack([((inverse @ terms) * terms).sum(axis=0), terms])

"""A combination is odd if it breaks a linear relation, which boxes are too coarse to see when it is tight."""

import numpy as np

from whyodd.auto.columns import Block, Numbers
from whyodd.auto.reference import Reference
from whyodd.auto.sigmas import natural_unit
from whyodd.auto.tails import Extremes

MAX_UNIT = 2.5
MIN_LEVEL_ROWS = 8
ROWS_PER_TERM = 6
PAIR_GAIN, GAIN = 1.25, 1.25  # by how much each column must narrow the residuals, in a pair and in more


class Relation:
    """Predicts one column from the others, on their values or on their normal scores."""

    def __init__(self, reference: Reference, target: int, others: list[int], rows: np.ndarray, ranked: bool):
        self.target, self.ranked = target, ranked
        self.numbers = [j for j in others if reference.columns.numeric[j]]
        self.levels = {
            j: np.flatnonzero(np.bincount(reference.block.bins[j, rows]) >= MIN_LEVEL_ROWS)
            for j in others
            if j not in self.numbers
        }
        terms, observed = self._terms(reference.block)
        rows = rows & ~np.isnan(terms).any(axis=0)
        terms, observed = terms[:, rows], observed[rows]
        self.usable = len(observed) >= max(ROWS_PER_TERM * len(terms), 12)
        if not self.usable:
            return
        trusted = self._regress(terms, observed)
        kind = reference.columns.kinds[target]
        assert isinstance(kind, Numbers)
        distinct = np.diff(np.unique(observed))
        step = max(float(np.median(distinct)) if ranked and len(distinct) else kind.step, 2e-3)
        residuals = observed - self.weights @ terms
        noise = np.mean(residuals[trusted] ** 2) + step**2 / 12
        owners = np.array([-1, *self.numbers, *(j for j, levels in self.levels.items() for _ in levels[1:])])
        gains = [_variance_left(terms[owners != j][:, trusted], observed[trusted]) / noise for j in others]
        self.usable = min(gains) >= (PAIR_GAIN if len(others) == 1 else GAIN) ** 2
        if not self.usable:
            return
        self._fit_spread(terms, np.abs(residuals), trusted, step)
        rounding = np.random.default_rng(0).normal(
            0, step / 2.5, len(residuals)
        )  # even an exact sum has some
        errors = (residuals + rounding) / self._spread(terms)
        self.extremes = Extremes(errors, 1e-6)
        self.unit = min(
            natural_unit(self.extremes(errors), 1.2, spared=4 + len(errors) // 250) / 1.2, MAX_UNIT
        )
        sizes = np.sort(np.abs(errors))
        self.heaviness = sizes[int(0.97 * (len(sizes) - 1))] / (sizes[len(sizes) // 2] + 1e-9)
        self.noise = noise / np.var(observed[trusted])

    def _terms(self, block: Block) -> tuple[np.ndarray, np.ndarray]:
        source = block.normal if self.ranked else block.values
        terms = [np.ones(len(block.places)), *(source[j] for j in self.numbers)]
        for j, levels in self.levels.items():
            terms[0] = np.where(np.isin(block.bins[j], levels), terms[0], np.nan)
            terms.extend(block.bins[j] == level for level in levels[1:])
        return np.array(terms), source[self.target].astype(float)

    def _regress(self, terms: np.ndarray, observed: np.ndarray) -> np.ndarray:
        """Least squares on the rows that are neither far out nor, in later rounds, far off."""
        sizes = np.abs([observed, *terms[1 : 1 + len(self.numbers)]]).max(axis=0)
        trusted = central = sizes <= 2.0001 * _quantile(sizes, 0.85)
        for share in (0.8, 0.8, None):
            self.weights = _least_squares(terms[:, trusted], observed[trusted])
            errors = np.abs(observed - self.weights @ terms)
            limit = _quantile(errors[central], share) if share else 3 * _quantile(errors[central], 0.85)
            trusted = central & (errors <= limit + 1e-5)
        self.weights = _least_squares(terms[:, trusted], observed[trusted])
        return trusted

    def _fit_spread(self, terms: np.ndarray, errors: np.ndarray, trusted: np.ndarray, step: float) -> None:
        """Errors often grow away from the centre, with the prediction, or differ between categories."""
        inner = terms[:, trusted]
        self.inverse = np.linalg.inv(inner @ inner.T / inner.shape[1] + 1e-9 * np.eye(len(terms)))
        drivers = self._drivers(terms)
        capped = np.minimum(errors, 3 * _quantile(errors, 0.9))[trusted]
        self.floor = max(0.7 * capped.mean(), step / 2)
        self.spread = _least_squares(drivers[:, trusted], capped)
        self.spread[0] = max(self.spread[0], 0)

    def _drivers(self, terms: np.ndarray) -> np.ndarray:
        return np.vstack([((self.inverse @ terms) * terms).sum(axis=0), terms])

    def _spread(self, terms: np.ndarray) -> np.ndarray:
        return np.maximum(self.spread @ self._drivers(terms), self.floor)

    def __call__(self, block: Block) -> np.ndarray:
        terms, observed = self._terms(block)
        return self.extremes((observed - self.weights @ terms) / self._spread(terms)) / self.unit


def _quantile(values: np.ndarray, share: float) -> float:
    place = int(share * (len(values) - 1))
    return np.partition(values, place)[place]


def _least_squares(terms: np.ndarray, observed: np.ndarray) -> np.ndarray:
    products = terms @ terms.T
    products.flat[:: len(terms) + 1] += 1e-9 * (products.diagonal() + 1)
    return np.linalg.solve(products, terms @ observed)


def _variance_left(terms: np.ndarray, observed: np.ndarray) -> float:
    return np.mean((observed - _least_squares(terms, observed) @ terms) ** 2)


def fit_relation(reference: Reference, subspace: tuple[int, ...], kept: np.ndarray) -> Relation | None:
    """The relation that holds best in the subspace, if there is one to which every column adds."""
    rows = reference.complete(subspace, kept)
    numeric = reference.columns.numeric[list(subspace)]
    if not numeric.any() or reference.lumped[list(subspace)].any() or rows.sum() < 12:
        return None
    scores = reference.block.normal[list(subspace)][:, rows].astype(float)
    precision = np.linalg.inv(np.cov(scores) + 1e-6 * np.eye(len(subspace))).diagonal() * scores.var(axis=1)
    target = subspace[np.argmax(np.where(numeric, precision.round(4), -1))]
    others = [j for j in subspace if j != target]
    relations = [Relation(reference, target, others, rows, ranked) for ranked in (False, True)]
    usable = [relation for relation in relations if relation.usable]
    return min(usable, key=lambda r: r.noise * r.heaviness**2 * (1.3 if r.ranked else 1), default=None)

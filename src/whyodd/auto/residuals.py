"""A combination is odd if it breaks a linear relation, which boxes are too coarse to see when it is tight."""

from dataclasses import dataclass

import numpy as np

from whyodd.auto.columns import Block, Numbers
from whyodd.auto.reference import Reference
from whyodd.auto.sigmas import natural_unit
from whyodd.auto.tails import Extremes

MIN_ROWS, LEVEL_ROWS, ROWS_PER_TERM, MAX_LEVELS = 12, 8, 6, 24
GAIN = 1.25  # by how much each column must narrow the residuals
SLACK, MAX_UNIT = (
    1.2,
    2.5,
)  # a trail of residuals rescales them once it is this long, and by at most this much


@dataclass(frozen=True)
class Design:
    """What predicts the target: a constant and numeric columns, and these again per category but the first."""

    target: int
    numbers: list[int]
    levels: dict[int, np.ndarray]
    lumps: dict[int, int]  # the bin that most rows share, such as a dose of 0; the relation is about the rest
    ranked: bool  # on normal scores, which straighten products and other monotone curves

    def terms_without(self, column: int) -> np.ndarray:
        shared = [True, *(j != column for j in self.numbers)]
        copies = [True, *(j != column for j, levels in self.levels.items() for _ in levels[1:])]
        return np.outer(copies, shared).ravel()

    def read(self, block: Block) -> tuple[np.ndarray, np.ndarray]:
        """The terms and the target. A row that the relation does not cover has a NaN in one of them."""
        source = block.normal if self.ranked else block.values
        shared = np.vstack([np.ones(len(block.places)), source[self.numbers]])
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
        spread = np.maximum(self.weights @ _with_leverage(terms, self.inverse), self.floor)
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


def fit_relation(reference: Reference, subspace: tuple[int, ...], kept: np.ndarray) -> Relation | None:
    """The relation that holds best in the subspace, if there is one to which every column adds."""
    rows, numeric = reference.complete(subspace, kept), reference.columns.numeric
    if not numeric[list(subspace)].any() or rows.sum() < MIN_ROWS:
        return None
    scores = reference.block.normal[list(subspace)][:, rows].astype(float)
    precision = np.linalg.inv(np.cov(scores) + 1e-6 * np.eye(len(subspace))).diagonal() * scores.var(axis=1)
    target = subspace[np.argmax(np.where(numeric[list(subspace)], precision.round(4), -1))]
    numbers = [j for j in subspace if numeric[j] and j != target]
    levels = {
        j: np.flatnonzero(
            np.bincount(reference.block.bins[j, rows])[:MAX_LEVELS] >= LEVEL_ROWS * (1 + len(numbers))
        )
        for j in subspace
        if not numeric[j]
    }
    lumps = {j: int(reference.counts[j].argmax()) for j in subspace if reference.lumped[j]}
    fits = [_fit(reference, Design(target, numbers, levels, lumps, ranked), rows) for ranked in (False, True)]
    return min(
        filter(None, fits), key=lambda fit: fit.misfit * (1.3 if fit.design.ranked else 1), default=None
    )


def _fit(reference: Reference, design: Design, rows: np.ndarray) -> Relation | None:
    terms, observed = design.read(reference.block)
    rows = rows & ~np.isnan(terms[0])
    terms, observed = terms[:, rows], observed[rows]
    if len(observed) < max(ROWS_PER_TERM * len(terms), MIN_ROWS) or np.ptp(observed) == 0:
        return None
    kind = reference.columns.kinds[design.target]
    assert isinstance(kind, Numbers)
    step = max(float(np.median(np.diff(np.unique(observed)))) if design.ranked else kind.step, 2e-3)

    trusted = _trusted_rows(terms, observed, len(design.numbers))
    for column, levels in design.levels.items():  # a category that was trimmed away would be odd as a whole
        bins = reference.block.bins[column, rows]
        if (np.bincount(bins, trusted - 0.6, MAX_LEVELS)[levels] <= 0).any():
            return None
    inner, aim = terms[:, trusted], observed[trusted]
    noise = _variance_left(inner, aim) + step**2 / 12
    for column in [*design.numbers, *design.levels]:
        if _variance_left(inner[design.terms_without(column)], aim) < GAIN**2 * noise:
            return None
    weights = _least_squares(inner, aim)
    residuals = observed - weights @ terms

    inverse = np.linalg.inv(inner @ inner.T / len(aim) + 1e-9 * np.eye(len(terms)))
    capped = np.minimum(np.abs(residuals), 3 * _quantile(np.abs(residuals), 0.9))[trusted]
    growth = _least_squares(_with_leverage(inner, inverse), capped)
    growth[0] = max(growth[0], 0)
    rank_noise = 0.4 / np.sqrt(reference.distinct) * design.ranked
    spread = Spread(inverse, growth, max(0.7 * capped.mean(), step / 2), rank_noise)

    rounding = np.random.default_rng(0).normal(0, step / 2.5, len(residuals))  # even an exact sum has some
    errors = (residuals + rounding) / spread(terms, observed)
    extremes = Extremes(errors, 1e-6)
    unit = min(natural_unit(extremes(errors), SLACK, spared=4 + len(errors) // 250) / SLACK, MAX_UNIT)
    heaviness = _quantile(np.abs(errors), 0.97) / _quantile(np.abs(errors), 0.5)
    return Relation(design, weights, spread, extremes, unit, noise / aim.var() * heaviness**2)


def _trusted_rows(terms: np.ndarray, observed: np.ndarray, numbers: int) -> np.ndarray:
    """Those that are neither far out nor, after a few rounds of trimmed least squares, far off."""
    sizes = np.abs([observed, *terms[1 : 1 + numbers]]).max(axis=0)
    trusted = central = sizes <= 2.0001 * _quantile(sizes, 0.85)
    for factor, share in ((1, 0.8), (1, 0.8), (3, 0.85)):
        errors = np.abs(observed - _least_squares(terms[:, trusted], observed[trusted]) @ terms)
        trusted = central & (errors <= factor * _quantile(errors[central], share) + 1e-5)
    return trusted


def _with_leverage(terms: np.ndarray, inverse: np.ndarray) -> np.ndarray:
    return np.vstack([((inverse @ terms) * terms).sum(axis=0), terms])


def _quantile(values: np.ndarray, share: float) -> float:
    place = int(share * (len(values) - 1))
    return np.partition(values, place)[place]


def _least_squares(terms: np.ndarray, observed: np.ndarray) -> np.ndarray:
    products = terms @ terms.T
    products.flat[:: len(terms) + 1] += 1e-9 * (products.diagonal() + 1)
    return np.linalg.solve(products, terms @ observed)


def _variance_left(terms: np.ndarray, observed: np.ndarray) -> float:
    return np.mean((observed - _least_squares(terms, observed) @ terms) ** 2)

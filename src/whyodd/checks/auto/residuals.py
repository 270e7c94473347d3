"""A combination is odd if it breaks a smooth relation, which boxes are too coarse to see when it is tight."""

from itertools import combinations_with_replacement

import numpy as np

from whyodd.checks.auto.columns import Numbers
from whyodd.checks.auto.reference import Reference
from whyodd.checks.auto.relations import Design, Relation, Spread, with_leverage
from whyodd.checks.auto.tails import Extremes
from whyodd.checks.sigmas import natural_unit

MIN_ROWS, LEVEL_ROWS, ROWS_PER_TERM, MAX_LEVELS = 12, 8, 6, 24
SCREEN_ROWS = 512
GAIN = 1.25  # by how much each column must narrow the residuals
SLACK, MAX_UNIT = (
    1.2,
    2.5,
)  # a trail of residuals rescales them once it is this long, and by at most this much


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
    scales = (False, True) if numbers else (False,)  # ranks distort the spread within separate categories
    fits = [_fit(reference, Design(target, numbers, levels, lumps, ranked), rows) for ranked in scales]
    return min(
        filter(None, fits), key=lambda fit: fit.misfit * (1.3 if fit.design.ranked else 1), default=None
    )


def fit_curve(reference: Reference, subspace: tuple[int, ...], kept: np.ndarray) -> Relation | None:
    """A quadratic relation among numeric columns, if one is tight and far better than a straight one."""
    rows = reference.complete(subspace, kept)
    lines = reference.block.values[list(subspace)][:, np.flatnonzero(rows)[:SCREEN_ROWS]]
    lines = lines[:, np.abs(lines).max(axis=0, initial=0) < 8]
    if lines.shape[1] < 5 * MIN_ROWS:
        return None
    fits = {}
    for place, target in enumerate(subspace):
        observed, others = lines[place], np.delete(lines, place, axis=0)
        products = (x * y for x, y in combinations_with_replacement(others, 2))
        terms = np.vstack([np.ones(len(observed)), others, *products])
        left = _variance_left(terms, observed)
        if left < 0.2 * observed.var() and left < 0.6 * _variance_left(terms[: len(subspace)], observed):
            fits[target] = left / observed.var()
    if not fits:
        return None
    target = min(fits, key=fits.__getitem__)
    design = Design(target, [j for j in subspace if j != target], {}, {}, ranked=False, curved=True)
    return _fit(reference, design, rows)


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
    growth = _least_squares(with_leverage(inner, inverse), capped)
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


def _quantile(values: np.ndarray, share: float) -> float:
    place = int(share * (len(values) - 1))
    return np.partition(values, place)[place]


def _least_squares(terms: np.ndarray, observed: np.ndarray) -> np.ndarray:
    products = terms @ terms.T
    products.flat[:: len(terms) + 1] += 1e-9 * (products.diagonal() + 1)
    return np.linalg.solve(products, terms @ observed)


def _variance_left(terms: np.ndarray, observed: np.ndarray) -> float:
    return np.mean((observed - _least_squares(terms, observed) @ terms) ** 2)

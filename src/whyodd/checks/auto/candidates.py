"""The subspaces worth looking at in a table, and the tests that score a row in each."""

import math
from collections.abc import Callable

import numpy as np

from whyodd._base.parallel import blocks, map_tasks
from whyodd.checks.auto.columns import Block
from whyodd.checks.auto.dependence import (
    correlations,
    dependence,
    dependent_sets,
    linear_sets,
    moderated_sets,
)
from whyodd.checks.auto.groups import InContext, WithinCategory, context_of
from whyodd.checks.auto.holes import Hole
from whyodd.checks.auto.parity import interacting_sets
from whyodd.checks.auto.reference import Reference
from whyodd.checks.auto.residuals import fit_curve, fit_relation
from whyodd.checks.auto.singles import fit_single

RESAMPLES, FOLDS = 10, 8
TIGHT, TIGHT_IF_COARSE = 0.35, 0.64  # determinants of correlations; for a pair, 0.8 and 0.6
# Dependent sets are limited to this many per column, or this many rows × sets if that allows more.
SETS_PER_COLUMN, SCORES = 6, 2_000_000

Subspace = tuple[int, ...]
Test = Callable[[Block], np.ndarray]


class Candidates:
    """`subspaces` starts with each column on its own.  Sample 0 is the reference; the rest resample it."""

    def __init__(self, reference: Reference, max_size: int, random: np.random.Generator) -> None:
        self.reference = reference
        self.samples = random.random((RESAMPLES + 1, reference.size)) < 1 - 1 / math.e  # as in a bootstrap
        self.samples[0] = True
        rows, columns = len(reference.places), len(reference.present)
        self.correlation = correlations(reference)
        linear = linear_sets(self.correlation, reference.columns.numeric, reference.distinct, max_size)
        limit = max(SETS_PER_COLUMN * columns, SCORES // max(rows, 1000))
        dependent = dependent_sets(dependence(reference), max_size)[:limit]
        linear += [subspace for subspace in dependent if len(subspace) == 2][: 2 * columns]
        linear += moderated_sets(reference, [each for each in linear if len(each) < min(max_size, 4)])
        found = {*linear, *dependent, *interacting_sets(reference, max_size, random)}
        self.subspaces = [(j,) for j in range(columns)] + sorted(found, key=lambda s: (len(s), s))
        self._not_linear = found - set(linear)
        self._categories: list[list[int]] = [[] for _ in range(columns)]  # that each number depends on
        for subspace in self.subspaces:
            if pair := self._category_and_number(subspace):
                self._categories[pair[1]].append(pair[0])
        self._fitted: dict[tuple[Subspace, int], list[Test]] = {}
        parts = blocks(len(self.subspaces), 32)
        list(map_tasks(lambda part: [self.tests(each) for each in self.subspaces[part]], parts, "Fitting"))

    def tests(self, subspace: Subspace, sample: int = 0) -> list[Test]:
        if (subspace, sample) not in self._fitted:
            self._fitted[subspace, sample] = self._fit(subspace, self.samples[sample])
        return self._fitted[subspace, sample]

    def _fit(self, subspace: Subspace, kept: np.ndarray) -> list[Test]:
        if len(subspace) == 1:
            return [self._fit_single(subspace[0], kept)]
        reference, columns = self.reference, list(subspace)
        numeric = reference.columns.numeric[columns].tolist()
        smooth = len(subspace) <= 3 and all(numeric) and not reference.lumped[columns].any()
        relations = [
            None if subspace in self._not_linear else fit_relation(reference, subspace, kept),
            fit_curve(reference, subspace, kept) if smooth else None,
        ]
        tests: list[Test] = [*sorted(filter(None, relations), key=lambda relation: relation.misfit)[:1]]
        if pair := self._category_and_number(subspace):
            tests.append(WithinCategory(reference, *pair, kept))
        soft = pair is not None or (self._is_correlated(columns) and not reference.lumped[columns].any())
        return [Hole(reference, subspace, kept, soft), *tests]

    def _fit_single(self, column: int, kept: np.ndarray) -> Test:
        reference = self.reference
        alone = fit_single(reference, column, kept)
        category = context_of(reference, column, self._categories[column])
        if category is None:
            return alone
        return InContext(alone, WithinCategory(reference, category, column, kept), reference.block)

    def _category_and_number(self, subspace: Subspace) -> tuple[int, int] | None:
        numeric = self.reference.columns.numeric
        if len(subspace) != 2 or numeric[subspace[0]] == numeric[subspace[1]]:
            return None
        return (subspace[1], subspace[0]) if numeric[subspace[0]] else (subspace[0], subspace[1])

    def _is_correlated(self, columns: list[int]) -> bool:
        correlation = self.correlation[np.ix_(columns, columns)]
        np.fill_diagonal(correlation, 1)
        return np.linalg.det(correlation) < (
            TIGHT_IF_COARSE if self.reference.coarse[columns].any() else TIGHT
        )

    def score(self, subspace: Subspace, block: Block, sample: int = 0) -> np.ndarray:
        """In sigmas; 0 where a cell is missing. Rounded, since a row's last digits vary with its block."""
        return np.max([test(block) for test in self.tests(subspace, sample)], axis=0).round(4)

    def held_out_best(self) -> np.ndarray:
        """The best scores of the reference's rows, each by tests that were fitted without it."""
        block = self.reference.block

        def score_fold(kept: np.ndarray) -> np.ndarray:
            best = np.zeros(len(kept))
            for subspace in self.subspaces:
                for test in self._fit(subspace, kept):
                    np.maximum(best, test(block), out=best)
            return best[~kept].round(4)

        folds = [np.arange(self.reference.size) % FOLDS != fold for fold in range(FOLDS)]
        return np.concatenate(list(map_tasks(score_fold, folds, "Calibrating")))

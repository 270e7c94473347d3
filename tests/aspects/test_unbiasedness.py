"""The paper calls a score unbiased if its mean on uniform data is the same for every subspace size."""

import numpy as np
import pytest

import whyodd

UNIFORM = np.random.default_rng(0).random((400, 6))
SIZES = [(0,), (0, 1), (0, 1, 2), (0, 1, 2, 3, 4, 5)]


def mean_scores(method, rows=400):
    return whyodd.score_subspaces(UNIFORM, range(rows), SIZES, method).mean(axis=0)


@pytest.mark.parametrize("method", ["density_z", "sgrid"])
def test_idle_features_do_not_make_a_z_score_more_outlying(method):
    # Z-scores average 0 by construction. The bias that they remove is that any density falls as features are added.
    table = UNIFORM.copy()
    table[0] = 1.6, 0.5, 0.5, 0.5, 0.5, 0.5
    (scores,) = whyodd.score_subspaces(table, [0], SIZES, method)
    assert scores[0] < -3
    assert (np.diff(scores) > 0).all()


def test_ipath_is_unbiased():
    # The expected depth of a leaf in a random binary tree with 256 leaves.
    assert mean_scores("ipath", rows=150) == pytest.approx(2 * (np.log(256) + 0.5772) - 2, abs=0.15)


def test_sinne_is_biased_toward_larger_subspaces():
    means = mean_scores("sinne")
    assert (np.diff(means) > 0).all()
    assert means[2] > 1.1 * means[0]

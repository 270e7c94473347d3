"""One contract for every scorer, and values worked out by hand."""

from itertools import combinations

import numpy as np
import pytest
from reference import scorers as plain
from sklearn.preprocessing import minmax_scale

import whyodd
from whyodd.methods import METHODS
from whyodd.scorers import ipath
from whyodd.scorers.ensembles import draw_samples

SCORERS = [name for name, method in METHODS.items() if method.search == "beam"]
SUBSPACES = [subspace for size in range(1, 6) for subspace in combinations(range(5), size)]


def scaled(data):
    low, high = data.min(axis=0), data.max(axis=0)
    return (data - low) / np.where(high > low, high - low, 1)


@pytest.mark.parametrize("method", ["density_rank", "density_z", "sgrid", "sinne"])
def test_matches_its_formula(table, method):
    rows = [0, 5, len(table) - 1]
    formula = getattr(plain, method)
    expected = [[formula(scaled(table), row, subspace, 3) for subspace in SUBSPACES] for row in rows]
    found = whyodd.score_subspaces(table, rows, SUBSPACES, method, seed=3)
    np.testing.assert_allclose(found, expected, atol=2e-5 if method == "density_z" else 1e-12)


def test_ipath_matches_its_formula(table):
    data = scaled(table)
    for subspace in SUBSPACES[::2]:
        found = ipath.score(data, np.array([0, 5]), np.array([subspace] * 2), 3, models=20)[0]
        assert found == pytest.approx([plain.ipath(data, row, subspace, 3, models=20) for row in (0, 5)])


@pytest.mark.parametrize("method", ["density_rank", "density_z", "sgrid"])
def test_matches_its_formula_across_chunks_of_rows(method):
    data = minmax_scale(np.random.default_rng(1).gamma(2, size=(1100, 4)))
    subspaces = [(0,), (1, 3), (0, 1, 2, 3)]
    expected = [getattr(plain, method)(data, 1090, subspace) for subspace in subspaces]
    assert whyodd.score_subspaces(data, [1090], subspaces, method)[0] == pytest.approx(expected, abs=2e-5)


@pytest.mark.parametrize("method", SCORERS)
def test_a_score_ignores_other_requests_and_threads(method, monkeypatch):
    data = np.random.default_rng(2).normal(size=(300, 5))
    together = whyodd.score_subspaces(data, [9, 4, 9], SUBSPACES, method)
    monkeypatch.setenv("OMP_NUM_THREADS", "1")
    assert np.array_equal(whyodd.score_subspaces(data, [9, 4, 9], SUBSPACES, method), together)
    assert whyodd.score_subspaces(data, [4], [(3, 1)], method)[0, 0] == pytest.approx(
        together[1, SUBSPACES.index((1, 3))], abs=1e-5
    )


@pytest.mark.parametrize("method", SCORERS)
def test_a_far_row_is_more_outlying(method):
    data = np.random.default_rng(3).normal(size=(200, 2))
    data[:2] = [[6, 6], [0, 0]]
    far, central = whyodd.score_subspaces(data, [0, 1], [(0, 1)], method)[:, 0]
    assert (far > central) == METHODS[method].higher_is_outlying


def test_three_points_by_hand():
    # Two rows share a density a and one has b < a, so the Z-scores are 1/√2, 1/√2 and -√2.
    data = np.array([[0.0], [0.0], [1.0]])
    assert whyodd.score_subspaces(data, [0, 2], [(0,)], "density_rank")[:, 0].tolist() == [2, 1]
    assert whyodd.score_subspaces(data, [0, 2], [(0,)], "density_z")[:, 0] == pytest.approx(
        [0.5**0.5, -(2**0.5)]
    )
    # Row 0 is in the ball around its twin; row 2 faces two balls of radius 0.
    assert whyodd.score_subspaces(data, [0, 2], [(0,)], "sinne")[:, 0].tolist() == [0, 1]
    # One split isolates row 2, and leaves row 0 tied with its twin.
    tied = 1 + 2 * (np.log(2) + 0.5772) - 2
    assert whyodd.score_subspaces(data, [0, 2], [(0,)], "ipath")[:, 0] == pytest.approx([tied, 1])


def test_sgrid_by_hand():
    # The IQR is 3.5 and so is the bin width: bins 0 0 0 0 1 1 1 and 5, with counts of seven times 7 and once 1.
    data = np.array([[0.0], [1], [2], [3], [4], [5], [6], [20]])
    assert whyodd.score_subspaces(data, [7], [(0,)], "sgrid")[0, 0] == pytest.approx(-(7**0.5))


def test_the_boundary_of_a_ball_is_inside():
    assert whyodd.score_subspaces(np.array([[0.1], [0.2], [0.3]]), [0, 2], [(0,)], "sinne").tolist() == [
        [0],
        [0],
    ]


def test_samples_are_uniform_distinct_and_never_the_query():
    samples = draw_samples(np.random.default_rng(0), 12, 4, 20_000, 8)
    assert (np.diff(np.sort(samples)) > 0).all()
    shares = np.bincount(samples.ravel()) / 20_000
    assert shares == pytest.approx([8 / 11] * 4 + [0] + [8 / 11] * 7, abs=0.012)

"""One contract for every scorer, and values worked out by hand."""

import os
import subprocess
import sys
from itertools import combinations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from reference import scorers as plain
from sklearn.preprocessing import minmax_scale

import whyodd
from whyodd._base import parallel
from whyodd.aspects.combinations import NONE, distinct, stack
from whyodd.aspects.methods import METHODS
from whyodd.aspects.scorers import density, density_pass, ipath, sgrid, sinne
from whyodd.aspects.scorers.ensembles import draw_samples
from whyodd.aspects.scorers.kernel_sums import CHILDREN, PARENTS
from whyodd.aspects.scorers.tiles import plan_tiles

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


@pytest.mark.parametrize("rows", [65, 66, 400])
def test_ipath_matches_its_formula_across_words_and_blocks_of_paths(rows):
    data = np.random.default_rng(1).gamma(2, size=(rows, 25)).round(1)
    pairs = np.array(list(combinations(range(25), 2)))
    assert len(pairs) > ipath.TOGETHER
    found = ipath.score(data, np.full(len(pairs), 5), pairs, 3, models=2)[0]
    assert found == pytest.approx([plain.ipath(data, 5, pair, 3, models=2) for pair in pairs])


def test_ipath_matches_its_formula(table):
    data = scaled(table)
    for subspace in SUBSPACES[::2]:
        found = ipath.score(data, np.array([0, 5]), np.array([subspace] * 2), 3, models=20)[0]
        assert found == pytest.approx([plain.ipath(data, row, subspace, 3, models=20) for row in (0, 5)])


@pytest.mark.parametrize("method", ["density_rank", "density_z", "sgrid"])
def test_matches_its_formula_across_chunks_of_rows(method):
    data = minmax_scale(np.random.default_rng(1).gamma(2, size=(1601, 4)))
    subspaces = [(0,), (1, 3), (0, 1, 2, 3)]
    expected = [getattr(plain, method)(data, 1590, subspace) for subspace in subspaces]
    assert whyodd.score_subspaces(data, [1590], subspaces, method)[0] == pytest.approx(expected, abs=2e-5)


def test_density_matches_its_formula_for_every_row_in_batches(monkeypatch):
    monkeypatch.setattr(density_pass, "BATCH_FACTORS", 1)
    data = minmax_scale(np.random.default_rng(1).gamma(2, size=(53, 5)))
    for method in ["density_rank", "density_z"]:
        expected = [[getattr(plain, method)(data, row, each) for each in SUBSPACES] for row in range(53)]
        found = whyodd.score_subspaces(data, range(53), SUBSPACES, method)
        np.testing.assert_allclose(found, expected, atol=2e-5)


def test_density_keeps_its_precision_inside_a_far_cluster():
    data = np.random.default_rng(4).normal(size=(200, 1))
    data[:40] += 1e9
    found = whyodd.score_subspaces(data, range(200), [(0,)], "density_z")[:, 0]
    np.testing.assert_allclose(found, plain.z_scores(plain.densities(data, (0,))), atol=2e-5)


@pytest.mark.parametrize(("kernel", "rank"), [(0.999e-5, 1), (1.001e-5, 2)])
def test_the_rank_tolerance_is_sharp_among_isolated_rows(kernel, rank):
    data = np.append(np.linspace(0, 1, 97), [-50, 50, 51])[:, None]
    data[-1] = 50 + density.bandwidths(data) * np.sqrt(-2 * np.log(kernel))
    assert whyodd.score_subspaces(data, [99], [(0,)], "density_rank")[0, 0] == rank


def test_z_scores_tell_apart_rows_that_are_all_nearly_alone():
    data = minmax_scale(np.random.default_rng(0).normal(size=(100, 16)))
    densities = plain.densities(data, range(16))
    assert densities.std() < 1e-6 * densities.mean()
    found = whyodd.score_subspaces(data, range(100), [range(16)], "density_z")[:, 0]
    np.testing.assert_allclose(found, plain.z_scores(densities), atol=1e-3)


def test_rounding_breaks_no_tie_in_a_long_sorted_table():
    # Mirrored levels are equally dense, though their terms are summed in opposite orders.
    data = np.repeat(np.arange(20.0), 1500)[:, None]
    ranks = whyodd.score_subspaces(data, [0, 29_999, 1500, 28_499], [(0,)], "density_rank")
    assert ranks[:, 0].tolist() == [1, 1, 3001, 3001]


@given(st.lists(st.sets(st.integers(0, 11), min_size=1, max_size=5), min_size=1, max_size=80))
def test_each_subspace_is_in_its_slot(subspaces):
    wanted = distinct(stack([np.array([sorted(each)]) for each in subspaces]))[0]
    tiles, slots = plan_tiles(wanted)
    for subspace, slot in zip(wanted, slots, strict=True):
        tile, child, parent = np.unravel_index(slot, (len(tiles.group), CHILDREN, PARENTS))
        held = np.append(tiles.parents[tiles.group[tile], :, parent], tiles.children[tile, child])
        assert sorted(held[held != NONE]) == subspace[subspace != NONE].tolist()


@pytest.mark.parametrize(("rows", "models", "size"), [(40, 1, 2), (40, 37, 5), (40, 64, 19), (2, 100, 8)])
def test_sinne_matches_its_formula_in_other_settings(rows, models, size):
    data = np.random.default_rng(5).random((rows, 5))
    samples = draw_samples(np.random.default_rng([0, 1]), rows, 1, models, size)
    asked = stack([np.array([subspace]) for subspace in SUBSPACES])
    found = sinne.score(data, np.ones(len(asked), int), asked, 0, models, size)[0]
    assert found.tolist() == [plain.sinne_of_samples(data, 1, subspace, samples) for subspace in SUBSPACES]


def test_the_formulas_hold_on_a_cpu_with_narrower_vectors(tmp_path):
    code = f"""
import pytest, sys, whyodd._base.vectors
assert whyodd._base.vectors.LANES == 8
sys.exit(pytest.main([{__file__!r}, "-k", "formula and not narrower", "-p", "no:cacheprovider"]))
"""
    environment = os.environ | {"NUMBA_CPU_NAME": "generic", "NUMBA_CACHE_DIR": str(tmp_path)}
    subprocess.run([sys.executable, "-c", code], env=environment, check=True)


@pytest.mark.parametrize("method", SCORERS)
def test_a_score_ignores_other_requests_and_threads(method, monkeypatch):
    data = np.random.default_rng(2).normal(size=(300, 5))
    monkeypatch.setattr(density_pass, "TASK_FACTORS", 1)
    monkeypatch.setattr(sgrid, "TASK_WORDS", 1)
    monkeypatch.setattr(parallel, "thread_count", lambda: 3)
    together = whyodd.score_subspaces(data, [9, 4, 9], SUBSPACES, method)
    monkeypatch.setattr(parallel, "thread_count", lambda: 1)
    assert np.array_equal(whyodd.score_subspaces(data, [9, 4, 9], SUBSPACES, method), together)
    assert whyodd.score_subspaces(data, [4], [(3, 1)], method)[0, 0] == pytest.approx(
        together[1, SUBSPACES.index((1, 3))], abs=1e-5
    )


@pytest.mark.parametrize("method", SCORERS)
def test_a_far_row_is_the_most_outlying(method):
    data = np.random.default_rng(3).normal(size=(200, 2))
    data[0] = 9
    scores = whyodd.score_subspaces(data, range(200), [(0, 1)], method)[:, 0]
    scores = -scores if METHODS[method].higher_is_outlying else scores
    assert scores[0] == scores.min() < np.median(scores)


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


@pytest.mark.parametrize(("count", "size"), [(2, 8), (6, 8), (9, 8), (10, 7), (2500, 8), (30_000_000, 9)])
def test_samples_are_floyds_from_numpys_integers(count, size):
    ours, theirs = np.random.default_rng(3), np.random.default_rng(3)
    first = max(count - 1 - size, 0)
    expected = []
    for draws in theirs.integers(np.arange(first, count - 1) + 1, size=(301, count - 1 - first)):
        sample = []
        for largest, draw in enumerate(draws, first):
            sample.append(largest if draw in sample else draw)
        expected.append([row + (row >= 1) for row in sample])
    assert draw_samples(ours, count, 1, 301, size).tolist() == expected
    assert ours.random() == theirs.random()


def test_samples_are_uniform_distinct_and_never_the_query():
    samples = draw_samples(np.random.default_rng(0), 12, 4, 20_000, 8)
    assert (np.diff(np.sort(samples)) > 0).all()
    shares = np.bincount(samples.ravel()) / 20_000
    assert shares == pytest.approx([8 / 11] * 4 + [0] + [8 / 11] * 7, abs=0.012)

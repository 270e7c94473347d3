from functools import cache, partial
from itertools import combinations
from unittest.mock import patch

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from reference import scorers, searches
from sklearn.preprocessing import minmax_scale

from whyodd import InputError
from whyodd.aspects import outlying
from whyodd.aspects.combinations import distinct
from whyodd.aspects.methods import METHODS
from whyodd.aspects.outlying import find_aspects, score_aspects
from whyodd.aspects.quality import quality
from whyodd.aspects.scaling import scale
from whyodd.aspects.scorers import density
from whyodd.aspects.searches import best_of, run_together
from whyodd.aspects.searches.beam import beam
from whyodd.aspects.searches.oaminer import oaminer
from whyodd.table.features import Features


def features_of(data):
    return Features.from_frame(pd.DataFrame(data))


def outlyingness(features, row, method):
    sign = -1 if METHODS[method].higher_is_outlying else 1
    return cache(lambda subspace: sign * score_aspects(features, [row], [subspace], method)[0, 0])


@pytest.mark.parametrize("method", ["density_rank", "density_z", "sgrid", "sinne", "ipath"])
def test_a_wide_beam_is_exhaustive(table, method):
    features = features_of(table)
    varying = np.flatnonzero(table.std(axis=0) > 0).tolist()
    (found,) = find_aspects(features, [2], [method], max_size=4)[method]
    assert found.subspace == searches.exhaustive(outlyingness(features, 2, method), varying, 4)


@pytest.mark.parametrize("method", ["density_rank", "sgrid", "sinne"])
def test_a_search_keeps_the_best_subspace_of_each_size(method):
    features = features_of(np.random.default_rng(4).random((120, 6)))
    (found,) = find_aspects(features, [2], [method], max_size=4, by_size=True)[method]
    score = outlyingness(features, 2, method)
    assert found.by_size == tuple(min(combinations(range(6), size), key=score) for size in range(1, 5))


@pytest.mark.parametrize("method", ["density_rank", "sgrid", "sinne"])
def test_a_narrow_beam_matches_the_plain_one(method):
    features = features_of(np.random.default_rng(4).random((120, 8)))
    found = find_aspects(features, range(6), [method], max_size=5, width=2)[method]
    expected = [searches.beam(outlyingness(features, row, method), range(8), 5, 2) for row in range(6)]
    assert [aspect.subspace for aspect in found] == expected
    assert max(map(len, expected)) > 2


@pytest.mark.parametrize(("width", "passes"), [(20, [41, 15]), (15, [41, 14]), (1, [21, 4, 3])])
def test_small_sizes_share_a_pass_until_the_beam_must_choose(width, passes):
    # Six features have 15 pairs, 20 triples and 15 sets of four. The first 15 triples lead to all but one.
    (levels,) = run_together([beam(np.arange(6), 4, width)], lambda owners, _: np.zeros(len(owners)))
    assert [len(subspaces) for subspaces, _ in levels] == passes


def test_a_long_subspace_does_not_lengthen_the_others():
    features = features_of(np.random.default_rng(5).random((20, 30)))
    with patch.object(density, "score", wraps=density.score) as score:
        score_aspects(features, [0], [(0,), range(30), (1, 2)], "density_z")
    assert [call.args[2].shape for call in score.call_args_list] == [(2, 3), (1, 30)]


def test_sharing_a_pass_or_splitting_it_changes_nothing(monkeypatch):
    features = features_of(np.random.default_rng(5).random((90, 7)))
    methods = ["density_rank", "density_z", "oaminer"]
    together = find_aspects(features, range(5), methods, width=3)
    monkeypatch.setattr(outlying, "MAX_SUBSPACES", 130)
    for method in methods:
        assert find_aspects(features, range(5), [method], width=3)[method] == together[method]


@pytest.mark.parametrize(("method", "width"), [("oaminer", 1), *(("density_rank", w) for w in (2, 6, 99))])
def test_pruning_by_rank_changes_no_answer(table, method, width, monkeypatch):
    table[1, 0] = np.nan  # its search can run a step ahead of the others
    search = partial(find_aspects, features_of(table), range(len(table)), [method], width=width)
    expected = search()
    monkeypatch.setattr(density, "TALL", 0)
    monkeypatch.setattr(density, "SUSPECTS", 5)
    assert search() == expected


def test_pruned_ranks_are_floors_and_the_best_are_exact():
    data = np.random.default_rng(9).gamma(3, size=(density.TALL + 5, 5))
    queries = [*np.argsort(-data.sum(axis=1))[:3], 7]
    pairs = np.array(list(combinations(range(5), 2)))
    rows, subspaces = np.repeat(queries, len(pairs)), np.tile(pairs, (len(queries), 1))
    true = density.score(data, rows, subspaces, 0)[0].reshape(len(queries), -1)
    pruned = density.best_ranks(data, rows, subspaces, np.full(len(rows), np.inf)).reshape(true.shape)
    best = true.min(axis=1, keepdims=True)
    assert np.array_equal(pruned == best, true == best)
    assert ((best <= pruned) & (pruned <= true)).all()
    assert (pruned < true).any()
    # With a rank of 1 in hand, the ordinary row's best is not worth counting.
    assert 1 < density.best_ranks(data, rows, subspaces, np.ones(len(rows)))[rows == 7].min() < best[-1]


def test_oaminer_skips_the_supersets_of_a_rank_of_one():
    def ranks(_, subspaces):
        return np.array([1 if subspace in ([0], [1, 2]) else 5 for subspace in subspaces.tolist()])

    (levels,) = run_together([oaminer(np.arange(5), 3)], ranks)
    assert [len(subspaces) for subspaces, _ in levels[:2]] == [5, 6]
    assert levels[2][0].tolist() == [[1, 3, 4], [2, 3, 4]]


def test_a_lead_within_rounding_is_a_tie():
    singles, pair = (np.array([[0], [1]]), np.array([-2.0, -1.0])), np.array([[0, 1]])
    assert best_of([singles, (pair, np.array([-2.000001]))])[0][0].tolist() == [[0]]
    assert best_of([singles, (pair, np.array([-2.0001]))])[0][0].tolist() == [[0, 1]]


def test_a_gap_is_filled_from_the_most_similar_row():
    data = [[0, 0], [5, 2], [10, 4], [9, np.nan], [4, np.nan]]
    assert scale(features_of(data)).matrix[3:].tolist() == [[0.9, 1], [0.4, 0.5]]


def test_oaminer_matches_depth_first_search(table):
    varying = np.flatnonzero(table.std(axis=0) > 0).tolist()
    data = (table - table.min(axis=0)) / np.maximum(np.ptp(table, axis=0), 1e-300)
    for row, found in enumerate(
        find_aspects(features_of(table), range(6), ["oaminer"], max_size=4)["oaminer"]
    ):
        expected = searches.oaminer(
            lambda subspace, row=row: scorers.density_rank(data, row, subspace), varying, 4
        )
        assert {found.subspace, *found.alternatives} == expected


def test_ties_go_to_the_smaller_subspace_and_then_the_lower_column():
    data = np.random.default_rng(6).normal(size=(50, 3))
    data[0] = [0, 30, 30]
    (found,) = find_aspects(features_of(data), [0], ["density_rank"])["density_rank"]
    assert (found.subspace, found.score) == ((1,), 1)
    assert found.ties == sum(
        scorers.density_rank(minmax_scale(data), 0, s) == 1
        for s in [(1,), (2,), (0, 1), (0, 2), (1, 2), (0, 1, 2)]
    )


@pytest.mark.parametrize("method", ["density_rank", "sinne"])
def test_trivial_features_are_reported_and_set_aside(method):
    generator = np.random.default_rng(7)
    data = generator.random((400, 4))
    data[:, 2] = data[:, 1] + generator.normal(0, 0.01, 400)
    data[:, 3] = np.arange(400) % 2  # every row has rank 1 here, and none stands out
    data[0, :3] = [9, 0.2, 0.8]
    features = features_of(data)
    assert find_aspects(features, [0], [method], max_size=2)[method][0].subspace == (0,)
    (found,) = find_aspects(features, [0], [method], max_size=2, trivial_share=0.005)[method]
    assert found.trivial == (0,)
    assert found.subspace == ((1, 2) if method == "sinne" else (3,))


def test_categories_have_no_order_and_a_missing_cell_is_no_reason():
    generator = np.random.default_rng(8)
    frame = pd.DataFrame({"dose": generator.normal(size=99), "ward": generator.choice(["a", "z"], 99)})
    frame.loc[0] = [np.nan, "m"]
    frame.loc[1] = [np.nan, None]
    for order in ("amz", "mza"):
        features = Features.from_frame(frame.assign(ward=pd.Categorical(frame.ward, list(order))))
        rare, empty = find_aspects(features, [0, 1], ["sinne"])["sinne"]
        assert rare.subspace == (1,)
        assert rare.score > 0.8
        assert empty.subspace == ()
        assert np.isnan(score_aspects(features, [0], [(0, 1)], "sgrid")).all()


@pytest.mark.parametrize(
    ("shape", "method", "message"),
    [
        ((100_001, 2), "density_z", "100,000 rows"),
        ((9, 3000), "sinne", "4,000,000"),
        ((9, 400), "oaminer", "auto"),
    ],
)
def test_refuses_past_its_limits(shape, method, message):
    with pytest.raises(InputError, match=message):
        find_aspects(features_of(np.random.default_rng(0).random(shape)), [0], [method])


def test_quality_matches_its_formula(table):
    data = (table - table.min(axis=0)) / np.maximum(np.ptp(table, axis=0), 1e-300)
    assert quality(features_of(table), table[3], (0, 2, 4)) == pytest.approx(
        scorers.quality(data, 3, (0, 2, 4))
    )


def test_quality_by_hand():
    # Scaled to 0, 1/2 and 1, the terms against the last row are 2, 1/3 and 0.
    assert quality(features_of([[-4], [0], [4]]), np.array([4.0]), (0,)) == pytest.approx(1 - 7 / 9)


@given(
    arrays(
        np.int64, st.tuples(st.integers(1, 30), st.integers(1, 9)), elements=st.sampled_from([-1, 0, 1, 999])
    )
)
def test_distinct_is_numpys_unique(subspaces):
    found, places = distinct(subspaces)
    assert np.array_equal(found, np.unique(subspaces, axis=0))
    assert np.array_equal(found[places], subspaces)

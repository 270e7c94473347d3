"""The numerical parts, against independent references."""

import numpy as np
import pytest
from reference.holes import hole_depth, parity_gains
from scipy import stats

from whyodd.checks.holes.bins import BINS, NO_BIN, Binning
from whyodd.checks.holes.dependence import dependence, dependent_sets
from whyodd.checks.holes.hollow import Hollow
from whyodd.checks.holes.parity import _search_size


@pytest.mark.parametrize("among", [True, False])
@pytest.mark.parametrize("size", [2, 3, 4, 5])
def test_depths_match_plain_counts(size, among):
    random = np.random.default_rng(size)
    bins = random.integers(BINS, size=(size, 400))
    bins[random.integers(size, size=400), np.arange(400)] = random.integers(3, size=400)
    bins[:, [0, 1, -1]] = 50
    bins[0] //= 24
    bins, ordered = bins.astype(np.uint8), np.arange(size) > 0
    sample, asked = bins[:, :333].copy(), (bins[:, :20] if among else bins[:, -20:]).copy()
    asked[1, 5] = NO_BIN
    expected = [hole_depth(sample, ordered, cell, among) for cell in asked.T]
    assert max(expected) > 1.5
    assert Hollow(tuple(range(size)), ordered, sample).depths(asked, among) == pytest.approx(
        expected, abs=1e-6
    )


def test_a_tall_table_gets_the_same_strengths_as_its_parts():
    bins = np.random.default_rng(0).integers(BINS + 1, size=(2, 6000)).astype(np.uint8)
    sample = bins[:, (bins.max(axis=0) < NO_BIN) & (bins.min(axis=0) < 20)][:, :500].copy()
    hollow = Hollow((0, 1), np.ones(2, bool), sample)
    parts = np.concatenate([hollow.strengths(part, False) for part in np.split(bins, 6, axis=1)])
    assert parts.max() > 3
    assert hollow.strengths(bins, False) == pytest.approx(parts)


@pytest.mark.parametrize("planted", [(0, 1, 2), (1, 4, 8), (0, 3, 7, 8), (4, 5, 6, 7, 8)])
def test_parity_search_finds_what_trying_every_set_finds(planted):
    random = np.random.default_rng(0)
    flags = random.random((9, 500)) < 0.5
    flags[planted[0]] = np.logical_xor.reduce(flags[list(planted[1:])]) ^ (random.random(500) < 0.2)
    gains = parity_gains(flags, len(planted))
    assert max(gains, key=gains.get) == planted
    assert _search_size(flags[None], len(planted)) == {planted: gains[planted]}


def test_dependence_sees_a_ring_and_correlates_like_ranks():
    random = np.random.default_rng(0)
    angle, (x, y) = random.uniform(0, 7, 2000), random.normal(size=(2, 2000))
    values = np.array([np.cos(angle), np.sin(angle), x, x + y])
    evidence, correlation = dependence(np.array([Binning.of(0, each, True).encode(each) for each in values]))
    assert min(evidence[0, 1], evidence[2, 3]) > 10
    assert evidence[:2, 2:].max() < 3.5
    assert correlation == pytest.approx(stats.spearmanr(values.T).statistic, abs=0.04)


def test_dependent_sets_are_a_column_with_subsets_of_its_partners():
    evidence = np.zeros((4, 4))
    evidence[0, 1:3] = evidence[1:3, 0] = 10
    assert set(dependent_sets(evidence, np.eye(4), 5)) == {(0, 1), (0, 2), (0, 1, 2)}
    assert set(dependent_sets(evidence, np.eye(4), 2)) == {(0, 1), (0, 2)}


def test_a_common_code_does_not_squeeze_the_values_into_one_bin():
    values = np.r_[np.sort(np.random.default_rng(0).normal(size=950)), np.full(50, 99999), np.nan]
    bins = Binning.of(0, values, True).encode(values).astype(int)
    assert (np.diff(bins) >= 0).all() and bins[949] < bins[950] <= bins[-1] == NO_BIN
    assert len(set(bins)) > BINS / 2

"""Each piece of the method against an independent reference or a value worked out by hand."""

import numpy as np
import pytest
from reference import auto as plain
from scipy import stats
from whyodd.checks.auto.dependence import _chi_square_sigmas, dependent_sets, linear_sets
from whyodd.checks.auto.holes import Hole
from whyodd.checks.auto.parity import _search_size
from whyodd.checks.auto.reasons import Chooser
from whyodd.checks.auto.reference import Reference
from whyodd.checks.auto.tails import Extremes

from whyodd.checks.sigmas import natural_unit, to_sigmas, to_surprise


def test_sigmas_are_two_sided_normal_deviates():
    sigmas = np.array([0.5, 1.96, 5, 20, 60])
    surprise = -np.log(2) - stats.norm.logsf(sigmas)
    assert to_surprise(sigmas) == pytest.approx(surprise, rel=1e-3)
    assert to_sigmas(surprise) == pytest.approx(sigmas, rel=1e-3)


@pytest.mark.parametrize("shape", [lambda z: z, np.exp])
def test_tails_extrapolate_normal_and_log_normal_columns(shape):
    sample = shape(stats.norm.ppf((np.arange(4001) + 0.5) / 4001))
    sigmas = np.array([3.0, 4.0, 5.0])
    assert Extremes(sample, 1e-6)(shape(sigmas)) == pytest.approx(sigmas, rel=0.03)


def test_outliers_do_not_stretch_the_tail_that_judges_them():
    sample = np.r_[stats.norm.ppf((np.arange(970) + 0.5) / 970), np.full(30, 7.0)]
    assert Extremes(sample, 1e-6)(np.array([7.0])) == pytest.approx(7, rel=0.06)


def test_a_trail_sets_the_unit_and_a_leap_ends_it():
    half_normal = stats.norm.isf(np.arange(1, 1001) / 2002)
    assert natural_unit(3 * half_normal, least=1) == pytest.approx(3, rel=0.01)
    assert natural_unit(np.r_[half_normal, 9, 10], least=1.5) == 1.5


@pytest.mark.parametrize("size", [2, 3, 4, 5])
def test_hole_depths_match_plain_counts(size):
    random = np.random.default_rng(size)
    values = random.random((300, size))
    values[np.arange(300), random.integers(size, size=300)] = random.normal(0, 0.01, 300)
    values[:3] = 0.8
    values[3::7, 1] = 0.4  # a spike
    values[:, 0] = np.floor(values[:, 0] * 3).clip(0)
    values[random.random(values.shape) < 0.03] = np.nan
    reference = Reference(values, np.arange(size) == 0, random)
    hole = Hole(reference, tuple(range(size)), np.ones(300, bool), soft=False)
    room = [kind.room for kind in reference.columns.kinds]
    rows = reference.places[:40]
    expected = [plain.hole_depth(reference.block.bins, reference.graded, room, row) for row in rows]
    assert max(expected) > 1.5
    assert hole.measure(reference.block.bins, reference.block.places)[0, rows] == pytest.approx(
        expected, abs=1e-6
    )


def test_chi_square_matches_scipy():
    table = np.zeros((9, 9), int)
    table[:3, :5] = np.random.default_rng(0).integers(5, 40, (3, 5))
    table[8] = table[:, 8] = 50  # missing cells take no part
    assert _chi_square_sigmas(table, np.empty((2, 8), int)) == pytest.approx(
        plain.chi_square_sigmas(table[:3, :5])
    )


@pytest.mark.parametrize("planted", [(0, 1, 2), (1, 4, 8), (0, 3, 7, 8), (4, 5, 6, 7, 8)])
def test_parity_search_finds_what_trying_every_set_finds(planted):
    random = np.random.default_rng(0)
    flags = random.random((9, 500)) < 0.5
    flags[planted[0]] = np.logical_xor.reduce(flags[list(planted[1:])]) ^ (random.random(500) < 0.2)
    found = _search_size(flags[None], len(planted))
    assert found == {planted: plain.parity_gains(flags, len(planted))[planted]}


def test_dependent_sets_are_a_column_with_subsets_of_its_partners():
    evidence = np.zeros((4, 4))
    evidence[0, 1:3] = evidence[1:3, 0] = 10
    assert set(dependent_sets(evidence, max_size=5)) == {(0, 1), (0, 2), (0, 1, 2)}
    assert set(dependent_sets(evidence, max_size=2)) == {(0, 1), (0, 2)}


def test_linear_sets_look_past_near_copies():
    random = np.random.default_rng(0)
    x, y = random.normal(size=(2, 2000))
    copies = x + 0.2 * random.normal(size=(6, 2000))
    correlation = np.corrcoef([2 * x + y, x, y, *copies])
    assert linear_sets(correlation, np.arange(9) == 0, 2000, 5) == [(0, 1), (0, 1, 2)]


@pytest.mark.parametrize(
    ("scores", "reason"),
    [
        ({(0, 1, 2): 10, (0, 1): 8, (0,): 1}, (0, 1)),
        ({(0, 1, 2): 10, (0, 1): 7, (0,): 1}, (0, 1, 2)),
        ({(0, 1, 2): 30, (3,): 9, (1,): 4.5}, (1,)),
    ],
)
def test_a_part_replaces_the_whole_if_it_says_as_much_or_is_extreme(scores, reason):
    assert Chooser(None, extreme=4).simplify((0, 1, 2), scores) == reason

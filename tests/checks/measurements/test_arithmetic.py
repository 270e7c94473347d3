"""The numerical parts, against independent references."""

import numpy as np
import pandas as pd
import pytest
from scipy import stats

from whyodd.checks.measurements import Measurements
from whyodd.checks.measurements.axes import bell_axis, on_base, score_of, value_of
from whyodd.checks.measurements.mistakes import UNKNOWN
from whyodd.checks.measurements.prediction import Row, chance, on_its_own, predict, quantile
from whyodd.checks.measurements.relations import choose
from whyodd.checks.sigmas import to_sigmas, to_surprise
from whyodd.table.schema import type_table

BELL = stats.norm.ppf((np.arange(4001) + 0.5) / 4001)
COVARIANCE = 25 * np.array([[1, 0.7, 0.7], [0.7, 1, 0.3], [0.7, 0.3, 1]])


def axis_of(ordered, knee=0.0):
    return bell_axis(0, on_base(ordered, knee), knee)[()]


def predicted(norms, cells):
    row = Row.blank(norms, UNKNOWN + 1)
    row.cells[:] = cells
    return predict(norms, norms.profiles[0], row)


@pytest.fixture(scope="module")
def norms():
    values = np.random.default_rng(0).multivariate_normal([150, 100, 100], COVARIANCE, 4000)
    return Measurements.fit(type_table(pd.DataFrame(values.round(1))), 0).norms


def test_sigmas_are_two_sided_normal_deviates():
    sigmas = np.array([0.5, 1.96, 5, 20, 60])
    surprise = -np.log(2) - stats.norm.logsf(sigmas)
    assert to_surprise(sigmas) == pytest.approx(surprise, rel=1e-3)
    assert to_sigmas(surprise) == pytest.approx(sigmas, rel=1e-3)


@pytest.mark.parametrize(
    ("ordered", "knee"), [(BELL, 0.0), (np.exp(BELL), 0.0), (np.exp(BELL), 0.05), (BELL[::400], 0.0)]
)
def test_an_axis_can_be_read_both_ways_and_knows_its_slope(ordered, knee):
    axis = axis_of(ordered, knee)
    for score in np.linspace(-8.03, 8.01, 41):
        value = value_of(axis, score, 0.3, 1.2)
        back, slope = score_of(axis, value, 0.3, 1.2)
        assert back == pytest.approx(score)
        assert (value_of(axis, score + 1e-6, 0.3, 1.2) - value) * slope == pytest.approx(1e-6, rel=1e-3)


@pytest.mark.parametrize(("shape", "knee"), [(lambda z: z, 0.0), (np.exp, 1e-3)])
def test_tails_reach_past_the_data(shape, knee):
    axis, sigmas = axis_of(shape(BELL), knee), [-4.0, -1.0, 0.5, 3.0, 5.0]
    assert [score_of(axis, shape(each), 0.0, 1.0)[0] for each in sigmas] == pytest.approx(sigmas, rel=0.08)


def test_inputs_are_chosen_as_by_forward_least_squares():
    random = np.random.default_rng(0)
    values = random.normal(size=(500, 7)) @ random.normal(size=(7, 7))
    values -= values.mean(axis=0)
    best, chosen = [], np.empty(4, np.int64)
    for _ in chosen:
        left = {
            at: np.linalg.lstsq(values[:, [*best, at]], values[:, 6])[1][0] for at in {*range(6)} - {*best}
        }
        best.append(min(left, key=left.get))
    assert choose(np.cov(values.T), 6, np.arange(7) < 6, 0.0, chosen) == 4
    assert chosen.tolist() == best


@pytest.mark.parametrize("row", [[0, 104, 106], [0, 94, np.nan], [0, np.nan, 105], [0, np.nan, np.nan]])
def test_a_prediction_is_the_gaussian_conditional_on_the_cells_that_are_there(norms, row):
    known = [at for at in (1, 2) if not np.isnan(row[at])]
    weights = np.linalg.solve(COVARIANCE[np.ix_(known, known)], COVARIANCE[0, known])
    mean = 150 + weights @ (np.array(row)[known] - 100)
    spread = np.sqrt(COVARIANCE[0, 0] - weights @ COVARIANCE[0, known])
    low, middle, high = (quantile(norms, predicted(norms, row), side) for side in (-1, 0, 1))
    assert middle == pytest.approx(mean, abs=0.4)
    assert high - low == pytest.approx(2 * 1.96 * spread, rel=0.12)


def test_the_chances_of_all_values_sum_to_about_one(norms):
    profile, grid = norms.profiles[0], np.arange(1100, 1900) / 10
    for prediction in (on_its_own(norms, profile), predicted(norms, [0, 104, 97])):
        assert sum(chance(norms, profile, prediction, value) for value in grid) == pytest.approx(1, abs=0.15)

"""Tables as they really come: categories, gaps, codes, copies, ties, and very few rows or columns."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays
from whyodd.checks.auto import SubspaceModel

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")

MALE, PREGNANT, WARD, STAY, HEIGHT, WEIGHT, BMI, LAB, VISITS, UNITS, COST = range(11)
CATEGORICAL = np.isin(np.arange(11), [MALE, PREGNANT, WARD])
FAULTS = [(MALE, PREGNANT), (WARD,), (WARD, STAY), (HEIGHT, WEIGHT, BMI), (LAB,), (HEIGHT,), (UNITS, COST)]


def clinic(rows=1500):
    """Row i has the fault FAULTS[i]."""
    random = np.random.default_rng(3)
    male, ward = random.random(rows) < 0.5, random.integers(3, size=rows)
    height, bmi = random.normal(170, 9, rows), random.lognormal(3.25, 0.15, rows)
    units = random.poisson(4, rows) * (random.random(rows) < 0.3)
    values = np.c_[
        male,
        ~male & (random.random(rows) < 0.2),
        ward,
        np.array([10, 2, 6])[ward] + random.normal(0, 1, rows),
        height,
        bmi * height**2 / 1e4,
        bmi,
        random.lognormal(0, 1, rows),
        random.poisson(1, rows),
        units,
        units * 100 * random.lognormal(0, 0.1, rows),
    ].round(1)
    values[0, [MALE, PREGNANT]] = 1
    values[1, WARD] = 3
    values[2, [WARD, STAY]] = 1, 10
    values[3, [HEIGHT, WEIGHT, BMI]] = 170, 70, 29
    values[4, LAB] = 99999
    values[5, HEIGHT] = 17
    values[6, [UNITS, COST]] = 2, 600
    return values


def with_gaps(values):
    values[7:][np.random.default_rng(0).random(values[7:].shape) < 0.2] = np.nan
    return values


SPOILERS = {
    "clean": lambda values: values,
    "gaps": with_gaps,
    "offset": lambda values: values + 1e9 * ~CATEGORICAL,
    "one row copied": lambda values: np.r_[values, np.repeat(values[[20]], 700, axis=0)],
    "most rows twice": lambda values: np.r_[values, values[7:]],
    "constant and empty columns": lambda values: np.c_[values, np.tile([5, np.nan], (len(values), 1))],
}


@pytest.mark.parametrize("spoiler", SPOILERS)
def test_each_fault_is_ranked_and_named(spoiler):
    values = SPOILERS[spoiler](clinic())
    model = SubspaceModel(values, np.isin(np.arange(values.shape[1]), np.flatnonzero(CATEGORICAL)))
    explanations = model.explain(range(7))
    assert [each.reasons[0].subspace for each in explanations] == FAULTS
    assert not any(each.ordinary for each in explanations)
    assert set(range(7)) <= set(model.top_rows(10))


def test_missing_cells_are_no_reason_and_raise_no_score():
    values = with_gaps(clinic())
    values[7] = np.nan
    model = SubspaceModel(values, CATEGORICAL)
    empty, *rest = model.explain(range(7, 60))
    assert (empty.reasons, empty.ordinary) == ([], True)
    for record, explanation in zip(values[8:60], rest, strict=True):
        assert not np.isnan(record[list(explanation.reasons[0].subspace)]).any()
    gaps, scores = np.isnan(values[8:]).sum(axis=1), model.score_rows()[8:]
    assert scores[gaps > 3].mean() < scores[gaps == 0].mean()


def test_new_records():
    values = clinic()
    records = values[[20, 20, 0]]
    records[1, WARD] = 7
    usual, unseen, impossible = SubspaceModel(values[7:], CATEGORICAL).explain_new(records)
    assert (usual.ordinary, unseen.ordinary, impossible.ordinary) == (True, False, False)
    assert (unseen.reasons[0].subspace, impossible.reasons[0].subspace) == ((WARD,), (MALE, PREGNANT))
    assert impossible.reasons[0].share == pytest.approx(1 / 1494)


def test_forty_rows():
    values = np.random.default_rng(1).normal(size=(40, 4))
    values[:, 1] = values[:, 0] + 0.2 * values[:, 1]
    values[0, 2], values[1, :2], values[2, 3] = 99999, (1.3, -1.3), 9
    model = SubspaceModel(values, np.zeros(4, bool))
    assert set(model.top_rows(3)) == {0, 1, 2}
    assert [each.reasons[0].subspace for each in model.explain([0, 1, 2])] == [(2,), (0, 1), (3,)]


@pytest.mark.parametrize(
    "column",
    [
        np.r_[12, np.random.default_rng(0).normal(size=30)],
        np.r_[0, np.random.default_rng(0).normal([-8, 8], 1, (200, 2)).ravel()],
        np.r_[99999, np.arange(300) % 2],
        np.r_[99999, 99999, 99999, np.arange(300) % 3 > 0],
        np.r_[1, np.zeros(300)],
    ],
    ids=["extreme", "between clusters", "code among flags", "only codes above the median", "almost constant"],
)
def test_one_column(column):
    model = SubspaceModel(column[:, None], np.zeros(1, bool))
    assert model.top_rows(1) == [0]
    assert [each.ordinary for each in model.explain([0, 5])] == [False, True]


CELLS = st.sampled_from([np.nan, 0, 1, 2, 99999, 1e300]) | st.floats(-10, 10)


@given(arrays(float, array_shapes(min_dims=2, max_dims=2, min_side=1, max_side=30), elements=CELLS))
def test_any_table_gets_finite_scores_and_reasons_with_values(values):
    model = SubspaceModel(values, np.zeros(values.shape[1], bool))
    assert np.isfinite(model.score_rows()).all()
    (explanation,) = model.explain([0])
    assert bool(explanation.reasons) == (not np.isnan(values[0]).all())
    assert not any(np.isnan(values[0, list(reason.subspace)]).any() for reason in explanation.reasons)


def test_rows_of_zeros_are_usual_in_a_sparse_table():
    random = np.random.default_rng(0)
    values = random.lognormal(size=(6000, 4)) * (random.random((6000, 4)) < 0.3)
    scores = SubspaceModel(values, np.zeros(4, bool)).score_rows()
    assert scores[~values.any(axis=1)].max() < 2


def test_a_skewed_amount_is_judged_within_its_category():
    random = np.random.default_rng(0)
    procedure = random.integers(6, size=2000)
    amount = random.lognormal(procedure, 0.1 + procedure / 10)
    procedure[0], amount[0] = 0, 3
    model = SubspaceModel(np.c_[procedure, amount], np.array([True, False]))
    assert model.top_rows(1) == [0]
    assert model.explain([0])[0].reasons[0].subspace == (0, 1)


def test_a_price_per_unit_that_differs_by_procedure():
    random = np.random.default_rng(0)
    procedure, units = random.integers(5, size=2000), random.gamma(3, 4, 2000)
    rate = np.array([50, 80, 60, 100, 70])[procedure] * random.lognormal(0, 0.03, 2000)
    procedure[0], units[0], rate[0] = 0, 12, 75
    values = np.c_[procedure, units, units * rate, random.normal(size=(2000, 5))]
    model = SubspaceModel(values, np.arange(8) == 0)
    first, second = model.explain(model.top_rows(2))
    assert model.top_rows(1) == [0]
    assert (first.reasons[0].subspace, first.ordinary, second.ordinary) == ((0, 1, 2), False, True)

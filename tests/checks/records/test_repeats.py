import numpy as np
import pandas as pd
import pytest
from reference.cohorts import courses, found, patients

from whyodd.checks.records.redundancy import own_shares
from whyodd.checks.records.repeats import Repeats
from whyodd.checks.records.vouching import least_surprise
from whyodd.reading import read_table

pytestmark = pytest.mark.filterwarnings("error")


def again(frame, rows, **changes):
    return pd.concat([frame, frame.iloc[rows].assign(**changes)], ignore_index=True)


def twins(frame):
    return {each.row: each.peers[0] for each in found(Repeats, frame)}


def test_repeats_under_the_same_id_and_a_new_one():
    frame = again(again(patients(np.random.default_rng(0), 500), [7, 7]), [20], id="P999999")
    assert {(each.row, each.column, each.peers, each.cause) for each in found(Repeats, frame)} == {
        (500, None, (7,), "repeated records"),
        (501, None, (7,), "repeated records"),
        (502, None, (20,), "records repeated under a new ID"),
    }


@pytest.mark.parametrize("rows", [list(range(200)), [4] * 25])
def test_many_repeats_stay_visible(rows):
    assert twins(again(patients(np.random.default_rng(0), 200), rows)) == dict(enumerate(rows, 200))


def test_a_visit_entered_twice():
    assert twins(again(courses(np.random.default_rng(0), 60), [33])) == {360: 33}


def test_in_a_coarse_table_only_a_repeated_id_tells():
    frame = patients(np.random.default_rng(0), 2000)[["id", "sex", "age", "drugs"]]
    assert twins(again(again(frame, [5]), [6], id="P999999")) == {2000: 5}


@pytest.mark.parametrize(
    "columns", ["sex age sbp dbp", "sex height weight bmi", "sex age drugs crp ferritin"]
)
def test_chance_matches_and_derived_columns_are_no_evidence(columns):
    frames = [patients(np.random.default_rng(seed), 3000)[columns.split()] for seed in range(10)]
    assert all(frame.duplicated().any() for frame in frames)
    assert sum(bool(twins(frame)) for frame in frames) <= 1


def test_cells_that_do_not_fit_are_compared_as_typed():
    frame = again(patients(np.random.default_rng(0), 300), [1, 2]).astype({"glucose": str})
    frame.loc[[1, 300, 2, 301], "glucose"] = [">900", ">900", ">900", "see note"]
    assert twins(frame) == {300: 1}


@pytest.mark.parametrize("name", ["breastw.mat", "mammography.mat", "tables/covid_testing.csv"])
def test_real_coarse_tables(mirror, name):
    assert not twins(read_table(mirror / name))


def test_own_shares():
    one, other = np.random.default_rng(0).normal(size=(2, 5000))
    shares = own_shares(np.array([one, 0.6 * one + 0.8 * other, np.exp(one - other)]))
    np.testing.assert_allclose(shares, [1, 0.64, 0], atol=0.03)


def test_faults_vouch_for_each_other():
    # Among 1,000 looks, one needs a chance of 0.02 / 1,000, and four need four times that.
    assert least_surprise(np.array([9.6, 1]), 1000) == pytest.approx(np.log(50_000))
    assert least_surprise(np.full(4, 9.6), 1000) == pytest.approx(np.log(12_500))

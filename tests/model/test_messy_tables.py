"""Tables as they really come: categories, gaps, codes, copies, ties, and very few rows or columns."""

import numpy as np
import pandas as pd
import pytest
from reference.screening import checked, proofread

import whyodd
from whyodd.model.explainer import Explainer
from whyodd.table.features import Features

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")

FAULTS = [
    ("male", "pregnant"),
    ("ward",),
    ("ward", "stay"),
    ("height", "weight", "bmi"),
    ("lab",),
    ("height",),
    ("units", "cost"),
]


def admissions(rows=1500):
    """Row i has the fault FAULTS[i]."""
    random = np.random.default_rng(3)
    male, ward = random.random(rows) < 0.5, random.integers(3, size=rows)
    height, bmi = random.normal(170, 9, rows), random.lognormal(3.25, 0.15, rows)
    units = random.poisson(4, rows) * (random.random(rows) < 0.3)
    frame = pd.DataFrame(
        {
            "male": np.where(male, "yes", "no"),
            "pregnant": np.where(~male & (random.random(rows) < 0.2), "yes", "no"),
            "ward": np.array(["A", "B", "C"])[ward],
            "stay": np.array([10, 2, 6])[ward] + random.normal(0, 1, rows),
            "height": height,
            "weight": bmi * height**2 / 1e4,
            "bmi": bmi,
            "lab": random.lognormal(0, 1, rows),
            "visits": random.poisson(1, rows),
            "units": units,
            "cost": units * 100 * random.lognormal(0, 0.1, rows),
        }
    ).round(1)
    faults = [("yes", "yes"), ("Z",), ("B", 10), (170, 70, 29), (99999,), (17,), (2, 600)]
    for row, values in enumerate(faults):
        frame.loc[row, list(FAULTS[row])] = values
    return frame


def with_gaps(frame):
    return frame.mask((np.random.default_rng(0).random(frame.shape) < 0.2) & (frame.index >= 7)[:, None])


SPOILERS = {
    "clean": lambda frame: frame,
    "gaps": with_gaps,
    "offset": lambda frame: frame.assign(stay=frame["stay"] + 1e9, lab=frame["lab"] + 1e9),
    "one row copied": lambda frame: pd.concat([frame, frame.iloc[[20] * 700]]),
    "most rows twice": lambda frame: pd.concat([frame, frame[7:]]),
    "constant and empty columns": lambda frame: frame.assign(five=5, nothing=np.nan),
}


@pytest.mark.parametrize("spoiler", SPOILERS)
def test_each_fault_is_named(spoiler):
    result = whyodd.explain(SPOILERS[spoiler](admissions()), range(7))
    assert not result["ordinary"].drop(1).any()  # a ward with one patient is rare, which is not wrong
    named = result["subspace"].tolist()
    assert result["column"][5] == "height"  # the columns that vouch for its right value may stand beside it
    assert named[:5] + named[6:] == FAULTS[:5] + FAULTS[6:]


def test_the_faults_rank_first():
    assert set(whyodd.explain(admissions())["row"]) >= set(range(7))


def test_missing_cells_are_no_reason_and_raise_no_score():
    frame = with_gaps(admissions())
    frame.loc[7] = np.nan
    empty, *rest = whyodd.explain(frame, range(7, 60)).itertuples()
    assert (empty.subspace, empty.ordinary) == ((), True)
    for line in rest:
        proofread(line.reason)
        assert frame.loc[line.row, list(line.subspace)].notna().all()
    gaps, scores = frame.isna().sum(axis=1)[8:], whyodd.detect(frame, "subspace")[8:]
    assert scores[gaps > 3].mean() < scores[gaps == 0].mean()


def test_new_records():
    frame = admissions()
    usual, impossible = whyodd.explain(frame.iloc[[20, 0]], [0, 1], reference=frame[7:]).itertuples()
    assert (usual.ordinary, impossible.ordinary, impossible.subspace) == (True, False, ("male", "pregnant"))
    assert impossible.share < 0.01


def test_a_category_that_a_large_reference_lacks_is_odd():
    frame = admissions()
    (line,) = whyodd.explain(frame.iloc[[20]].assign(ward="Q"), reference=frame[7:]).itertuples()
    assert (line.ordinary, line.subspace) == (False, ("ward",))


def test_forty_rows():
    values = np.random.default_rng(1).normal(size=(40, 4))
    values[:, 1] = values[:, 0] + 0.2 * values[:, 1]
    values[0, 2], values[1, :2], values[2, 3] = 99999, (1.3, -1.3), 9
    result = whyodd.explain(values, top=3)
    assert dict(zip(result["row"], result["subspace"], strict=True)) == {0: (2,), 1: (0, 1), 2: (3,)}


@pytest.mark.parametrize(
    "column",
    [
        np.r_[12, np.random.default_rng(0).normal(size=30)],
        np.r_[99999, np.arange(300) % 2],
        np.r_[99999, 99999, 99999, np.arange(300) % 3 > 0],
        np.r_[50, np.ones(300)],
    ],
    ids=["extreme", "code among flags", "only codes above the median", "almost constant"],
)
def test_one_column(column):
    assert whyodd.explain(column[:, None], top=1)["row"][0] == 0
    assert whyodd.explain(column[:, None], [0, 5])["ordinary"].tolist() == [False, True]


def jumble(seed, extreme, least_rows):
    """Gaps, ties, codes and numbers of an `extreme` size, in any proportions."""
    random = np.random.default_rng(seed)
    shape = random.integers(least_rows, 50), random.integers(1, 6)
    special = random.choice([np.nan, 0, 1, 2, 99999, extreme], shape, p=random.dirichlet([0.5] * 6))
    return np.where(random.random(shape) < random.random(), special, random.uniform(-10, 10, shape))


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("extreme", [-1e12, 1e-300])
def test_any_table_gets_finite_scores_and_reasons_with_values(extreme, seed):
    values = jumble(seed, extreme, least_rows=5)
    explainer = Explainer(Features(values, tuple(range(values.shape[1])), {}).table())
    assert np.isfinite(explainer.detect("subspace")).all()
    for each in explainer.explain(list(range(len(values)))):
        for statement in each.statements:
            proofread(statement.text)
            assert not np.isnan(values[each.row, list(statement.subspace)]).any()


@pytest.mark.parametrize("seed", range(6, 12))
@pytest.mark.parametrize("extreme", [-1e12, 1e300, 1e-300])
def test_any_table_can_be_checked(extreme, seed):
    values = jumble(seed, extreme, least_rows=1)
    assert checked(values)["row"].dropna().between(0, len(values) - 1).all()


def test_rows_of_zeros_are_usual_in_a_sparse_table():
    random = np.random.default_rng(0)
    values = random.lognormal(size=(6000, 4)) * (random.random((6000, 4)) < 0.3)
    assert whyodd.detect(values, "subspace")[~values.any(axis=1)].max() < 2


def test_a_skewed_amount_is_judged_within_its_category():
    random = np.random.default_rng(0)
    procedure = random.integers(6, size=2000)
    amount = random.lognormal(procedure, 0.1 + procedure / 10)
    procedure[0], amount[0] = 0, 3
    (line,) = whyodd.explain(np.c_[procedure, amount], top=1, categorical=[0]).itertuples()
    assert (line.row, line.subspace) == (0, (0, 1))


def test_a_price_per_unit_that_differs_by_procedure():
    random = np.random.default_rng(0)
    procedure, units = random.integers(5, size=2000), random.gamma(3, 4, 2000)
    rate = np.array([50, 80, 60, 100, 70])[procedure] * random.lognormal(0, 0.03, 2000)
    procedure[0], units[0], rate[0] = 0, 12, 75
    values = np.c_[procedure, units, units * rate, random.normal(size=(2000, 5))]
    first, second = whyodd.explain(values, top=2, categorical=[0]).itertuples()
    assert (first.row, first.subspace, first.ordinary, second.ordinary) == (0, (0, 1, 2), False, True)

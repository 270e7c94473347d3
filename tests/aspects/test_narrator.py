import re

import numpy as np
import pandas as pd
import pytest

from whyodd.aspects.narrator import Narrator
from whyodd.aspects.norms import Norm, usual_range
from whyodd.table.features import Features

STEPS = np.arange(201.0)  # its middle 95% is 5 to 195


def describe(row=0, **columns):
    features = Features.from_frame(pd.DataFrame(columns))
    return Narrator(features).describe(features.values[row], row, range(len(columns)))


def expected_range(text):
    return tuple(map(float, re.search(r"but (\S+) to (\S+) is expected", text).groups()))


def test_the_usual_range_is_the_middle_95_percent():
    assert usual_range(STEPS) == (5, 195)
    assert usual_range(np.array([1, 2, 3, 4, 1000])) == (2, 4)


@pytest.mark.parametrize(
    ("first", "text"),
    [
        (412.5, "a is 412.5, above the usual range of 6 to 196. The next highest is 200."),
        (-80, "a is -80, below the usual range of 5 to 195. The next lowest is 1."),
        (199, "a is 199, above the usual range of 6 to 196. 2 other rows are at least as high."),
        (100, "a is 100, within the usual range of 6 to 195."),
        (
            99999,
            "a is 99999, above the usual range of 6 to 195. The next highest is 200. "
            "It may be a code for a missing value.",
        ),
    ],
)
def test_one_number(first, text):
    assert describe(a=[first, *STEPS[1:]]) == text


def test_the_next_value_owns_up_to_the_extremes_that_it_skips():
    assert describe(a=[7800, 6080, *STEPS]).endswith(
        "Apart from 1 other extreme value, the next highest is 200."
    )
    assert describe(a=[-7800, 6080, *STEPS]).endswith(". The next lowest is 0.")


def test_a_value_in_a_gap():
    assert describe(a=[500, *range(100), *range(901, 1001)]).endswith("4 other rows lie between 97 and 903.")


def test_a_value_set_apart():
    assert describe(a=[0] * 20 + list(range(100, 200))).endswith(
        "19 other rows have it, and the nearest other value is 100."
    )


def test_a_category():
    ward = pd.Categorical(["Burns"] + ["ICU"] * 30 + ["Surgery"] * 70 + [None] * 5)
    assert describe(ward=ward) == (
        "ward is Burns; none of 100 other rows has that, and the commonest is Surgery (70%)."
    )


def test_a_number_given_a_category():
    text = describe(sex=pd.Categorical(["F"] * 202 + ["M"] * 201), level=[1100, *STEPS, *STEPS + 1000])
    assert text.startswith("level is 1100, but 5 to 195 is expected when sex is F. Usual overall: level ")


def test_a_category_given_another():
    sex, pregnant = ["M"] * 51 + ["F"] * 50, ["yes"] + ["no"] * 70 + ["yes"] * 30
    assert describe(pregnant=pd.Categorical(pregnant), sex=pd.Categorical(sex)) == (
        "pregnant is yes, which is rare when sex is M: none of 50 similar rows has that; all have no."
    )


@pytest.fixture
def sums():
    """c is a + b with noise of 0.1, and row 0 breaks that."""
    random = np.random.default_rng(0)
    a, b = random.normal(size=(2, 2000))
    c = a + b + random.normal(0, 0.1, 2000)
    a[0], b[0], c[0] = 1, 1, -1
    return {"a": a, "b": b, "c": c}


@pytest.mark.parametrize("offset", [0, 1e9])
@pytest.mark.parametrize("codes", [0, 1, 100])
def test_the_expected_range_is_the_true_one(sums, offset, codes):
    columns = {name: values + offset for name, values in sums.items()}
    for place, values in enumerate(columns.values()):
        values[1 + 100 * place :][:codes] = 99999
    text = describe(**columns)
    truth = {"a": -2, "b": -2, "c": 2}[text[0]] + offset
    assert expected_range(text) == pytest.approx((truth - 0.2, truth + 0.2), abs=0.12, rel=0)
    assert "99999," not in text.replace("999999", "")


def test_two_expected_ranges_around_a_gap():
    random = np.random.default_rng(0)
    angle = random.uniform(0, 2 * np.pi, 1000)
    text = describe(a=[0, *np.cos(angle)], b=[0, *np.sin(angle)])
    assert re.search(r"is 0, but -1( to -0.9\d+)? or (0.9\d+ to )?1 is expected when . is 0", text)


def test_values_that_fit_each_other_are_only_listed():
    assert describe(100, a=STEPS, b=STEPS) == (
        "In combination: a is 100 (usually 5 to 195) and b is 100 (usually 5 to 195)."
    )


def test_rounding_keeps_the_value_outside_the_range():
    values = [195.9, *np.arange(196) + 0.6, 300, 300, 300, 300]
    assert describe(a=values).startswith("a is 195.9, above the usual range of 5.6 to 195.6.")


@pytest.mark.parametrize("own", [0.45, 100.38, 1234567.89])
def test_a_written_value_is_shown_whole_however_wide_its_column(own):
    assert describe(a=[own, *STEPS * 1000]).startswith(f"a is {own},")


def test_small_values_keep_their_digits_in_a_wide_column():
    test = pd.Categorical(["creatinine"] * 202 + ["platelets"] * 201)
    text = describe(test=test, result=[14 / 3, *(0.75 + STEPS / 400), *(STEPS * 2000)])
    assert text.startswith("result is 4.667, but 0.76 to 1.24 is expected when test is creatinine.")


def test_a_small_result_is_blamed_rather_than_its_test_beside_huge_ones():
    test = pd.Categorical(["creatinine"] * 202 + ["potassium"] * 201 + ["platelets"] * 201)
    result = [4.5, *(0.75 + STEPS / 400), *(3.5 + STEPS / 100), *(150_000 + STEPS * 1000)]
    assert describe(test=test, result=result).startswith("result is 4.5, but 0.76 to 1.24 is expected")


def test_a_long_tail_is_not_absurd():
    costs = np.random.default_rng(0).lognormal(0, 2, 5000)
    assert not np.isnan(Norm(costs, categorical=False).values).any()

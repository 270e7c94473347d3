"""A fault that many rows share is one problem, and never becomes what is usual."""

import numpy as np
import pytest
from reference.screening import cells, checked, screening, some

import whyodd

FAULTS = {  # the column, what happens to it, and whether that can be undone
    "slip down": ("stature", lambda right: (right / 10).round(2), True),
    "slip up": ("warmth", lambda right: (right * 10).round(), True),
    "metres": ("stature", lambda right: (right / 100).round(3), True),
    "pounds": ("mass", lambda right: (right * 2.2046).round(1), True),
    "fahrenheit": ("warmth", lambda right: (right * 1.8 + 32).round(1), True),
    "negative": ("mass", lambda right: -right, True),
    "high code": ("ferritin", lambda right: 9999, False),
    "low code": ("years", lambda right: -9, False),
    "zero": ("upper", lambda right: 0, False),
    "masked": ("years", lambda right: 300 + right % 11, False),
}


@pytest.mark.parametrize(("rows", "share"), [(60, 0.1), (200, 0.015), (300, 0.05), (700, 0.1), (9000, 0.03)])
@pytest.mark.parametrize("fault", FAULTS)
def test_a_shared_fault_is_one_problem(fault, rows, share):
    column, spoil, reversible = FAULTS[fault]
    frame = screening(rows, seed=rows)[list(dict.fromkeys(["gender", "mass", "waist", column]))]
    wrong = some(frame, share)
    right = frame[column][wrong]
    frame.loc[wrong, column] = spoil(right)
    found = checked(frame)
    worst = found[found["problem"] == found["problem"].get(0)]
    assert len(cells(worst) & {(row, column) for row in wrong}) >= 0.9 * len(wrong)
    assert len(set(found["row"]) - set(wrong)) <= 2
    if reversible:
        meant = worst.set_index("row")["expected"].reindex(wrong).astype(float)
        assert np.isclose(meant, right, rtol=0.01).mean() >= 0.9


def test_shared_faults_in_one_column_are_told_apart_and_hide_no_single_one():
    frame = screening(1000)
    frame.loc[100:139, "stature"] = (frame["stature"] / 10).round(2)
    frame.loc[200:239, "stature"] = 999
    frame.loc[300, "stature"] = 260
    found = checked(frame)
    problems = [set(rows) for _, rows in found.groupby("problem")["row"]]
    assert all(each in problems for each in (set(range(100, 140)), set(range(200, 240)), {300}))


def test_a_shared_code_does_not_blunt_a_relation():
    frame = screening(1000)
    frame.loc[100:179, "upper"] = 999
    frame.loc[5, ["upper", "lower"]] = 150, 62
    found = checked(frame)
    assert 5 in set(found["row"])
    assert set(found.query("row >= 100 and row < 180")["column"]) == {"upper"}


def test_explain_calls_no_row_of_a_shared_fault_ordinary():
    frame = screening()
    wrong = some(frame, 0.1)
    frame.loc[wrong, "sodium"] = 9999
    result = whyodd.explain(frame, wrong)
    assert not result["ordinary"].any()
    assert set(result["column"]) == {"sodium"}


@pytest.mark.parametrize(("rows", "share"), [(800, 0.015), (5000, 0.05)])
@pytest.mark.parametrize("pair", [["stature", "mass"], ["upper", "lower"]], ids="+".join)
def test_columns_exchanged_in_many_rows_are_one_problem(pair, rows, share):
    frame = screening(rows, seed=1)
    wrong = some(frame, share, seed=1)
    frame.loc[wrong, pair] = frame.loc[wrong, pair[::-1]].to_numpy(copy=True)
    found = checked(frame)
    exchanged = found[found["problem"] == f"{pair[0]} and {pair[1]}: exchanged"]
    assert len(set(exchanged["row"]) & set(wrong)) >= 0.9 * len(wrong)


def test_no_row_of_zeros_is_ordinary():
    frame = screening(800)
    frame.loc[10:49, "years":] = 0
    assert set(checked(frame)["row"]) >= set(range(10, 50))


def test_a_fifth_of_the_rows_in_another_unit_is_no_all_clear():
    frame = screening(800)
    frame.loc[10:169, "stature"] = (frame["stature"] / 100).round(2)
    assert "stature" in set(checked(frame)["column"])


def test_glucose_in_another_unit_is_no_decimal_slip():
    frame = screening(800)[["years"]].assign(
        glucose=np.random.default_rng(0).lognormal(1.7, 0.15, 800).round(1)
    )
    right = frame["glucose"][:40].copy()
    frame.loc[:39, "glucose"] = (18.016 * right).round()
    meant = checked(frame).set_index("row")["expected"].reindex(range(40)).astype(float)
    assert np.isclose(meant, right, rtol=0.05).mean() >= 0.9


@pytest.mark.parametrize("seed", [1, 2])
@pytest.mark.parametrize("wrong_age", [-9, 153])
def test_four_impossible_ages_in_forty_rows(wrong_age, seed):
    frame = screening(40, seed)
    wrong = some(frame, 0.1, seed)
    frame.loc[wrong, "years"] = wrong_age + (wrong_age > 0) * np.arange(4)
    assert cells(checked(frame)) >= {(row, "years") for row in wrong}


@pytest.mark.parametrize("seed", [1, 2])
def test_a_tenth_of_the_weights_converted_twice(seed):
    frame = screening(2500, seed)
    wrong = some(frame, 0.1, seed)
    frame.loc[wrong, "mass"] = (frame["mass"] / 2.2046).round(1)
    assert len(cells(checked(frame)) & {(row, "mass") for row in wrong}) >= 0.9 * len(wrong)

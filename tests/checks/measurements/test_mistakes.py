"""One wrong cell is named, with its likely cause and the value that was meant."""

import numpy as np
import pandas as pd
import pytest
from reference.screening import cells, checked, finding, screening

import whyodd

ROW = 17
TYPICAL = {
    "gender": "man",
    "years": 52,
    "stature": 176.4,
    "mass": 81.3,
    "waist": 95.2,
    "upper": 131,
    "lower": 79,
    "sodium": 141,
    "warmth": 36.9,
    "ferritin": 85,
}


def mistyped(seed=0, **typed):
    frame = screening(seed=seed)
    frame.loc[ROW] = TYPICAL | typed
    return frame


@pytest.mark.parametrize(
    ("column", "typed", "words"),
    [
        ("stature", 17.64, "decimal"),
        ("stature", 1.764, "decimal"),
        ("mass", 813, "decimal"),
        ("mass", 81300, "decimal"),
        ("sodium", 14.1, "decimal"),
        ("mass", 179.2, "factor of 2.2"),
        ("stature", 69.4, "factor of 2.54"),
        ("warmth", 98.4, "°F"),
        ("mass", 18.3, "digits"),
        ("upper", 311, "digits"),
        ("warmth", 63.9, "digits"),
        ("mass", -81.3, "sign"),
        ("ferritin", -85, "sign"),
    ],
)
def test_a_mistake_is_named_with_the_value_that_was_meant(column, typed, words):
    found = checked(mistyped(**{column: typed}))
    line = finding(found, ROW)
    assert (line.column, float(line.value)) == (column, typed)
    assert line.expected == pytest.approx(TYPICAL[column], rel=0.005)
    assert words in line.reason
    assert found["row"][0] == ROW and len(found) <= 2


@pytest.mark.parametrize(("column", "code"), [("years", 999), ("mass", -9), ("upper", 0), ("warmth", 99.9)])
def test_a_code_for_a_missing_value_is_called_one(column, code):
    line = finding(checked(mistyped(**{column: code})), ROW)
    assert line.column == column
    assert "missing" in line.reason or (column == "warmth" and "°F" in line.reason)


@pytest.mark.parametrize("pair", [("stature", "mass"), ("upper", "lower")])
def test_exchanged_cells_are_both_named_as_one_problem(pair):
    first, second = pair
    frame = mistyped(**{first: TYPICAL[second], second: TYPICAL[first]})
    found = checked(frame).query("row == @ROW")
    assert dict(zip(found["column"], found["expected"], strict=True)) == {at: TYPICAL[at] for at in pair}
    assert found["problem"].nunique() == 1
    (line,) = whyodd.explain(frame, ROW).itertuples()
    assert (line.subspace, line.other_reasons) == (pair, ())


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("wrong", ["stature", "mass", "index"])
def test_a_formula_tells_which_of_its_cells_has_exchanged_digits(wrong, seed):
    frame = mistyped(seed, stature=168.4, mass=86.3, waist=99.3)
    frame["index"] = (frame["mass"] / (frame["stature"] / 100) ** 2).round(1)
    right = frame.loc[ROW, wrong]
    frame.loc[ROW, wrong] = {"stature": 186.4, "mass": 68.3, "index": 34.0}[wrong]
    line = finding(checked(frame), ROW)
    assert (line.column, line.expected) == (wrong, pytest.approx(right, rel=0.02))


def test_two_mistakes_in_a_row_are_both_found():
    found = checked(mistyped(mass=813, sodium=14.1)).query("row == @ROW")
    assert dict(zip(found["column"], found["expected"], strict=True)) == {"mass": 81.3, "sodium": 141}


@pytest.mark.parametrize("seed", range(3))
def test_no_idle_column_stands_in_a_reason(seed):
    frame = mistyped(seed, upper=150, lower=62)
    frame.loc[40, "sodium"] = 171
    related, alone = whyodd.explain(frame, [ROW, 40]).itertuples()
    assert (related.subspace, alone.subspace) == (("upper", "lower"), ("sodium",))
    assert not any(name in related.reason + alone.reason for name in ("gender", "years", "mass", "ferritin"))


def test_a_missing_neighbour_leaves_the_others_to_judge():
    frame = mistyped(mass=np.nan, waist=9.52)
    line = finding(checked(frame), ROW)
    assert (line.column, line.expected) == ("waist", 95.2)
    assert "mass" not in line.reason


@pytest.mark.parametrize("rows", [6, 9, 15, 30])
@pytest.mark.parametrize("factor", [10, 0.1])
def test_a_few_rows_can_show_a_gross_error(rows, factor):
    for seed in range(3):
        frame = screening(rows, seed)[["years", "stature", "sodium"]]
        right = frame["stature"][2]
        frame.loc[2, "stature"] = round(right * factor, 2)
        found = checked(frame)
        assert cells(found) == {(2, "stature")}
        assert found["expected"][0] == pytest.approx(right)


@pytest.mark.parametrize("rows", [5, 8, 20, 60, 400])
def test_clean_tables_seldom_have_a_finding(rows):
    assert sum(len(checked(screening(rows, seed))) > 0 for seed in range(10)) <= 3


@pytest.mark.parametrize("shape", ["lognormal", "pareto", "student", "counts", "zeros"])
def test_heavy_tails_are_no_errors(shape):
    def table(random, size=(800, 4)):
        return {
            "lognormal": random.lognormal(3, 1.3, size),
            "pareto": 100 * (1 + random.pareto(2, size)),
            "student": 50 + 5 * random.standard_t(4, size),
            "counts": random.negative_binomial(1, 0.1, size),
            "zeros": random.lognormal(5, 1, size) * (random.random(size) < 0.3),
        }[shape].round(2)

    assert sum(len(checked(pd.DataFrame(table(np.random.default_rng(seed))))) > 0 for seed in range(8)) <= 3


def test_a_unit_in_the_cells_is_kept_in_the_reason():
    frame = mistyped(mass=813)
    line = finding(checked(frame.assign(mass=[f"{each} kg" for each in frame["mass"]])), ROW)
    assert line.expected == 81.3
    assert "813.0 kg" in line.reason and "81.3 kg" in line.reason


def test_a_numbered_column_is_not_read_as_a_value():
    found = checked(mistyped(sodium=171).iloc[:, 1:].to_numpy())
    assert finding(found, ROW).reason.startswith("column 6 is 171")


@pytest.mark.parametrize(("column", "factor"), [("mass", 10), ("mass", 0.1), ("stature", 0.01)])
def test_a_column_computed_from_the_wrong_cell_does_not_vouch_for_it(column, factor):
    frame = mistyped(**{column: round(factor * TYPICAL[column], 3)})
    frame["index"] = (frame["mass"] / (frame["stature"] / 100) ** 2).round(1)
    found = checked(frame).query("row == @ROW").set_index("column")
    assert {column} <= set(found.index) <= {column, "index"}
    assert found["expected"][column] == pytest.approx(TYPICAL[column])


def test_single_precision_changes_no_finding():
    frame = mistyped(mass=813, warmth=63.9)
    single = frame.astype(dict.fromkeys(frame.columns[1:], "float32"))
    assert checked(single)["reason"].tolist() == checked(frame)["reason"].tolist()


@pytest.mark.parametrize("factor", [10, 0.1])
def test_five_rows_can_show_a_gross_error(factor):
    for seed in range(3):
        frame = screening(5, seed)[["years", "stature", "sodium"]]
        frame.loc[2, "stature"] = round(frame["stature"][2] * factor, 2)
        assert cells(checked(frame)) == {(2, "stature")}

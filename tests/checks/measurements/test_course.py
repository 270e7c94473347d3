"""A value that is ordinary in the table, but not for its patient."""

import numpy as np
import pandas as pd
import pytest
from reference.screening import cells, checked, finding

import whyodd

VISITS = 6
ORDERS = {
    "by child": lambda frame: frame,
    "backwards": lambda frame: frame[::-1],
    "by date": lambda frame: frame.sort_values("examined"),
    "shuffled": lambda frame: frame.sample(frac=1, random_state=0),
}


def growth(children=90, seed=0):
    random = np.random.default_rng(seed)
    child, visit = np.divmod(np.arange(VISITS * children), VISITS)
    days = 180 * visit + random.integers(0, 40, len(child))
    length = random.uniform(85, 140, children)[child] + random.normal(6, 0.6, children)[child] * days / 365
    start = random.integers(0, 900, children)[child]
    return pd.DataFrame(
        {
            "child_id": [f"K{4100 + 7 * each}" for each in child],
            "examined": pd.Timestamp("2018-03-01") + pd.to_timedelta(start + days, "D"),
            "length": (length + random.normal(0, 0.4, len(child))).round(1),
            "pulse": random.normal(90, 9, len(child)).round(),
        }
    )


def middling(frame):
    """The first row of a child of middling size."""
    return (frame["length"][::VISITS] - 112).abs().idxmin()


@pytest.mark.parametrize("order", ORDERS)
@pytest.mark.parametrize("visit", [0, 3, VISITS - 1])
def test_a_child_does_not_shrink(visit, order):
    frame = growth()
    wrong = middling(frame) + visit
    frame.loc[wrong, "length"] = round(frame["length"][wrong] + (-12 if visit else 12), 1)
    frame = ORDERS[order](frame)
    found = checked(frame)
    assert cells(found) == {(frame.index.get_loc(wrong), "length")}
    assert "other visits" in found["reason"][0]


@pytest.mark.parametrize("seed", range(3))
def test_a_steady_course_is_ordinary_though_visits_are_missed(seed):
    frame = growth(seed=seed).sample(frac=0.7, random_state=seed)
    assert len(checked(frame)) <= 1


@pytest.mark.parametrize(("children", "visits"), [(10, VISITS), (90, 2), (90, 3)])
def test_a_short_table_or_course_is_enough(children, visits):
    frame = growth(children)
    wrong = middling(frame) + 1
    frame.loc[wrong, "length"] = round(frame["length"][wrong] - 12, 1)
    frame = frame[frame.index % VISITS < visits]
    (row,) = checked(frame)["row"]
    assert frame["child_id"].iloc[row] == frame["child_id"][wrong]


def test_two_wrong_visits_do_not_vouch_for_each_other():
    frame = growth()
    wrong = middling(frame) + np.array([2, 3])
    frame.loc[wrong, "length"] = (frame["length"] - 12).round(1)
    assert set(checked(frame)["row"]) & set(wrong)


def test_a_slip_leaves_the_visits_beside_it_alone():
    frame = growth()
    wrong = [8, 60, 125, 200]
    right = frame["length"][wrong]
    frame.loc[wrong, "length"] = (right / 10).round(2)
    found = checked(frame)
    assert cells(found) == {(row, "length") for row in wrong}
    assert [finding(found, row).expected for row in wrong] == pytest.approx(right.tolist())


def test_the_course_shows_exchanged_digits():
    frame = growth()
    first = middling(frame)
    frame.loc[first : first + VISITS - 1, "length"] = [107.3, 110.1, 131.2, 116.2, 119.0, 122.1]
    line = finding(checked(frame), first + 2)
    assert (line.column, line.expected) == ("length", 113.2)


def test_the_subject_and_time_can_be_named():
    frame = growth()
    wrong = middling(frame) + 2
    frame.loc[wrong, "length"] = round(frame["length"][wrong] - 12, 1)
    days = (frame["examined"] - frame.groupby("child_id")["examined"].transform("min")).dt.days
    frame = pd.DataFrame({"a": frame.index // VISITS, "b": days, "c": frame["length"]})
    assert cells(checked(frame, subject="a", time="b")) == {(wrong, "c")}


@pytest.mark.parametrize("code", [str, {"length": 3137, "mass": 2946}.get], ids=["names", "codes"])
def test_each_measure_of_a_long_table_has_its_own_course(code):
    wide = growth().drop(columns="pulse")
    build = np.random.default_rng(1).normal(16, 1.5, len(wide) // VISITS).repeat(VISITS)
    wide["mass"] = (build * (wide["length"] / 100) ** 2).round(1)
    wrong = middling(wide) + 3
    wide.loc[wrong, "length"] = round(wide["length"][wrong] - 14, 1)
    frame = wide.melt(["child_id", "examined"], var_name="measure").sample(frac=1, random_state=0)
    frame["measure"] = frame["measure"].map(code)
    assert cells(checked(frame)) == {(frame.index.get_loc(wrong), "value")}


def test_a_model_judges_the_course_of_new_patients():
    model, later = whyodd.fit(growth()), growth(20, seed=1)
    wrong = middling(later) + 3
    later.loc[wrong, "length"] = round(later["length"][wrong] - 12, 1)
    assert cells(checked(later, reference=model)) == {(wrong, "length")}
    assert checked(later.iloc[[wrong]], reference=model).empty

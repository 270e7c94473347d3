import numpy as np
import pandas as pd
import pytest
from reference.cohorts import START, courses, days, found

import whyodd
from whyodd.checks.records.carried import Carried
from whyodd.checks.records.strangers import Strangers

pytestmark = pytest.mark.filterwarnings("error")

VALUES = ["height", "weight", "bmi", "sbp", "glucose", "crp", "ferritin"]


def visits(seed=0, subjects=150):
    return courses(np.random.default_rng(seed), subjects, 8)


def shuffled(check, frame):
    """The evidence by original row, and the original number of each row."""
    order = np.random.default_rng(0).permutation(len(frame))
    evidence = found(check, frame.iloc[order].reset_index(drop=True), subject="id", time="seen")
    return {int(order[each.row]): each for each in evidence}, order


def children():
    rng, who = np.random.default_rng(0), np.repeat(np.arange(120), 8)
    years = np.tile(np.arange(8), 120) * 0.7 + rng.uniform(0, 0.1, 960)
    age = rng.uniform(2, 8, 120)[who] + years
    height = 80 + 6 * age + rng.normal(0, 5, 120)[who] + rng.normal(0, 0.4, 960)
    seen = START + days(365.25 * (years + rng.random(120)[who]))
    return pd.DataFrame({"id": who + 1000, "seen": seen, "age": age.round(2), "height": height.round(1)})


def test_a_run_of_carried_values():
    frame = visits()
    frame.loc[17:22, "weight"] = frame.weight[16]
    evidence, order = shuffled(Carried, frame)
    assert {row: frame.columns[each.column] for row, each in evidence.items()} == dict.fromkeys(
        range(17, 23), "weight"
    )
    assert "at 7 visits in a row" in evidence[17].reason
    assert sorted(order[list(evidence[17].peers)]) == [16, *range(18, 24)]
    assert [frame.columns[place] for place in evidence[17].context] == ["id", "seen"]


def test_a_whole_visit_copied():
    frame = visits().fillna({"ferritin": 50.5})
    frame["ferritin"] += np.random.default_rng(0).random(len(frame)).round(2) * 9
    frame.loc[43, VALUES] = frame.loc[42, VALUES]
    evidence, _ = shuffled(Carried, frame)
    assert {row: each.column for row, each in evidence.items()} == {43: None}


def test_a_detection_limit_and_a_steady_dose_are_not_carried():
    frame = visits()
    frame["dose"] = np.repeat(np.random.default_rng(0).integers(1, 90, len(frame) // 4), 4) * 2.5
    frame["crp"] = frame.crp.clip(lower=1.8)
    assert (frame.groupby("id").crp.max() == 1.8).any()
    assert not shuffled(Carried, frame)[0]


def test_a_visit_under_another_id_names_its_patient():
    frame = visits()
    frame["enrolled"] = START - days(frame.groupby("id").ngroup() * 3)
    other = frame.index[frame.sex != frame.sex[0]][3]
    owner, frame.loc[other, "id"] = frame.id[other], frame.id[0]
    evidence, order = shuffled(Strangers, frame)
    assert {row: each.column for row, each in evidence.items()} == {other: None}
    assert frame.id[order[int(evidence[other].reason.split()[-1].rstrip("."))]] == owner


def test_values_exchanged_between_two_patients():
    frame = visits()
    small, tall = frame.groupby("id").height.transform("mean").sort_values(kind="stable").index[[123, -125]]
    frame.loc[[small, tall], VALUES] = frame.loc[[tall, small], VALUES].to_numpy()
    assert set(shuffled(Strangers, frame)[0]) == {small, tall}


def test_wrong_cells_are_left_to_other_checks():
    frame = visits()
    frame.loc[3, ["weight", "bmi"]] *= 1.5
    frame.loc[20, ["height", "weight"]] = frame.loc[20, ["weight", "height"]].to_numpy()
    assert not shuffled(Strangers, frame)[0]


def test_a_wrong_year_is_no_other_patient():
    frame = children()
    right = frame.seen[12]
    frame.loc[12, "seen"] -= pd.DateOffset(years=2)
    evidence, _ = shuffled(Strangers, frame)
    assert {row: (frame.columns[each.column], each.expected) for row, each in evidence.items()} == {
        12: ("seen", str(right.date()))
    }
    findings = whyodd.check(frame, subject="id")
    assert findings[findings.row == 12].column.tolist() == ["seen"]


@pytest.mark.parametrize("check", [Carried, Strangers])
def test_clean_histories(check):
    assert sum(bool(shuffled(check, visits(seed, 60))[0]) for seed in range(20)) <= 1
    assert not shuffled(check, children())[0]

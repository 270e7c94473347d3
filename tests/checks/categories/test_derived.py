import numpy as np
import pandas as pd
import pytest
from reference.findings import findings

import whyodd
from whyodd.checks.categories.derived import Derived


def births(seed=0, rows=1500):
    random = np.random.default_rng(seed)
    weeks, grams = random.normal(38.5, 2, rows).round(), random.normal(3200, 550, rows).round()
    age = random.uniform(16, 45, rows).round(1)
    weeks[:3], grams[:3], age[:3] = 39, 3400, 28
    return pd.DataFrame(
        {
            "weeks": weeks,
            "premature": (weeks < 37).astype(int),
            "grams": grams,
            "low": np.where(grams < 2500, "yes", "no"),
            "age": age,
            "group": np.array(["young", "middle", "older"])[np.digitize(age, [25, 35])],
        }
    )


@pytest.mark.parametrize("against_reference", [False, True])
def test_the_measurement_is_blamed(against_reference):
    frame = births()
    frame.loc[0, "weeks"], frame.loc[1, "grams"], frame.loc[2, "age"] = 36, 2300, 38.2
    found = findings(Derived, *((births(1), frame.head(50)) if against_reference else (frame,)))
    assert {cell: each.context for cell, each in found.items()} == {
        (0, "weeks"): (1,),
        (1, "grams"): (3,),
        (2, "age"): (5,),
    }
    assert found[0, "weeks"].reason == "weeks is 36, but premature is 0, which goes with 37 or more."


def test_no_other_check_blames_the_flag():
    frame = births()[["weeks", "premature"]]
    frame.loc[0, "weeks"] = 35
    assert whyodd.check(frame).query("row == 0").column.tolist() == ["weeks"]


def test_two_measurements_outvote_a_flag():
    frame = births().assign(ounces=lambda frame: (frame.grams / 28.35).round(2))
    frame.loc[0, "low"] = "yes"
    assert set(findings(Derived, frame)) == {(0, "low")}


@pytest.mark.parametrize("seed", range(5))
def test_rounding_at_the_cut_is_no_finding(seed):
    bmi = np.random.default_rng(seed).normal(27, 5, 3000)
    frame = pd.DataFrame({"bmi": bmi.round(1), "obese": (bmi >= 30).astype(int)})
    assert findings(Derived, frame) == {}
    frame.loc[bmi.argmin(), "bmi"] = 36.5
    assert set(findings(Derived, frame)) == {(bmi.argmin(), "bmi")}


@pytest.mark.parametrize("apart", [3, 4, 5, 8, 12])
def test_two_kinds_of_patient_are_no_bands(apart):
    random = np.random.default_rng(0)
    male = random.integers(2, size=2000)
    assert (
        findings(Derived, pd.DataFrame({"male": male, "level": apart * male + random.standard_t(3, 2000)}))
        == {}
    )

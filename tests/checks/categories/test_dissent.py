import numpy as np
import pandas as pd
import pytest
from reference.findings import findings

import whyodd
from whyodd.checks.categories.dissent import Dependence
from whyodd.checks.categories.groups import Groups
from whyodd.study.entry_errors.hospital import cell_scores, retyped

TOWNS = ["Ashford", "Bexhill", "Crawley", "Dorking", "Epsom", "Farnham", "Godalming", "Horsham"]
PARTS = {"subject": "patient", "time": "visit"}


def patients(visits, count=300):
    random = np.random.default_rng(0)
    patient, visit = np.divmod(np.arange(count * visits), visits)
    born = pd.Timestamp("1950-01-01") + pd.to_timedelta(random.permutation(15_000)[:count], "D")
    return pd.DataFrame(
        {
            "patient": 1000 + patient,
            "visit": visit,
            "sex": random.choice(["F", "M"], count)[patient],
            "born": born[patient],
            "pulse": random.normal(70, 9, len(patient)).round(),
        }
    )


def flipped(frame, rows):
    frame.loc[rows, "sex"] = frame.sex[rows].map({"F": "M", "M": "F"})
    return frame


def practices(rows=800):
    random = np.random.default_rng(0)
    practice = random.integers(24, size=rows)
    return pd.DataFrame(
        {
            "practice": [f"G{81 + each}" for each in practice],
            "town": np.array(TOWNS)[practice % 8],
            "fee": 20.5 + 3 * practice,
            "pulse": random.normal(70, 9, rows).round(),
        }
    )


@pytest.mark.parametrize("visits", [3, 8])
def test_an_attribute_that_changes_between_visits(visits):
    right, rows = patients(visits), [4, 100, 333, 602]
    found = findings(Dependence, flipped(right.copy(), rows), **PARTS)
    assert {cell: each.expected for cell, each in found.items()} == {
        (row, "sex"): right.sex[row] for row in rows
    }


def test_of_two_visits_either_may_be_wrong():
    found = findings(Dependence, flipped(patients(2), [4]), **PARTS)
    assert {cell: each.expected for cell, each in found.items()} == {(4, "sex"): None, (5, "sex"): None}


def test_a_lasting_change_is_a_finding_unless_many_patients_have_one():
    frame = patients(8)
    assert set(findings(Dependence, flipped(frame.copy(), [5, 6, 7]), **PARTS)) == {
        (5, "sex"),
        (6, "sex"),
        (7, "sex"),
    }
    late = frame.index[(frame.patient % 20 == 0) & (frame.visit >= 6 + frame.patient % 3 % 2)]
    assert findings(Dependence, flipped(frame, late).rename(columns={"sex": "insurer"}), **PARTS) == {}


def test_the_id_is_blamed_if_all_attributes_disagree():
    frame = patients(5)
    frame.loc[2, "patient"] = frame.patient[frame.sex != frame.sex[2]].iloc[-1]
    assert set(findings(Dependence, frame, **PARTS)) == {(2, "patient")}


def test_two_patients_may_share_a_birth_date():
    frame = patients(5)
    twin = flipped(frame.loc[[0]].assign(patient=5000), [0])
    assert findings(Dependence, pd.concat([frame, twin], ignore_index=True), **PARTS) == {}


def test_new_visits_are_compared_with_each_other():
    assert set(findings(Dependence, patients(5), flipped(patients(4, 9), [6]), **PARTS)) == {(6, "sex")}


@pytest.mark.parametrize("against_reference", [False, True])
def test_a_code_determines_its_town_and_fee(against_reference):
    right, frame = practices(), practices()
    frame.loc[0, "town"] = next(town for town in TOWNS if town != right.town[0])
    frame.loc[1, "town"] = right.town[1][:-1]
    frame.loc[2, "fee"] = 21.5
    found = findings(Dependence, *((right, frame.head(3)) if against_reference else (frame,)))
    assert {cell: (each.cause, each.expected) for cell, each in found.items()} == {
        (0, "town"): ("differs within one practice", right.town[0]),
        (1, "town"): ("misspelt", right.town[1]),
        (2, "fee"): ("differs within one practice", right.fee[2]),
    }


def test_what_a_third_column_explains_is_no_finding():
    frame = practices().assign(scheme="standard")
    frame.loc[:9, "fee"] += 0.25
    assert len(findings(Dependence, frame)) == 10
    frame.loc[:9, "scheme"] = "pilot"
    assert findings(Dependence, frame) == {}


def test_groups_agree_with_a_plain_count():
    random = np.random.default_rng(0)
    keys, values = random.integers(-1, 60, 400), random.choice([1.5, 2, 3, np.nan], 400)
    groups = Groups.of(keys, values)
    counts = pd.crosstab(keys[keys >= 0], values[keys >= 0])
    np.testing.assert_array_equal(groups.agreeing[counts.index], counts.max(axis=1))
    assert [counts.loc[key, groups.usual[key]] for key in counts.index] == counts.max(axis=1).tolist()


def test_hospital(mirror):
    clean, dirty = (
        pd.read_csv(mirror / "hospital" / f"hospital_{name}.csv", dtype=str, keep_default_na=False)
        for name in ("clean", "dirty")
    )
    assert cell_scores(whyodd.check(dirty), clean, dirty)["f1"] >= 0.97
    other = retyped(clean, dirty, seed=5)
    assert cell_scores(whyodd.check(other), clean, other)["f1"] >= 0.97


def test_a_value_that_comes_and_goes_is_no_constant_of_a_patient():
    frame = patients(3, 1200)
    frame["payer"] = np.resize(["state"] * 12 + ["private"] * 12 + ["pending"], 1200).repeat(3)
    settled = frame.index[frame.payer != "pending"]
    frame.loc[settled[1:15:3], "payer"] = "pending"
    assert len(findings(Dependence, frame, **PARTS)) == 5
    frame.loc[settled[1:120:3], "payer"] = "pending"
    assert findings(Dependence, frame, **PARTS) == {}


@pytest.mark.parametrize("seed", range(4))
def test_amounts_that_are_mostly_zero_are_no_codes(seed):
    random = np.random.default_rng(seed)
    units = random.poisson(4, 1500).clip(max=10) * (random.random(1500) < 0.3)
    cost = (units * 100 * random.lognormal(0, 0.1, 1500)).round(1)
    assert findings(Dependence, pd.DataFrame({"units": units, "cost": cost})) == {}

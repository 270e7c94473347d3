"""A value is judged among its own kind, however few they are, and whichever rows are sampled."""

import numpy as np
import pandas as pd
import pytest
from reference.screening import cells, checked, finding, screening, some

SEEDS = range(3)
ASSAYS = {  # the code, unit, median and spread of the logarithm
    "sodium": (2951, "mmol/L", 140, 0.02),
    "potassium": (2823, "mmol/L", 4.2, 0.09),
    "platelets": (7773, "10^9/L", 250, 0.22),
    "haemoglobin": (7187, "g/dL", 13.5, 0.1),
    "lithium": (14334, "mmol/L", 0.8, 0.12),
}


def laboratory(rows, seed, rare=14):
    """The first rows hold the rare assay."""
    random = np.random.default_rng(seed)
    assay = np.r_[np.full(rare, 4), random.integers(4, size=rows - rare)]
    frame = pd.DataFrame(ASSAYS.values(), ASSAYS, ["code", "unit", "median", "spread"]).iloc[assay]
    frame["result"] = random.lognormal(np.log(frame.pop("median")), frame.pop("spread")).round(2)
    return frame.reset_index(names="assay")


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("columns", [["assay"], ["code"], ["code", "unit"]], ids="+".join)
@pytest.mark.parametrize("rows", [400, 20_000])
def test_each_assay_of_a_long_table_has_its_own_range(rows, columns, seed):
    frame = laboratory(rows, seed)
    common = frame.index[frame["assay"] == "haemoglobin"][0]
    frame.loc[[3, common], "result"] = 8.1, 136
    found = checked(frame[[*columns, "result"]], seed=seed)
    assert [finding(found, row).expected for row in (3, common)] == pytest.approx([0.81, 13.6])
    assert f"{columns[0]} is {frame[columns[0]][3]}" in finding(found, 3).reason
    assert len(found) <= 3


def test_many_numeric_codes_each_have_their_own_range():
    random = np.random.default_rng(0)
    item = random.integers(150, size=12_000)
    value = random.lognormal(random.uniform(0, 7, 150)[item], random.uniform(0.03, 0.2, 150)[item])
    value[:10] *= 10
    found = checked(pd.DataFrame({"item": 50800 + 3 * item, "value": value.round(2)}))
    assert cells(found) >= {(row, "value") for row in range(10)} and len(found) <= 12


def test_an_assay_may_come_in_two_units_if_the_table_says_which():
    frame = laboratory(1500, 0)
    other = frame.index[frame["assay"] == "haemoglobin"][:60]
    frame.loc[other, "unit"], frame.loc[other[1:], "result"] = "g/L", (10 * frame["result"]).round()
    assert set(checked(frame[["assay", "unit", "result"]])["row"]) == {other[0]}


def test_a_fault_shared_within_one_assay():
    frame = laboratory(3000, 0)
    wrong = frame.index[frame["assay"] == "haemoglobin"][:60]
    frame.loc[wrong, "result"] = (10 * frame["result"]).round(1)
    found = checked(frame[["assay", "result"]])
    assert cells(found) == {(row, "result") for row in wrong}
    assert found["problem"].nunique() == 1


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("size", [5, 10])
@pytest.mark.parametrize("rows", [500, 20_000])
def test_a_small_group_borrows_its_spread(rows, size, seed):
    random = np.random.default_rng(seed)
    kind = np.r_[np.full(size, 5), random.integers(5, size=rows - size)]
    fee = np.array([40, 150, 900, 3000, 12000, 310])[kind] * random.lognormal(0, 0.12, rows)
    names = np.array(["swab", "scan", "biopsy", "stent", "graft", "splint"])
    frame = pd.DataFrame(
        {"service": names[kind], "fee": fee.round(2), "years": random.integers(20, 90, rows)}
    )
    frame.loc[2, "fee"] = 3125.5
    found = checked(frame, seed=seed)
    assert (finding(found, 2).column, finding(found, 2).expected) == ("fee", pytest.approx(312.55))
    assert len(found) <= 2


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("count", [8, 40])
def test_a_sparse_column_is_judged_by_all_its_values(count, seed):
    frame = screening(20_000, seed)[["years", "sodium"]]
    rows = some(frame, count / len(frame), seed)
    frame.loc[rows, "digoxin"] = np.random.default_rng(seed).normal(1.2, 0.15, count).round(2)
    frame.loc[rows[3], "digoxin"] = 12.4
    found = checked(frame, seed=seed)
    assert finding(found, rows[3]).expected == pytest.approx(1.24)
    assert len(found) <= 2


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("share", [0.005, 0.03, 0.1])
def test_what_another_column_explains_is_no_finding(share, seed):
    frame = screening(1200, seed)
    treated = some(frame, share, seed)
    frame["dialysis"] = np.where(frame.index.isin(treated), "yes", "no")
    usual = np.where(frame.index.isin(treated), 750, 75)
    frame["creatinine"] = (usual * np.random.default_rng(seed + 9).lognormal(0, 0.15, 1200)).round()
    assert not set(checked(frame)["row"]) & set(treated)
    other = frame.index.difference(treated)[0]
    frame.loc[other, "creatinine"] = 740
    assert set(checked(frame)["row"]) & {other, *treated} == {other}


@pytest.mark.parametrize("seed", SEEDS)
def test_a_regions_own_levy_is_no_finding(seed):
    random, frame = np.random.default_rng(seed), screening(1500, seed)
    region = np.r_[np.zeros(6, int), random.integers(1, 25, 1494)]
    levy = np.r_[9.5, random.normal(1, 0.2, 24)].round(2)
    frame = frame.assign(
        region=region + 1, levy=levy[region], price=(levy + random.normal(2, 0.1, 25)).round(2)[region]
    )
    assert not {"region", "levy", "price"} & set(checked(frame)["column"])


def test_a_few_children_among_adults_rank_below_a_contradiction():
    frame = screening(1000)
    frame.loc[:2, ["years", "stature", "mass", "waist"]] = [
        [9, 134, 30, 56],
        [10, 139, 33, 58],
        [11, 144, 37, 60],
    ]
    frame.loc[50, ["mass", "waist"]] = 60, 108
    assert checked(frame)["row"][0] == 50


def test_values_at_a_detection_limit_are_ordinary():
    frame = screening(1000)
    frame["ferritin"] = frame["ferritin"].clip(45, 250)
    assert "ferritin" not in set(checked(frame)["column"])

"""What is legitimate in real tables is not called odd."""

import numpy as np
import pandas as pd
import pytest
from reference.screening import checked

import whyodd

PROCEDURES = np.array(["visit", "scan", "swab", "jab", "surgery"])


def odd_rows(data, **options):
    return checked(data, **options).sort_values("strength", ascending=False)["row"].dropna().unique().tolist()


def claims(share, rows=3000):
    random = np.random.default_rng(0)
    procedure = random.choice(5, rows, p=[*np.array([0.4, 0.3, 0.15, 0.15]) * (1 - share), share])
    procedure[:10] = 0
    billed = np.array([110, 170, 45, 30, 24000])[procedure] * random.lognormal(0, 0.2, rows)
    paid = 0.7 * billed * random.lognormal(0, 0.03, rows)
    columns = {"billed": billed, "paid": paid, "age": random.integers(1, 95, rows)}
    return pd.DataFrame(columns | {"procedure": PROCEDURES[procedure]}).round(2)


@pytest.mark.parametrize("share", [0.02, 0.05, 0.2])
@pytest.mark.parametrize("zeros", [0, 0.6])
def test_an_explained_minority_is_not_odd_but_codes_beyond_it_are(share, zeros):
    frame = claims(share)
    frame.loc[10 + np.flatnonzero(np.random.default_rng(1).random(2990) < zeros), ["billed", "paid"]] = 0
    frame.loc[:2, "billed"] = 99999
    odd = odd_rows(frame)
    assert set(odd[:3]) == {0, 1, 2}
    assert "surgery" not in set(frame["procedure"][odd])


@pytest.mark.parametrize("seed", range(4))
def test_a_denied_claim_is_not_odd_unless_its_status_says_paid(seed):
    random = np.random.default_rng(seed)
    procedure = random.choice(5, 1500, p=[0.4, 0.3, 0.2, 0.07, 0.03])
    billed = np.array([180, 260, 30, 1800, 28000])[procedure] * random.lognormal(0, 0.15, 1500)
    denied = random.random(1500) < 0.1
    paid = billed * random.normal(0.4, 0.02, 1500) * ~denied
    paid[0], denied[0] = 0, False
    columns = {"billed": billed, "paid": paid, "denied": denied, "procedure": PROCEDURES[procedure]}
    odd = odd_rows(pd.DataFrame(columns).round(2))
    assert 0 in odd
    assert not denied[odd].any()


@pytest.mark.parametrize("stray", [7, 999])
def test_a_stray_code_in_a_flag_is_odd_and_hides_no_contradiction(stray):
    random = np.random.default_rng(0)
    disposition = random.choice(3, 900, p=[0.8, 0.15, 0.05])
    values = np.c_[disposition, disposition == 2, random.normal(size=900)]
    values[:2, :2] = [[0, 1], [0, stray]]
    assert set(odd_rows(values, categorical=[0])) == {0, 1}


def test_a_category_explains_a_rare_fixed_price():
    frame = claims(0.01)
    frame.loc[frame["procedure"] == "surgery", ["billed", "paid"]] = 24000, 16800
    assert "surgery" not in set(frame["procedure"][odd_rows(frame)])


def test_a_code_is_not_excused_by_being_common_in_one_category():
    frame = claims(0.05)
    coded = frame.index[frame["procedure"] == "surgery"][:15]
    frame.loc[coded, "billed"] = 9999999
    assert set(coded) <= set(odd_rows(frame))


@pytest.mark.parametrize("columns", [3, 4], ids=["unexplained", "explained"])
def test_the_tail_of_a_cluster_is_not_a_gap(columns):
    frame = claims(0.2)
    frame.loc[0] = 335, 234.5, 50, "scan"
    assert 0 not in odd_rows(frame.iloc[:, :columns])


def test_one_side_of_ten_values_may_be_narrow_by_chance():
    potassium = np.array([3.98, 3.79, 3.69, 4.03, 4.04, 4.01, 3.14, 3.6, 4.04, 4.29])
    assert odd_rows(potassium[:, None]) == []
    assert odd_rows(np.r_[potassium[:9], 9.0][:, None]) == [9]


def test_a_plain_extreme_outranks_a_rare_grade():
    random = np.random.default_rng(0)
    values = np.c_[random.normal(size=300), 2 * random.integers(2, size=300)]
    values[0, 0], values[1:3, 1] = 6.5, 1
    assert whyodd.explain(values, top=1)["row"].tolist() == [0]


def test_the_end_of_a_skewed_column_ranks_first_though_it_is_ordinary():
    values = np.random.default_rng(0).lognormal(0, 1.2, (100, 1))
    result = whyodd.explain(values, top=3).set_index("row")
    assert result["ordinary"].get(values.argmax())


def test_a_small_category_does_not_lift_its_rows():
    pregnant = np.arange(1000) < 40
    pressure = np.random.default_rng(0).normal(80, 8, 1000) - 14 * pregnant
    pressure[0] = 84
    frame = pd.DataFrame({"pregnant": pregnant, "pressure": pressure})
    assert whyodd.detect(frame, "subspace")[pregnant].max() < 3.7

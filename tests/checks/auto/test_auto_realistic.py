"""What is legitimate in real tables is not called odd, and the ranking reads as one sensible list."""

import numpy as np
import pytest
from whyodd.checks.auto import SubspaceModel

BILLED, PAID, AGE, PROCEDURE = range(4)
SURGERY = 4


def fit(values, *categories):
    return SubspaceModel(values, np.isin(np.arange(values.shape[1]), categories))


def odd_rows(model, count=40):
    top = model.top_rows(count)
    return [row for row, each in zip(top, model.explain(top), strict=True) if not each.ordinary]


def claims(share, rows=3000):
    random = np.random.default_rng(0)
    procedure = random.choice(5, rows, p=[*np.array([0.4, 0.3, 0.15, 0.15]) * (1 - share), share])
    procedure[:10] = 0
    billed = np.array([110, 170, 45, 30, 24000])[procedure] * random.lognormal(0, 0.2, rows)
    paid = 0.7 * billed * random.lognormal(0, 0.03, rows)
    return np.c_[billed, paid, random.integers(1, 95, rows), procedure].round(2)


@pytest.mark.parametrize("share", [0.02, 0.05, 0.2])
@pytest.mark.parametrize("columns", [3, 4], ids=["unexplained", "explained"])
@pytest.mark.parametrize("zeros", [0, 0.6])
def test_a_minority_is_not_odd_but_codes_beyond_it_are(share, columns, zeros):
    values = claims(share)
    values[10:][np.random.default_rng(1).random(2990) < zeros, :2] = 0
    values[:3, BILLED] = 99999
    model = fit(values[:, :columns], PROCEDURE)
    odd = odd_rows(model)
    assert set(odd[:3]) == {0, 1, 2}
    assert SURGERY not in values[odd, PROCEDURE]


@pytest.mark.parametrize("seed", range(4))
def test_a_denied_claim_is_not_odd_unless_its_status_says_paid(seed):
    random = np.random.default_rng(seed)
    procedure = random.choice(5, 1500, p=[0.4, 0.3, 0.2, 0.07, 0.03])
    billed = np.array([180, 260, 30, 1800, 28000])[procedure] * random.lognormal(0, 0.15, 1500)
    denied = random.random(1500) < 0.1
    paid = billed * random.normal(0.4, 0.02, 1500) * ~denied
    paid[0], denied[0] = 0, False
    odd = odd_rows(fit(np.c_[billed, paid, denied, procedure].round(2), 2, PROCEDURE))
    assert 0 in odd
    assert not denied[odd].any()


@pytest.mark.parametrize("stray", [7, 999])
def test_a_stray_code_in_a_flag_is_odd_and_hides_no_contradiction(stray):
    random = np.random.default_rng(0)
    disposition = random.choice(3, 900, p=[0.8, 0.15, 0.05])
    died = (disposition == 2).astype(float)
    values = np.c_[disposition, died, random.normal(size=900)]
    values[:2, :2] = [[0, 1], [0, stray]]
    assert fit(values, 0).score_rows()[:2].min() > 5


def test_a_category_explains_a_rare_fixed_price():
    values = claims(0.01)
    values[values[:, PROCEDURE] == SURGERY, :2] = 24000, 16800
    assert SURGERY not in values[odd_rows(fit(values, PROCEDURE)), PROCEDURE]


def test_a_code_is_not_excused_by_being_common_in_one_category():
    values = claims(0.05)
    coded = np.flatnonzero(values[:, PROCEDURE] == SURGERY)[:15]
    values[coded, BILLED] = 9999999
    assert set(coded) <= set(odd_rows(fit(values, PROCEDURE)))


@pytest.mark.parametrize("columns", [3, 4], ids=["unexplained", "explained"])
def test_the_tail_of_a_cluster_is_not_a_gap(columns):
    values = claims(0.2)
    values[0] = 335, 234.5, 50, 1
    assert 0 not in odd_rows(fit(values[:, :columns], PROCEDURE))


def test_a_value_between_clusters_is_explained_by_its_context():
    values = claims(0.05)
    values[0, :2] = 2400, 1680
    values[1, :2] = 123, 368
    model = fit(values, PROCEDURE)
    wrong_price, overpaid = (each.reasons[0].subspace for each in model.explain([0, 1]))
    assert set(model.top_rows(2)) == {0, 1}
    assert wrong_price in [(BILLED, PROCEDURE), (PAID, PROCEDURE)]
    assert overpaid == (BILLED, PAID)


@pytest.mark.parametrize("step", [1e-6, 1.5], ids=["exact", "rounded"])
def test_the_fringes_of_clusters_are_ordinary(step):
    random = np.random.default_rng(1)
    values = random.normal(0, 3, (4, 10))[random.integers(4, size=1000)] + random.normal(size=(1000, 10))
    assert len(odd_rows(fit(np.rint(values / step)))) <= 2


def test_one_side_of_ten_values_may_be_narrow_by_chance():
    potassium = np.array([3.98, 3.79, 3.69, 4.03, 4.04, 4.01, 3.14, 3.6, 4.04, 4.29])
    assert odd_rows(fit(potassium[:, None])) == []
    assert odd_rows(fit(np.r_[potassium[:9], 9.0][:, None])) == [9]


def test_a_plain_extreme_outranks_a_rare_grade():
    random = np.random.default_rng(0)
    values = np.c_[random.normal(size=300), 2 * random.integers(2, size=300)]
    values[0, 0], values[1:3, 1] = 6.5, 1
    assert fit(values).top_rows(3).tolist() == [0, 1, 2]


def test_the_end_of_a_skewed_column_ranks_high_though_it_is_ordinary():
    values = np.random.default_rng(0).lognormal(0, 1.2, (100, 1))
    (explanation,) = fit(values).explain([values.argmax()])
    assert explanation.ordinary and explanation.reasons[0].score > 2.5


def test_a_small_category_does_not_lift_its_rows():
    random = np.random.default_rng(0)
    pregnant = np.arange(1000) < 40
    pressure = random.normal(80, 8, 1000) - 14 * pregnant
    pressure[0] = 84
    assert fit(np.c_[pregnant, pressure], 0).score_rows()[pregnant].max() < 3.7


def test_the_ranking_is_one_order_that_descends_but_for_repeated_reasons():
    values = np.random.default_rng(0).normal(size=(1000, 5))
    values[:8, 0], values[8, 1] = 99999, 8
    model = fit(values)
    top = model.top_rows(30).tolist()
    assert top[:9] == [0, 1, 2, 8, 3, 4, 5, 6, 7]
    assert all(model.top_rows(count).tolist() == top[:count] for count in range(1, 30))
    shown = [each.reasons[0].score for each in model.explain(top[4:])]
    assert shown == sorted(shown, reverse=True)


def test_new_records_are_ranked_as_they_are_explained():
    values = np.random.default_rng(0).normal(size=(6000, 5))
    values[-1, 2] = 9
    model, records = fit(values[:1000]), values[1000:]
    top = model.top_new(records, 5)
    shown = [each.reasons[0].score for each in model.explain_new(records[top])]
    assert top[0] == 4999 and shown == sorted(shown, reverse=True)

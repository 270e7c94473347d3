"""What the model promises: right and minimal reasons, honest strength, and indifference to what is arbitrary."""

import subprocess
import sys

import numpy as np
import pytest
from whyodd.checks.auto import SubspaceModel

from whyodd._base.errors import InputError
from whyodd.study.recovery.families import FAMILIES, generate
from whyodd.study.recovery.matches import jaccard
from whyodd.study.recovery.planted_sets import read_hics
from whyodd.study.replication.metrics import auc


def fit(values, **options):
    return SubspaceModel(values, np.zeros(values.shape[1], bool), **options)


def subspaces(explanations):
    return [[reason.subspace for reason in each.reasons] for each in explanations]


def mean_jaccard(model, table):
    answers = subspaces(model.explain(table.queries))
    return np.mean(
        [jaccard(found[0], *table.truth[row]) for row, found in zip(table.queries, answers, strict=True)]
    )


@pytest.fixture(scope="module")
def table():
    return generate(FAMILIES["discrete"], seed=11, odd=2)


@pytest.mark.parametrize("family", FAMILIES)
def test_recovers_each_family(family):
    table = generate(FAMILIES[family], seed=11)
    model = SubspaceModel(table.values, table.categorical)
    assert mean_jaccard(model, table) >= 0.9
    assert auc(table.is_anomaly, model.score_rows()) >= 0.97


def test_recovers_hics_with_100_features(mirror):
    stem = mirror / "synth_multidim_100_000"
    table = read_hics(stem.with_suffix(".arff"), stem.with_suffix(".info")).shuffled(np.random.default_rng(0))
    model = fit(table.values)
    assert mean_jaccard(model, table) >= 0.95
    assert auc(table.is_anomaly, model.score_rows()) >= 0.98


def test_two_separate_reasons_are_both_given_and_one_story_once():
    random = np.random.default_rng(0)
    values = random.normal(size=(1000, 6))
    values[:, 1:3] = values[:, [0]] + 0.2 * values[:, 1:3]
    values[0, :4] = 1.5, -1.5, 1.5, 9
    values[1, :3] = 9
    both, once = subspaces(fit(values).explain([0, 1]))
    assert sorted(both) in ([(0, 1), (3,)], [(1, 2), (3,)])
    assert once in ([(0,)], [(1,)], [(2,)])


def test_max_size_limits_the_reasons():
    table = generate(FAMILIES["interaction"], seed=11)
    answers = subspaces(fit(table.values, max_size=3).explain(table.queries))
    assert max(len(subspace) for answer in answers for subspace in answer) == 3


@pytest.mark.parametrize("family", ["discrete", "skewed", "interaction"])
def test_column_order_units_and_category_codes_change_nothing(family):
    random = np.random.default_rng(0)
    table = generate(FAMILIES[family], seed=12, rows=500)
    changed = table.values * 10 ** random.uniform(-3, 3, 20) + random.normal(0, 100, 20)
    changed[:, table.categorical] = np.array([2, 0, 3, 1])[table.values[:, table.categorical].astype(int)]
    order = random.permutation(20)
    first = SubspaceModel(table.values, table.categorical)
    second = SubspaceModel(changed[:, order], table.categorical[order])
    assert second.score_rows() == pytest.approx(first.score_rows(), abs=2e-3)
    rows = [*table.queries, *range(10)]
    restored = [[tuple(sorted(order[list(s)])) for s in answer] for answer in subspaces(second.explain(rows))]
    assert restored == subspaces(first.explain(rows))


def test_answers_depend_on_neither_the_other_rows_asked_nor_threads(table, monkeypatch):
    before = table.values.copy()
    rows = [*table.queries, 0, 1]
    together = SubspaceModel(table.values, table.categorical).explain(rows)
    monkeypatch.setenv("OMP_NUM_THREADS", "1")
    model = SubspaceModel(table.values, table.categorical)
    assert [model.explain([row])[0] for row in rows[::-1]] == together[::-1]
    assert (table.values == before).all()


def test_scores_and_shares_agree_across_the_interface():
    table = generate(FAMILIES["nonlinear"], seed=11)
    model = fit(table.values)
    scores, row = model.score_rows(), table.queries[0]
    reason = model.explain([row])[0].reasons[0]
    assert (reason.score, reason.share, reason.stability) == (scores[row], np.mean(scores >= scores[row]), 1)
    idle = min(set(range(20)) - set(reason.subspace))
    ((exact, padded, part),) = model.score_subspaces(
        [row], [reason.subspace, (*reason.subspace, idle), (idle,)]
    )
    assert reason.score == exact > padded > part


def test_clean_tables_are_ordinary_and_their_reasons_less_stable():
    explanations = []
    for family in FAMILIES.values():
        table = generate(family, seed=11, odd=0)
        model = SubspaceModel(table.values, table.categorical)
        explanations += model.explain(model.top_rows(5))
        explanations += model.explain(range(5))
    assert sum(not each.ordinary for each in explanations) <= len(FAMILIES)
    assert 0.5 < np.mean([each.reasons[0].stability for each in explanations]) < 0.98


def test_shares_of_new_clean_records_are_uniform():
    values = generate(FAMILIES["correlation"], seed=11, rows=1400, odd=0).values
    shares = np.array([each.reasons[0].share for each in fit(values[:1000]).explain_new(values[1000:])])
    assert [(shares <= level).mean() for level in (0.05, 0.2, 0.5)] == pytest.approx(
        [0.05, 0.2, 0.5], abs=0.06
    )


def test_the_ranking_holds_hidden_broad_and_repeated_faults():
    values = np.random.default_rng(0).normal(size=(1000, 20))
    values[:, 1] = values[:, 0] + 0.2 * values[:, 1]
    values[:30, 5] = 99999
    values[30, :2] = 1, -1
    values[31] = 2.6
    model = fit(values)
    top = model.top_rows(10)
    assert top[0] < 30 and {30, 31} <= set(top) <= set(range(32))
    assert not any(each.ordinary for each in model.explain(top))


def test_rows_outside_the_sample_are_found():
    values = np.random.default_rng(0).uniform(-1, 1, (30_000, 5))
    values[:, 2] = np.abs(values[:, 2]) * np.sign(values[:, 0] * values[:, 1])
    values[-1, :3] = 0.6, 0.6, -0.6
    model = fit(values)
    assert model.top_rows(1) == [29_999]
    assert subspaces(model.explain([29_999])) == [[(0, 1, 2)]]


@pytest.mark.parametrize("shape", [(10, 3001), (6_000_000, 20)])
def test_refuses_past_its_limits(shape):
    with pytest.raises(InputError, match="past the limit"):
        fit(np.broadcast_to(0.0, shape))


def test_imports_no_heavy_library():
    code = "import sys, whyodd.checks.auto; print(*{'sklearn', 'pyod', 'pandas', 'scipy.stats'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == ""


def test_a_relation_that_holds_in_one_group_only():
    random = np.random.default_rng(0)
    values = random.normal(size=(1000, 12))
    values[:, 0] = random.random(1000) < 0.5
    values[:, 2] = np.where(values[:, 0], values[:, 1] + 0.1 * values[:, 2], values[:, 2])
    values[0, :3] = 1, 1, -1
    assert subspaces(fit(values).explain([0])) == [[(0, 1, 2)]]


def test_a_row_just_off_a_curved_surface():
    random = np.random.default_rng(0)
    values = random.uniform(-1, 1, (1000, 8))
    values[:, 2] = values[:, 0] ** 2 - values[:, 1] ** 2 + 0.03 * random.normal(size=1000)
    values[0, :3] = 0.6, 0.6, 0.3
    model = fit(values)
    assert model.top_rows(1) == [0]
    assert subspaces(model.explain([0])) == [[(0, 1, 2)]]


def test_shares_of_new_records_hold_in_a_small_table():
    shares = []
    for seed in range(4):
        values = np.random.default_rng(seed).normal(size=(200, 10))
        shares += [each.reasons[0].share for each in fit(values[:80]).explain_new(values[80:])]
    assert np.mean(np.array(shares) <= 0.2) == pytest.approx(0.2, abs=0.08)

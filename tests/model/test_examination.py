"""What `explain` promises: minimal reasons, honest shares, one ranking, and indifference to what is arbitrary."""

import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from reference.screening import cells, proofread, screening
from reference.visits import faulty_visits

import whyodd
from whyodd.study.recovery.families import FAMILIES, generate


def subspaces(result):
    return [[line.subspace, *line.other_subspaces] for line in result.itertuples()]


def explained(table, rows=None, **options):
    return whyodd.explain(
        table.values, rows, categorical=np.flatnonzero(table.categorical).tolist(), **options
    )


def test_explain_and_check_agree():
    frame = faulty_visits()
    found, result = whyodd.check(frame).dropna(subset="row"), whyodd.explain(frame, range(len(frame)))
    odd = result[~result["ordinary"]]
    assert len(odd) > 8 and set(odd["row"]) == set(found["row"])
    assert set(odd["reason"]) <= set(found["reason"])
    for reason in result["reason"]:
        proofread(reason)


def three_alike(*first_row):
    values = np.random.default_rng(0).normal(size=(1000, 6))
    values[:, 1:3] = values[:, [0]] + 0.2 * values[:, 1:3]
    values[0, : len(first_row)] = first_row
    return values


def test_two_separate_reasons_are_both_given():
    (both,) = subspaces(whyodd.explain(three_alike(1.5, -1.5, 1.5, 9), 0))
    assert sorted(both) in ([(0, 1), (3,)], [(1, 2), (3,)], [(0, 1, 2), (3,)])


@pytest.mark.parametrize("size", [1, 2, 3])
def test_max_size_limits_the_reasons_but_clears_no_row(size):
    table = generate(FAMILIES["interaction"], seed=11)
    result = explained(table, table.queries, max_size=size)
    assert max(len(each) for answer in subspaces(result) for each in answer) <= size
    free = explained(table, table.queries)
    assert result["ordinary"].equals(free["ordinary"])
    fitting = free["subspace"].map(len) <= size
    assert not fitting.all() and result["subspace"][fitting].equals(free["subspace"][fitting])


def test_a_gross_error_keeps_its_strength_in_a_reason_of_one_column():
    frame = screening()
    frame.loc[4, "mass"] = 10 * frame["mass"][4]
    (line,) = whyodd.explain(frame, 4, max_size=1).itertuples()
    assert (line.subspace, line.ordinary) == (("mass",), False)
    assert line.score > 5 and "waist" not in line.reason


@pytest.mark.parametrize("family", ["discrete", "skewed", "interaction"])
def test_column_order_units_and_category_codes_change_no_answer(family):
    random = np.random.default_rng(0)
    table = generate(FAMILIES[family], seed=12, rows=500)
    frame = pd.DataFrame(table.values)
    codes = np.flatnonzero(table.categorical).tolist()
    changed = frame * 10.0 ** random.integers(-3, 4, 20)
    changed[codes] = np.array([2, 0, 3, 1])[frame[codes].astype(int)]
    first, second = (
        whyodd.explain(each, table.queries, categorical=codes)
        for each in (frame, changed[random.permutation(20)])
    )
    assert list(map(set, first["subspace"])) == list(map(set, second["subspace"]))
    assert first["score"].tolist() == pytest.approx(second["score"].tolist(), rel=0.1)


@pytest.mark.parametrize("name", ["pbcseq", "Davis"])
def test_a_real_table_has_the_same_findings_in_any_order(mirror, name):
    frame = whyodd.read_table(mirror / "tables" / f"{name}.csv")
    order = np.random.default_rng(0).permutation(len(frame))
    found, shuffled = whyodd.check(frame), whyodd.check(frame.iloc[order, ::-1])
    assert cells(found) and cells(found) == {(order[row], column) for row, column in cells(shuffled)}


def test_answers_depend_on_neither_the_other_rows_asked_nor_threads(monkeypatch):
    table = generate(FAMILIES["discrete"], seed=11, odd=2)
    before, rows = table.values.copy(), [*table.queries[:2], 0]
    monkeypatch.setenv("OMP_NUM_THREADS", "2")
    together = explained(table, rows)
    monkeypatch.setenv("OMP_NUM_THREADS", "1")
    apart = pd.concat([explained(table, row) for row in rows])
    assert apart[["reason", "score"]].to_numpy().tolist() == together[["reason", "score"]].to_numpy().tolist()
    assert (table.values == before).all()


def test_scores_and_shares_agree_across_the_interface():
    table = generate(FAMILIES["nonlinear"], seed=11)
    scores, row = whyodd.detect(table.values, "subspace"), table.queries[0]
    (line,) = whyodd.explain(table.values, row).itertuples()
    assert (line.score, line.share) == pytest.approx((scores[row], np.mean(scores >= scores[row])))
    idle = min(set(range(20)) - set(line.subspace))
    asked = [line.subspace, (*line.subspace, idle), (idle,)]
    ((exact, padded, part),) = whyodd.score_subspaces(table.values, row, asked, "auto")
    assert line.score == exact > padded > part


def test_clean_tables_are_ordinary():
    odd = [
        (~explained(generate(each, seed=11, odd=0), top=5)["ordinary"]).sum() for each in FAMILIES.values()
    ]
    assert sum(odd) <= len(FAMILIES)


def test_shares_of_new_clean_records_are_uniform():
    values = generate(FAMILIES["correlation"], seed=11, rows=1400, odd=0).values
    shares, levels = (
        whyodd.explain(values[1000:], range(400), reference=values[:1000])["share"],
        [0.05, 0.2, 0.5],
    )
    assert [(shares <= level).mean() for level in levels] == pytest.approx(levels, abs=0.06)


def test_shares_of_new_records_hold_in_a_small_table():
    tables = [np.random.default_rng(seed).normal(size=(200, 10)) for seed in range(4)]
    shares = pd.concat(whyodd.explain(each[80:], range(120), reference=each[:80])["share"] for each in tables)
    assert (shares <= 0.2).mean() == pytest.approx(0.2, abs=0.08)


def test_the_ranking_holds_hidden_and_repeated_faults():
    values = np.random.default_rng(0).normal(size=(1000, 20))
    values[:, 1] = values[:, 0] + 0.2 * values[:, 1]
    values[:30, 5] = 99999
    values[30, :2] = 1, -1
    result = whyodd.explain(values)
    assert result["row"][0] < 30 and {30} < set(result["row"]) <= set(range(31))
    assert not result["ordinary"].any()


def test_the_ranking_is_one_order_that_descends_but_for_repeated_reasons():
    values = np.random.default_rng(0).normal(size=(1000, 5))
    values[:8, 0], values[8, 1] = 99999, 8
    result = whyodd.explain(values, top=30)
    top = result["row"].tolist()
    assert top[:9] == [0, 1, 2, 8, 3, 4, 5, 6, 7]
    assert all(whyodd.explain(values, top=count)["row"].tolist() == top[:count] for count in (1, 4, 12))
    assert result["score"][4:].is_monotonic_decreasing


def test_new_records_are_ranked_as_they_are_explained():
    values = np.random.default_rng(0).normal(size=(6000, 5))
    values[-1, 2] = 9
    result = whyodd.explain(values[1000:], top=5, reference=values[:1000])
    assert result["row"][0] == 4999 and result["score"].is_monotonic_decreasing


def test_refuses_too_many_columns():
    with pytest.raises(whyodd.InputError, match="past the limit"):
        whyodd.check(np.random.default_rng(0).normal(size=(10, 3001)))


def test_imports_no_heavy_library():
    code = (
        "import sys, whyodd.api; print(*{'sklearn', 'pyod', 'matplotlib', 'scipy.stats'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == ""

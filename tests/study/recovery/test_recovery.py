"""The benchmark itself: that the truth is what it says, and that the metrics are right."""

import numpy as np
import pandas as pd
import pytest
from scipy import stats

from whyodd import InputError
from whyodd.study.recovery import families, peers
from whyodd.study.recovery.families import FAMILIES, generate
from whyodd.study.recovery.figure import plot_recovery
from whyodd.study.recovery.matches import answer, overview, summarise
from whyodd.study.recovery.planted_sets import load, read_hics, with_truths

ARFF = """@relation tiny
@attribute a real
@attribute b real
@attribute c real
@attribute d real
@attribute class {0, 1, 2, 3}
@data
0, 1, 2, 3, 0
0, 1, 2, 3, 2
0, 1, 2, 3, 3
0, 1, 2, 3, 1
"""
INFO = "subspace    0     dimensions = 2     [0, 1]\nsubspace    1     dimensions = 2     [2, 3]\n"


@pytest.fixture
def files(tmp_path):
    (tmp_path / "tiny.arff").write_text(ARFF)
    (tmp_path / "tiny.info").write_text(INFO)
    return [tmp_path / "tiny.arff", tmp_path / "tiny.info"]


def test_hics_classes_are_bit_masks(files):
    table = read_hics(*files)
    assert table.truth == {1: [(2, 3)], 2: [(0, 1), (2, 3)], 3: [(0, 1)]}
    assert table.queries == [1, 3]


def test_the_truth_follows_the_shuffled_columns(files):
    (table,) = load("hics_tiny", files, seed=0)
    assert table.values[0].tolist() != [0, 1, 2, 3]
    assert set(table.values[1, list(*table.truth[1])]) == {2, 3}


def test_planted_rows_hold_the_planted_values():
    table = generate(FAMILIES["extreme"], seed=0)
    rows, columns = np.nonzero(np.abs(table.values) >= 5)
    assert table.truth == {row: [(column,)] for row, column in zip(rows, columns, strict=True)}


@pytest.mark.parametrize("pattern", FAMILIES["interaction"].patterns)
def test_no_pair_reveals_an_interaction(pattern):
    values = pattern(np.random.default_rng(0), 4000, 0)
    quarters = stats.rankdata(values, "ordinal", axis=0) * 4 // 4001
    for column in quarters.T[:-1]:
        assert stats.chi2_contingency(pd.crosstab(column, quarters[:, -1])).pvalue > 0.001


@pytest.mark.parametrize("pattern", [*FAMILIES["correlation"].patterns, families.shell(2), families.graded])
def test_each_value_of_a_broken_row_is_ordinary(pattern):
    values = pattern(np.random.default_rng(0), 1000, 20)
    assert (values[:20] >= values[20:].min(axis=0)).all() and (values[:20] <= values[20:].max(axis=0)).all()


def test_metrics_by_hand(files):
    table = read_hics(*files)

    accuracy, _ = summarise(answer(lambda _: [(2, 3), (1, 2)], [table], "tiny", "auto"))
    assert accuracy[["queries", "jaccard", "exact"]].values.tolist() == [[2, 0.6667, 0.5]]


def given(folder, **texts):
    for source, text in texts.items():
        (folder / source).write_text(text)
    frame = pd.DataFrame(np.zeros((5, 3)), columns=["age", "weight", "dose"])
    return with_truths(frame, {source: folder / source for source in texts})


def test_given_truths_by_hand(tmp_path):
    by_name = "row,subspace\n4,dose; age\n1,age\n1,weight\n"  # row 1 has two right answers
    table = given(tmp_path, a=by_name, b='ano_idx,exp_subspace\n1,"[0, 1]"\n4,[1]\n')
    answers = answer(lambda _: [(1,), (0, 2)], [table], "xu_tiny", "mine")
    assert overview(answers).to_dict("records") == [
        {"method": "mine", "Xu et al.": 0.625, "a as truth": 1, "b as truth": 0.25}
    ]
    assert summarise(answers)[0][["queries", "jaccard", "exact"]].values.tolist() == [[2, 0.625, 0.5]]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "header"),
        ("1,age\n2,age", "header"),
        ("row,subspace\n", "lists no row"),
        ("row,subspace\n5,age", "line 2: there is no row 5"),
        ("row,subspace\n1,wieght", "Did you mean 'weight'"),
        ("row,subspace\n1,0 3", "no feature 3"),
        ("row,subspace\n1,age,dose", "a row and its features"),
    ],
)
def test_a_mistake_in_a_truth_is_named(tmp_path, text, message):
    with pytest.raises(InputError, match=message):
        given(tmp_path, a=text)


def test_peers_see_categories_as_categories():
    table = generate(FAMILIES["discrete"], seed=0, rows=200, odd=1)
    assert set(peers.features_of(table).levels) == set(np.flatnonzero(table.categorical))
    found = dict(zip(table.queries, peers.explain(table, "ipath", max_size=1), strict=True))
    (rare,) = (row for row in table.queries if len(table.truth[row][0]) == 1)
    assert [found[rare]] == table.truth[rare]


def test_the_plot_averages_sets_of_one_width():
    names = ["hics_010_000", "hics_010_001", *FAMILIES]
    accuracy = pd.DataFrame(
        {"dataset": names, "features": 10, "method": "auto", "exact": 1.0, "jaccard": 1.0}
    )
    accuracy.loc[0, "jaccard"] = 0.5
    runtime = accuracy[["dataset", "method"]].assign(cpu_seconds_per_query=0.1)
    assert plot_recovery(accuracy, runtime, {}).axes[0].lines[0].get_xydata().tolist() == [[10, 0.75]]

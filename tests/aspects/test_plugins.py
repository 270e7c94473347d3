"""A user's detector, scorer or explainer, through the library."""

from itertools import combinations

import numpy as np
import pandas as pd
import pytest

import whyodd
from whyodd import InputError

TABLE = pd.DataFrame(np.random.default_rng(0).normal(50, 5, (60, 4)).round(2), columns=[*"abcd"])
SCALED = ((TABLE - TABLE.min()) / (TABLE.max() - TABLE.min())).to_numpy()


class Far:
    def __init__(self, power=2, random_state=None):
        self.power, self.random_state = power, random_state

    def fit(self, X):
        X **= self.power  # must not reach the caller's table
        self.decision_scores_ = X.sum(axis=1) + self.random_state


def gap(X, row, subspace, scale=1):
    return scale * np.sort(np.abs(X[:, subspace] - X[row, subspace]).mean(axis=1))[1]


class Nearness:
    higher_is_outlying = False

    def fit(self, X):
        self.table = X

    def score(self, X, row, subspace):
        return -gap(self.table, row, subspace)


def detector_giving(scores):
    return type("Mine", (), {"fit": lambda self, X: setattr(self, "decision_scores_", scores)})


def test_a_detector_is_a_class_or_an_object_and_gets_the_seed():
    expected = (SCALED**3).sum(axis=1) + 7
    assert whyodd.detect(TABLE, Far, seed=7, power=3) == pytest.approx(expected)
    assert whyodd.detect(TABLE, Far(3), seed=7) == pytest.approx(expected)


@pytest.mark.parametrize(
    ("method", "settings"), [(gap, {}), (gap, {"scale": 1e-9}), (Nearness, {}), (Nearness(), {})]
)
def test_the_search_finds_a_scorers_best_subspace_on_any_scale(method, settings):
    subspaces = [list(each) for size in (1, 2, 3) for each in combinations(range(4), size)]
    best = [max(subspaces, key=lambda each: gap(SCALED, row, each)) for row in range(5)]
    found = whyodd.explain(TABLE, range(5), method, **settings)
    assert found.subspace.tolist() == [tuple(TABLE.columns[each]) for each in best]


def test_a_scorer_scores_given_subspaces():
    scores = whyodd.score_subspaces(TABLE, [3], [["a"], ["b", "d"]], gap, scale=2)
    assert scores[0] == pytest.approx([gap(SCALED, 3, [0], 2), gap(SCALED, 3, [1, 3], 2)])


def test_an_explainers_columns_are_reported_as_features():
    table = TABLE.assign(a=["north", "south", "east"] * 20)
    found = whyodd.explain(table, [0], lambda X, rows, seed: [(5, 0, 1)])
    assert found.subspace.tolist() == [("a", "d")]


def test_a_file_may_import_its_neighbour(tmp_path):
    (tmp_path / "neighbour_of_mine.py").write_text("COLUMN = 2")
    (tmp_path / "mine.py").write_text(
        "from neighbour_of_mine import *\nfirst = lambda X, rows, seed: [[COLUMN]]"
    )
    assert whyodd.explain(TABLE, [0], f"{tmp_path}/mine.py:first").subspace[0] == ("c",)
    with pytest.raises(InputError, match="Did you mean 'first'"):
        whyodd.explain(TABLE, [0], f"{tmp_path}/mine.py:frist")


def test_a_built_in_method_takes_its_settings():
    assert set(whyodd.explain(TABLE, range(20), "sinne", models=2, max_size=1).score) <= {0, 0.5, 1}
    assert not np.allclose(whyodd.detect(TABLE, "lof"), whyodd.detect(TABLE, "lof", n_neighbors=3))


@pytest.mark.parametrize(
    ("method", "settings", "message"),
    [
        ("sinne", {"model": 3}, "Did you mean 'models'"),
        ("sinne", {"sample_size": 1}, "2 or more"),
        ("sgrid", {"bins": 3}, "sgrid has no settings"),
        (gap, {"scal": 3}, "scorer 'gap' is called as .* unexpected keyword argument 'scal'"),
        (lambda X, subspace: 1, {}, r"called as <lambda>\(X, row, subspace\), but is defined as"),
        (lambda X, row, subspace: np.nan, {}, "one finite number for row 0 .* gave nan"),
        (lambda X, row, subspace: X[:, 0], {}, r"an array of shape \(60,\)"),
        (lambda X, row, subspace: None, {}, "gave None"),
        (lambda X, rows: [], {}, r"explainer .*>\(X, rows, seed\)"),
        (lambda X, rows, seed: None, {}, "gave None"),
        (lambda X, rows, seed: [(0,), (1,)], {}, "each of 1 row"),
        *[
            (lambda X, rows, seed, bad=bad: [bad], {}, "from 0 to 3")
            for bad in [(), 1, (4,), (-1,), (1, 1), "a", (1.0,)]
        ],
    ],
)
def test_a_methods_mistake_is_named(method, settings, message):
    with pytest.raises(InputError, match=message):
        whyodd.explain(TABLE, [0], method, **settings)


@pytest.mark.parametrize("scores", [None, [1, 2], np.full(60, np.nan), ["a"] * 60, np.ones((60, 2))])
def test_a_detectors_mistake_is_named(scores):
    with pytest.raises(InputError, match="detector 'Mine' must give a finite number for each of the 60 rows"):
        whyodd.detect(TABLE, detector_giving(scores))


def test_an_error_in_the_users_code_says_whose_it_is():
    def broken(X, row, subspace):
        return 1 / 0

    with pytest.raises(ZeroDivisionError, match="scorer 'broken' raised"):
        whyodd.explain(TABLE, [0], broken)

import signal
import threading

import numpy as np
import pandas as pd
import pytest
from reference.subgroups import best_rules, best_supports_of_two_columns

from whyodd import InputError, describe_subgroups, find_subgroups
from whyodd._base import parallel
from whyodd.subgroups import mining, search


def random_table(seed, rows, levels):
    """Tied numbers, a category, gaps everywhere, and classes that partly follow the columns."""
    random = np.random.default_rng(seed)
    numbers = random.integers(-2, levels - 2, (rows, 3)).astype(float)
    signal = numbers[:, 0] + abs(numbers[:, 1]) + random.normal(0, random.choice([0.3, 3]), rows)
    classes = pd.Series(pd.qcut(signal, random.integers(2, 6), labels=False)).map("c{}".format)
    numbers[random.random(numbers.shape) < random.choice([0, 0.15, 0.55])] = np.nan
    features = pd.DataFrame(numbers, columns=["a", "b", "c"])
    kinds = pd.Categorical(random.choice(["p", "q", "r", None], rows, p=[0.5, 0.3, 0.1, 0.1]))
    features.insert(int(random.integers(4)), "kind", kinds)
    return features, classes.mask(random.random(rows) < 0.05)


def as_lines(rules):
    def text(name, sign, value):
        return f"{name} {sign} {value if sign == '==' else int(value)}"

    return [
        (" and ".join(text(*condition) for condition in conditions) + f" -> {label}", support, outliers)
        for label, conditions, support, outliers in rules
    ]


def lines(found):
    return list(zip(found.rule, found.support, found.outliers, strict=True))


@pytest.mark.parametrize("seed", range(48))
def test_rules_and_ties_match_brute_force(seed):
    size = 1 + seed % 4
    features, classes = random_table(seed, [25, 64, 150][seed % 3], levels=[30, 12, 5, 3][size - 1])
    options = {"min_support": [1, 1, 4, 9, 1][seed % 5], "both_bounds": seed % 8 > 3}
    confidence = [0.3, 0.5, 0.6][seed // 16]
    expected = best_rules(features, classes, size, confidence, **options)
    found = find_subgroups(features, classes, size, confidence, **options)
    assert lines(found) == as_lines(expected)
    assert found.proven.all()


@pytest.mark.parametrize(("seed", "digits"), [(0, 9), (1, 9), (2, 1), (3, 0)])
def test_long_tables_match_a_plain_sweep(seed, digits):
    random = np.random.default_rng(seed)
    x, y, noise = random.normal(size=(3, 1500)).round(digits)
    members = noise < 1.3 if seed == 1 else x + y + noise > 0
    found = find_subgroups(np.c_[x, y], members, 2, 0.9).query("target_class == True")
    best = best_supports_of_two_columns(x, y, members, 170)
    possible = range(1, min(171, (~members).sum()))
    expected = [(best[k], k) for k in possible if best[k] > best[k - 1] and best[k] >= 9 * k]
    assert expected
    assert list(zip(found.support, found.covered - found.support, strict=True)) == expected


@pytest.mark.parametrize("threads", [1, 3])
def test_threads_and_interruptions_change_nothing(monkeypatch, threads):
    features, classes = random_table(1, 3000, levels=20)
    features = features.assign(copy=features["a"], twin=features["b"])
    expected = find_subgroups(features, classes, 3, 0.8)
    monkeypatch.setattr(search, "thread_count", lambda: threads)
    monkeypatch.setattr(parallel, "thread_count", lambda: threads)
    monkeypatch.setattr(search, "EFFORT", 5000)
    monkeypatch.setattr(search, "TURN", 0.003)
    assert len(expected) > 5
    assert not expected.rule.str.contains("twin").all()
    pd.testing.assert_frame_equal(find_subgroups(features, classes, 3, 0.8), expected)


def test_the_order_of_rows_changes_nothing():
    features, classes = random_table(1, 400, levels=20)
    order = np.random.default_rng(0).permutation(400)
    found = find_subgroups(features, classes, 3, 0.7)
    assert len(found)
    assert list(find_subgroups(features.iloc[order], classes.iloc[order], 3, 0.7).rule) == list(found.rule)


def ladder(*runs):
    """One column, 0, 1, 2, ..., whose classes come in runs."""
    classes = [label for label, length in runs for _ in range(length)]
    return pd.DataFrame({"x": np.arange(len(classes), dtype=float), "y": classes})


def test_a_confidence_of_exactly_the_limit_counts():
    found = find_subgroups(ladder(("a", 10), ("b", 1), ("a", 9), ("b", 5)), "y")
    assert lines(found) == [("x <= 19 -> a", 19, (10,))]
    assert list(found)[:6] == ["rule", "target_class", "covered", "support", "confidence", "outliers"]
    assert find_subgroups(ladder(("a", 10), ("b", 1), ("a", 8), ("b", 5)), "y").empty


def test_a_rule_without_outliers_displaces_those_that_add_only_outliers():
    found = find_subgroups(ladder(("a", 40), ("b", 40)), "y")
    assert found.empty
    assert found.support.dtype == int
    one_more = find_subgroups(ladder(("a", 40), ("b", 1), ("a", 1), ("b", 17)), "y")
    assert lines(one_more) == [("x <= 41 -> a", 41, (40,))]


def test_a_minimum_support_of_the_whole_class_is_still_searched_in_depth():
    table = ladder(("b", 5), ("a", 10), ("b", 1), ("a", 10), ("b", 5))
    found = find_subgroups(table, "y", min_support=20, both_bounds=True)
    assert lines(found) == [("x <= 25 and x >= 5 -> a", 20, (15,))]


def idle_conditions(features, classes, rule):
    """Those without which the same rows are covered."""
    conditions = rule.split(" -> ")[0].split(" and ")
    met = np.array([features.eval(condition)[pd.notna(classes)] for condition in conditions])
    return [
        condition
        for place, condition in enumerate(conditions)
        if np.array_equal(np.delete(met, place, axis=0).all(axis=0), met.all(axis=0))
    ]


@pytest.mark.parametrize("options", [{}, {"both_bounds": True}, {"distinct": 3}])
@pytest.mark.parametrize("seed", range(4))
def test_no_condition_is_idle_or_on_a_constant_column(seed, options):
    random = np.random.default_rng(seed)
    classes = pd.Series(["a"] * 195 + ["b"] * 4 + [None])
    features = pd.DataFrame(
        {"same": 5.0, "x": random.integers(4, size=200), "y": random.integers(3, size=200)}
    )
    features.insert(1, "gappy", np.where(np.arange(200) == 196, np.nan, 1.0))
    features.loc[199, "same"] = 6  # in the row without a class
    found = find_subgroups(features, classes, 3, feature=list(features), **options)
    assert len(found)
    assert set(found.variables.sum()) <= {"x", "y"}
    assert [idle for rule in found.rule for idle in idle_conditions(features, classes, rule)] == []


def test_columns_that_vary_only_in_rows_without_a_class_give_no_rule():
    features = pd.DataFrame({"same": [5.0] * 40 + [6.0] * 9, "ward": ["A"] * 40 + ["B"] * 9})
    assert find_subgroups(features, ["a"] * 39 + ["b"] + [None] * 9, feature=list(features)).empty


def test_a_search_cut_short_leaves_no_idle_condition(monkeypatch):
    table = ladder(("a", 10), ("b", 1), ("a", 9), ("b", 5)).assign(z=np.arange(25) % 2)
    x_and_z = np.array([[0, 2]])
    monkeypatch.setattr(search.ClassSearch, "_list_shapes", lambda _: iter([x_and_z]))
    monkeypatch.setattr(search.ClassSearch, "finished", False)
    with pytest.warns(UserWarning, match="not proven best"):
        assert list(find_subgroups(table, "y").rule) == ["x <= 19 -> a"]


def test_the_purest_the_lead_and_the_largest_rule_are_featured():
    # At 0.95 an outlier costs 19 members, so the lead is the rule with the third.
    runs = [run for length in (40, 5, 5, 90, 5, 5) for run in (("a", length), ("b", 1))]
    table = ladder(("b", 20), *runs, ("b", 20))
    found = find_subgroups(table.assign(x=table.x.where(table.x >= 20)), "y").query("target_class == 'a'")
    assert list(found.support) == [45, 50, 140, 145, 150]
    assert list(found.featured) == [True, False, True, False, True]


def test_distinct_subgroups_have_different_rows():
    first, second = [("a", 30), ("b", 1), ("a", 30)], [("a", 20), ("b", 1), ("a", 20)]
    table = ladder(*first, ("b", 1), ("a", 1), ("b", 15), *second)
    assert list(find_subgroups(table, "y").rule) == ["x <= 60 -> a", "x <= 62 -> a"]
    found = find_subgroups(table, "y", distinct=5)
    assert lines(found) == [("x <= 60 -> a", 60, (30,)), ("x >= 78 -> a", 40, (98,))]


@pytest.fixture
def endless():
    values = np.random.default_rng(0).normal(size=(3000, 40))
    return values, values[:, 0] + values[:, 1] > 0


def test_a_search_out_of_time_returns_true_rules_marked_unproven(endless):
    with pytest.warns(UserWarning, match="not proven best"):
        found = find_subgroups(*endless, max_conditions=8, time_budget=0.5)
    assert set(found.target_class) == {False, True}
    assert not found.proven.any()
    assert found.confidence.between(0.95, 1, inclusive="left").all()
    assert [tuple(group.outliers) for group in describe_subgroups(*endless, found)] == list(found.outliers)


@pytest.fixture
def ctrl_c():
    """Python's usual handler, which a process started in the background lacks."""
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, previous)


def test_ctrl_c_ends_a_search_and_its_threads(endless, ctrl_c, monkeypatch):
    find_subgroups(*endless, max_conditions=1)
    timer = threading.Timer(0.4, signal.raise_signal, [signal.SIGINT])
    monkeypatch.setattr(parallel, "thread_count", lambda: 2)
    timer.start()
    with pytest.raises(KeyboardInterrupt):
        find_subgroups(*endless, max_conditions=8, time_budget=20)
    timer.join()
    assert not [thread for thread in threading.enumerate() if thread.name.startswith("ThreadPoolExecutor")]


def test_too_long_a_result_is_refused(monkeypatch, endless):
    monkeypatch.setattr(mining, "MAX_LISTED_OUTLIERS", 100)
    with pytest.raises(InputError, match="distinct"):
        find_subgroups(*endless, max_conditions=1)


def test_ids_and_the_target_itself_are_no_conditions():
    table = ladder(("a", 10), ("b", 1), ("a", 9), ("b", 5))
    table.insert(0, "patient_id", range(25))
    assert list(find_subgroups(table, table["y"]).rule) == ["x <= 19 -> a"]


@pytest.mark.parametrize(
    ("target", "options", "message"),
    [
        ("why", {}, "Unknown column"),
        (None, {}, "need a class"),
        (["a", "b"], {}, "each of 60 rows"),
        (["a"] * 60, {}, "two classes"),
        ("x", {}, "60 different values"),
        ("y", {"min_confidence": 95}, "between 0 and 1"),
        ("y", {"max_conditions": 0}, "max_conditions"),
        ("y", {"distinct": 1.5}, "distinct"),
        ("y", {"time_budget": float("nan")}, "time_budget"),
    ],
)
def test_bad_input(target, options, message):
    with pytest.raises(InputError, match=message):
        find_subgroups(ladder(("a", 30), ("b", 30)), target, **options)

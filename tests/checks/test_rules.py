import re
from datetime import date

import pandas as pd
import pytest
from reference.visits import PARTS, faulty_visits, visits

import whyodd
from whyodd._base.errors import InputError
from whyodd.checks.evidence import Evidence
from whyodd.checks.rules import Rules
from whyodd.table.schema import type_table

FRAME = visits(20)


def broken(frame, rules, **options):
    found = whyodd.check(frame, rules=rules, **PARTS, **options)
    return found[found.kind == "rule"]


def written(tmp_path, text):
    path = tmp_path / "rules.yaml"
    path.write_text(text)
    return path


def test_each_kind_of_rule_from_a_file(tmp_path):
    frame = FRAME.copy()
    frame.loc[1, "glucose"], frame.loc[2, "glucose"], frame.loc[3, "glucose"] = 19, 301, 300
    frame.loc[4, "smoker"] = "maybe"
    frame.loc[5, "weight"] = None
    frame.loc[6, "left"] = frame.seen[6] - pd.Timedelta(days=1)
    frame.loc[7, "left"] = frame.seen[7]
    frame.loc[8, "seen"] = pd.Timestamp("2019-12-31")
    rules = """
columns:
  glucose: {min: 20, max: 300}
  smoker: {allowed: [yes, no]}
  fell: {allowed: [0, 1]}
  weight: {required: yes}
  seen: {min: 2020-01-01}
compare:
  - left >= seen
  - [diastolic, <, systolic]
"""
    found = broken(frame, written(tmp_path, rules))
    assert dict(zip(found.row, found.problem, strict=True)) == {
        1: "glucose: below the minimum of 20",
        2: "glucose: above the maximum of 300",
        4: "smoker: not an allowed value",
        5: "weight: required but empty",
        6: "left: must be no earlier than seen",
        8: "seen: below the minimum of 2020-01-01",
    }
    assert "glucose is 301, but the rules set a maximum of 300." in set(found.reason)


def test_a_mapping_holds_python_values_and_applies_to_new_records():
    rules = {"columns": {"height": {"max": 170}, "seen": {"max": date(2022, 6, 30)}}}
    found = broken(FRAME, rules, reference=visits(20, seed=1))
    assert set(found.row[found.column == "height"]) == set(FRAME.index[FRAME.height > 170])
    assert set(found.row[found.column == "seen"]) == set(FRAME.index[FRAME.seen > "2022-06-30"])


def test_a_day_counts_to_its_end():
    frame = FRAME.assign(seen=FRAME.seen + pd.Timedelta(hours=15), left=FRAME.seen)
    rules = {"columns": {"seen": {"max": FRAME.seen.max().date()}}, "compare": ["left >= seen"]}
    assert broken(frame, rules).empty


def test_categories_are_compared_by_their_text():
    found = broken(FRAME, {"compare": ["pregnant != smoker"]})
    assert set(found.row) == set(FRAME.index[FRAME.pregnant == FRAME.smoker])


def test_accepted_values_silence_rules_and_checks_alike():
    table = type_table(faulty_visits(), **PARTS)
    names = [column.name for column in table.columns]
    cells = [(63, "weight"), (11, "ward"), (52, "height")]
    evidence = [Evidence("any", row, names.index(name), 9.0, "", "") for row, name in cells]
    rules = Rules.read(
        {"columns": {"weight": {"max": 300, "accept": [999]}, "ward": {"accept": ["Cardilogy"]}}}
    )
    assert rules.join(table, evidence) == evidence[2:]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "should be a mapping with some of the keys columns, compare"),
        ("colums: {}", "Unknown key 'colums'. Did you mean 'columns'?"),
        ("columns: {height: {mn: 3}}", "columns: height: Unknown key 'mn'. Did you mean 'min'?"),
        ("columns: {height: 3}", "columns: height: should be a mapping with some of the keys min, max"),
        ("columns: {hieght: {min: 3}}", "Unknown column 'hieght'. Did you mean 'height'?"),
        ("columns: {height: {min: tall}}", "columns: height: min: should be a number, not 'tall'"),
        ("columns: {height: {min: 9, max: 3}}", "columns: height: min is above max"),
        ("columns: {seen: {min: 01/02/2020}}", "should be a date such as 2024-12-31"),
        ("columns: {sex: {allowed: F}}", "columns: sex: allowed: should be a valid list"),
        ("columns: {sex: {allowed: [F, [M]]}}", "allowed: item 2: should be one value"),
        ("columns:\n  sex: {}\n  sex: {}", "line 3: 'sex' stands twice"),
        ("columns:\n  sex: {\n", "line 3"),
        ("compare: [height]", "compare: item 1: should be two columns and a sign"),
        ("compare: [height => weight]", "compare: item 1: item 2: should be '<', '<='"),
        ("compare: [height < seen]", "needs two columns of numbers or two of dates"),
        ("compare: [height < 2 * weight]", "Unknown column '2 * weight'"),
        ("compare: !!python/object/apply:os.getcwd [x]", "should be two columns and a sign"),
    ],
)
def test_a_mistake_is_named_with_its_place(tmp_path, text, message):
    with pytest.raises(InputError, match="rules.yaml.*" + re.escape(message)):
        broken(FRAME, written(tmp_path, text))


def test_a_missing_file(tmp_path):
    with pytest.raises(InputError, match="Cannot read the rules"):
        broken(FRAME, tmp_path / "none.yaml")


def test_capitals_do_not_count():
    assert broken(FRAME, {"columns": {"smoker": {"allowed": ["Yes", "NO"]}}}).empty


def test_an_ignored_column_is_not_taken_for_an_empty_one():
    rules = {"columns": {"weight": {"required": True}}}
    assert len(broken(FRAME.assign(weight=None), rules)) == len(FRAME)
    with pytest.raises(InputError, match="weight is not read"):
        broken(FRAME, rules, ignore="weight")


def test_a_broken_rule_keeps_its_reason_and_borrows_the_likely_value():
    frame = visits(100)
    right = frame.weight[3]
    frame.loc[3, "weight"] *= 10
    (found,) = broken(frame, {"columns": {"weight": {"max": 200}}}).itertuples()
    assert (found.row, found.problem) == (3, "weight: above the maximum of 200")
    assert found.expected == pytest.approx(right)

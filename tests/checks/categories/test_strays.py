import numpy as np
import pandas as pd
import pytest
from reference.findings import findings

import whyodd
from whyodd.checks.categories.strays import StrayCodes
from whyodd.table.schema import type_table


def coded(counts, *first):
    cells = [*first, *(value for value, count in counts.items() for _ in range(count))]
    return pd.DataFrame({"answer": cells, "value": np.random.default_rng(0).normal(size=len(cells))})


@pytest.mark.parametrize(
    ("counts", "stray", "cause", "expected"),
    [
        ({0: 700, 1: 300}, 9, "a stray code among 0 or 1", None),
        ({0: 600, 1: 400}, 2, "a stray code among 0 or 1", None),
        ({1: 500, 2: 500}, 0, "a stray code among 1 or 2", None),
        ({1: 100, 2: 200, 3: 300, 4: 200, 5: 150}, 9, "a stray code among 1 to 5", None),
        ({1: 100, 2: 200, 3: 300, 4: 200, 5: 150}, 2.5, "a stray code among 1 to 5", None),
        ({1: 300}, 50, "an exception to the constant 1", None),
        ({"yes": 300, "no": 500}, "9", "a stray code among words", None),
        ({"Male": 400, "Female": 400}, "F", "written another way", "Female"),
        ({"M": 400, "F": 400}, "male", "written another way", "M"),
    ],
)
@pytest.mark.parametrize("against_reference", [False, True])
def test_a_stray_code(counts, stray, cause, expected, against_reference):
    frame = coded(counts, stray)
    found = findings(StrayCodes, *((coded(counts), frame.head(1)) if against_reference else (frame,)))
    assert {cell: (each.cause, each.expected) for cell, each in found.items()} == {
        (0, "answer"): (cause, expected)
    }


@pytest.mark.parametrize(
    "counts",
    [
        {0: 999, 1: 1},
        {1: 950, 2: 45, 3: 2},
        {0: 500, 1: 300, 2: 100, 3: 30, 4: 6, 6: 1},
        {7: 60, 8: 150, 9: 600, 10: 3},
        {10: 300, 20: 400, 40: 200, 80: 1},
        {2: 1200, 3: 100, 4: 100, 5: 100, 6: 60, 8: 1},
        {"M": 400, "F": 400, "U": 1},
        {"public": 500, "private": 300, "military": 2},
    ],
)
def test_a_rare_value_is_no_finding(counts):
    assert findings(StrayCodes, coded(counts)) == {}


def test_a_rare_category_is_scored_and_described_below_a_stray_code():
    frame = coded({"public": 500, "private": 295, "none": 200}, *["military"] * 5)
    frame["fell"] = np.r_[np.arange(999) % 2, 9]
    table = type_table(frame)
    survey = StrayCodes.fit(table, 0).survey(table, new=False)
    assert survey.strengths[5:999].max() < 1 < 3 < survey.strengths[0] < survey.strengths[999]
    rare, stray = survey.describe(np.array([0, 999]), 2)
    assert rare.reason == "answer is military, as in only 4 of the 999 other records."
    assert [rare.strength, stray.strength] == pytest.approx(survey.strengths[[0, 999]])
    assert list(survey.evidence()) == [stray]
    assert [each.column for each in survey.describe(np.array([1]), 2, np.array([1, 2]))] == [2]


def test_a_code_that_another_column_spells_out_is_meant():
    frame = coded({1: 900, 2: 330, 3: 25, 4: 160, 8: 23})
    assert len(findings(StrayCodes, frame)) == 23
    frame["race"] = frame.answer.map({1: "white", 2: "black", 3: "other", 4: "asian", 8: "other"})
    assert findings(StrayCodes, frame) == {}


def test_a_shared_missing_code_is_not_excused_by_its_company():
    frame = coded({0: 600, 1: 340, 9: 60})
    frame["again"], frame["clinic"] = frame.answer, np.where(frame.index < 900, "north", "south")
    found = findings(StrayCodes, frame)
    assert set(found) == {(row, column) for row in range(940, 1000) for column in ("answer", "again")}
    assert {each.cause for each in found.values()} == {"a stray code among 0 or 1"}


@pytest.mark.parametrize("rows", [1, 200])
def test_a_category_that_the_reference_lacks_is_one_problem(rows):
    reference = coded({"north": 500, "south": 500, "east": 500})
    batch = reference.sample(rows, random_state=0).reset_index(drop=True)
    batch.loc[:2, "answer"] = "island"
    found = whyodd.check(batch, reference=reference)
    assert set(found.problem) == {"answer: new categories"}
    assert sorted(found.row.dropna()) == list(range(min(rows, 3)))

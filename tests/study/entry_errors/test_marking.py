from functools import partial

import numpy as np
import pandas as pd
import pytest

from whyodd.study.entry_errors import configured, rivals, summaries
from whyodd.study.entry_errors.checked import count_findings
from whyodd.study.entry_errors.fault_cases import count_found
from whyodd.study.entry_errors.hospital import cell_scores
from whyodd.study.entry_errors.marking import MEASURES, cells_of, mark
from whyodd.study.entry_errors.record_faults import Fault
from whyodd.study.replication.contenders import Contender

ERRORS = pd.DataFrame(
    [
        ("decimal", 3, "a", 100.0),
        ("unit", 5, "a", 100.0),
        ("unit", 6, "b", 50.0),
        ("decimal", 7, "b", 50.0),
        ("swap", 8, "a", 1.0),
        ("swap", 8, "b", 2.0),
    ],
    columns=["kind", "row", "column", "truth"],
)


def findings(*lines):
    frame = pd.DataFrame(lines, columns=["row", "column", "group", "expected"], dtype=object)
    return frame.astype({"row": "Int64"}).assign(problem=frame["column"])


def test_marks_by_hand():
    # 3 is repaired; 5 is 6% off; 6 has the wrong cell; 7 is neither ranked nor blamed; 8 has its second cell.
    blame = pd.DataFrame({"row": [8, 3, 5, 6], "column": list("baaa"), "expected": ["x", 104.0, 94.0, 50.0]})
    marks = mark(ERRORS, [3, 5, 6, 8, 20], blame)
    expected = [[1, 1, 1], [1, 1, 0], [1, 0, 0], [0, 0, np.nan], [1, 1, np.nan]]
    np.testing.assert_array_equal(marks[MEASURES], expected)


def test_top_rows_may_come_as_a_column():
    assert mark(ERRORS, pd.Series([8, 7]), None)["p_at_n"].tolist() == [0, 0, 0, 1, 1]


def test_a_method_has_no_score_for_what_it_does_not_do():
    assert mark(ERRORS, [3], None)[["right_cell", "repaired"]].isna().all(axis=None)
    blame = pd.DataFrame({"row": [3], "column": ["a"]})
    assert mark(ERRORS, None, blame)[["p_at_n", "repaired"]].isna().all(axis=None)


def test_tables_weigh_the_same_and_the_best_setting_stands_for_its_method():
    marks = pd.DataFrame(
        {"table": ["big"] * 3 + ["small"], "p_at_n": [1, 1, 1, 0], "right_cell": 1, "repaired": [1, 1, 1, 0]}
    )
    both = pd.concat([marks.assign(method="Tree, lax"), marks.assign(method="Tree, strict", p_at_n=0)])
    scores = summaries.means(summaries.best_settings(both), ["method"])
    assert scores.to_dict("index") == {"Tree, lax": {"p_at_n": 0.5, "right_cell": 1, "repaired": 0.75}}


def test_findings_of_the_untouched_table_are_not_new():
    own = (1, "a", None, None), (None, "b", "north", None)
    found = findings(
        *own, (3, "a", None, None), (8, "a", None, None), (8, "b", None, None), (9, "a", None, None)
    )
    counts = pd.DataFrame([count_findings(found, findings(*own), ERRORS)]).assign(table="t")
    assert summaries.check_scores(counts).loc["t"].tolist() == [2 / 5, 3 / 6, 3 / 4, 2, 2]


def test_a_fault_is_found_by_any_of_its_rows_and_a_site_by_its_column():
    new = cells_of(findings((2, None, None, None), (9, "a", None, None), (None, "a", "north", None)))
    planted = [Fault((1, 2)), Fault((4,)), Fault(site="north", column="a"), Fault(site="north", column="b")]
    assert count_found(planted, new) == {"planted": 4, "found": 2, "other_findings": 1}


def test_hospital_is_compared_by_position():
    clean = pd.DataFrame({"A": ["10", "20", "30"], "B": ["al", "al", "al"]})
    dirty = pd.DataFrame({"a": ["1x", "20", "30"], "b": ["al", "xl", "ax"]})
    found = findings((0, "a", None, 10.0), (1, "b", None, "ak"), (2, "a", None, None), (None, "b", "x", None))
    assert cell_scores(found, clean, dirty) == pytest.approx(
        {"wrong_cells": 3, "findings": 4, "precision": 1 / 2, "recall": 2 / 3, "f1": 4 / 7, "repaired": 1 / 2}
    )


def test_alarm_rates_count_tables_not_findings():
    counts = pd.DataFrame({"family": list("aabb"), "findings": [9, 0, 0, 0], "site_findings": [0, 0, 0, 0]})
    assert summaries.alarm_rates(counts)["with_any_finding"].to_dict() == {"a": 0.5, "b": 0, "all": 0.25}


@pytest.mark.parametrize(
    "rival",
    [
        rivals.robust_z,
        rivals.outlier_tree,
        partial(configured.answers, [Contender(name, "detector", name) for name in ("iforest", "lof")]),
        partial(configured.answers, [Contender("mine", "scorer", "sinne", {"sample_size": 16})]),
    ],
)
def test_every_rival_sees_a_gross_error(rival):
    if rival is rivals.outlier_tree:
        pytest.importorskip("outliertree")
    table = pd.DataFrame(np.random.default_rng(0).uniform(90, 110, (300, 2)), columns=["a", "b"])
    table.loc[17, "b"] = 1000
    answers = list(rival(table, [17], 0))
    assert answers
    for _, top, blame in answers:
        assert top is None or list(top) == [17]
        assert blame is None or blame.set_index("row").at[17, "column"] == "b"

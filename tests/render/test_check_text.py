from reference.visits import PARTS, visits

from whyodd.checks.evidence import Evidence
from whyodd.model.audit import Audit
from whyodd.model.weighing import Problem
from whyodd.render.check_text import Digest, render
from whyodd.table.schema import type_table

TABLE = type_table(visits(), **PARTS)


def problem(title, rows, kind="cell", group=None):
    return Problem(title, [Evidence(kind, row, 11, 9.0, "Too low.", "", group=group) for row in rows])


def text(*problems, compared=False):
    unchecked = {"sites": "there is no site", "periods": "there are no dates", "orders": "there are no dates"}
    return render(Digest(Audit(TABLE, list(problems), ["typos", "units"], unchecked, compared)), "text")


def test_each_problem_has_its_count_and_a_few_examples():
    lines = text(
        problem("height: a tenth", range(7)), problem("height: rounded", [None], group="Hill")
    ).split("\n")
    assert lines[0] == "2 problems with 8 findings, in 7 of 600 rows."
    assert "1. height: a tenth (7 rows)" in lines[2]
    assert lines[3] == f"   Row 0 (record {visits().record[0]}): Too low."
    assert lines[6] == "   And 4 more."
    assert "2. height: rounded (Hill)" in lines[8]


def test_many_problems_take_a_few_screens():
    shown = text(*(problem(f"cause {row}", [row]) for row in range(300)))
    assert "And 250 more problems." in shown
    assert len(shown.splitlines()) < 100


def test_an_all_clear_says_what_was_checked_and_what_was_not():
    assert text().splitlines() == [
        "No findings in 600 rows.",
        "",
        "Checked for: typos; units.",
        "",
        "Not checked for:",
        "  sites: there is no site",
        "  periods and orders: there are no dates",
    ]


def test_the_verdict_on_a_batch_rests_on_batch_evidence_alone():
    cell, batch = problem("height: a tenth", [1]), problem("weight: in pounds", [None], "batch")
    assert "batch" not in text(cell)
    assert "No difference was found" in text(cell, compared=True)
    assert "differs from the reference in 1 way: weight: in pounds." in text(cell, batch, compared=True)

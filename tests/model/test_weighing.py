"""Evidence into findings, and findings into problems, on hand-worked cases."""

import pandas as pd

from whyodd.checks.evidence import EXCHANGED, Evidence
from whyodd.model.weighing import gather, weigh
from whyodd.table.schema import type_table

TABLE = type_table(pd.DataFrame([[row + 0.5] * 3 for row in range(9)], columns=["a", "b", "c"]))


def evidence(kind, row, column, strength, cause="odd", **more):
    return Evidence(kind, row, column, strength, f"by {kind}", cause, **more)


def test_a_cell_has_one_finding_in_the_words_of_the_first_check_that_knows_the_right_value():
    weak, strong, knowing = evidence("x", 0, 0, 5), evidence("y", 0, 0, 9), evidence("z", 0, 0, 6, expected=1)
    assert weigh([weak, strong]) == [evidence("x", 0, 0, 9)]
    assert weigh([weak, strong, knowing]) == [evidence("z", 0, 0, 9, expected=1)]


def test_a_finding_that_rests_on_a_wrong_cell_goes():
    wrong, resting = evidence("x", 0, 0, 5), evidence("y", 0, 1, 9, context=(0,))
    elsewhere = evidence("y", 1, 1, 7, context=(0,))
    assert weigh([wrong, resting, elsewhere]) == [elsewhere, wrong]


def test_of_two_that_rest_on_each_other_the_stronger_stays():
    weak, strong = evidence("x", 0, 0, 5, context=(1,)), evidence("y", 0, 1, 9, context=(0,))
    assert weigh([weak, strong]) == weigh([strong, weak]) == [strong]


def test_a_circle_of_findings_does_not_clear_its_row():
    assert weigh([evidence("xyz"[at], 0, at, 5, context=((at + 1) % 3,)) for at in range(3)])


def test_a_problem_is_a_column_and_a_cause_and_the_worst_comes_first():
    found = [
        evidence("x", 0, 0, 5),
        evidence("y", 1, 0, 7),
        evidence("x", 2, 0, 6, "slip"),
        *(evidence("x", 3, at, 8, EXCHANGED, context=(3 - at,)) for at in (1, 2)),
    ]
    problems = [(each.title, [one.row for one in each.findings]) for each in gather(TABLE, weigh(found))]
    assert problems == [("b and c: exchanged", [3, 3]), ("a: odd", [1, 0]), ("a: slip", [2])]


def test_a_fault_of_a_site_stands_for_its_cells_in_that_column():
    site = evidence("site", None, 0, 9, "another unit", group="North", peers=(0, 1, 2))
    kept = [evidence("x", 1, 1, 7), evidence("x", 5, 0, 6)]
    problems = gather(TABLE, weigh([evidence("x", 0, 0, 20), *kept, site]))
    assert [each for problem in problems for each in problem.findings] == [site, *kept]


def test_a_broken_rule_is_always_listed():
    rule = evidence("rule", 0, 0, 40, context=(1,))
    for other in (evidence("x", 0, 1, 5), evidence("x", 0, None, 5)):
        assert weigh([rule, other]) == [rule, other]


def test_a_fault_of_a_site_silences_no_rule():
    site, rule = evidence("site", None, 0, 9, "unit", peers=(0, 1, 2)), evidence("rule", 0, 0, 40)
    assert [each.findings for each in gather(TABLE, weigh([site, rule]))] == [[rule], [site]]

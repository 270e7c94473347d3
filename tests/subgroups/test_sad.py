import numpy as np
import pandas as pd
import pytest
from reference.subgroups import z_scores

from whyodd import describe_subgroups, find_subgroups, read_table
from whyodd.subgroups.listing import findings, scores_cells


@pytest.fixture
def table():
    return pd.DataFrame(
        {
            "x": [1, 2, 3, 4, 10, 5, 99],
            "dose": [0.1, 0.1, 0.1, 0.1, 0.1, 0.2, 0.3],
            "visits": [0, 0, 0, 4, None, 1, 0],
            "gap": [1, 2, 3, 4, 5, None, 6],
            "ward": ["A", "A", "B", "A", None, "B", "B"],
            "y": ["a", "a", "a", "a", "a", "b", "b"],
        }
    )


def test_statistics_and_scores_worked_by_hand(table):
    [group] = describe_subgroups(table, "y", "x <= 10 -> a", 0.8)
    assert (group.support, group.covered, list(group.outliers)) == (5, 6, [5])
    assert list(group.statistics.loc["x", "count":"mad"]) == pytest.approx([5, 1, 10, 4, 12.5**0.5, 3, 1])
    assert list(group.statistics.loc["ward", ["count", "mode", "share"]]) == [4, "A", 0.75]
    assert scores_cells(group, 5)[1:] == [
        ["x", "5", "+0.28", "+2.00"],
        ["dose", "0.2", "undefined", "undefined"],
        ["visits", "1", "+0.00", "undefined"],
        ["gap", "missing", "", ""],
        ["ward", "B", "", ""],
    ]
    assert group.deviating(5) == ["x"]
    # Row 2 is 2 MADs away on x and half an sd on visits; row 3 is 1 + 1.5, and 1 more for its ward.
    assert group.nearest(5) == [2, 3, 1]


@pytest.mark.parametrize(
    ("rule", "why"),
    [("x <= 10 -> a", "5 of 6 rows, below"), ("x <= 4 -> a", "no outlier"), ("x <= 0 -> a", "covers no row")],
)
def test_rules_outside_the_confidence_range_are_skipped_aloud(table, rule, why):
    with pytest.warns(UserWarning, match=why):
        assert describe_subgroups(table, "y", [rule]) == []


def test_values_without_a_z_score_can_still_deviate():
    table = pd.DataFrame(
        {"x": [*range(40), 20, 21], "ward": ["A"] * 40 + ["B", "A"], "dose": [5] * 40 + [7, 5]}
    ).assign(y=["a"] * 40 + ["b", "c"])
    [group] = describe_subgroups(table, "y", "x >= 0 -> a")
    assert group.most_deviant() == [40, 41]
    assert findings(group, 40)[:2] == [
        "ward is B; 100% of the members have A",
        "dose is 7; every member has 5",
    ]
    assert findings(group, 41) == ["No variable stands out.", "Nearest members: rows 21, 20, 22"]


@pytest.mark.parametrize(
    ("mads", "named"), [((2.4, 1.7, 1.5), "pq"), ((30, 3.1, 2.9), "pq"), ((1.2, 1, 0.9), "p")]
)
def test_which_variables_deviate(mads, named):
    members = np.tile([[-1.0], [0.0], [1.0]], (9, 3))  # a median of 0 and a MAD of 1
    table = pd.DataFrame([*members, mads], columns=list("pqr")).assign(y=["a"] * 27 + ["b"])
    [group] = describe_subgroups(table, "y", "p >= -1 -> a")
    assert group.deviating(27) == list(named)


def test_scores_match_the_formulas_on_an_array_with_an_offset():
    values = np.random.default_rng(0).normal(size=(300, 4))
    classes = values[:, 0] + values[:, 3] > 0
    values += 1e9
    found = find_subgroups(values, classes, 2, 0.9)
    groups = describe_subgroups(values, classes, found)
    assert [tuple(group.outliers) for group in groups] == list(found.outliers)
    scores, members = groups[-1].scores, groups[-1].members
    expected = [z_scores(line.value, values[members, line.variable].tolist()) for line in scores.itertuples()]
    assert scores[["z", "robust_z"]].to_numpy() == pytest.approx(np.array(expected), abs=1e-6)


@pytest.fixture(scope="module")
def coimbra(mirror):
    table = read_table(mirror / "dataR2.csv")
    return table.assign(Classification=table["Classification"].map({1: "Healthy", 2: "Patient"}))


@pytest.mark.parametrize(
    ("limit", "label", "support", "variables", "row", "robust"),
    [
        (2, "Patient", 29, "BMI Resistin", 38, {"Adiponectin": -2.64}),
        (4, "Patient", 36, "BMI Glucose Leptin Resistin", 38, {"Adiponectin": -2.37}),
        (
            4,
            "Healthy",
            25,
            "Glucose Insulin HOMA Resistin",
            66,
            {"Insulin": -1.42, "Leptin": -1.25, "Adiponectin": -1.55, "Resistin": 1.49},
        ),
    ],
)
def test_the_papers_rules_are_found_unaided(coimbra, limit, label, support, variables, row, robust):
    found = find_subgroups(coimbra, "Classification", limit)
    rule = found[found.target_class == label].iloc[0]
    assert (rule.support, rule.outliers, rule.variables) == (support, (row,), tuple(variables.split()))
    [group] = describe_subgroups(coimbra, "Classification", rule.rule)
    assert group.scores.set_index("variable").robust_z[list(robust)].round(2).to_dict() == robust


def test_rules_that_the_paper_does_not_report(coimbra):
    def counts(**options):
        found = find_subgroups(coimbra, "Classification", 4, **options)
        return list(zip(found.target_class, found.support, found.covered, strict=True))

    assert counts() == [("Healthy", 25, 26), ("Patient", 36, 37), ("Patient", 38, 40)]
    assert counts(both_bounds=True)[0] == ("Healthy", 26, 27)

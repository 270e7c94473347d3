import numpy as np
import pandas as pd
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from whyodd import InputError
from whyodd.subgroups.cohort import Cohort
from whyodd.subgroups.conditions import Condition, Rule, format_rule, meets, parse_rule
from whyodd.table.features import Features

PIECES = [*"ab1 .-<>=!&\"'\\\n≤→$", "and", " and ", "AND", "->", "\x1b", "\u202e", "\u00a0", "\U000e0001"]
labels = st.lists(st.sampled_from(PIECES), max_size=5).map("".join) | st.text(max_size=5)


@settings(max_examples=600)
@given(
    st.lists(labels, min_size=2, max_size=2, unique=True), st.floats(allow_nan=False, allow_infinity=False)
)
@example(["x", "X"], 0.1 + 0.2)
@example(["1", "1.0"], 5e-324)
@example(["Crohn's", "'a"], 1e22)
def test_text_parses_back_to_the_same_rule(names, threshold):
    names = tuple(names)
    cohort = Cohort(Features(np.empty((0, 2)), names, {1: names}), np.empty(0), names)
    for code in (0, 1):
        conditions = (Condition(0, "<=", threshold), Condition(1, "==", code), Condition(0, ">=", -threshold))
        rule = Rule(conditions, code)
        text = format_rule(rule, cohort)
        assert parse_rule(text, cohort) == rule
        assert text.isprintable()
        assert text[0] not in "=+-@"


@pytest.fixture
def cohort():
    table = {
        "Blood pressure": [120, 140, 160, None, 150],
        "MCP-1": [-1.5, 0, 2, 3, 4],
        "Sex": ["F", "M", "F", None, "F"],
        "Class": [1.0, 2.0, 2.0, 1.0, None],
    }
    return Cohort.from_data(pd.DataFrame(table), "Class")


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("Blood pressure >= 140 -> 2", [1, 2]),
        ("blood  pressure<140->2.0", [0]),
        ("MCP-1>-1.5 AND Sex = f → 2", [2]),
        ("\"MCP-1\" ≤ 2e0 & Sex == 'F' -> 1", [0, 2]),
        ("MCP-1 == 3 -> 1", [3]),
    ],
)
def test_rules_as_people_write_them(cohort, text, rows):
    assert np.flatnonzero(meets(parse_rule(text, cohort).conditions, cohort)).tolist() == rows


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "Cannot read"),
        ("MCP-1 <= 3", "Cannot read"),
        ("MCP-1 <= 3 and -> 1", "Cannot read"),
        ("MCP-1 <= 3 or Sex == F -> 1", "Cannot read"),
        ("0 <= MCP-1 <= 3 -> 1", "Cannot read"),
        ('"MCP-1 <= 3 -> 1', "Cannot read"),
        ("Sex != F -> 1", "Cannot compare"),
        ("MCP1 <= 3 -> 1", "Did you mean 'MCP-1'"),
        ("MCP-1 <= 1,5 -> 1", "is not one"),
        ("MCP-1 <= nan -> 1", "is not one"),
        ("MCP-1 <= abs(3) -> 1", "is not one"),
        ("Sex <= F -> 1", "no order"),
        ("Sex == W -> 1", "Unknown category of Sex"),
        ("Sex == F -> 3", "Unknown class"),
    ],
)
def test_bad_rules(cohort, text, message):
    with pytest.raises(InputError, match=message):
        parse_rule(text, cohort)

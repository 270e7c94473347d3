import csv
from io import StringIO

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from whyodd._base.output import disarmed, to_csv


def cells(text, separator):
    return [cell for row in csv.reader(StringIO(text, newline=""), delimiter=separator) for cell in row]


@given(st.lists(st.text('a=+@-;,\t\r\n" ', min_size=1, max_size=6), min_size=3, max_size=3))
def test_no_separator_uncovers_a_formula(texts):
    text = to_csv(pd.DataFrame({"row": [1], f"x{texts[0]}": texts[1], "last": texts[2]}))
    for separator in ",;\t":
        assert not any(cell.startswith(("=", "+", "@", "-")) for cell in cells(text, separator))
    assert [cell.replace("'", "") for cell in cells(text, ",")] == [
        "row",
        f"x{texts[0]}",
        "last",
        "1",
        *texts[1:],
    ]


@pytest.mark.parametrize(
    ("cell", "written"),
    [
        ("a;=1+1", '"a;\'=1+1"'),
        ("a\r=1", '"a\r\'=1"'),
        ("a\rb", '"a\rb"'),
        ("-70.5", "-70.5"),
        ("a; b", "a; b"),
    ],
)
def test_what_is_written(cell, written):
    assert to_csv(pd.DataFrame({"id": [cell]})).split("\n")[1] == written
    assert disarmed(disarmed(cell)) == disarmed(cell)

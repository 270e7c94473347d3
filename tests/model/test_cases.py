"""The files in ../shared/cases, each with a known fault, checked with no options."""

from pathlib import Path

import pandas as pd
import pytest
from reference.screening import cells, checked

import whyodd

FOLDER = Path(__file__).parents[3] / "shared" / "cases"
if not FOLDER.is_dir():
    pytest.skip("needs the files in ../shared/cases", allow_module_level=True)
EXPECTED = pd.read_csv(FOLDER / "expected.csv", dtype={"row": "Int64", "site": str})


@pytest.mark.parametrize("name", EXPECTED["file"].unique())
def test_nine_in_ten_wrong_cells_are_named_and_at_most_two_other_rows(name):
    wrong, found = EXPECTED[EXPECTED["file"] == name], checked(whyodd.read_table(FOLDER / name))
    named, rows = cells(found), set(found["row"].dropna())
    sites = list(zip(found["group"], found["column"], strict=True))
    hits = [
        sites.count((each.site, each.column)) == 1
        if each.row is pd.NA
        else (each.row in rows if pd.isna(each.column) else (each.row, each.column) in named)
        for each in wrong.itertuples()
    ]
    originals = len(wrong) if name == "repeated_record.csv" else 0
    assert sum(hits) >= 0.9 * len(hits)
    assert len(rows - set(wrong["row"].dropna())) <= 2 + originals

"""The shared cases about dates, records and sites, through `check` and with no options."""

import pandas as pd
import pytest

import whyodd
from whyodd.reading import read_table

ROWS = ["discharge_before_admission", "wrong_year", "repeated_record"]
SITES = ["site_in_other_unit", "site_rounds_to_ten", "site_varies_too_little"]


@pytest.mark.parametrize("name", ROWS + SITES)
def test_case(mirror, name):
    cases = mirror.parent / "cases"
    wanted = pd.read_csv(cases / "expected.csv", dtype={"site": str}).query(f"file == '{name}.csv'")
    findings = whyodd.check(read_table(cases / f"{name}.csv"))
    for each in wanted.itertuples():
        own = findings[findings.group == each.site] if name in SITES else findings[findings.row == each.row]
        assert len(own) == 1
        assert pd.isna(each.column) or own.column.item() == each.column
    assert len(findings) <= len(wanted) + 2

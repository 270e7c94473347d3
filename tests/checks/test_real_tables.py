"""What is said about real tables can be read."""

import pytest

import whyodd


@pytest.mark.parametrize("name", ["covid_testing", "flchain", "nhefs", "pbcseq", "thyroid_disease"])
def test_no_reason_holds_an_undefined_number(mirror, name):
    table = whyodd.read_table(mirror / "tables" / f"{name}.csv")
    for said in (whyodd.check(table), whyodd.explain(table, top=200)):
        assert len(said)
        assert not said["reason"].str.contains(r"\b(?:nan|inf)\b").any()


def test_a_withdrawn_exchange_is_judged_by_its_own_column(mirror):
    """Some of the turnaround times near 0 would fit if exchanged with another, but too few to name that cause."""
    found = whyodd.check(whyodd.read_table(mirror / "tables" / "covid_testing.csv")).set_index("row")
    assert found.loc[10528, "reason"].startswith("rec_ver_tat is 0.1, below the usual range of ")
    assert found.loc[10528, "expected"] != 82.5

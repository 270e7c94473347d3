import numpy as np
import pandas as pd
import pytest
from reference.findings import findings

from whyodd.checks.misfits import Misfits
from whyodd.checks.units import convert


def column(*cells, name="glucose", mean=100, unit=""):
    usual = np.random.default_rng(0).normal(mean, mean / 10, 300)
    return pd.DataFrame({name: [*cells, *(f"{value:.1f}{unit}" for value in usual)]})


@pytest.mark.parametrize(
    ("cell", "options", "cause", "expected"),
    [
        (">1000", {}, "a bound far from the values", None),
        ("<110", {}, "a bound among exact values", None),
        ("120 100", {}, "several numbers in one cell", None),
        ("95; 1400", {}, "several numbers in one cell", 95),
        ("4006381333931400638", {}, "a long code among numbers", None),
        ("1O5.2", {}, "not a number", 105.2),
        ("98..5", {}, "not a number", 98.5),
        ("inf", {}, "not a number", None),
        ("see chart", {}, "text among numbers", None),
        ("70 lb", {"mean": 70, "unit": " kg"}, "in lb, not kg", 31.8),
        ("154 lb", {"mean": 70, "name": "weight_kg"}, "in lb, not kg", 69.9),
        ("67 in", {"mean": 170, "name": "stature"}, "in in, not cm", 170.2),
        ("70 kg", {"mean": 70, "name": "weight"}, "a number with its unit", 70),
        ("98.6 °F", {"mean": 37, "unit": " °C"}, "in °f, not °C", 37),
        ("5.5 mmol/L", {"unit": " mg/dL"}, "not in mg/dL", None),
        ("82 patientz", {"unit": " patients"}, "misspelt", 82),
    ],
)
@pytest.mark.parametrize("against_reference", [False, True])
def test_a_misfit_is_quoted_and_explained(cell, options, cause, expected, against_reference):
    frame = column(cell, **options)
    tables = (column(**options), frame.head(1)) if against_reference else (frame,)
    (((row, _), each),) = findings(Misfits, *tables).items()
    assert (row, each.cause.casefold(), each.expected) == (0, cause.casefold(), expected)
    assert f'"{cell}"' in each.reason


@pytest.mark.parametrize(
    "cells", [["<70"], [">140"], ["~95"], ["not done"], ["haemolysed"] * 3 + ["clotted"]]
)
def test_limits_and_remarks_are_not_worth_a_query(cells):
    assert findings(Misfits, column(*cells)) == {}


def test_a_slip_in_a_customary_remark():
    assert findings(Misfits, column("refsued", *["refused"] * 5))[0, "glucose"].expected == "refused"


def test_an_unreadable_date():
    days = pd.date_range("2023-01-01", periods=200).strftime("%Y-%m-%d")
    frame = column().head(201).assign(seen=["2023-02-30", *days])
    assert {cell: each.cause for cell, each in findings(Misfits, frame).items()} == {
        (0, "seen"): "not a date"
    }


def test_units_convert_within_their_dimension():
    assert convert(212, "°F", "°C") == pytest.approx(100)
    assert convert(14, "g/dL", "g/L") == 140
    assert convert(1, "kg", "cm") is None

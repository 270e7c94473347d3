import numpy as np
import pandas as pd
import pyarrow as pa
import pytest
from hypothesis import given
from hypothesis import strategies as st

import whyodd
from whyodd.reading.numbers import Notation, take_apart
from whyodd.table.schema import type_table
from whyodd.table.typed import Role

RANDOM = np.random.default_rng(0)
WHOLE = RANDOM.integers(80, 160, 100)


def columns_of(cells, name="a"):
    return type_table(pd.DataFrame({name: cells, "other": RANDOM.normal(size=len(cells))})).columns


@pytest.mark.parametrize(
    "cell", [">1000", "70 lb", "120 100", "12345678901234567890", "l20", "inf", "1/2/2020"]
)
@pytest.mark.parametrize("unit", ["", " kg"])
def test_a_misfit_is_kept_as_typed_and_changes_no_role(cell, unit):
    column = columns_of([cell, *(f"{value}{unit}" for value in WHOLE)])[0]
    assert (column.role, column.unit, column.misfits) == (Role.MEASUREMENT, unit.strip(), {0: cell})
    np.testing.assert_array_equal(column.values, [np.nan, *WHOLE])


def test_one_leading_zero_is_a_number():
    column = columns_of(["0095", *map(str, WHOLE)])[0]
    assert (column.role, column.values[0], column.typed(0)) == (Role.MEASUREMENT, 95, "0095")


def test_a_space_groups_thousands_where_the_column_gets_that_far():
    assert columns_of(["1 250", *map(str, WHOLE * 6)])[0].values[0] == 1250


@pytest.mark.parametrize(
    ("text", "parts"),
    [
        (">1,000 mg", (">", (1000,), "mg")),
        ("≤ 0.5", ("<", (0.5,), "")),
        ("90+", (">", (90,), "")),
        ("120 100", ("", (120, 100), "")),
        ("120/80 mmHg", ("", (120, 80), "mmHg")),
        ("-3-5", ("", (-3, 5), "")),
        ("n.d.", ("", (), "")),
    ],
)
def test_a_misfit_is_taken_apart(text, parts):
    assert take_apart(text) == parts


@given(
    st.lists(st.text("0123456789.,- kg$", min_size=1, max_size=9), min_size=11, max_size=30),
    st.sampled_from(".,"),
    st.sampled_from(["", "kg", "$"]),
)
def test_a_column_is_read_as_its_cells_are_one_by_one(cells, decimal, unit):
    notation = Notation(decimal, unit)
    cells = [cell.strip() or "1" for cell in cells]
    np.testing.assert_array_equal(notation.read(pa.array(cells)), [notation.number(cell) for cell in cells])


def test_values_are_shown_as_the_cells_are_written():
    column = columns_of([f"{value / 10} kg" for value in WHOLE])[0]
    assert (column.show(9.87654), column.show(7), column.number(7.25)) == ("9.9 kg", "7.0 kg", "7.25")


def test_a_blood_pressure_is_two_measurements():
    high, low, _ = columns_of(["120", *(f"{value + 20}/{value - 40}" for value in WHOLE)], "bp")
    assert (high.name, low.name, low.source) == ("bp (systolic)", "bp (diastolic)", "bp")
    assert (high.misfits, low.misfits) == ({0: "120"}, {})
    np.testing.assert_array_equal([high.values[1:], low.values[1:]], [WHOLE + 20, WHOLE - 40])


@pytest.mark.parametrize("tick", ["x", "Yes", 1, True])
def test_ticked_or_empty_is_yes_or_no(tick):
    assert columns_of([tick, None, None] * 10)[0].series().tolist() == ["yes", "no", "no"] * 10


def test_a_gap_beside_a_no_stays_a_gap():
    assert columns_of(["yes"] * 30 + ["no", None, None])[0].series().isna().sum() == 2


@pytest.mark.parametrize(
    "levels", [["3", "4", "4-", "5", "5-"], ["CO", "Co"], ["Oncology", "Oncolgy", "Oncology."]]
)
def test_grades_symbols_and_typos_stay_apart(levels):
    assert set(columns_of(levels * 12)[0].levels) == set(levels)


@pytest.mark.parametrize("value", [np.inf, -1.7e308])
def test_the_array_methods_refuse_an_infinity(value):
    with pytest.raises(whyodd.InputError, match="'a' is infinite in row 1"):
        whyodd.detect(pd.DataFrame({"a": [1, value, 2]}))


def test_single_precision_keeps_its_decimals():
    assert columns_of((WHOLE / 10).astype("float32"))[0].values.tolist() == (WHOLE / 10).tolist()


def test_a_barcode_does_not_turn_two_numbers_into_one():
    cells = ["120 100", "4006381333931", *map(str, np.arange(100) % 40 + 100)]
    assert type_table(pd.DataFrame({"zq": cells})).columns[0].misfits[0] == "120 100"


@pytest.mark.parametrize("mark", ["oui", "*", "Metformin"])
def test_any_mark_is_a_tick(mark):
    column = type_table(pd.DataFrame({"zq": [mark, None, None] * 10})).columns[0]
    assert column.series().tolist() == [mark, "no", "no"] * 10

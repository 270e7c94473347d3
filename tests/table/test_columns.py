from decimal import Decimal

import numpy as np
import pandas as pd
import pytest

from whyodd import InputError
from whyodd.table.schema import Schema, type_table
from whyodd.table.typed import Role

ROWS = 60
RANDOM = np.random.default_rng(0)
DISTINCT = RANDOM.permutation(900)[:ROWS] + 100
MEASURED = RANDOM.normal(size=ROWS)
DATES = pd.date_range("2024-01-01", periods=ROWS, freq="D")


def table_of(name, values, **roles):
    return type_table(pd.DataFrame({name: values, "other": MEASURED}), **roles)


def column_of(name, values, **roles):
    return table_of(name, values, **roles).columns[0]


def again(table, **cells):
    return Schema.of(table).apply(pd.DataFrame(cells)).columns[0]


@pytest.mark.parametrize(
    "name",
    ["id", "PatientID", "patient_id", "MRN", "Claim No.", "record number", "Unnamed: 0", "index", "zip"],
)
def test_whole_numbers_under_an_id_name_identify(name):
    assert table_of(name, DISTINCT + 1000).identifiers() == [0]


@pytest.mark.parametrize(
    "name",
    [
        "platelets",
        "uric acid",
        "lipid",
        "PAID",
        "body mass index",
        "number of visits",
        "cost to date",
        "visit",
        0,
    ],
)
def test_a_measurement_is_never_taken_for_an_id(name):
    values = DISTINCT % 4 if name == "visit" else np.arange(ROWS) * 1000 + 10**9
    assert column_of(name, values).role == Role.MEASUREMENT


@pytest.mark.parametrize("values", [MEASURED, DISTINCT % 2, RANDOM.poisson(1, ROWS)])
def test_an_id_name_is_not_enough(values):
    assert column_of("ID", values).role == Role.MEASUREMENT


@pytest.mark.parametrize(
    ("name", "values", "why"),
    [
        ("patient_id", DISTINCT % 12, "an ID"),
        ("a", [f"P{number}" for number in DISTINCT], "an ID"),
        ("a", [f"{number:06}" for number in DISTINCT], "an ID"),
        ("a", DATES, "dates"),
        ("a", DATES.tz_localize("UTC"), "dates"),
        ("a", DATES.date, "dates"),
        ("a", ["31.01.2024", "1 Feb 2024"] * 30, "dates"),
        ("a", [3.2021, 10.202, 12.1999] * 20, "dates"),
        ("a", ["03.2021", "10.2020", "12.1999"] * 20, "dates"),
        ("a", ["3/2021", "10/2020", "12/1999"] * 20, "dates"),
        ("CLM_FROM", DATES.strftime("%Y%m%d").astype(int), "dates"),
        ("a", DATES.strftime("%Y%m%d1530").astype(int), "dates"),
        ("admitted", DATES.strftime("%Y%m").astype(int), "dates"),
        ("Subject", [f"S{number % 6}" for number in range(ROWS)], "an ID"),
        ("member", np.arange(ROWS) % 15, "an ID"),
        ("Patient last name", ["Lee", "Kim", "Roy"] * 20, "names"),
        ("admitted", DISTINCT + 45_000, "dates"),
        ("collected", DISTINCT + 45_000, "dates"),
        ("a", [f"seen for the {number}th time" for number in DISTINCT], "free text"),
        ("Last Name", ["Lee", "Kim", "Roy"] * 20, "names"),
    ],
)
def test_what_identifies_a_record(name, values, why):
    column = column_of(name, values)
    assert column.role == Role.DATE if why == "dates" else column.why == why


@pytest.mark.parametrize("values", [[1.2, 2.2, 3.2], [1.2021, 1.1998, 1.2005], [1.2021, 2.2021, 3.5]])
def test_numbers_that_only_resemble_months_stay_features(values):
    assert column_of("a", values * 20).role == Role.MEASUREMENT


@pytest.mark.parametrize(
    "values",
    [
        pd.array([1, None, 3] * 20, dtype="Int64"),
        pd.array([1, None, 3] * 20, dtype="Float32"),
        pd.array([1, None, 3] * 20, dtype="int8[pyarrow]"),
        np.array([1, None, 3.0] * 20, dtype=object),
        [Decimal(1), None, Decimal(3)] * 20,
        [" 1", "NA", "3.0"] * 20,
        [1, "n.d.", 3] * 20,
        pd.to_timedelta([1, None, 3] * 20, unit="D"),
    ],
)
def test_numbers_of_any_dtype_become_floats(values):
    np.testing.assert_array_equal(column_of("a", values).values, [1, np.nan, 3] * 20)


@pytest.mark.parametrize(
    ("values", "levels"),
    [
        ([True, False] * 30, [False, True]),
        (pd.array([True, None, False] * 20), [False, True]),
        (["yes", "Yes ", "yes", "no", "no", "NO"] * 10, ["no", "yes"]),
        ([b"a", b"\xff"] * 30, ["0xff", "a"]),
        (["AA", "Aa", "aa"] * 20, ["AA", "Aa", "aa"]),
        (["0", "1", "2", "3+"] * 15, ["0", "1", "2", "3+"]),
        (pd.Categorical([3, 1] * 30, categories=[3, 2, 1], ordered=True), [3, 1]),
    ],
)
def test_categories_have_no_order(values, levels):
    column = column_of("a", values)
    assert (column.role, column.levels) == (Role.CATEGORY, levels)


def test_whole_numbers_named_as_codes_are_categories():
    assert column_of("CPT code", [99213, 80053, 93000] * 20).levels == [80053, 93000, 99213]


def test_misfits_are_named_but_not_on_pages():
    table = table_of("crp", ["<0.5"] * 4 + ["n.d."] * 32 + list(map(str, DISTINCT[:24])))
    assert table.summary()[-1] == "crp: 36 cells are not plain numbers ('<0.5' in row 0, 'n.d.' in row 4)."
    assert table.summary(private=True)[-1] == "crp: 36 cells are not plain numbers."


def test_constant_and_empty_columns_are_not_used():
    frame = pd.DataFrame({("a", 1): MEASURED, ("a", 2): 7, ("b", 1): np.nan}, index=["same"] * ROWS)
    assert type_table(frame).summary()[-1] == "Not used: ('a', 2) (constant), ('b', 1) (empty)"


def test_the_user_overrides_the_guesses():
    frame = pd.DataFrame({"id": DISTINCT, "a": DISTINCT, "b": 1, "c": DISTINCT % 3, "d": DISTINCT % 2})
    table = type_table(frame, id="a", ignore=["b"], label="d", feature=["id"], categorical=["c"])
    assert [column.role for column in table.columns] == [
        "measurement",
        "identifier",
        "ignored",
        "category",
        "label",
    ]


@pytest.mark.parametrize("role", Role)
def test_any_role_can_be_given(role):
    assert column_of("a", DISTINCT % 9 + 45_000, roles={"a": str(role)}).role == role


@pytest.mark.parametrize(
    ("frame", "roles", "message"),
    [
        (pd.DataFrame({"a": [1]}), {}, "Too few rows"),
        (pd.DataFrame({"a": [1j, 2j]}), {}, "complex"),
        (
            pd.DataFrame({"id": DISTINCT, "a": 1}),
            {},
            r"No column can be used: id \(an ID\) and a \(constant\)",
        ),
        (pd.DataFrame({"weight": MEASURED}), {"ignore": ["wieght"]}, "Did you mean 'weight'"),
        (pd.DataFrame({"a": MEASURED}), {"id": ["a"], "label": "a"}, "both identifier and label"),
        (pd.DataFrame({"a": MEASURED}), {"roles": {"a": "dates"}}, "Did you mean 'date'"),
        (pd.DataFrame({"a": MEASURED, "b": ["x", "z"] * 30}), {"time": "b"}, "cannot be the time"),
    ],
)
def test_bad_tables(frame, roles, message):
    with pytest.raises(InputError, match=message):
        type_table(frame, **roles)


@pytest.mark.parametrize(
    ("name", "is_code"), [("ICD9", True), ("diag_1", True), ("Primary dx", True), ("age at diagnosis", False)]
)
def test_a_diagnosis_with_decimals_has_no_order(name, is_code):
    assert (column_of(name, [250.01, 401.9, 428.0] * 20).role == Role.CATEGORY) == is_code


def test_the_id_that_tells_records_apart_comes_first():
    frame = pd.DataFrame({"Unnamed: 0": range(ROWS), "site_id": DISTINCT % 4, "mrn": DISTINCT, "a": MEASURED})
    assert type_table(frame).identifiers() == [2, 0]


@pytest.mark.parametrize(
    ("bound", "value"),
    [("<0.5", 0.5), ("≤ 0,5", 0.5), (">1,000", 1000), ("1000+", 1000), (">1.000", np.nan), ("<LOD", np.nan)],
)
def test_a_common_bound_counts_as_its_limit(bound, value):
    table = table_of("a", [bound] * 12 + list(map(str, DISTINCT[12:])))
    np.testing.assert_array_equal(table.columns[0].values, [value] * 12 + list(DISTINCT[12:]))
    assert bound in table.summary()[-1]
    np.testing.assert_array_equal(again(table, a=[bound]).values, [value])


def test_a_code_matches_whether_it_was_read_as_text_or_as_a_number():
    reference = table_of("dx", ["038.0", "250.10", "V45.8"] * 20)
    assert again(reference, dx=[38.0, 250.1, 380]).series().tolist() == ["038.0", "250.10", 380]


def test_a_new_records_flagged_result_is_its_number():
    assert again(table_of("k", MEASURED), k=["8.9 H", "2 L", "4.1"] * 3).values.tolist() == [8.9, 2, 4.1] * 3


@pytest.mark.parametrize(
    "name", ["HCPCS_CD", "HCPCS_CD_1", "cpt4", "CPT-4", "proc_cd", "PLACE_OF_SRVC_CD", "dx_cd"]
)
def test_codes_under_a_claims_name_are_categories(name):
    codes = [*map(str, DISTINCT[:11] + 99_000), "J1100"]
    assert set(column_of(name, codes * 5).levels) == set(codes)


@pytest.mark.parametrize("name", ["CD4", "cd4 count", "CD_4", "Cd", "blood_Cd", "urine cd", "CPT1"])
def test_cd4_and_cadmium_are_measurements(name):
    assert column_of(name, DISTINCT).role == Role.MEASUREMENT


def test_a_bound_may_fill_most_of_a_column_with_few_other_values():
    table = table_of("troponin", ["<0.01"] * 56 + ["0.02", "0.03", "0.03", "48.5"])
    assert table.columns[0].values.tolist() == [0.01] * 56 + [0.02, 0.03, 0.03, 48.5]
    assert "'<0.01' counts as 0.01" in table.summary()[-1]


@pytest.mark.parametrize("levels", [["1", "2", ">2"], ["<0.5", "0.5", "0.6-1", ">1"]])
def test_a_bound_among_grades_or_bands_is_a_category(levels):
    assert set(column_of("a", levels * (ROWS // len(levels))).levels) == set(levels)

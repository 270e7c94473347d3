from decimal import Decimal

import numpy as np
import pandas as pd
import pytest

from whyodd import InputError
from whyodd.table.columns import split_columns
from whyodd.table.columns.reference import match_reference

ROWS = 60
RANDOM = np.random.default_rng(0)
DISTINCT = RANDOM.permutation(900)[:ROWS] + 100
MEASURED = RANDOM.normal(size=ROWS)
DATES = pd.date_range("2024-01-01", periods=ROWS, freq="D")


def split(name, values, **roles):
    return split_columns(pd.DataFrame({name: values, "other": MEASURED}), **roles)


@pytest.mark.parametrize(
    "name",
    ["id", "PatientID", "patient_id", "MRN", "Claim No.", "record number", "Unnamed: 0", "index", "zip"],
)
def test_whole_numbers_under_an_id_name_identify(name):
    assert list(split(name, DISTINCT).identifiers) == [name]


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
    assert name in split(name, values).features


@pytest.mark.parametrize("values", [MEASURED, DISTINCT % 2])
def test_an_id_name_is_not_enough(values):
    assert "ID" in split("ID", values).features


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
        ("Patient last name", ["Lee", "Kim", "Roy"] * 20, "free text"),
        ("admitted", DISTINCT + 45_000, "dates"),
        ("collected", DISTINCT + 45_000, "dates"),
        ("a", [f"seen for the {number}th time" for number in DISTINCT], "free text"),
        ("Last Name", ["Lee", "Kim", "Roy"] * 20, "free text"),
    ],
)
def test_what_identifies_a_record(name, values, why):
    table = split(name, values)
    assert (list(table.features), list(table.identifiers), table.unused) == (["other"], [name], {name: why})


@pytest.mark.parametrize("values", [[1.2, 2.2, 3.2], [1.2021, 1.1998, 1.2005], [1.2021, 2.2021, 3.5]])
def test_numbers_that_only_resemble_months_stay_features(values):
    assert "a" in split("a", values * 20).features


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
    column = split("a", values).features["a"]
    assert column.dtype == float
    np.testing.assert_array_equal(column, [1, np.nan, 3] * 20)


@pytest.mark.parametrize(
    ("values", "levels"),
    [
        ([True, False] * 30, [False, True]),
        (pd.array([True, None, False] * 20), [False, True]),
        (["yes", "Yes ", "yes", "no", "no", "NO"] * 10, ["no", "yes"]),
        ([b"a", b"\xff"] * 30, ["a", "\ufffd"]),
        (["AA", "Aa", "aa"] * 20, ["AA", "Aa", "aa"]),
        (["0", "1", "2", "3+"] * 15, ["0", "1", "2", "3+"]),
        (pd.Categorical([3, 1] * 30, categories=[3, 2, 1], ordered=True), [3, 1]),
    ],
)
def test_categories_have_no_order(values, levels):
    column = split("a", values).features["a"]
    assert (list(column.cat.categories), column.cat.ordered) == (levels, False)


def test_whole_numbers_named_as_codes_are_categories():
    assert list(split("CPT code", [99213, 80053, 93000] * 20).features["CPT code"].cat.categories) == [
        80053,
        93000,
        99213,
    ]


def test_strays_count_as_missing_and_are_named():
    table = split("crp", ["<0.5"] * 4 + ["n.d."] * 32 + list(map(str, DISTINCT[:24])))
    assert table.features["crp"].isna().sum() == 36
    assert (
        "36 cells are not numbers and count as missing ('<0.5' in row 0, 'n.d.' in row 4)" in table.notes[0]
    )


def test_rows_index_and_constant_columns_stay():
    frame = pd.DataFrame({("a", 1): MEASURED, ("a", 2): 7, ("b", 1): np.nan}, index=["same"] * ROWS)
    table = split_columns(frame)
    pd.testing.assert_frame_equal(table.features, frame.iloc[:, :2].astype(float))
    assert table.summary()[-1] == "Not used: ('b', 1) (empty), ('a', 2) (constant)"


def test_the_user_overrides_the_guesses():
    frame = pd.DataFrame({"id": DISTINCT, "a": DISTINCT, "b": 1, "c": DISTINCT % 3, "d": DISTINCT % 2})
    table = split_columns(frame, id="a", ignore=["b"], label="d", feature=["id"], categorical=["c"])
    assert table.features.dtypes.map(str).to_dict() == {"id": "float64", "c": "category"}
    assert (list(table.identifiers), table.label.name) == (["a"], "d")


@pytest.mark.parametrize(
    ("frame", "roles", "message"),
    [
        (pd.DataFrame({"a": [1, np.inf, 2]}), {}, "'a' is infinite in row 1"),
        (pd.DataFrame({"a": ["1", "2", "-inf"]}), {}, "'a' is infinite in row 2"),
        (pd.DataFrame({"a": [1, -1.7e308, 2]}), {}, "as good as infinite in row 1"),
        (pd.DataFrame([[1, 2], [3, 4]], columns=["a", "a"]), {}, "named 'a'"),
        (pd.DataFrame({"a": [1]}), {}, "Too few rows"),
        (pd.DataFrame({"a": [1j, 2j]}), {}, "complex"),
        (pd.DataFrame({"id": DISTINCT, "a": 1}), {}, r"No column can be used: id \(an ID\), a \(constant\)"),
        (pd.DataFrame({"weight": MEASURED}), {"ignore": ["wieght"]}, "Did you mean 'weight'"),
        (pd.DataFrame({"a": MEASURED}), {"id": ["a"], "label": "a"}, "both id and label"),
    ],
)
def test_bad_tables(frame, roles, message):
    with pytest.raises(InputError, match=message):
        split_columns(frame, **roles)


def test_new_records_take_the_references_columns_and_codes():
    reference = split("ward", ["ICU", "Surgery"] * 30)
    new = pd.DataFrame({"extra": 1, "other": ["2.5", "n.d.", "1"], "ward": ["surgery", "Burns", None]})
    table, known = match_reference(new, reference)
    assert table.features["ward"].cat.codes.tolist() == [1, 2, -1]
    assert list(known["ward"].cat.categories) == ["ICU", "Surgery", "Burns"]
    np.testing.assert_array_equal(table.features["other"], [2.5, np.nan, 1])
    with pytest.raises(InputError, match=r"lack 1 .* 'ward'"):
        match_reference(new[["other"]], reference)


@pytest.mark.parametrize(
    ("name", "is_code"), [("ICD9", True), ("diag_1", True), ("Primary dx", True), ("age at diagnosis", False)]
)
def test_a_diagnosis_with_decimals_has_no_order(name, is_code):
    assert (split(name, [250.01, 401.9, 428.0] * 20).features[name].dtype == "category") == is_code


def test_the_id_that_tells_records_apart_comes_first():
    frame = pd.DataFrame({"Unnamed: 0": range(ROWS), "site_id": DISTINCT % 4, "mrn": DISTINCT, "a": MEASURED})
    assert list(split_columns(frame).identifiers) == ["mrn", "site_id", "Unnamed: 0"]


@pytest.mark.parametrize(
    ("bound", "value"),
    [("<0.5", 0.5), ("≤ 0,5", 0.5), (">1,000", 1000), ("1000+", 1000), (">1.000", np.nan), ("<LOD", np.nan)],
)
def test_a_common_bound_counts_as_its_limit(bound, value):
    table = split("a", [bound] * 12 + list(map(str, DISTINCT[12:])))
    np.testing.assert_array_equal(table.features["a"], [value] * 12 + list(DISTINCT[12:]))
    assert bound in table.notes[0]
    new, _ = match_reference(pd.DataFrame({"a": [bound], "other": 1}), table)
    np.testing.assert_array_equal(new.features["a"], [value])


def test_a_code_matches_whether_it_was_read_as_text_or_as_a_number():
    reference = split("dx", ["038.0", "250.10", "V45.8"] * 20)
    table, _ = match_reference(pd.DataFrame({"dx": [38.0, 250.1, 380], "other": 1}), reference)
    assert table.features["dx"].tolist() == ["038.0", "250.10", 380]


def test_a_new_records_flagged_result_is_its_number():
    new = pd.DataFrame({"k": ["8.9 H", "2 L", "4.1"] * 3, "other": 1})
    assert match_reference(new, split("k", MEASURED))[0].features["k"].tolist() == [8.9, 2, 4.1] * 3


@pytest.mark.parametrize(
    "name", ["HCPCS_CD", "HCPCS_CD_1", "cpt4", "CPT-4", "proc_cd", "PLACE_OF_SRVC_CD", "dx_cd"]
)
def test_codes_under_a_claims_name_are_categories(name):
    codes = [*map(str, DISTINCT[:11] + 99_000), "J1100"]
    assert set(split(name, codes * 5).features[name].cat.categories) == set(codes)


@pytest.mark.parametrize("name", ["CD4", "cd4 count", "CD_4", "Cd", "blood_Cd", "urine cd", "CPT1"])
def test_cd4_and_cadmium_are_measurements(name):
    assert split(name, DISTINCT).features[name].dtype == float


def test_a_bound_may_fill_most_of_a_column_with_few_other_values():
    table = split("troponin", ["<0.01"] * 56 + ["0.02", "0.03", "0.03", "48.5"])
    assert table.features["troponin"].tolist() == [0.01] * 56 + [0.02, 0.03, 0.03, 48.5]
    assert "'<0.01' counts as 0.01" in table.notes[0]


@pytest.mark.parametrize("levels", [["1", "2", ">2"], ["<0.5", "0.5", "0.6-1", ">1"]])
def test_a_bound_among_grades_or_bands_is_a_category(levels):
    assert set(split("a", levels * (ROWS // len(levels))).features["a"].cat.categories) == set(levels)

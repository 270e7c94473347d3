import msgspec
import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

import whyodd
from whyodd.table.inputs import as_records
from whyodd.table.schema import Schema, type_table
from whyodd.table.typed import Role

RANDOM = np.random.default_rng(0)
WHO = np.repeat(np.arange(60), 6)
ROWS = len(WHO)
VISITS = pd.DataFrame(
    {
        "patient_id": [f"P{1000 + who}" for who in WHO],
        "clinic": np.array(["North", "South", "East"])[WHO % 3],
        "seen": pd.Timestamp("2020-01-01") + pd.to_timedelta(RANDOM.integers(0, 2000, ROWS), unit="D"),
        "sex": RANDOM.choice(["F", "M"], 60)[WHO],
        "weight": [f"{value:.1f} kg" for value in RANDOM.normal(70, 9, ROWS)],
        "crp": ["<0.5" if value < 0.5 else f"{value:.1f}" for value in RANDOM.exponential(4, ROWS)],
        "pulse": RANDOM.normal(72, 9, ROWS).round().astype(int),
    }
).assign(seen=lambda frame: frame.seen.dt.strftime("%m/%d/%Y"))


def parts(frame, **given):
    table = type_table(frame, **given)
    return [
        None if place is None else table.columns[place].name
        for place in (table.subject, table.time, table.site)
    ]


def test_subject_time_and_site_are_found_shown_and_overridden():
    assert type_table(VISITS).summary()[1] == "Subject: patient_id (60). Time: seen. Site: clinic (3)."
    assert parts(VISITS, subject=False, time="pulse", site="sex") == [None, "pulse", "sex"]
    assert parts(VISITS, id="patient_id")[0] == "patient_id"


@pytest.mark.parametrize("labels", [VISITS.patient_id, WHO * 7 + 13, [f"k{who}" for who in WHO]])
def test_values_show_the_subject_under_any_name_and_in_any_order(labels):
    frame = (
        VISITS.assign(patient_id=labels).rename(columns={"patient_id": "zq"}).sample(frac=1, random_state=0)
    )
    assert parts(frame) == ["zq", "seen", "clinic"]


def test_a_schedule_shows_subject_and_time_with_no_help_from_names():
    frame = pd.DataFrame(
        {"zq": WHO * 7, "zr": np.tile(np.arange(6), 60), "zs": VISITS.sex, "zt": VISITS.pulse}
    )
    assert parts(frame) == ["zq", "zr", None]


def test_one_row_each_or_a_few_twice_is_no_subject():
    once = VISITS.drop_duplicates("patient_id")
    assert parts(pd.concat([once, once[:3]])) == [None, "seen", "clinic"]


def test_measurements_that_repeat_are_no_subject():
    assert parts(VISITS.drop(columns="patient_id"))[0] is None


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("pbcseq", ["id", "day", None]),
        ("dietox", ["Pig", "Time", None]),
        ("covid_testing", ["subject_id", "pan_day", "clinic_name"]),
        ("opt", [None, None, "Clinic"]),
        *((name, [None] * 3) for name in ("nhefs", "flchain", "NCbirths", "cardiac_failure_df")),
    ],
)
def test_real_tables(mirror, name, expected):
    path = mirror / "tables" / f"{name}.csv"
    assert parts(whyodd.read_table(path)) == parts(pd.read_csv(path).drop(columns="rownames")) == expected


@pytest.mark.parametrize(
    ("values", "role"),
    [
        (RANDOM.choice([220612, 220615, 220628, 220633], ROWS), Role.CATEGORY),
        (RANDOM.integers(101, 113, ROWS), Role.SITE),
        (RANDOM.integers(1, 6, ROWS), Role.MEASUREMENT),
        (RANDOM.integers(1995, 2004, ROWS), Role.MEASUREMENT),
        (RANDOM.normal(140, 3, ROWS).astype(int), Role.MEASUREMENT),
        (RANDOM.choice([1000, 1250, 1500, 2000], ROWS), Role.MEASUREMENT),
    ],
)
def test_numbers_are_codes_only_if_their_values_say_so(values, role):
    assert type_table(pd.DataFrame({"zq": values})).columns[0].role == role


def test_an_arrays_numbers_are_measurements():
    table = type_table(pd.DataFrame(np.c_[np.arange(ROWS), WHO % 12 + 101]))
    assert table.having(Role.MEASUREMENT) == [0, 1]


@pytest.mark.parametrize(
    "names",
    [
        [f"Zyx{letter}, Wuv" for letter in "abcdef"],
        [f"Qor{letter} Zyx{letter}" for letter in "abcdefghij"],
        ["maria okoro", "john bell", "tove lund"],
        ["Dr Zyx", "Dr Wuv"],
        ["Smith", "Patel", "Okoro", "Lund"],
        [f"{letter}@example.org" for letter in "abc"],
    ],
)
def test_people_stay_out_of_the_schema(names):
    table = type_table(VISITS.assign(zq=np.resize(names, ROWS)))
    saved = msgspec.json.encode(Schema.of(table)).decode()
    assert table.columns[-1].role == Role.TEXT
    assert not any(secret in saved for secret in [*names, "P1000"])


def test_a_heading_takes_the_least_revealing_identifier():
    rows = range(30)
    frame = pd.DataFrame(
        {
            "zq": [f"555-01{row:03}" for row in rows],
            "surname": [f"Zyx{row}" for row in rows],
            "mrn": [f"A{row}" for row in rows],
            "a": RANDOM.normal(size=30),
        }
    )
    assert type_table(frame).identifying() == [2]
    assert type_table(frame, ignore="mrn").identifying() == [1]
    assert type_table(frame, ignore=["mrn", "surname"]).identifying() == []
    assert type_table(frame, id=["mrn", "zq", "surname"]).identifying() == [2, 0, 1]


def test_a_saved_schema_types_any_part_of_its_table_alike():
    table = type_table(VISITS)
    schema = msgspec.json.decode(msgspec.json.encode(Schema.of(table)), type=Schema)
    for row in range(0, ROWS, 17):
        for part in (
            VISITS[row : row + 15],
            VISITS[row : row + 1],
            VISITS.iloc[row],
            VISITS.iloc[row].to_dict(),
        ):
            again = schema.apply(part)
            assert (again.subject, again.time, again.site) == (0, 2, 1)
            assert [c.values[0] for c in again.columns[1:]] == [c.values[row] for c in table.columns[1:]]


def test_new_records_keep_the_known_codes_and_units():
    table = Schema.of(type_table(VISITS)).apply(
        pd.DataFrame({"extra": 1, "weight": ["70 lb", "70", "71.5 KG"], "clinic": ["south", "West", None]})
    )
    assert table.columns[1].levels == ["East", "North", "South", "West"]
    np.testing.assert_array_equal(table.columns[1].values, [2, 3, np.nan])
    np.testing.assert_array_equal(table.columns[4].values, [np.nan, 70, 71.5])
    assert [column.name for column in table.columns if not column.absent] == ["clinic", "weight", "extra"]


def test_a_whole_file_in_another_unit_is_no_set_of_plain_numbers(tmp_path):
    VISITS.assign(weight=VISITS.weight.str.replace("kg", "lb")).to_csv(tmp_path / "a.csv", index=False)
    table = Schema.of(type_table(VISITS)).apply(whyodd.read_table(tmp_path / "a.csv"))
    assert len(table.columns[4].misfits) == ROWS


@pytest.mark.parametrize(
    "convert", [pl.from_pandas, pa.Table.from_pandas, lambda frame: frame.to_dict("records")]
)
def test_polars_arrow_and_dicts(convert):
    pd.testing.assert_frame_equal(whyodd.schema(convert(VISITS)), whyodd.schema(VISITS))


def test_five_rows_and_repeated_names():
    frame = VISITS[::70][:5].set_axis(["id", "a", "a", "sex", "b", "b", "b"], axis=1).iloc[:, [0, 2, 3, 4, 6]]
    assert whyodd.schema(frame).set_index("column").role.to_dict() == {
        "id": "identifier",
        "a": "date, time",
        "sex": "category",
        "b": "measurement",
        "b (2)": "measurement",
    }


def test_a_hospital_named_after_a_person_is_a_site():
    assert parts(VISITS.assign(clinic=np.resize(["St John", "St Mary", "St Paul"], ROWS)))[2] == "clinic"


def test_numbers_handed_out_in_turn_are_subjects_although_most_come_once():
    who = np.random.default_rng(1).permutation(np.r_[1:281, 1:81])
    assert parts(pd.DataFrame({"zq": who, "zr": VISITS.pulse}))[0] == "zq"


def test_a_few_unusual_full_names_are_no_category():
    names = ["Oyelaran Adebayo", "Tuva Lindqvist", "Kwame Boateng"]
    kinds = ["Never Smoker", "Former Smoker", "Current Smoker"]
    table = type_table(VISITS.assign(zq=np.resize(names, ROWS), zr=np.resize(kinds, ROWS)))
    assert [column.role for column in table.columns[-2:]] == [Role.TEXT, Role.CATEGORY]


def test_new_records_may_be_a_list_of_dicts():
    schema = Schema.of(type_table(VISITS))
    table = schema.apply(as_records([{"pulse": 61}, {"pulse": 62, "sex": "M"}], schema.names))
    assert table.columns[-1].values.tolist() == [61, 62]


def test_the_ids_of_just_two_patients_stay_out_of_the_schema():
    assert "P1000" not in msgspec.json.encode(Schema.of(type_table(VISITS[:12]))).decode()

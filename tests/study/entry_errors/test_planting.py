import numpy as np
import pandas as pd
import pytest

from whyodd import InputError
from whyodd.study.entry_errors import record_faults
from whyodd.study.entry_errors.clean_tables import GENERATORS, stays, visits
from whyodd.study.entry_errors.fault_cases import CASES, base_table
from whyodd.study.entry_errors.hospital import retyped
from whyodd.study.entry_errors.planting import plant, rows_per_kind
from whyodd.study.entry_errors.real_tables import MEASUREMENTS, measurements_of
from whyodd.study.entry_errors.site_faults import CHANGES, faulty_site

NAMES = ["height", "weight", "pulse"]
TABLE = pd.DataFrame(np.random.default_rng(0).normal([170, 75, 70], 9, (6000, 3)).round(1), columns=NAMES)
TABLE = TABLE.assign(pulse=TABLE["pulse"].where(TABLE.index % 3 > 0).round(), sex="F")


def changed(before, after):
    return (before != after) & ~(before.isna() & after.isna())


@pytest.mark.parametrize(("rows", "each"), [(202, 2), (1629, 3), (3772, 6), (15524, 10)])
def test_rows_per_kind(rows, each):
    assert rows_per_kind(rows) == each


def test_the_errors_are_exactly_the_cells_that_changed():
    before = TABLE.copy()
    table, errors = plant(TABLE, NAMES, 0)
    assert TABLE.equals(before)
    differ = changed(TABLE, table).stack()
    assert set(differ.index[differ]) == set(zip(errors["row"], errors["column"], strict=True))
    assert errors.groupby("kind")["row"].nunique().tolist() == [10] * 6
    assert (errors["row"].nunique(), len(errors)) == (60, 70)
    spread = (TABLE[NAMES].quantile(0.75) - TABLE[NAMES].quantile(0.25)) / 1.349
    for error in errors.itertuples():
        assert (error.truth, error.value) == (
            TABLE.at[error.row, error.column],
            table.at[error.row, error.column],
        )
        assert abs(error.value - error.truth) > spread[error.column]
    assert errors.equals(plant(TABLE, NAMES, 0)[1])
    assert not errors.equals(plant(TABLE, NAMES, 1)[1])


def test_each_kind_is_what_its_name_says():
    table = pd.DataFrame({"a": [17.3] * 12, "b": [61.0] * 12})
    table.loc[12] = [17.4, 61]
    errors = pd.concat(
        plant(pd.concat([table] * 3, ignore_index=True), ["a", "b"], seed)[1] for seed in range(40)
    )
    values = errors[errors["truth"] == 17.3].groupby("kind")["value"].agg(set).to_dict()
    assert values == {
        "decimal": {173, 1.73},
        "unit": {38.1, 43.9, 7.8, 6.8},
        "digits": {71.3, 13.7},
        "swap": {61},
        "code": {0, 99, 999, -9},
        "other": {17.4},
    }


def test_a_table_with_no_room_for_a_kind_is_refused():
    with pytest.raises(InputError, match="'digits'"):
        plant(pd.DataFrame({"a": [5.0] * 20, "b": [7.0] * 20}), ["a", "b"], 0)


def test_the_measurements_are_those_of_the_benchmark(mirror):
    listed = pd.read_csv(mirror / "tables/sources.csv").dropna().set_index("table")["measurements"]
    assert {name: measurements_of(name) for name in MEASUREMENTS} == listed.str.split().to_dict()


@pytest.mark.parametrize(("kind", "name", "planter"), CASES)
def test_a_fault_changes_its_own_rows_and_no_others(mirror, kind, name, planter):
    before = base_table(name, {each: mirror / f"tables/{each}.csv" for each in MEASUREMENTS})
    table = before.copy()
    faults = planter(table, np.random.default_rng(0))
    rows = set(np.flatnonzero(changed(before, table).any(axis=1)))
    sites = before.get("Clinic", before.get("centre"))
    owned = [set(fault.rows or np.flatnonzero(sites == fault.site)) for fault in faults]
    assert all(rows & own for own in owned)
    assert rows <= set().union(*owned)


def test_carried_values_stay_within_the_patient():
    table = visits(np.random.default_rng(0), 500)
    for fault in record_faults.carried(table, np.random.default_rng(1), "patient", ["value_0"]):
        assert table.loc[list(fault.rows), ["patient", "value_0", "day"]].nunique().tolist() == [1, 1, 4]


def test_a_site_that_rounds_keeps_only_tens():
    table = TABLE.assign(site=np.resize(["A", "B"], len(TABLE)), height=TABLE["height"] * 2)
    (fault,) = faulty_site(table, np.random.default_rng(0), CHANGES["site rounds"], "site", {"height": 1})
    tens = (table["height"] % 10 == 0).groupby(table["site"] == fault.site).mean()
    assert tens[True] == 1 and tens[False] < 0.05


def test_retyping_keeps_the_wrong_cells_wrong_and_the_right_ones_right():
    clean = pd.DataFrame({"a": ["yes", "no", "7"] * 30, "b": ["35233", "aa", "al"] * 30})
    dirty = clean.mask(np.random.default_rng(0).random(clean.shape) < 0.5, "x")
    again = retyped(clean, dirty, 0)
    assert (again != clean).equals(dirty != clean)
    assert (again != "").all(axis=None) and (again == "x").sum(axis=None) < 3


@pytest.mark.parametrize("generate", GENERATORS.values())
def test_a_clean_table_depends_on_its_seed_alone(generate):
    first, again, other = (generate(np.random.default_rng(seed), 50) for seed in (0, 0, 1))
    assert len(first) == 50 and first.equals(again) and not first.equals(other)


def test_clean_stays_hold_no_contradiction():
    table = stays(np.random.default_rng(0), 2000)
    assert (table["admitted"] <= table["discharged"]).all()
    for born, admitted, age in table[["born", "admitted", "age"]].itertuples(index=False):
        assert age == int(admitted[:4]) - int(born[:4]) - (admitted[5:] < born[5:])

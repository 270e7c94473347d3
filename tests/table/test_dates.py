import numpy as np
import pandas as pd
import pytest

from whyodd.table.schema import type_table
from whyodd.table.typed import Role

DAYS = pd.Series(pd.date_range("2019-12-20", periods=60, freq="9D"))
MOMENTS = DAYS + pd.to_timedelta(np.arange(60) * 23, unit="min")
EARLY = DAYS[DAYS.dt.day <= 12].reset_index(drop=True)


def table_of(cells, **options):
    more = options.pop("more", {})
    return type_table(pd.DataFrame({"a": cells, "b": np.sqrt(np.arange(len(cells)))} | more), **options)


@pytest.mark.parametrize(
    "spelling",
    [
        "%Y-%m-%d",
        "%Y/%m/%d",
        "%d.%m.%Y",
        "%d/%m/%y",
        "%m/%d/%Y",
        "%m-%d-%y",
        "%d-%b-%y",
        "%d%b%Y",
        "%B %d, %Y",
        "%a, %d %b %Y",
        "%Y%m%d",
        "%Y. %m. %d.",
        "%Y年%m月%d日",
        "%d de %B de %Y",
    ],
)
def test_the_usual_spellings(spelling):
    assert table_of(DAYS.dt.strftime(spelling)).columns[0].series().tolist() == DAYS.tolist()


@pytest.mark.parametrize(
    "spelling",
    ["%Y-%m-%dT%H:%M:%S", "%Y-%m-%dT%H:%M:%S+02:00", "%m/%d/%Y %I:%M %p", "%d%b%Y:%H:%M:%S", "%Y%m%d%H%M"],
)
def test_times_of_day(spelling):
    assert table_of(MOMENTS.dt.strftime(spelling)).columns[0].series().tolist() == MOMENTS.tolist()


def test_a_date_is_shown_in_its_columns_order():
    assert table_of(DAYS.dt.strftime("%m/%d/%Y")).columns[0].show(31) == "02/01/1970"


@pytest.mark.parametrize("cell", ["31/02/2020", "12/25/2020", "unknown"])
def test_an_impossible_date_is_a_misfit(cell):
    assert table_of([cell, *DAYS.dt.strftime("%d/%m/%Y")]).columns[0].misfits == {0: cell}


def test_an_open_order_that_matters_is_never_guessed():
    cells = EARLY.dt.strftime("%m/%d/%Y")
    table = table_of(cells)
    assert (table.columns[0].role, "--date-order" in table.summary(private=True)[-1]) == (Role.TEXT, True)
    assert table_of(cells, date_order="mdy").columns[0].series().tolist() == EARLY.tolist()
    settled = table_of(cells, more={"c": DAYS[: len(EARLY)].dt.strftime("%m/%d/%Y")})
    assert settled.columns[0].series().tolist() == EARLY.tolist()


@pytest.mark.parametrize("spelling", ["%m/%d/%Y", "%d/%m/%Y"])
@pytest.mark.parametrize("day", [1, 5])
def test_an_open_order_that_changes_no_sequence_leaves_the_dates_checked(spelling, day):
    months = pd.Series(pd.date_range("2020-01-01", periods=40, freq="MS") + pd.Timedelta(days=day - 1))
    table = table_of(months.dt.strftime(spelling))
    assert table.columns[0].series().tolist() == months.tolist()
    assert "same sequence" in table.summary()[-1]


def test_one_ambiguous_cell_among_iso_dates_is_a_misfit():
    column = table_of(["03/04/2020", *DAYS.dt.strftime("%Y-%m-%d")]).columns[0]
    assert (column.role, column.misfits, column.show(31)) == (Role.DATE, {0: "03/04/2020"}, "1970-02-01")


@pytest.mark.parametrize(
    ("name", "role"),
    [
        ("visit date", Role.DATE),
        *((name, Role.MEASUREMENT) for name in ("charges_per_day", "cost per visit", "a")),
    ],
)
def test_day_numbers_need_a_name(name, role):
    days = (DAYS - pd.Timestamp("1899-12-30")).dt.days
    column = type_table(pd.DataFrame({name: days})).columns[0]
    assert (column.role, column.typed(0)) == (role, "2019-12-20" if role == Role.DATE else "43819")

import numpy as np
import pandas as pd
import pytest
from reference.cohorts import START, days, found, stays

from whyodd.checks.chronology.calendar_slips import day_for_month, join, split
from whyodd.checks.chronology.wrong_dates import Dates

pytestmark = pytest.mark.filterwarnings("error")


def table(rows=600, seed=0, drop=(), **given):
    return stays(np.random.default_rng(seed), rows, **given).drop(columns=list(drop))


def named(frame, new=None):
    return {(each.row, frame.columns[each.column]): each for each in found(Dates, frame, new)}


def test_the_calendar_agrees_with_pandas():
    dates = pd.date_range("1899-11-01", "2101-01-01", freq="97D")
    counts = (dates - pd.Timestamp(0)).days.to_numpy(float)
    np.testing.assert_array_equal(split(counts), [dates.year, dates.month, dates.day])
    np.testing.assert_array_equal(join(*split(counts)), counts)
    # 2 January 1970 becomes 1 February, and there is no 13th month.
    np.testing.assert_array_equal(day_for_month(np.array([1.5, 12])), [31.5, np.nan])


@pytest.mark.parametrize("count", [1, 6, 60])
def test_reversed_order_is_one_problem_up_to_a_tenth_of_the_rows(count):
    frame = table()
    frame.loc[: count - 1, "discharged"] = frame.admitted[:count] - days(1 + np.arange(count) % 6)
    evidence = named(frame)
    assert set(evidence) == {(row, "discharged") for row in range(count)}
    assert {each.cause for each in evidence.values()} == {"before admitted"}
    assert min(each.strength for each in evidence.values()) >= 6


@pytest.mark.parametrize(
    ("column", "years"), [("admitted", -1), ("admitted", -20), ("discharged", 10), ("born", 100)]
)
@pytest.mark.parametrize("count", [3, 60])
def test_a_wrong_year_is_blamed_and_mended(column, years, count):
    right = table()
    frame = right.copy()
    frame.loc[: count - 1, column] += pd.DateOffset(years=years)
    evidence = named(frame)
    assert set(evidence) == {(row, column) for row in range(count)}
    mended = [each.expected == str(right[column][row].date()) for (row, _), each in evidence.items()]
    assert np.mean(mended) >= 0.8
    assert {each.cause for each in evidence.values()} == {"a wrong year"}


def test_day_and_month_exchanged_in_the_files_own_spelling():
    frame = table(drop=["born"])
    frame.loc[7, ["admitted", "discharged"]] = pd.to_datetime(["2022-03-05", "2022-09-03"])
    for name in ("admitted", "discharged"):
        frame[name] = frame[name].dt.strftime("%d/%m/%Y")
    ((cell, evidence),) = named(frame).items()
    assert (cell, evidence.expected, evidence.cause) == (
        (7, "discharged"),
        "09/03/2022",
        "day and month exchanged",
    )


@pytest.mark.parametrize(
    ("column", "date", "count"),
    [("born", "1900-01-01", 1), ("born", "1970-01-01", 30), ("discharged", "9999-12-31", 200)],
)
def test_placeholders(column, date, count):
    frame = table().astype({column: str})
    frame.loc[: count - 1, column] = date
    evidence = named(frame)
    assert set(evidence) == {(row, column) for row in range(count)}
    assert {each.cause for each in evidence.values()} == {f"{date} is a placeholder"}


def test_dates_known_only_by_their_year_are_no_placeholders():
    frame = table(drop=["age"])
    assert not named(frame.assign(born=frame.born.dt.strftime("%Y-01-01")))


@pytest.mark.parametrize("drop", [[], ["admitted", "discharged"]])
def test_an_age_that_contradicts_the_birth_date(drop):
    frame = table(drop=drop)
    right = frame.age[5]
    frame.loc[5, "age"] += 9
    ((cell, evidence),) = named(frame).items()
    assert cell == (5, "age")
    assert evidence.expected == pytest.approx(right, abs=1 if drop else 0)


def test_a_length_of_stay_that_contradicts_its_dates():
    frame = table()
    frame["nights"] = (frame.discharged - frame.admitted).dt.days
    frame.loc[5, "nights"] += 2
    assert {cell: each.expected for cell, each in named(frame).items()} == {
        (5, "nights"): frame.nights[5] - 2
    }


def test_a_lone_date_far_from_the_others():
    frame = table(drop=["born", "discharged"])
    frame.loc[9, "admitted"] = pd.Timestamp("2002-06-15")
    assert {cell: each.expected for cell, each in named(frame).items()} == {(9, "admitted"): "2022-06-15"}


def test_a_time_of_day_does_not_put_the_same_day_out_of_order():
    frame = table(length=np.random.default_rng(0).poisson(3, 600))
    assert not named(frame.assign(admitted=frame.admitted + pd.Timedelta(hours=15)))


@pytest.mark.parametrize(
    "shape", [("lognormal", 1, 1.3), ("exponential", 400), ("normal", 10, 6), ("normal", 0, 3)]
)
def test_natural_gaps_are_no_fault(shape):
    draw = getattr(np.random.default_rng(0), shape[0])
    assert sum(bool(named(table(1000, seed, length=draw(*shape[1:], 1000)))) for seed in range(15)) <= 1


def test_a_later_export_is_no_fault_but_its_wrong_dates_are():
    later = table(50, seed=1)
    later[["born", "admitted", "discharged"]] += pd.Timedelta(days=3 * 365)
    assert not named(table(), later)
    later.loc[4, "discharged"] = START
    assert set(named(table(), later.loc[[4]])) == {(0, "discharged")}

import numpy as np
import pytest
from reference.cohorts import FAULTS, courses, found, multisite, over_time, with_fault
from scipy import stats

from whyodd.checks.strata.conversions import conversion
from whyodd.checks.strata.periods import Periods
from whyodd.checks.strata.sites import Sites
from whyodd.checks.strata.standing import _to_sigmas

pytestmark = pytest.mark.filterwarnings("error")

CAUSES = {
    "another unit": "in another unit",
    "shifted by 2 deviations": "higher",
    "a quarter of the spread": "varies too little",
    "rounded to 10": "rounded to 10",
    "60% empty": "often empty",
}


@pytest.mark.parametrize("fault", FAULTS)
@pytest.mark.parametrize("sites", [2, 5, 30])
def test_a_sites_fault_is_one_finding(fault, sites):
    frame = multisite(np.random.default_rng(1), sites, 200 * sites)
    site = frame.site.value_counts().index[sites // 2]
    (each,) = found(Sites, with_fault(frame, frame.site == site, "dbp", fault))
    assert (each.row, frame.columns[each.column], each.group) == (None, "dbp", site)
    assert each.cause == f"{CAUSES[fault]} at site {site}"
    covers = CAUSES[fault] in ("in another unit", "higher")
    assert list(each.peers) == (np.flatnonzero(frame.site == site).tolist() if covers else [])


def test_two_sites_in_pounds_and_inches():
    frame = multisite(np.random.default_rng(0), 12, 2400)
    imperial = frame.site.isin(frame.site.value_counts().index[3:5])
    frame.loc[imperial, ["weight", "height"]] *= [2.2046, 1 / 2.54]
    questions = sorted(each.reason.split(". ")[-1] for each in found(Sites, frame.round(1)))
    assert questions == 2 * ["Is it in inches instead of centimetres?"] + 2 * [
        "Is it in pounds instead of kilograms?"
    ]


def test_a_childrens_hospital_is_no_fault():
    frame = multisite(np.random.default_rng(0), 8, 1600)
    frame.loc[frame.site == "S003", ["age", "height", "weight", "sbp"]] *= [0.15, 0.75, 1 / 2.2, 0.8]
    assert not found(Sites, frame.round(1))


def test_a_missing_form_is_one_finding():
    frame = multisite(np.random.default_rng(0), 8, 1600)
    frame.loc[frame.site == "S003", ["sbp", "dbp", "crp"]] = np.nan
    (each,) = found(Sites, frame)
    assert {frame.columns[place] for place in each.columns} == {"site", "sbp", "dbp", "crp"}


@pytest.mark.parametrize(("sites", "rows"), [(2, 200), (5, 150), (20, 2400), (100, 3000)])
def test_few_clean_tables_get_a_site_finding(sites, rows):
    frames = (multisite(np.random.default_rng(seed), sites, rows) for seed in range(25))
    assert sum(bool(found(Sites, frame, site="site")) for frame in frames) <= 2


@pytest.mark.parametrize("fault", FAULTS)
@pytest.mark.parametrize("until", ["2030-01-01", "2023-01-01"])
def test_a_periods_fault_is_one_finding(fault, until):
    frame = over_time(np.random.default_rng(0), 4000)
    period = frame.seen.between("2022-07-01", until)
    (each,) = found(Periods, with_fault(frame, period, "sbp", fault))
    assert (each.row, frame.columns[each.column]) == (None, "sbp")
    assert each.cause == f"{CAUSES[fault]} {each.group}"
    assert each.group.startswith(("from 2022-06", "from 2022-07"))
    assert each.group.endswith(" on") == (until > "2024")
    if fault == "another unit":
        assert sorted(each.peers) == np.flatnonzero(period).tolist()


def test_trends_seasons_and_growth_are_no_fault():
    assert not any(
        found(Periods, over_time(np.random.default_rng(seed), 2000, 2 + seed)) for seed in range(10)
    )
    frame = courses(np.random.default_rng(0), 100, 12)
    month = frame.groupby("id").cumcount() * 3
    infants = frame.assign(month=month, weight=(frame.weight / 22 * (1 + month) ** 0.57).round(2))
    assert not found(Periods, infants, subject="id", time="month")


@pytest.mark.parametrize(
    ("ours", "theirs", "words"),
    [
        ((4.9, 5.5, 6.1), (88, 98, 110), ("about 1/18 of", "mmol/L instead of mg/dL")),
        ((98, 98.6, 99.1), (36.7, 37, 37.3), ("on another scale than", "°F instead of °C")),
        ((12, 31, 80), (1.2, 3, 8), ("about 10 times", "another unit")),
        ((8, 21, 56), (1.2, 3, 8), None),  # days and weeks, but any factor would fit such a spread
        ((970, 980, 992), (88, 98, 110), None),  # moved, not scaled
    ],
)
def test_conversions(ours, theirs, words):
    assert (conversion(ours, theirs) or (None,))[:2] == (words or (None,))


def test_sigmas_agree_with_students_t():
    t, free = np.meshgrid([2.0, 5, 10, 40], [16, 40])
    np.testing.assert_allclose(_to_sigmas(t, free), stats.norm.isf(stats.t.sf(t, free)), rtol=0.01)


def test_a_site_that_orders_other_tests_is_no_fault():
    rng = np.random.default_rng(0)
    frame = multisite(rng, 8, 2400)[["id", "site", "sex"]]
    other_test = rng.random(2400) < np.where(frame.site == "S003", 0.9, 0.1)
    values = (rng.lognormal(4.6, 0.1, 2400) / np.where(other_test, 18, 1)).round(2)
    assert found(Sites, frame.assign(value=values))
    assert not found(Sites, frame.assign(value=values, test=np.where(other_test, "urea", "glucose")))

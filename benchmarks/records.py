"""False alarms and power of the checks on dates, records, sites, periods and batches, on generated tables."""

from collections.abc import Callable, Iterator
from functools import partial

import numpy as np
import pandas as pd
from reference.cohorts import FAULTS, courses, found, multisite, over_time, patients, stays, with_fault

from whyodd.checks.chronology.wrong_dates import Dates
from whyodd.checks.records.carried import Carried
from whyodd.checks.records.repeats import Repeats
from whyodd.checks.records.strangers import Strangers
from whyodd.checks.strata.batch import Batch
from whyodd.checks.strata.periods import Periods
from whyodd.checks.strata.sites import Sites

CLEAN, FAULTY = 100, 20  # tables of each kind
SITES = [(2, 200), (5, 500), (20, 2400), (100, 3000)]  # and rows


def _count(tables: int, test: Callable[[np.random.Generator], object]) -> str:
    return f"{sum(bool(test(np.random.default_rng(seed))) for seed in range(tables))} of {tables}"


def _alarm(check: type, make: Callable[..., pd.DataFrame], parts: dict, rng: np.random.Generator) -> list:
    return found(check, make(rng), **parts)


def _site_found(sites: int, rows: int, fault: str, rng: np.random.Generator) -> bool:
    frame = multisite(rng, sites, rows)
    site = frame.site.value_counts().index[sites // 2]
    evidence = found(Sites, with_fault(frame, frame.site == site, "sbp", fault), site="site")
    return any((each.group, frame.columns[each.column]) == (site, "sbp") for each in evidence)


def _period_found(rows: int, fault: str, rng: np.random.Generator) -> bool:
    frame = over_time(rng, rows)
    later = frame.seen.rank(pct=True) > rng.uniform(0.4, 0.85)
    return any(
        frame.columns[each.column] == "sbp" for each in found(Periods, with_fault(frame, later, "sbp", fault))
    )


def _unfair(rows: int, rng: np.random.Generator) -> list:
    return found(Batch, patients(rng, 1000), patients(rng, rows))


def measure() -> Iterator[tuple[str, str]]:
    coarse = ["id", "sex", "age", "height", "weight", "bmi"]
    clean = {
        "dates, 1,000 stays": (Dates, partial(stays, rows=1000), {}),
        "repeats, 10,000 rows of five columns": (Repeats, lambda rng: patients(rng, 10_000)[coarse], {}),
        "carried values, 150 patients": (Carried, partial(courses, subjects=150), {}),
        "another patient's visit, 150 patients": (Strangers, partial(courses, subjects=150), {}),
        "periods, 3,000 rows with a season and a trend": (Periods, partial(over_time, rows=3000), {}),
    }
    for sites, rows in SITES:
        for natural in (0.15, 0.4):
            make = partial(multisite, sites=sites, rows=rows, natural=natural)
            clean[f"{sites} sites, {rows:,} rows, {natural} deviations apart"] = Sites, make, {"site": "site"}
    for what, case in clean.items():
        yield f"False alarms: {what}", _count(CLEAN, partial(_alarm, *case))
    for rows in (5, 50, 5000):
        yield f"False alarms: a fair batch of {rows:,}", _count(CLEAN, partial(_unfair, rows))
    for fault in FAULTS:
        for sites, rows in SITES:
            yield (
                f"Found: {fault}, at one of {sites} sites",
                _count(FAULTY, partial(_site_found, sites, rows, fault)),
            )
        for rows in (300, 3000):
            yield (
                f"Found: {fault}, from a date on, {rows:,} rows",
                _count(FAULTY, partial(_period_found, rows, fault)),
            )

"""Generated tables in which nothing is wrong, so that every finding is a false alarm."""

from collections.abc import Callable

import numpy as np
import pandas as pd
from numpy.random import Generator

COLUMNS = 6


def _related(rng: Generator, rows: int) -> np.ndarray:
    """Standard normal columns that share two factors."""
    loadings = rng.normal(size=(2, COLUMNS))
    mixed = rng.normal(size=(rows, 2)) @ loadings + rng.normal(size=(rows, COLUMNS))
    return mixed / np.sqrt((loadings**2).sum(axis=0) + 1)


def _named(values: np.ndarray) -> pd.DataFrame:
    return pd.DataFrame(values).add_prefix("value_")


def _in_units(rng: Generator, standard: np.ndarray, decimals: int = 2) -> pd.DataFrame:
    centres = rng.uniform(20, 200, COLUMNS)
    return _named((centres * (1 + rng.uniform(0.04, 0.15, COLUMNS) * standard)).round(decimals))


def _uneven(rng: Generator, levels: int, rows: int, evenness: float = 1) -> np.ndarray:
    return rng.choice(levels, rows, p=rng.dirichlet(np.full(levels, evenness)))


def normal(rng: Generator, rows: int) -> pd.DataFrame:
    return _in_units(rng, _related(rng, rows))


def skewed(rng: Generator, rows: int) -> pd.DataFrame:
    """Log-normal and gamma, as laboratory values are."""
    logs = rng.uniform(0, 4, COLUMNS) + rng.uniform(0.3, 1.1, COLUMNS) * _related(rng, rows)
    return _named(np.c_[np.exp(logs), rng.gamma([1, 3], 10, (rows, 2))].round(2))


def student_t(rng: Generator, rows: int) -> pd.DataFrame:
    freedom = rng.integers(3, 8, COLUMNS)
    return _in_units(rng, _related(rng, rows) / np.sqrt(rng.chisquare(freedom, (rows, COLUMNS)) / freedom))


def counts(rng: Generator, rows: int) -> pd.DataFrame:
    """Poisson with a rate that varies by row, from rare events to hundreds."""
    return _named(rng.poisson(np.exp(rng.uniform(-1, 5, COLUMNS) + 0.6 * _related(rng, rows))))


def zero_inflated(rng: Generator, rows: int) -> pd.DataFrame:
    """Such as costs or doses: none for many, and skewed for the rest."""
    amounts = np.exp(rng.uniform(2, 6, COLUMNS) + 0.8 * _related(rng, rows)).round(1)
    return _named(amounts * (_related(rng, rows) > rng.uniform(-0.5, 1.3, COLUMNS)))


def rounded(rng: Generator, rows: int) -> pd.DataFrame:
    """Whole numbers heaped at fives, a five-point scale, and a score with a ceiling."""
    whole = _in_units(rng, _related(rng, rows), 0)
    table = whole.where(rng.random(whole.shape) < 0.6, (whole / 5).round() * 5)
    ability = rng.normal(size=(2, rows)) + rng.normal(size=rows)
    return table.assign(
        rating=(3 + ability[0]).round().clip(1, 5), score=(27 + 2 * ability[1]).round().clip(0, 30)
    )


def clustered(rng: Generator, rows: int) -> pd.DataFrame:
    """Three kinds of patient that no column names."""
    kind = _uneven(rng, 3, rows, 4)
    return _in_units(
        rng, rng.normal(0, 1.5, (3, COLUMNS))[kind] + rng.uniform(0.4, 1, (3, 1))[kind] * _related(rng, rows)
    )


def categories(rng: Generator, rows: int) -> pd.DataFrame:
    """Common and rare categories, which shift the measurements and each other."""
    wards = np.array(
        ["cardiology", "surgery", "oncology", "maternity", "neurology", "geriatrics", "renal", "burns"]
    )
    ward, male = _uneven(rng, len(wards), rows), rng.random(rows) < 0.5
    shifts = rng.normal(0, 0.7, (len(wards), COLUMNS))[ward] + np.outer(male, rng.normal(0, 0.7, COLUMNS))
    return _in_units(rng, shifts + _related(rng, rows), 1).assign(
        ward=wards[ward],
        sex=np.where(male, "M", "F"),
        smoker=np.where(rng.random(rows) < rng.uniform(0.1, 0.5, len(wards))[ward], "yes", "no"),
        insurer=np.array(["public", "private", "military", "none"])[_uneven(rng, 4, rows)],
    )


def missing(rng: Generator, rows: int) -> pd.DataFrame:
    """Gaps at random, a test that is ordered when another is high, and a question that is skipped."""
    table = normal(rng, rows)
    high = table["value_0"].rank(pct=True)
    table = table.mask(rng.random(table.shape) < rng.uniform(0, 0.4, COLUMNS))
    smoker = rng.random(rows) < 0.3
    return table.assign(
        follow_up=np.where(rng.random(rows) < high, rng.lognormal(2, 0.5, rows).round(1), np.nan),
        smoker=np.where(smoker, "yes", "no"),
        cigarettes=np.where(smoker, 1 + rng.poisson(rng.gamma(3, 4, rows)), np.nan),
    )


def derived(rng: Generator, rows: int) -> pd.DataFrame:
    """Columns that are computed from others, and then rounded."""
    height, index = rng.normal(170, 9, rows), rng.lognormal(3.25, 0.17, rows)
    weight, low = index * (height / 100) ** 2, rng.normal(78, 10, rows).round()
    high = low + rng.gamma(16, 3, rows).round()
    body = {"height": height.round(), "weight": weight.round(1), "bmi": index.round(1)}
    return pd.DataFrame(
        body | {"systolic": high, "diastolic": low, "mean_pressure": ((high + 2 * low) / 3).round()}
    )


def visits(rng: Generator, rows: int) -> pd.DataFrame:
    """About five visits per patient, at uneven times, each patient on a course of their own."""
    patient = np.sort(rng.integers(rows // 5, size=rows))
    day = pd.Series(rng.integers(30, 200, rows)).groupby(patient).cumsum().to_numpy()
    level, slope = _related(rng, rows)[patient], rng.normal(0, 0.2 / 365, (rows, COLUMNS))[patient]
    table = _in_units(rng, level + slope * day[:, None] + 0.3 * _related(rng, rows), 1)
    return table.assign(patient=1001 + patient, day=day, sex=rng.choice(["F", "M"], rows)[patient])


def stays(rng: Generator, rows: int) -> pd.DataFrame:
    """Hospital stays, with dates that follow each other, and an age and a cost that follow from those."""
    admitted = np.datetime64("2021-01-01") + rng.integers(3 * 365, size=rows)
    lived, nights = (
        (365.25 * (18 + 77 * rng.beta(3, 2, rows))).astype(int),
        rng.lognormal(1.2, 0.8, rows).astype(int),
    )
    dates = {"born": admitted - lived, "admitted": admitted, "discharged": admitted + nights}
    table = pd.DataFrame({name: days.astype(str) for name, days in dates.items()})
    yyyymmdd = table.replace("-", "", regex=True).astype(int)
    return table.assign(
        stay=500_000 + rng.permutation(rows),
        age=(yyyymmdd["admitted"] - yyyymmdd["born"]) // 10_000,
        cost=((1 + nights) * rng.lognormal(6.5, 0.4, rows)).round(2),
    )


def sites(rng: Generator, rows: int) -> pd.DataFrame:
    """Sites of uneven size that differ a little by nature, in level, spread and gaps."""
    count = int(rng.integers(4, min(max(rows // 25, 5), 40)))
    site, shape = _uneven(rng, count, rows, 3), (count, COLUMNS)
    standard = rng.normal(0, 0.25, shape)[site] + rng.lognormal(0, 0.1, shape)[site] * _related(rng, rows)
    table = _in_units(rng, standard, 1).assign(value_0=(20 * np.exp(0.6 * standard[:, 0])).round())
    gaps = rng.random(table.shape) < rng.beta(4, 76, shape)[site]
    return table.mask(gaps).assign(
        site=[f"S{each + 1:02}" for each in site], sex=rng.choice(["F", "M"], rows)
    )


GENERATORS: dict[str, Callable[[Generator, int], pd.DataFrame]] = {
    generator.__name__.replace("_", " "): generator
    for generator in (
        normal,
        skewed,
        student_t,
        counts,
        zero_inflated,
        rounded,
        clustered,
        categories,
        missing,
        derived,
        visits,
        stays,
        sites,
    )
}

"""Clean tables with dates, visits and sites, and a way to run one check on them."""

import numpy as np
import pandas as pd

from whyodd.table.schema import Schema, type_table

START = pd.Timestamp("2021-01-01")


def found(check, frame, new=None, **parts):
    table = type_table(frame, **parts)
    learnt = check.fit(table, 0)
    if new is not None:
        table = Schema.of(table).apply(new)
    return [] if learnt.idle(table) else list(learnt.find(table, new is not None))


def days(counts):
    return pd.to_timedelta(np.floor(counts), "D")


def patients(rng, rows, age=None):
    """Related measurements, some of them skewed, coarse, derived, incomplete or at a detection limit."""
    age = np.clip(rng.normal(58, 14, rows) if age is None else age, 18, 99)
    male = rng.random(rows) < 0.5
    height = rng.normal(163, 6.5, rows) + 13 * male
    weight = (height / 100) ** 2 * rng.lognormal(3.27, 0.15, rows)
    sbp = rng.normal(100, 14, rows) + 0.5 * age
    frame = pd.DataFrame(
        {
            "id": [f"P{each:06}" for each in rng.permutation(rows)],
            "sex": np.where(male, "M", "F"),
            "age": age.round(),
            "height": height.round(1),
            "weight": weight.round(1),
            "sbp": sbp.round(),
            "dbp": (rng.normal(35, 7, rows) + 0.35 * sbp).round(),
            "glucose": rng.lognormal(4.6, 0.18, rows).round(),
            "crp": np.maximum(rng.lognormal(1, 1.3, rows), 1).round(1),
            "drugs": rng.poisson(age / 20),
            "ferritin": np.where(rng.random(rows) < 0.2, np.nan, rng.lognormal(4.5, 0.9, rows).round()),
        }
    )
    return frame.assign(bmi=(frame.weight / (frame.height / 100) ** 2).round(1))


def multisite(rng, sites, rows, natural=0.15):
    """Sites of uneven size, with older and younger patients, and their own level, spread and share of gaps."""
    site = rng.choice(sites, rows, p=rng.dirichlet(np.full(sites, 2.0)))
    frame = patients(rng, rows, rng.normal(58, 13, rows) + rng.normal(0, 5, sites)[site])
    for name in ("sbp", "dbp", "glucose"):
        values = frame[name]
        scaled = values.mean() + (values - values.mean()) * rng.lognormal(0, 0.08, sites)[site]
        frame[name] = (scaled + rng.normal(0, natural * values.std(), sites)[site]).round()
    frame["ferritin"] = frame.ferritin.mask(rng.random(rows) < rng.beta(1, 9, sites)[site])
    return frame.assign(site=[f"S{each:03}" for each in site])


def over_time(rng, rows, years=3):
    """One row per patient, with a season in sbp and a trend in glucose."""
    frame, when = patients(rng, rows), rng.random(rows) * years
    frame["sbp"] += (rng.uniform(0, 10) * np.cos(2 * np.pi * when)).round()
    frame["glucose"] += (rng.uniform(0, 30) * when / years).round()
    return frame.assign(seen=START + days(when * 365))


def stays(rng, rows, length=None):
    """Admissions over two years, with the birth date and the age at admission."""
    frame = patients(rng, rows)[["id", "sex", "age", "sbp"]]
    admitted = START + days(rng.random(rows) * 730)
    born = admitted - days((frame.age.to_numpy() + rng.random(rows) * 0.99 + 0.005) * 365.25)
    length = rng.lognormal(1.5, 0.7, rows) if length is None else length
    return frame.assign(born=born, admitted=admitted, discharged=admitted + days(length))


def courses(rng, subjects, visits=6):
    """Each patient has a level of their own in every column, and a steadiness. The rows are in order of time."""
    who = np.repeat(np.arange(subjects), visits)
    frame = patients(rng, subjects).iloc[who].reset_index(drop=True)
    shaky = rng.lognormal(0, 0.3, subjects)[who]
    for name, noise, decimals in [
        ("height", 0.003, 1),
        ("weight", 0.02, 1),
        ("sbp", 0.06, 0),
        ("glucose", 0.05, 0),
    ]:
        frame[name] = (frame[name] * np.exp(noise * shaky * rng.standard_t(6, len(who)))).round(decimals)
    for name, noise in [("crp", 0.6), ("ferritin", 0.15)]:
        frame[name] = np.maximum(frame[name] * rng.lognormal(0, noise, len(who)), 1).round(1)
    frame["bmi"] = (frame.weight / (frame.height / 100) ** 2).round(1)
    waits = rng.uniform(60, 120, (subjects, visits)).cumsum(axis=1).ravel()
    return frame.drop(columns=["dbp", "age"]).assign(
        seen=START + days(rng.random(subjects)[who] * 700 + waits)
    )


FAULTS = {
    "another unit": lambda values: (values / 7.5).round(1),
    "shifted by 2 deviations": lambda values: (values + 2 * values.std()).round(),
    "a quarter of the spread": lambda values: (values.mean() + (values - values.mean()) / 4).round(),
    "rounded to 10": lambda values: values.round(-1),
    "60% empty": lambda values: values.mask(np.arange(len(values)) % 5 < 3),
}


def with_fault(frame, rows, column, fault):
    return frame.assign(**{column: frame[column].mask(rows, FAULTS[fault](frame[column][rows]))})

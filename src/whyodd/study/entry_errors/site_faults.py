"""Faults of one whole site in one column."""

from collections.abc import Callable

import numpy as np
import pandas as pd
from numpy.random import Generator

from whyodd.study.entry_errors.planting import UNIT_FACTORS, robust_spread
from whyodd.study.entry_errors.record_faults import Fault

Change = Callable[[np.ndarray, float, Generator], np.ndarray]  # of a site's values, given the column's spread


def _coarse(values: np.ndarray, spread: float, rng: Generator) -> np.ndarray:
    step = 10 ** np.floor(np.log10(spread))
    return np.round(values / step) * step


CHANGES: dict[str, Change] = {
    "site in another unit": lambda values, spread, rng: (
        values * rng.choice(UNIT_FACTORS) ** rng.choice([-1, 1])
    ),
    "site shifted": lambda values, spread, rng: values + 1.5 * spread * rng.choice([-1, 1]),
    "site varies too little": lambda values, spread, rng: (values + 2 * np.nanmedian(values)) / 3,
    "site rounds": _coarse,
    "site leaves half empty": lambda values, spread, rng: np.where(
        rng.random(len(values)) < 0.5, np.nan, values
    ),
}


def faulty_site(
    table: pd.DataFrame, rng: Generator, change: Change, site: str, decimals: dict[str, int]
) -> list[Fault]:
    """Change one of the columns in `decimals` at one site, and write it with the decimals that it had."""
    name, column = str(rng.choice(table[site].unique())), str(rng.choice(list(decimals)))
    values, there = table[column].to_numpy(float, copy=True), (table[site] == name).to_numpy()
    values[there] = change(values[there], float(robust_spread(values)), rng).round(decimals[column])
    table[column] = values
    return [Fault(site=name, column=column)]

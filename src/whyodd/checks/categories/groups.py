"""The rows that share a key, and those among them that disagree with the rest about another column."""

from dataclasses import dataclass
from functools import cache
from typing import Self

import numpy as np
import pandas as pd

from whyodd.checks.categories.common import A_KIND
from whyodd.checks.categories.nearness import is_near
from whyodd.table.typed import Column, Role

NUMERIC = (Role.MEASUREMENT, Role.DATE)
SECOND_VALUE = 0.05  # a value that recurs in more than this share of a group may be meant


def key_codes(column: Column) -> np.ndarray:
    """From 0, and -1 for an empty cell."""
    if column.role in NUMERIC:
        return pd.factorize(column.values)[0]
    return np.fmax(column.values, -1).astype(np.intp)


def rows_alike(*columns: np.ndarray) -> np.ndarray:
    """For each row, the rows with the same values in these columns."""
    joint = np.zeros(len(columns[0]), np.intp)
    for values in columns:
        codes, levels = pd.factorize(values)
        joint = joint * len(levels) + codes
    joint = pd.factorize(joint)[0] if len(columns) > 1 else joint
    return np.bincount(joint)[joint]


@dataclass(frozen=True)
class Groups:
    # By key:
    usual: np.ndarray  # the commonest value
    agreeing: np.ndarray  # the rows with it
    sizes: np.ndarray
    # The rows that have a key and a value:
    rows: np.ndarray
    keys: np.ndarray
    values: np.ndarray

    @classmethod
    def of(cls, keys: np.ndarray, values: np.ndarray, least: int = 0) -> Self:
        """There are at least `least` keys."""
        rows = np.flatnonzero((keys >= 0) & ~np.isnan(values))
        keys, values = keys[rows], values[rows]
        sizes = np.bincount(keys, minlength=least)
        usual = np.full(len(sizes), np.nan)
        usual[keys] = values  # any one row is nearly always of the majority
        agreeing = np.bincount(keys[values == usual[keys]], minlength=len(sizes))
        unsure = np.flatnonzero((2 * agreeing <= sizes)[keys])
        if len(unsure):
            some, theirs = keys[unsure], values[unsure]
            counts, everywhere = rows_alike(some, theirs), rows_alike(values)[unsure]
            order = np.lexsort((theirs, everywhere, counts))  # the last to be written stays
            usual[some[order]], agreeing[some[order]] = theirs[order], counts[order]
        return cls(usual, agreeing, sizes, rows, keys, values)

    def exceptions(self, column: Column) -> "Exceptions":
        odd = np.flatnonzero(self.values != self.usual[self.keys])
        keys, values = self.keys[odd], self.values[odd]
        alike = rows_alike(keys, values)
        recurring = (alike > 1) & (alike > SECOND_VALUE * self.sizes[keys])
        misspelt, rarity = np.zeros(len(odd), bool), np.zeros(len(odd))
        if len(odd) and column.role not in NUMERIC:
            # A misspelling is at home in no group, and rarer than what was meant.
            codes, meant = values.astype(np.intp), self.usual[keys].astype(np.intp)
            counts = np.bincount(self.values.astype(np.intp), minlength=len(column.levels))
            near = cache(lambda typed, right: is_near(column.show(typed), column.show(right)))
            homeless = 2 * np.bincount(codes)[codes] > counts[codes]
            rarity = np.log(np.maximum(counts[meant], self.agreeing[keys]) / counts[codes])
            homeless &= (rarity > 0) & ~(recurring & (alike >= A_KIND))
            misspelt[homeless] = list(map(near, codes[homeless].tolist(), meant[homeless].tolist()))
        return Exceptions(self.rows[odd], keys, alike, recurring, misspelt, rarity * misspelt)


@dataclass(frozen=True)
class Exceptions:
    rows: np.ndarray
    keys: np.ndarray
    alike: np.ndarray  # the rows of its group with its value
    recurring: np.ndarray
    misspelt: np.ndarray
    rarity: np.ndarray  # the logarithm of how much rarer a misspelling is than what was meant

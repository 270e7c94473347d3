"""A code that is not one of its column's, such as a 9 among 0 and 1; and how rare any category is."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar, Self

import numpy as np
import pandas as pd

from whyodd._base.words import counted
from whyodd.checks.categories.codes import BULK, Codes, Stray
from whyodd.checks.categories.common import A_KIND, GRADES, NAMED, is_graded, least_surprise, tally
from whyodd.checks.categories.groups import Groups, key_codes
from whyodd.checks.evidence import NEW_CATEGORIES, Evidence
from whyodd.checks.sigmas import to_sigmas
from whyodd.table.typed import Column, Table

CODES_PER_TERM = 4  # a term such as "other" may stand for a few codes
CLOSED = 2 * GRADES  # a set of codes has at most so many, and its commonest at least so many rows


@dataclass(frozen=True)
class StrayCodes:
    kind: ClassVar[str] = "stray"
    looks_for: ClassVar[str] = "stray codes"
    row_by_row: ClassVar[bool] = True

    columns: list[Codes]
    sound: dict[
        int, list[float]
    ]  # for each column with a closed set of codes, the known values that are no strays
    least: float

    @classmethod
    def fit(cls, table: Table, seed: int) -> Self:
        places = [
            place for place, column in enumerate(table.columns) if column.role in NAMED or is_graded(column)
        ]
        every = [
            codes for place in places if len((codes := Codes(place, *tally(table.columns[place]))).values)
        ]
        least, sound = least_surprise(len(every)), {}
        for codes in every:
            if len(codes.values) <= CLOSED <= codes.counts.max():
                strays = codes.strays(table.columns[codes.column], codes.values, least)
                sound[codes.column] = [value for value in codes.values.tolist() if value not in strays]
        witnesses = [(codes, sound.get(codes.column, codes.values.tolist())) for codes in every]
        for codes in every:
            if codes.column in sound:
                doubted = set(codes.values[codes.counts >= A_KIND].tolist()) - set(sound[codes.column])
                meant = [value for value in sorted(doubted) if _is_meant(table, codes, value, witnesses)]
                sound[codes.column] = sound[codes.column] + meant
        return cls(every, sound, least)

    def idle(self, table: Table) -> str | None:
        return None if self.columns else "there are no flags, grades or categories"

    def find(self, table: Table, new: bool) -> Iterator[Evidence]:
        return self.survey(table, new).evidence()

    def survey(self, table: Table, new: bool) -> "Rarities":
        return Rarities(self, table, new)


def _is_meant(table: Table, codes: Codes, value: float, witnesses: list[tuple[Codes, list[float]]]) -> bool:
    """Whether a column that says the same in other terms has a sound value for the records with this code."""
    column = table.columns[codes.column]
    rows = np.flatnonzero(column.values == value)
    for theirs, sound in witnesses:
        other = table.columns[theirs.column]
        term = other.values[rows[0]]
        if theirs is codes or term not in sound or (other.values[rows] != term).any():
            continue
        if theirs.count(term) <= CODES_PER_TERM * len(rows) and (
            _determines(column, other, theirs) or _determines(other, column, codes)
        ):
            return True
    return False


def _determines(key: Column, column: Column, codes: Codes) -> bool:
    groups = Groups.of(key_codes(key), column.values)
    return bool(
        (groups.sizes - groups.agreeing).sum() <= (1 - BULK) * (codes.counts.sum() - codes.counts.max())
    )


class Rarities:
    """How rare or stray each category, flag and grade of a table is."""

    def __init__(self, check: StrayCodes, table: Table, new: bool) -> None:
        self.columns, self.table, self.new = check.columns, table, new
        self.strays: dict[int, dict[float, Stray]] = {}
        for codes in check.columns:
            column, sound = table.columns[codes.column], check.sound.get(codes.column)
            if sound is not None and (new or len(sound) < len(codes.values)):
                others = [
                    each for each in pd.unique(column.values).tolist() if each == each and each not in sound
                ]
                if others:
                    self.strays[codes.column] = codes.strays(column, np.array(others), check.least)

    @cached_property
    def strengths(self) -> np.ndarray:
        highest = np.zeros(self.table.rows)
        for codes in self.columns:
            np.maximum(highest, self._surprises(codes, slice(None)), out=highest)
        return to_sigmas(highest)

    def evidence(self) -> Iterator[Evidence]:
        for codes in self.columns:
            for value, stray in self.strays.get(codes.column, {}).items():
                for row in np.flatnonzero(self.table.columns[codes.column].values == value).tolist():
                    yield self._evidence(row, codes, stray)

    def describe(self, rows: np.ndarray, most: int, columns: np.ndarray | None = None) -> list[Evidence]:
        asked = [codes for codes in self.columns if columns is None or codes.column in columns]
        if not asked:
            return []
        surprises, found = np.array([self._surprises(codes, rows) for codes in asked]), []
        for row, best, surprise in zip(
            rows.tolist(), surprises.argmax(axis=0), surprises.max(axis=0), strict=True
        ):
            if surprise > 0:
                codes = asked[best]
                value = self.table.columns[codes.column].values[row]
                stray = self.strays.get(codes.column, {}).get(value, Stray(float(surprise), ""))
                found.append(self._evidence(row, codes, stray))
        return found

    def _surprises(self, codes: Codes, rows: np.ndarray | slice) -> np.ndarray:
        column = self.table.columns[codes.column]
        places, values = pd.factorize(column.values[rows])
        known = np.searchsorted(codes.values, values).clip(max=len(codes.values) - 1)
        counts = np.where(codes.values[known] == values, codes.counts[known], 0)
        surprises = codes.rarity(counts, ordered=column.role not in NAMED)
        for value, stray in self.strays.get(codes.column, {}).items():
            surprises[values == value] = stray.surprise
        return np.append(surprises, 0)[places]

    def _evidence(self, row: int, codes: Codes, stray: Stray) -> Evidence:
        column, own = self.table.columns[codes.column], not self.new
        alike, among = codes.count(column.values[row]) - own, int(codes.counts.sum()) - own
        share = "none" if not alike else f"only {alike:,}" if alike < among / 10 else f"{alike:,}"
        others = counted(among, "other record" if own else "known record")
        reason = f"{column.name} is {column.typed(row)}, as in {share} of the {others}."
        if stray.cause not in ("", NEW_CATEGORIES):
            guess = f"another way to write {stray.expected}" if stray.expected else stray.cause
            reason += f" It looks like {guess}."
        strength, cause = float(to_sigmas(stray.surprise)), stray.cause or "a rare value"
        return Evidence(StrayCodes.kind, row, codes.column, strength, reason, cause, expected=stray.expected)

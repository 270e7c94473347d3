"""Records entered twice, under the same ID or a new one, where chance does not explain the match."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import ClassVar, Self

import numpy as np
import pandas as pd

from whyodd._base.words import counted, listed, plural
from whyodd.checks.evidence import Evidence
from whyodd.checks.records.redundancy import own_shares
from whyodd.checks.records.vouching import least_surprise
from whyodd.checks.sigmas import to_sigmas
from whyodd.table.typed import INDEX, Column, Role, Table

WITNESSES = 40  # columns; a match in so many is beyond doubt if any is
TRIAL_ROWS = 2000  # enough to see how columns depend on each other
PRIOR_ROWS = 4.0  # how many look-alikes it takes to outweigh what a column does in the whole table
NAMED = 3  # IDs in a reason


@dataclass(frozen=True)
class Repeats:
    kind: ClassVar[str] = "repeat"
    looks_for: ClassVar[str] = "repeated records"
    row_by_row: ClassVar[bool] = False

    @classmethod
    def fit(cls, table: Table, seed: int) -> Self:
        return cls()

    def idle(self, table: Table) -> str | None:
        return "there is only one record" if table.rows < 2 else None

    def find(self, table: Table, new: bool) -> Iterator[Evidence]:
        content = table.having(Role.MEASUREMENT, Role.CATEGORY, Role.DATE, Role.SITE, Role.TEXT)
        keys = table.having(Role.SUBJECT, Role.IDENTIFIER)
        columns = [table.columns[place] for place in content]
        prints = _fingerprints(columns, np.zeros(table.rows, np.uint64))
        if not columns or not _any_equal(prints):
            return
        codes = [_codes(column) for column in columns]
        surprises, originals = np.zeros(table.rows), np.arange(table.rows)
        # A shared ID adds to the evidence, or takes from it, since one patient's visits are alike.
        for key in [None, *sorted(keys, key=lambda place: place == table.subject)]:
            more = [] if key is None else [table.columns[key]]
            if _any_equal(keyed := _fingerprints(more, prints)):
                first, surprise = _matches(keyed, more + columns, [*map(_codes, more), *codes], len(more))
                if more:  # only the rows that share their ID with another had the chance to match
                    ids = _codes(more[0])
                    sharing = int(((np.bincount(ids)[ids] > 1) & (ids > 0)).sum())
                    surprise += (surprise > 0) * (ids > 0) * math.log(table.rows / max(sharing, 1))
                better = (surprise > surprises) | (key is not None and key == table.subject)
                better &= first != np.arange(table.rows)
                surprises[better], originals[better] = surprise[better], first[better]
        strengths = to_sigmas(surprises)
        for row in np.flatnonzero(surprises >= least_surprise(surprises, table.rows)).tolist():
            yield self._evidence(table, row, int(originals[row]), float(strengths[row]), content, keys)

    def _evidence(
        self, table: Table, row: int, original: int, strength: float, content: list[int], keys: list[int]
    ) -> Evidence:
        filled = sum(not math.isnan(table.columns[place].values[row]) for place in content)
        ids = [table.columns[place] for place in keys if table.columns[place].why != INDEX]
        other = [column.name for column in ids if column.typed(row) != column.typed(original)]
        reason = f"This record repeats row {original} in all {counted(filled, 'value')}"
        if other:
            reason += f"; only {listed(other, NAMED)} {plural(len(other), 'differs', 'differ')}"
        cause = "records repeated under a new ID" if other and len(other) == len(ids) else "repeated records"
        return Evidence(self.kind, row, None, strength, f"{reason}.", cause, peers=(original,))


def _fingerprints(columns: list[Column], start: np.ndarray) -> np.ndarray:
    """64 bits per row, which are equal for equal rows."""
    prints = start.copy()
    for column in columns:
        cells = np.fmax(column.values, -np.finfo(float).max)  # NaN has many bit patterns, and 0 has two
        cells += 0.0
        prints ^= cells.view(np.uint64)
        if column.misfits:
            prints[list(column.misfits)] ^= pd.util.hash_array(np.array([*column.misfits.values()], object))
        prints ^= prints >> np.uint64(32)
        prints *= np.uint64(0x9E3779B97F4A7C15)
        prints ^= prints >> np.uint64(29)
    return prints


def _any_equal(prints: np.ndarray) -> bool:
    ordered = np.sort(prints)
    return bool((ordered[1:] == ordered[:-1]).any())


def _codes(column: Column) -> np.ndarray:
    """0 for an empty cell."""
    return pd.factorize(column.values)[0] + 1


def _matches(
    prints: np.ndarray, columns: list[Column], codes: list[np.ndarray], leading: int
) -> tuple[np.ndarray, np.ndarray]:
    """For each row, the first that equals it, and minus the logarithm of the twins that chance would give it.

    The other records that match it are counted, column after column. Where they run out, the count is carried
    on by what each further column can tell apart.
    """
    pattern = pd.factorize(prints)[0]
    copies = np.bincount(pattern)
    firsts = np.empty(len(copies), int)
    firsts[pattern[::-1]] = np.arange(len(pattern))[::-1]
    twins = np.flatnonzero(copies > 1)
    counts = [np.bincount(column) for column in codes]
    order = sorted(range(leading, len(codes)), key=lambda at: -float(counts[at] @ counts[at]))
    order = [*range(leading), *order[-WITNESSES:]]
    trial = firsts[:: len(firsts) // TRIAL_ROWS + 1]
    floors, lifts = _dependence(
        [columns[at] for at in order], np.array([codes[at][trial] for at in order]), trial
    )

    alike = np.full(len(twins), len(pattern), float) - copies[twins]
    chained, independent = np.log(alike + 1), np.full(len(twins), math.log(len(pattern)))
    pool, groups = np.arange(len(copies)), np.zeros(len(copies), int)
    for at, floor, lift in zip(order, floors, lifts, strict=True):
        own = codes[at][firsts[twins]]
        share = np.where(own == 0, 1, (counts[at][own] - 1) / len(pattern))
        independent += np.log(share)
        groups = pd.factorize(groups * len(counts[at]) + codes[at][firsts[pool]])[0]
        sizes, theirs = np.bincount(groups, copies[pool]), groups[copies[pool] > 1]
        left = sizes[theirs] - copies[twins]
        chained += np.log((left + PRIOR_ROWS * np.clip(share * lift, floor, 1)) / (alike + PRIOR_ROWS))
        alike, near = left, np.bincount(theirs, minlength=len(sizes))[groups] > 0
        pool, groups = pool[near], groups[near]
    surprises = np.zeros(len(copies))
    # The count leaves out a record's copies, so it would miss that some record is simply very common.
    surprises[twins] = np.maximum(-np.maximum(chained, independent), 0)
    return firsts[pattern], surprises[pattern]


def _dependence(columns: list[Column], codes: np.ndarray, rows: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """For each column, the least chance of a match, and the factor on it, once the earlier ones have matched."""
    floors = np.zeros(len(codes))
    for at, column in enumerate(codes[:-1]):
        order = np.argsort(column, kind="stable")
        pairs = np.flatnonzero((np.diff(column[order]) == 0) & (column[order][1:] > 0))
        first, second = codes[at + 1 :, order[pairs]], codes[at + 1 :, order[pairs + 1]]
        filled = (first > 0) & (second > 0)
        floors[at + 1 :] = np.maximum(
            floors[at + 1 :], (filled & (first == second)).sum(1) / (filled.sum(1) + 2)
        )
    numeric = [at for at, column in enumerate(columns) if column.role in (Role.MEASUREMENT, Role.DATE)]
    shares = np.ones(len(codes))
    if numeric:
        shares[numeric] = own_shares(np.array([columns[at].values[rows] for at in numeric]))
    return np.where(shares > 0, floors, 1), 1 / np.sqrt(np.where(shares > 0, shares, 1))

"""Learn which columns nearly determine others, as a patient's ID does their sex, or a postcode its town."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from whyodd.checks.categories.bands import learn_bands
from whyodd.checks.categories.common import (
    A_KIND,
    MANY_GROUPS,
    NAMED,
    TAIL,
    is_graded,
    least_surprise,
    shortfall,
)
from whyodd.checks.categories.groups import NUMERIC, Exceptions, Groups, key_codes
from whyodd.table.typed import Column, Role, Table

MOST_EXCEPTIONS = 0.05  # of the rows that can disagree with their group, not counting misspellings
BELOW_CHANCE = 10  # times fewer rows must disagree than would by chance
CHANGING = 0.04  # if more of the groups change their value for good, it is one that may change
MOST_KEYS = 3  # per column: enough to outvote a wrong key
SAMPLE, GLIMPSE = 2048, 64  # the pairs of rows with one key on which columns are screened, and before that
DISAGREEING = 0.3  # of those pairs at most; a tenth of cells misspelt makes a fifth of pairs disagree
REMEMBERED = 5  # the rows that a group needs for a saved model to hold its value


@dataclass(frozen=True)
class Link:
    key: int
    column: int
    surprise: float
    broken: bool  # in the fitted table
    # By the key's code, where it is a category: the usual value or NaN, the rows with it, and all rows
    known: np.ndarray


def learn_links(table: Table, seed: int) -> tuple[list[Link], float]:
    """The links, for each column the most trusted first; and the surprise that evidence must reach."""
    usable = [
        place for place, column in enumerate(table.columns) if column.role not in (Role.LABEL, Role.IGNORED)
    ]
    coded = [
        place
        for place in usable
        if table.columns[place].role != Role.MEASUREMENT or is_graded(table.columns[place])
    ]
    if not coded or len(usable) < 2:
        return [], 0.0
    random = np.random.default_rng(seed)
    sample = random.choice(table.rows, min(SAMPLE, table.rows), replace=False)
    cells = np.stack([column.values[sample] for column in table.columns], axis=1)
    lines = np.full(table.rows, -1)
    lines[sample] = np.arange(len(sample))

    def cells_of(rows: np.ndarray, places: np.ndarray) -> np.ndarray:
        if (lines[rows] >= 0).all():
            return cells[lines[rows]][:, places]
        return np.array([table.columns[place].values[rows] for place in places]).reshape(-1, len(rows)).T

    chance = np.array([_disagreeing(cells[:, place]) for place in range(len(table.columns))])
    screened: dict[int, list[tuple[float, int]]] = {}
    looks = 0
    for key in usable:
        # One measurement that follows from another is a relation, which has its own check.
        targets = np.array(coded if table.columns[key].role == Role.MEASUREMENT else usable)
        targets = targets[(targets != key) & (chance[targets] > 0)]
        if (rows := _sorted_sample(table.columns[key], sample, random)) is None:
            continue
        looks += len(targets)
        keys = table.columns[key].values[rows]
        pairs = random.permutation(np.flatnonzero(keys[1:] == keys[:-1]))
        for some, most in ((pairs[:GLIMPSE], 2 * DISAGREEING), (pairs, DISAGREEING)):
            first, second = (cells_of(rows[some + step], targets) for step in (0, 1))
            both = (~np.isnan(first + second)).sum(axis=0)
            shares = (np.abs(first - second) > 0).sum(axis=0) / np.maximum(both, 1)
            passed = shares <= (most if len(some) < len(pairs) else np.minimum(most, 0.75 * chance[targets]))
            passed &= (both > 0) | (len(some) < len(pairs))
            targets, shares, both = targets[passed], shares[passed], both[passed]
            if not len(targets):
                break
        for target, share, count in zip(targets.tolist(), shares.tolist(), both.tolist(), strict=True):
            screened.setdefault(target, []).append(
                (-1 if key == table.subject else share + TAIL / count, key)
            )
    least, links = least_surprise(looks), []
    for target, keys_of in screened.items():
        found = [_link(table, key, target, least) for _, key in sorted(keys_of)[:MOST_KEYS]]
        links += sorted(filter(None, found), key=lambda link: (link.key != table.subject, -link.surprise))
    return links, least


def _disagreeing(values: np.ndarray) -> float:
    """The share of pairs of rows that differ."""
    counts = np.unique(values[~np.isnan(values)], return_counts=True)[1]
    return 1 - counts @ counts / counts.sum() ** 2 if len(counts) else 0.0


def _sorted_sample(column: Column, sample: np.ndarray, random: np.random.Generator) -> np.ndarray | None:
    """Some rows in the order of their keys, if enough keys recur. Of many small groups, it takes whole ones."""
    if column.role not in NUMERIC and len(column.levels) > SAMPLE / 4 and len(sample) < len(column.values):
        chosen = np.append(random.random(len(column.levels)) < SAMPLE / len(column.values) * 4, False)
        sample = random.permutation(np.flatnonzero(chosen[key_codes(column)]))[: 4 * SAMPLE]
    rows = sample[np.argsort(column.values[sample], kind="stable")]
    keys = column.values[rows]
    repeats = keys[1:][keys[1:] == keys[:-1]]
    if column.role in NUMERIC and len(repeats):
        # Measurements that meet only now and then, or only at a value such as zero, do so by chance.
        spike = np.unique(repeats, return_counts=True)[1].max()
        if len(repeats) - spike < (np.count_nonzero(~np.isnan(keys)) - spike) / 2:
            return None
    return rows if np.count_nonzero(np.diff(repeats)) + 1 >= MANY_GROUPS else None


def _link(table: Table, key: int, place: int, least: float) -> Link | None:
    column = table.columns[place]
    groups = Groups.of(key_codes(table.columns[key]), column.values)
    odd = groups.exceptions(column)
    plain = ~odd.misspelt
    kept = (groups.sizes[groups.keys] > 1) & ~np.isin(groups.rows, odd.rows[odd.misspelt], kind="table")
    if not kept.any():
        return None
    tries = kept.sum() - np.count_nonzero(groups.sizes > 1)  # a group's first row cannot disagree
    by_chance = tries * (1 - np.bincount(pd.factorize(groups.values[kept])[0]).max() / kept.sum())
    seen = int(plain.sum())
    # Only a group of three or more can tell a change from a slip.
    most_changes = max(A_KIND - 1, CHANGING * (1 - 2 / groups.sizes[groups.sizes > 2]).sum())
    if seen > MOST_EXCEPTIONS * tries or _changes(table, key, groups, odd) > most_changes:
        return None
    surprise = float(shortfall(seen, (tries - seen) * by_chance / (tries - by_chance + TAIL)))
    if seen * BELOW_CHANCE > by_chance:
        surprise = min(surprise, least / 2)
    if surprise < (least / 2 if odd.misspelt.any() else least):
        return None
    if learn_bands(table, place, key, least):  # a derived flag has its own check
        return None
    known = np.empty((3, 0))
    if table.columns[key].role in NAMED and column.role in (*NAMED, Role.MEASUREMENT):
        usual = np.where(groups.agreeing >= REMEMBERED, groups.usual, np.nan)
        known = np.array([usual, groups.agreeing, groups.sizes])
    return Link(key, place, surprise, len(odd.rows) > 0, known)


def _changes(table: Table, key: int, groups: Groups, odd: Exceptions) -> float:
    """The groups whose second value looks meant. A new address lasts, where a slip falls on any one visit."""
    shares = ~odd.misspelt / odd.alike
    if key != table.subject:
        return float(shares @ odd.recurring)
    passing = _passing(groups, odd)
    if table.time is None:
        return float(shares @ (odd.recurring | passing))
    times, usual = table.columns[table.time].values, groups.values == groups.usual[groups.keys]
    first, last = np.full((2, len(groups.sizes)), np.nan)
    np.fmin.at(first, groups.keys[usual], times[groups.rows[usual]])
    np.fmax.at(last, groups.keys[usual], times[groups.rows[usual]])
    lasting = (times[odd.rows] < first[odd.keys]) | (times[odd.rows] > last[odd.keys])
    return float(shares @ np.where(passing, 1, lasting - (2 / groups.sizes[odd.keys]) ** odd.alike))


def _passing(groups: Groups, odd: Exceptions) -> np.ndarray:
    """The exceptions whose value is some groups' own, yet too often an exception to be a slip, as "unassigned" is."""
    repeated = groups.sizes > 1
    values, places, strays = np.unique(
        groups.values[np.searchsorted(groups.rows, odd.rows)], return_inverse=True, return_counts=True
    )
    homes = pd.DataFrame({"value": groups.usual[repeated], "rows": groups.agreeing[repeated] - 1})
    homes = homes.groupby("value").rows.agg(["size", "sum"]).reindex(values)
    return ((homes["size"] >= MANY_GROUPS) & (strays * BELOW_CHANCE > homes["sum"])).to_numpy()[places] & (
        strays >= A_KIND
    )[places]

"""What can differ between groups of rows: the level and spread of a column, and its round and empty cells."""

import math
from dataclasses import dataclass
from enum import Enum

import numpy as np

from whyodd.checks.quantiles import deviation_of, ranked, thinned
from whyodd.table.typed import Role, Table

ROWS_PER_GROUP = 400  # with more, natural differences outweigh sampling noise anyway
LEAST_VALUES = 5
GRIDS = 4  # of 1, 5, 10, 50 and so on: those from a fortieth of the spread to over twice the spread


class Trait(Enum):
    """Each with the standard deviation that is natural between sites, on the scale of its gauge."""

    LEVEL = 0.2  # of the standard deviation within a site
    SPREAD = 0.11  # on a log scale
    ROUNDING = 0.08  # a share, on the arcsine scale, where this is at most 8 points
    GAPS = 0.1


@dataclass(frozen=True)
class Gauge:
    """A statistic by group and column, and the variance of its sampling noise. NaN for too few values."""

    trait: Trait
    places: list[int]
    values: np.ndarray
    noise: np.ndarray
    closeness: float = 1.0  # how many times less these groups differ by nature than sites do

    @property
    def natural(self) -> float:
        return float(self.trait.value / self.closeness)


def grids(deviation: float) -> list[float]:
    """Round numbers that would coarsen a column with this spread, the coarsest first."""
    power = math.floor(math.log10(2.5 * deviation))
    steps = [digit * 10.0 ** (power - lower) for lower in range(GRIDS) for digit in (5, 1)]
    return [step for step in steps if step <= 2.5 * deviation][:GRIDS]


def on_grid(values: np.ndarray, step: np.ndarray | float) -> np.ndarray:
    """Zero does not count: it is common for other reasons."""
    steps = values / step
    return (abs(steps - np.rint(steps)) < 1e-6) & (values != 0)


def measure(table: Table, groups: list[np.ndarray]) -> list[Gauge]:
    """All gauges, for groups that have been `thinned`."""
    rows, sizes = np.concatenate(groups), np.array([len(group) for group in groups])
    starts = np.cumsum(sizes) - sizes
    # A patient's visits are no independent witnesses.
    worth = np.ones((len(groups), 1))
    if table.subject is not None:
        subjects = table.columns[table.subject].values
        worth = np.array(
            [[len(np.unique(subjects[group], equal_nan=False)) / len(group)] for group in groups]
        )
    places = table.having(Role.MEASUREMENT, Role.CATEGORY, Role.DATE)
    places = [place for place in places if place != table.time and not table.columns[place].absent]
    if not places:
        return []
    cells = np.array([table.columns[place].values[rows] for place in places])
    empty = np.isnan(cells)
    for at, place in enumerate(places):
        if misfits := table.columns[place].misfits:
            empty[at] &= ~np.isin(rows, list(misfits))
    gaps = _shares(Trait.GAPS, places, np.add.reduceat(empty, starts, axis=1).T, sizes[:, None], worth)
    varied = {}
    for at, place in enumerate(places):
        if table.columns[place].role == Role.MEASUREMENT:
            ordered = np.sort(thinned(cells[at][~np.isnan(cells[at])], 5 * ROWS_PER_GROUP))
            if len(ordered) >= 2 * LEAST_VALUES and deviation_of(ordered):
                varied[at] = ordered
    if not varied:
        return [gaps]
    places, cells = [places[at] for at in varied], cells[list(varied)]
    counts = np.add.reduceat(~np.isnan(cells), starts, axis=1).T
    steps = np.array([grids(deviation_of(ordered)) for ordered in varied.values()]).T
    rounded = np.hstack([np.add.reduceat(on_grid(cells, step[:, None]), starts, axis=1).T for step in steps])
    zeros = np.add.reduceat(cells == 0, starts, axis=1).T
    rounding = _shares(Trait.ROUNDING, places * GRIDS, rounded, np.tile(counts - zeros, GRIDS), worth)
    return [*_moments(places, cells, list(varied.values()), starts, counts, worth), rounding, gaps]


def _shares(
    trait: Trait, places: list[int], hits: np.ndarray, counts: np.ndarray, worth: np.ndarray
) -> Gauge:
    angles = np.arcsin(np.sqrt((hits + 3 / 8) / (counts + 3 / 4)))  # Anscombe's, whose noise is constant
    return Gauge(trait, places, np.where(counts < LEAST_VALUES, np.nan, angles), 1 / (4 * counts * worth + 2))


def _moments(
    places: list[int],
    cells: np.ndarray,
    samples: list[np.ndarray],
    starts: np.ndarray,
    counts: np.ndarray,
    worth: np.ndarray,
) -> list[Gauge]:
    """Level and spread, with each group's outer tenths pulled in. Positive columns are on a log scale."""
    for line, ordered in zip(cells, samples, strict=True):
        if ranked(ordered, 0.05)[0] > 0:
            line[:] = np.log(np.maximum(line, ordered[ordered > 0][0] / 2))
    centres, spreads = np.zeros((2, *counts.shape))
    lines = np.arange(len(cells))
    for group, (part, count) in enumerate(zip(np.split(cells, starts[1:], axis=1), counts, strict=True)):
        part, outer = np.sort(part), (count + 5) // 10
        part = np.clip(part, part[lines, outer % part.shape[1], None], part[lines, count - 1 - outer, None])
        centres[group] = np.nansum(part, axis=1) / np.maximum(count, 1)
        spreads[group] = np.nansum(abs(part - centres[group, :, None]), axis=1) / np.maximum(count - 1, 1)
    spreads[counts < LEAST_VALUES] = np.nan
    usual = middle(spreads)
    usual[usual < 1e-9 * abs(centres).max(axis=0) + 1e-300] = (
        np.nan
    )  # a property of the site, not of patients
    ratios, counts = spreads / usual, np.maximum(counts * worth, 1)
    # Where many values are equal, a small group may hold little else by chance.
    ties = np.array([np.unique(ordered, return_counts=True)[1].max() / len(ordered) for ordered in samples])
    levels = np.where(np.isnan(ratios), np.nan, centres / (usual / 0.7))  # 0.7 deviations, if normal
    return [
        Gauge(Trait.LEVEL, places, levels, np.clip(ratios, 1, 2) ** 2 * 1.1 / counts),
        Gauge(
            Trait.SPREAD,
            places,
            np.log(ratios + np.maximum(2 * ties**2, 0.05)),
            1 / np.maximum(counts - 3, 0.5),
        ),
    ]


def middle(values: np.ndarray) -> np.ndarray:
    """The median of each column without its NaN, quickly and with no warning."""
    ordered, counts, columns = np.sort(values, axis=0), (~np.isnan(values)).sum(0), np.arange(values.shape[1])
    return (ordered[(counts - 1) // 2, columns] + ordered[counts // 2, columns]) / 2

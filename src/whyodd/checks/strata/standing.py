"""How unusual a group's difference is, among the natural differences of the other groups."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from whyodd.checks.sigmas import bar
from whyodd.checks.strata.gauges import Gauge, Trait, middle

PRIOR_GROUPS = 8  # the weight of what is natural before the table's own groups have spoken
PRIOR_FREEDOM = 16  # of the t with two groups; the prior is generous, so it is rarely far too small
MOST_GROUPS = 40  # however many there are, natural differences are not known to be normal further out
STRAY = 3.5  # deviations, past which a group has no say in what is natural


@dataclass(frozen=True)
class Standing:
    """One group in one gauge and column."""

    trait: Trait
    place: int
    group: int
    t: float
    free: int  # degrees of freedom
    levels: dict[int, float]  # by column: the t of the group's level
    bar: float
    line: int  # the column's position in the gauge

    def strength(self, converted: list[int]) -> float:
        """A children's ward differs in many columns at once, and a fault is in one, or is a change of units."""
        excused = [*converted, self.place] if self.trait == Trait.LEVEL else converted
        furthest = max((abs(t) for place, t in self.levels.items() if place not in excused), default=0)
        by_chance = 1 + math.sqrt(2 * math.log(len(self.levels) + 1))
        damping = max(furthest / by_chance, 1) if self.trait in (Trait.LEVEL, Trait.GAPS) else 1
        return float(_to_sigmas(np.array(self.t / damping), np.array(self.free)))


def standing_out(gauges: list[Gauge], strays: int) -> Iterator[Standing]:
    """Those that reach the bar, gauge after gauge. A trait that more than `strays` groups share is natural."""
    looks = sum(
        np.isfinite(gauge.values).sum() for gauge in gauges if gauge.trait in (Trait.LEVEL, Trait.GAPS)
    )
    least, places, levels = bar(looks), [], np.zeros((0, 0))
    for gauge in gauges:
        t, free = _standing(gauge, strays)
        if gauge.trait == Trait.LEVEL:
            places, levels = gauge.places, t
        for at, group in np.argwhere(least <= _to_sigmas(t, free).T).tolist():
            own = dict(zip(places, levels[group].tolist(), strict=True)) if places else {}
            yield Standing(
                gauge.trait,
                gauge.places[at],
                group,
                float(t[group, at]),
                int(free[group, at]),
                own,
                least,
                at,
            )


def _standing(gauge: Gauge, strays: int) -> tuple[np.ndarray, np.ndarray]:
    """Each group's distance from the others as Student's t, and the degrees of freedom.

    The groups differ by nature as well as by sampling: a random-effects model, fitted without the group itself
    and without up to so many that stray furthest.
    """
    known = ~np.isnan(gauge.values)
    noise, prior = np.where(known, gauge.noise, 1), gauge.natural**2
    offsets = gauge.values - middle(gauge.values)
    distances = np.nan_to_num(abs(offsets) / np.sqrt(noise + prior))
    rough = np.fmax(middle(np.where(known, distances, np.nan)) / 0.6745, 1)
    rank = np.argsort(np.argsort(-distances, axis=0), axis=0)
    kept = known & ~((distances > STRAY * rough) & (rank < np.minimum((known.sum(axis=0) - 1) // 2, strays)))
    offsets, weights = np.nan_to_num(offsets), kept / (noise + prior * rough**2)

    def others(terms: np.ndarray) -> np.ndarray:
        return np.asarray(terms.sum(axis=0) - terms)

    count, total = others(kept.astype(int)), np.maximum(others(weights), 1e-12)
    mean = others(weights * offsets) / total
    scatter = others(weights * offsets**2) - total * mean**2
    by_noise = others(weights * noise) - others(weights**2 * noise) / total
    by_nature = np.maximum(total - others(weights**2) / total, 1e-12)
    free = np.maximum(count - 1, 0)
    variance = np.maximum(scatter - by_noise, 0) / by_nature
    # A table whose groups differ much in most columns is of that kind.
    prior = max(prior, float(np.median(variance)))
    variance = (PRIOR_GROUPS * prior + free * variance) / (PRIOR_GROUPS + free)
    error = others(weights**2 * noise) / total**2 + variance * others(weights**2) / total**2
    t = np.where(known & (count > 0), (offsets - mean) / np.sqrt(noise + variance + np.maximum(error, 0)), 0)
    return t, np.minimum(PRIOR_FREEDOM + free, MOST_GROUPS)


def _to_sigmas(t: np.ndarray, free: np.ndarray) -> np.ndarray:
    """Wallace's approximation, which errs on the low side."""
    return np.asarray(np.sqrt((free - 0.5) * np.log1p(t**2 / free)))

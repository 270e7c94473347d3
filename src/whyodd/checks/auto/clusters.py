"""A minority far from the bulk of a column, such as the prices of surgery, is judged by its own spread."""

import math

import numpy as np

from whyodd.checks.auto.tails import STRAY, Extremes
from whyodd.checks.sigmas import to_sigmas, to_surprise

MIN_VALUES, MIN_SHARE = 10, 0.012
CHASM, STRAGGLERS = 4, 3  # a cluster is set apart if distances grow this much over this many values


def least_cluster(rows: int) -> int:
    """Fewer rows than this are faults rather than a population."""
    return max(MIN_VALUES, math.ceil(MIN_SHARE * rows))


def _reach(distances: np.ndarray, least: int) -> float:
    """How far the bulk reaches on one side: into the last chasm that has a cluster beyond it, if any."""
    inner = distances[max(len(distances) // 4, MIN_VALUES) : max(len(distances) - least + 1, 0)]
    for start in inner[:-STRAGGLERS][inner[STRAGGLERS:] > CHASM * inner[:-STRAGGLERS]][::-1]:
        if len(np.unique(distances[distances > CHASM * start])) >= MIN_VALUES:
            return float(2 * start)
    return math.inf


class Clusters:
    """Scores a number against the bulk of the sample or a cluster beyond it, whichever suits it better.

    A cluster has many different values and each counts once, so a code such as 99999 never makes or joins one.
    """

    def __init__(self, sample: np.ndarray, step: float) -> None:
        ordered = np.sort(sample)
        median = ordered[len(ordered) // 2]
        above, below = ordered[ordered > median] - median, median - ordered[ordered < median][::-1]
        least = least_cluster(len(above) + len(below))  # a mass of zeros has no say
        near = (median - _reach(below, least) <= ordered) & (ordered <= median + _reach(above, least))
        self.bulk = Extremes(ordered[near], step)
        self.minorities: list[tuple[Extremes, float]] = []
        if len(ordered) <= least or self.bulk(ordered[[least - 1, -least]]).max() <= STRAY:
            return
        far = ordered[self.bulk(ordered) > STRAY]
        for side in (far[far > median], far[far < median]):
            while len(side) >= least and len(distinct := np.unique(side)) >= MIN_VALUES:
                cluster = Extremes(distinct, step)
                members = cluster(side) <= STRAY
                if members.sum() < least:
                    break
                self.minorities.append((cluster, math.log(len(sample) / members.sum())))
                side = side[~members]

    def __call__(self, values: np.ndarray) -> np.ndarray:
        scores = self.bulk(values)
        for cluster, rarity in self.minorities:
            scores = np.minimum(scores, to_sigmas(to_surprise(cluster(values)) + rarity))
        return scores

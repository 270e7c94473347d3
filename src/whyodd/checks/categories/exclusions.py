"""Learn which two states of a record all but exclude each other."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import compress
from typing import Self

import numpy as np

from whyodd.checks.categories.common import (
    A_KIND,
    MANY_GROUPS,
    OF_COMMONER,
    OF_RARER,
    TAIL,
    least_surprise,
    shortfall,
)
from whyodd.checks.categories.states import State, as_bits, overlap
from whyodd.checks.sigmas import to_sigmas
from whyodd.table.typed import Table

ORDINARY_GAPS = 0.01  # more rows than this with part of a block empty are just missing values
HINT = 0.5  # of the surprise that a finding needs, from which a pattern is kept to explain a row by
MOST_BONDS = 32  # of a state, so that a block of columns that go together costs no more than its width


@dataclass(frozen=True)
class Exclusions:
    states: list[State]
    # A row per exclusion, the strongest first:
    pairs: np.ndarray  # two positions in `states`
    counts: np.ndarray  # the rows in the first, in the second, and in both
    strengths: np.ndarray
    sure: int  # so many reach the bar

    @classmethod
    def learn(cls, table: Table, facets: Sequence[list[State]]) -> Self:
        if len(facets) < 2:
            return cls([], np.empty((0, 2), int), np.empty((0, 3), int), np.empty(0), 0)
        states = [state for facet in facets for state in facet]
        bits, starts = as_bits(states, table), np.cumsum([0, *map(len, facets)])
        least = least_surprise((len(states) ** 2 - sum(len(facet) ** 2 for facet in facets)) / 2)
        tests = np.array([facet[0].test for facet in facets])
        found = [_cross(bits, starts[each:], tests[each:], least) for each in range(len(facets) - 1)]
        pairs, counts, seen, expected, leanings = (
            np.concatenate(parts) for parts in zip(*found, strict=True)
        )
        # Among columns that all lean on each other, as symptoms do, a nearly empty corner is no rule.
        natural = np.repeat(_typical(leanings, len(facets)), np.diff(starts))
        surprises = shortfall(seen, expected / natural[pairs].max(axis=1))
        columns = np.array([state.column for state in states])
        sound = (surprises >= HINT * least) & (columns[pairs[:, 0]] != columns[pairs[:, 1]])
        # Two measurements that are low together are related, which is for another check to judge.
        sound &= ~_testing(states, "at", "not")[pairs].all(axis=1) & ~_porous(states, bits, pairs, counts)
        sound &= ~_testing(states, "amid")[pairs].any(axis=1)  # a true value may fall there
        kept = np.flatnonzero(sound)[np.argsort(-surprises[sound], kind="stable")]
        kept = kept[_early(pairs[kept])]
        kept = kept[~_one_sided(states, pairs[kept], surprises[kept] >= least)]
        kept = kept[~_explained(bits, columns, pairs[kept], counts[kept, 2])]
        used, pairs = np.unique(pairs[kept], return_inverse=True)
        return cls(
            [states[each] for each in used],
            pairs.reshape(-1, 2),
            counts[kept],
            to_sigmas(surprises[kept]),
            int((surprises[kept] >= least).sum()),
        )

    def blocks(self) -> dict[int, tuple[int, ...]]:
        """For each column that is filled in or left empty together with others, all of them."""
        pairs = self.pairs[: self.sure]
        pairs = pairs[_testing(self.states, "empty", "present")[pairs].all(axis=1)]
        blocks: dict[int, tuple[int, ...]] = {}
        for pair in pairs.tolist():
            first, second = (blocks.get(at := self.states[each].column, (at,)) for each in pair)
            if first is not second:
                joined = tuple(sorted(first + second))
                blocks |= dict.fromkeys(joined, joined)
        return blocks


def _cross(bits: np.ndarray, starts: np.ndarray, tests: np.ndarray, least: float) -> tuple[np.ndarray, ...]:
    """Cross one facet with all later ones. `starts` and `tests` are the positions and tests of their first states.

    Gives the pairs of states that may exclude each other, their counts, and their seen and expected exceptions;
    and for each later facet with no sure pair, the largest odds ratio.
    """
    both = np.array([overlap(rows, bits[starts[1] :]) for rows in bits[starts[0] : starts[1]]])
    edges, sizes = starts[1:-1] - starts[1], np.diff(starts[1:])

    def by_facet(cells: np.ndarray) -> np.ndarray:
        return np.repeat(np.add.reduceat(cells, edges, axis=1), sizes, axis=1)

    ours, theirs = by_facet(both), np.broadcast_to(both.sum(axis=0), both.shape)
    total = ours.sum(axis=0)
    # Either state's other thin cells count too: where columns often mix against their grain, no one mix is an error.
    thin = np.where(2 * both * total < ours * theirs, both, 0)
    across = by_facet(thin)
    exceptions = across + thin.sum(axis=0) - 2 * thin + both
    # All thin cells count if the gaps of two columns go together, or if a flag follows from many categories.
    fewer, more = np.minimum(sizes, len(both)), np.maximum(sizes, len(both))
    gaps = (tests[1:] == "empty") & (tests[0] == "empty")
    whole = gaps | ((tests[1:] == "is") & (tests[0] == "is") & (fewer == 2) & (more >= MANY_GROUPS))
    mixed = np.maximum(exceptions, across.sum(axis=0) * np.repeat(whole, sizes))
    shares = np.repeat(np.where(gaps, ORDINARY_GAPS, OF_COMMONER), sizes)
    rare = (mixed <= shares * np.maximum(ours, theirs)) & (
        exceptions <= OF_RARER * np.minimum(ours, theirs) - 1
    )
    # What an odds ratio of 1 would put in this corner of the two-by-two table
    expected = (ours - both) * (theirs - both) / (total - ours - theirs + both + TAIL)
    surprises = np.zeros(both.shape)
    surprises[rare] = shortfall(exceptions[rare], expected[rare])
    rare = surprises >= HINT * least
    leanings = np.maximum.reduceat((expected / (both + TAIL)).max(axis=0), edges)
    leanings[np.maximum.reduceat(surprises.max(axis=0), edges) >= least] = np.nan
    first, second = np.nonzero(rare)
    pairs = np.stack([first + starts[0], second + starts[1]], axis=1)
    counts = np.stack([ours[rare], theirs[rare], both[rare]], axis=1)
    return pairs, counts, exceptions[rare], expected[rare], leanings


def _typical(leanings: np.ndarray, facets: int) -> np.ndarray:
    """Each facet's median odds ratio with the others, and at least 1."""
    square = np.full((facets, facets), np.nan)
    square[np.triu_indices(facets, 1)] = leanings
    square = np.fmax(square, square.T)
    np.fill_diagonal(square, 1)
    return np.maximum(np.nanmedian(square, axis=1), 1)


def _early(pairs: np.ndarray) -> np.ndarray:
    """Which pairs are among the first MOST_BONDS of either state."""
    states = pairs.ravel()
    order = np.argsort(states, kind="stable")
    ranks = np.empty_like(order)
    ranks[order] = np.arange(len(states)) - np.searchsorted(states[order], states[order])
    return ranks.reshape(-1, 2).min(axis=1) < MOST_BONDS


def _testing(states: Sequence[State], *tests: str) -> np.ndarray:
    return np.array([state.test in tests for state in states], bool)


def _one_sided(states: Sequence[State], pairs: np.ndarray, sure: np.ndarray) -> np.ndarray:
    """A category demands an answer only if another one rules it out. Otherwise it just happens to have few gaps."""
    sides = [sorted((states[each].test, states[each].column) for each in pair) for pair in pairs.tolist()]
    gates = {
        (first[1], second[1])
        for first, second in compress(sides, sure)
        if (first[0], second[0]) == ("is", "present")
    }
    return np.array(
        [
            (first[0], second[0]) == ("empty", "is") and (second[1], first[1]) not in gates
            for first, second in sides
        ],
        bool,
    )


def _porous(states: Sequence[State], bits: np.ndarray, pairs: np.ndarray, counts: np.ndarray) -> np.ndarray:
    """A value that meets all those that it avoids now and then, as one ticked race meets others, excludes none."""
    values = _testing(states, "is")[pairs].all(axis=1)
    met: dict[int, np.ndarray] = {}
    for first, second in pairs[values & (counts[:, 2] > 0)].tolist():
        for state in (first, second):
            met[state] = met.get(state, np.uint64(0)) | (bits[first] & bits[second])
    rows = np.zeros(len(states))
    rows[list(met)] = [np.bitwise_count(each).sum() for each in met.values()]
    return values & (rows[pairs].max(axis=1) > OF_COMMONER * counts[:, :2].max(axis=1))


def _explained(
    bits: np.ndarray, columns: np.ndarray, pairs: np.ndarray, exceptions: np.ndarray
) -> np.ndarray:
    """Which exclusions do not hold within some third state, which has most of their exceptions."""
    explained = np.zeros(len(pairs), bool)
    for place in np.flatnonzero(exceptions >= A_KIND):
        two = bits[pairs[place]]
        words = np.flatnonzero(two[0] & two[1])
        within = overlap((two[0] & two[1])[words], bits[:, words])
        thirds = (within >= max(A_KIND, exceptions[place] / 2)) & ~np.isin(columns, columns[pairs[place]])
        # Of the two states, the third must be at home with both; otherwise it is part of the same fault.
        sizes = np.array([overlap(state, bits[thirds]) for state in two])
        explained[place] = (sizes.max(axis=0) <= 2 * within[thirds]).any()
    return explained

"""Searches for one query's most outlying subspace.

A search is a generator. It yields subspaces, by size and then in lexical order, and is sent their scores, lower
being more outlying. `run_together` advances many searches in step, so that one scoring pass serves them all.
"""

from collections.abc import Callable, Generator
from contextlib import suppress

import numpy as np

from whyodd.aspects.combinations import NONE, stack

Search = Generator[np.ndarray, np.ndarray, None]
Level = tuple[np.ndarray, np.ndarray]  # the subspaces of one step, and their scores

TIE = 1e-5  # scores this close differ by float32 rounding alone


def run_together(
    searches: list[Search], score: Callable[[np.ndarray, np.ndarray], np.ndarray]
) -> list[list[Level]]:
    """Everything that each search scored. `score(owners, subspaces)` is told which search asks for each."""
    levels: list[list[Level]] = [[] for _ in searches]
    asked = {owner: next(search) for owner, search in enumerate(searches)}
    while asked := {owner: subspaces for owner, subspaces in asked.items() if len(subspaces)}:
        counts = [len(subspaces) for subspaces in asked.values()]
        scores = score(np.repeat(list(asked), counts), stack(list(asked.values())))
        for owner, own_scores in zip(list(asked), np.split(scores, np.cumsum(counts)[:-1]), strict=True):
            levels[owner].append((asked.pop(owner), own_scores))
            with suppress(StopIteration):
                asked[owner] = searches[owner].send(own_scores)
    return levels


def best_of(levels: list[Level], tie: float = TIE) -> list[Level]:
    """What ties for the best score: smaller subspaces first, then lower column positions."""
    cutoff = min(scores.min() for _, scores in levels) + tie
    tied = [(subspaces[scores <= cutoff], scores[scores <= cutoff]) for subspaces, scores in levels]
    return [level for level in tied if len(level[0])]


def best_by_size(levels: list[Level], tie: float = TIE) -> list[np.ndarray]:
    """The best subspace of each size, smallest first. One step of a search holds all those of a size."""
    best = []
    for subspaces, scores in levels:
        sizes = (subspaces != NONE).sum(axis=1)
        for size in range(sizes[0], sizes[-1] + 1):
            ((tied, _),) = best_of([(subspaces[sizes == size], scores[sizes == size])], tie)
            best.append(tied[0, -size:])
    return best

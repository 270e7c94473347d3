"""What the scorers that draw random samples for each query have in common."""

from collections.abc import Callable

import numpy as np

from whyodd._base.compiled import kernel
from whyodd._base.parallel import blocks, map_tasks


def draw_samples(
    generator: np.random.Generator, count: int, query: int, models: int, size: int
) -> np.ndarray:
    """(models, size) rows out of `count`, without replacement within a model and never the query."""
    others = count - 1
    size = min(size, others)
    samples = generator.integers(np.arange(others - size, others) + 1, size=(models, size))
    _replace_repeats(samples, others - size)
    return samples + (samples >= query)


@kernel
def _replace_repeats(samples: np.ndarray, first_bound: int) -> None:
    """Floyd's algorithm: a draw that is already taken becomes the largest that it could have been."""
    for sample in samples:
        for place in range(len(sample)):
            taken = False
            for earlier in range(place):
                taken |= sample[earlier] == sample[place]
            if taken:
                sample[place] = first_bound + place


def score_by_query(
    score_query: Callable[[int, np.ndarray], np.ndarray],
    rows: np.ndarray,
    subspaces: np.ndarray,
    task_size: int,
    description: str,
) -> np.ndarray:
    """Score all requests through `score_query(row, subspaces)`, at most `task_size` at a time."""
    order = np.argsort(rows, kind="stable")
    by_query = np.split(order, np.flatnonzero(np.diff(rows[order])) + 1)
    tasks = [requests[block] for requests in by_query for block in blocks(len(requests), task_size)]
    results = map_tasks(lambda task: score_query(int(rows[task[0]]), subspaces[task]), tasks, description)
    scores = np.empty((1, len(rows)))
    scores[0, order] = np.concatenate(list(results))
    return scores

"""What the scorers that draw random samples for each query have in common."""

from collections.abc import Callable
from itertools import pairwise

import numpy as np

from whyodd._base.compiled import kernel
from whyodd._base.parallel import map_tasks


def draw_samples(
    generator: np.random.Generator, count: int, query: int, models: int, size: int
) -> np.ndarray:
    """(models, size) rows out of `count`, without replacement within a model and never the query."""
    others = count - 1
    samples = np.zeros((models, min(size, others)), np.int64)
    # The numbers of `generator.integers`, in a fraction of its time. A bound of 1 takes no draw.
    drawn = samples[:, int(size >= others) :]
    done = 0
    while done < drawn.size:
        words = generator.bit_generator.random_raw((drawn.size - done + 1) // 2).view(np.uint32)
        done = _draw(words, samples, drawn.shape[1], others, done)
    _make_distinct(samples, others, query)
    return samples


@kernel
def _draw(words: np.ndarray, samples: np.ndarray, columns: int, others: int, done: int) -> int:
    """Go on filling the last columns, by Lemire's method. The last has `others` choices, each earlier one fewer."""
    models, size = samples.shape
    model, place = done // columns, size - columns + done % columns
    for word in words:
        bound = np.uint64(others - size + place + 1)
        scaled = np.uint64(word) * bound
        rest = np.uint64(np.uint32(scaled))
        if model < models and (rest >= bound or rest >= np.uint64(2**32) % bound):
            samples[model, place] = scaled >> np.uint64(32)
            done, place = done + 1, place + 1
            if place == size:
                model, place = model + 1, size - columns
    return done


@kernel
def _make_distinct(samples: np.ndarray, others: int, query: int) -> None:
    """Floyd's algorithm: a draw that is already taken becomes the largest that it could have been."""
    models, size = samples.shape
    taken = np.zeros(others, np.bool_)
    for model in range(models):
        for place in range(size):
            if taken[samples[model, place]]:
                samples[model, place] = others - size + place
            taken[samples[model, place]] = True
        for place in range(size):
            taken[samples[model, place]] = False
            samples[model, place] += samples[model, place] >= query


def score_by_query(
    score_query: Callable[[int, np.ndarray], np.ndarray],
    rows: np.ndarray,
    subspaces: np.ndarray,
    task_size: int,
    description: str,
) -> np.ndarray:
    """Score all requests through `score_query(row, subspaces)`, at most `task_size` at a time."""
    order = np.argsort(rows, kind="stable")
    rows, subspaces = rows[order], subspaces.take(order, axis=0)
    starts = [0, *(np.flatnonzero(rows[1:] != rows[:-1]) + 1).tolist(), len(rows)]
    tasks = [
        slice(start, min(start + task_size, stop))
        for first, stop in pairwise(starts)
        for start in range(first, stop, task_size)
    ]
    results = map_tasks(lambda task: score_query(int(rows[task.start]), subspaces[task]), tasks, description)
    scores = np.empty((1, len(rows)))
    scores[0, order] = np.concatenate(list(results))
    return scores

"""The method auto: fitting, ranking and explaining ten rows, and its kernel against plain NumPy."""

from collections.abc import Iterator
from functools import partial

import numpy as np
from reference import auto as plain
from whyodd.checks.auto import SubspaceModel
from whyodd.checks.auto.holes import Hole
from whyodd.checks.auto.reference import Reference

from benchmarks.clock import cpu_seconds, one_thread

SHAPES = [(1000, 20), (10_000, 20), (100_000, 20), (1_000_000, 20), (5000, 100), (5000, 1000)]


def _dependent(rows: int, columns: int) -> np.ndarray:
    """Five factors behind all columns: the slow case, as it fills the list of candidates."""
    random = np.random.default_rng(0)
    factors = random.normal(size=(rows, 5)) @ random.normal(size=(5, columns))
    return factors + 0.3 * random.normal(size=(rows, columns))


def _run(values: np.ndarray) -> None:
    model = SubspaceModel(values, np.zeros(values.shape[1], bool))
    model.explain(model.top_rows(10))


def measure() -> Iterator[tuple[str, str]]:
    with one_thread():
        _run(_dependent(200, 5))
        yield _against_numpy(_dependent(2500, 3))
        for rows, columns in SHAPES:
            seconds = cpu_seconds(partial(_run, _dependent(rows, columns)), repeats=1)
            yield f"{rows:,} × {columns:,} dependent columns", f"{seconds:.3g} CPU s"


def _against_numpy(values: np.ndarray) -> tuple[str, str]:
    reference = Reference(values, np.zeros(3, bool), np.random.default_rng(0))
    hole = Hole(reference, (0, 1, 2), np.ones(reference.size, bool), soft=False)
    room = [kind.room for kind in reference.columns.kinds]
    depth = partial(plain.hole_depth, reference.block.bins, reference.graded, room)
    ours = cpu_seconds(lambda: hole(reference.block)) / reference.size
    theirs = cpu_seconds(lambda: [depth(row) for row in range(100)]) / 100
    return (
        "Depth of a row in 3 columns of 2,500 rows",
        f"{ours * 1e6:.2g} µs, {theirs / ours:,.0f}× NumPy masks",
    )

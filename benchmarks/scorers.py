"""The scorers against plain NumPy, in CPU time on one thread."""

import subprocess
import sys
from collections.abc import Callable, Iterator
from itertools import combinations
from unittest.mock import patch

import numpy as np
from reference import scorers as plain
from sklearn.preprocessing import minmax_scale
from threadpoolctl import threadpool_info

from benchmarks.clock import cpu_seconds, in_turns, one_thread, public_features
from whyodd._base.words import listed
from whyodd.aspects.combinations import NONE, distinct, stack
from whyodd.aspects.methods import METHODS
from whyodd.aspects.outlying import find_aspects
from whyodd.aspects.scaling import scale
from whyodd.aspects.scorers.ensembles import draw_samples
from whyodd.table.features import Features

QUERIES = 10
TITLES = {
    "sinne": "SiNNE, per query and subspace",
    "density_z": "Density rank and Z-score, per subspace",
    "sgrid": "sGrid, per subspace",
    "ipath": "iPath, per query and subspace",
}
FIRST_USE = """
import time, numpy as np
from whyodd._base.startup import spare_the_collector
spare_the_collector()
start = time.process_time()
from whyodd.aspects.scorers import sinne
sinne.score(np.eye(3), np.array([0]), np.array([[1]]), 0)
print(time.process_time() - start)
"""


def measure() -> Iterator[tuple[str, str]]:
    with one_thread():
        for method in ("sinne", "density_z", "sgrid"):
            yield _search_against_numpy(method, "cardiotocography")
            for features in (6, 10, 15, 30):
                yield _all_against_numpy(method, features)
        yield _all_against_numpy("sinne", 6, calls=20)
        yield _all_against_numpy("ipath", 10)
        yield _against_matrix_product(public_features("musk"))
        yield _search_time("ipath", 1000, 100)
        yield _search_time("oaminer", 100_000, 10)
        yield _search_time("density_rank", 100_000, 10)
    yield "Loading the first kernel in a process", f"{_first_use():.2f} CPU s, with the import of Numba"


def _search_against_numpy(method: str, name: str) -> tuple[str, str]:
    """The whole beam search on one of the paper's datasets."""
    features = public_features(name)
    search, asked = _recorded_search(features, [method])
    subspaces = asked if method == "sinne" else distinct(asked)[0]
    result = _contest(method, scale(features).matrix, search, subspaces)
    return f"{TITLES[method]}, search on {name}", result


def _all_against_numpy(method: str, features: int, calls: int = 1) -> tuple[str, str]:
    """Every subspace of up to 3 features, on generated data. A first call finds the CPU's caches cold."""
    data = _generated(2500, features)
    every = stack([np.array(list(combinations(range(features), size))) for size in (1, 2, 3)])
    rows, asked = np.repeat(np.arange(QUERIES), len(every)), np.tile(every, (QUERIES, 1))
    subspaces = np.tile(every if METHODS[method].quadratic else asked, (calls, 1))
    score = METHODS[method].score
    result = _contest(method, data, lambda: [score(data, rows, asked, 0) for _ in range(calls)], subspaces)
    in_a_row = f", {calls} calls in a row" if calls > 1 else ""
    return f"{TITLES[method]}, {len(data):,} × {features}{in_a_row}", result


def _search_time(method: str, rows: int, features: int) -> tuple[str, str]:
    """The whole search for the rows that lie farthest out."""
    data = _generated(rows, features)
    queries = np.argsort(-np.square(data - data.mean(axis=0)).sum(axis=1))[:QUERIES].tolist()
    table = Features(data, tuple(range(features)), {})
    seconds = cpu_seconds(lambda: find_aspects(table, queries, [method]), repeats=1)
    return f"{METHODS[method].title}, {QUERIES} outliers of {rows:,} × {features}", f"{seconds:.1f} CPU s"


def _first_use() -> float:
    return min(float(subprocess.check_output([sys.executable, "-c", FIRST_USE])) for _ in range(3))


def _generated(rows: int, features: int) -> np.ndarray:
    return minmax_scale(np.random.default_rng(0).gamma(4, size=(rows, features)))


def _contest(method: str, data: np.ndarray, ours: Callable[[], object], subspaces: np.ndarray) -> str:
    """The plain code is timed on a sample of the subspaces."""
    sample = [each[each != NONE] for each in np.random.default_rng(0).choice(subspaces, 16)]
    samples = draw_samples(np.random.default_rng(0), len(data), 0, 100, 8)
    reference = {
        "sinne": lambda subspace: plain.sinne_of_samples(data, 0, subspace, samples),
        "density_z": lambda subspace: plain.densities(data, subspace),
        "sgrid": lambda subspace: plain.sgrid(data, 0, subspace),
        "ipath": lambda subspace: plain.ipath(data, 0, subspace),
    }[method]
    fast, slow = in_turns(ours, lambda: list(map(reference, sample)))
    fast, slow = fast / len(subspaces), slow / len(sample)
    return f"{fast * 1e6:.3g} µs against {slow * 1e3:.3g} ms: {slow / fast:,.0f}×"


def _against_matrix_product(musk: Features) -> tuple[str, str]:
    """Useful work only: one multiply-add per pair of rows and distinct subspace."""
    search, asked = _recorded_search(musk, ["density_rank", "density_z"])
    subspaces = len(distinct(asked)[0])
    left, right, out = np.random.default_rng(0).random((3, 6000, 6000), np.float32)
    seconds, product_seconds = in_turns(search, lambda: np.matmul(left, right, out=out), rounds=3)
    rate = 2 * subspaces * len(musk.values) ** 2 / seconds / 1e9
    peak = 2 * len(left) ** 3 / product_seconds / 1e9
    result = f"{seconds:.1f} s, {rate:.0f} GFLOP/s against {peak:.0f}: {rate / peak:.0%}"
    # OPENBLAS_CORETYPE can hold the product to an older CPU's instructions, which would flatter the share.
    blas = {
        each.get("architecture", each["internal_api"])
        for each in threadpool_info()
        if each["user_api"] == "blas"
    }
    result += f" (BLAS kernels: {listed(sorted(blas))})"
    return f"RBeam and Beam on musk, {subspaces:,} subspaces", result


def _recorded_search(features: Features, methods: list[str]) -> tuple[Callable[[], object], np.ndarray]:
    """A search for the first rows, and the subspace of each request that it makes."""

    def search() -> object:
        return find_aspects(features, range(QUERIES), methods)

    method = METHODS[methods[0]]
    with patch(f"{method.module}.score", wraps=method.score) as score:
        search()
    return search, stack([call.args[2] for call in score.call_args_list])

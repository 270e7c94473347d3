"""The scorers against plain NumPy, in CPU time on one thread."""

from collections.abc import Callable, Iterator
from itertools import combinations
from unittest.mock import patch

import numpy as np
from reference import scorers as plain
from sklearn.preprocessing import minmax_scale

from benchmarks.clock import in_turns, one_thread, public_features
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
}


def measure() -> Iterator[tuple[str, str]]:
    with one_thread():
        for method in TITLES:
            yield _search_against_numpy(method, "cardiotocography")
            for features in (6, 10, 15, 30):
                yield _all_against_numpy(method, features)
        yield _against_matrix_product(public_features("musk"))


def _search_against_numpy(method: str, name: str) -> tuple[str, str]:
    """The whole beam search on one of the paper's datasets."""
    features = public_features(name)
    search, asked = _recorded_search(features, [method])
    subspaces = asked if method == "sinne" else distinct(asked)[0]
    result = _contest(method, scale(features).matrix, search, subspaces)
    return f"{TITLES[method]}, search on {name}", result


def _all_against_numpy(method: str, features: int) -> tuple[str, str]:
    """Every subspace of up to 3 features, on generated data."""
    data = minmax_scale(np.random.default_rng(0).gamma(4, size=(2500, features)))
    every = stack([np.array(list(combinations(range(features), size))) for size in (1, 2, 3)])
    rows, asked = np.repeat(np.arange(QUERIES), len(every)), np.tile(every, (QUERIES, 1))
    subspaces = asked if method == "sinne" else every
    result = _contest(method, data, lambda: METHODS[method].score(data, rows, asked, 0), subspaces)
    return f"{TITLES[method]}, {len(data):,} × {features}", result


def _contest(method: str, data: np.ndarray, ours: Callable[[], object], subspaces: np.ndarray) -> str:
    """The plain code is timed on a sample of the subspaces."""
    sample = [each[each != NONE] for each in np.random.default_rng(0).choice(subspaces, 16)]
    samples = draw_samples(np.random.default_rng(0), len(data), 0, 100, 8)
    reference = {
        "sinne": lambda subspace: plain.sinne_of_samples(data, 0, subspace, samples),
        "density_z": lambda subspace: plain.densities(data, subspace),
        "sgrid": lambda subspace: plain.sgrid(data, 0, subspace),
    }[method]
    fast, slow = in_turns(ours, lambda: list(map(reference, sample)))
    fast, slow = fast / len(subspaces), slow / len(sample)
    return f"{fast * 1e6:.3g} µs against {slow * 1e3:.3g} ms: {slow / fast:,.0f}×"


def _against_matrix_product(musk: Features) -> tuple[str, str]:
    """Useful work only: one multiply-add per pair of rows and distinct subspace."""
    search, asked = _recorded_search(musk, ["density_rank", "density_z"])
    subspaces = len(distinct(asked)[0])
    left, right, out = np.random.default_rng(0).random((3, 6000, 6000), np.float32)
    seconds, product_seconds = in_turns(search, lambda: np.matmul(left, right, out=out))
    rate = 2 * subspaces * len(musk.values) ** 2 / seconds / 1e9
    peak = 2 * len(left) ** 3 / product_seconds / 1e9
    result = f"{seconds:.1f} s, {rate:.0f} GFLOP/s against {peak:.0f}: {rate / peak:.0%}"
    return f"RBeam and Beam on musk, {subspaces:,} subspaces", result


def _recorded_search(features: Features, methods: list[str]) -> tuple[Callable[[], object], np.ndarray]:
    """A search for the first rows, and the subspace of each request that it makes."""

    def search() -> object:
        return find_aspects(features, range(QUERIES), methods)

    method = METHODS[methods[0]]
    with patch(f"{method.module}.score", wraps=method.score) as score:
        search()
    return search, stack([call.args[2] for call in score.call_args_list])

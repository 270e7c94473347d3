"""The scorers against plain NumPy, in CPU time on one thread."""

from collections.abc import Iterator
from itertools import combinations

import numpy as np
from reference import scorers as plain
from sklearn.preprocessing import minmax_scale

from benchmarks.clock import cpu_seconds, one_thread, public_features
from whyodd.aspects import find_aspects
from whyodd.combinations import distinct
from whyodd.features import Features
from whyodd.scorers import density, sgrid, sinne
from whyodd.scorers.ensembles import draw_samples

QUERIES = 10


def measure() -> Iterator[tuple[str, str]]:
    with one_thread():
        for features in (10, 30):
            yield from _against_numpy(minmax_scale(np.random.default_rng(0).gamma(4, size=(2500, features))))
        yield from _against_matrix_product(public_features("musk"))


def _against_numpy(data: np.ndarray) -> Iterator[tuple[str, str]]:
    """Every subspace of up to 3 features for 10 queries. The plain code is timed on a sample of them."""
    levels = [np.array(list(combinations(range(data.shape[1]), size))) for size in (1, 2, 3)]
    subspaces = [subspace for level in levels for subspace in level]
    sample = subspaces[:: len(subspaces) // 8]
    samples = draw_samples(np.random.default_rng(0), len(data), 0, 100, 8)
    contests = [
        (
            "SiNNE, per query and subspace",
            sinne,
            QUERIES,
            lambda s: plain.sinne_of_samples(data, 0, s, samples),
        ),
        ("Density rank and Z-score, per subspace", density, 1, lambda s: plain.densities(data, s)),
        ("sGrid, per subspace", sgrid, 1, lambda s: plain.sgrid(data, 0, s)),
    ]
    requests = [(np.repeat(np.arange(QUERIES), len(level)), np.tile(level, (QUERIES, 1))) for level in levels]
    for title, scorer, units, reference in contests:
        fast = cpu_seconds(lambda scorer=scorer: [scorer.score(data, *request, 0) for request in requests])
        slow = cpu_seconds(lambda reference=reference: [reference(subspace) for subspace in sample])
        fast, slow = fast / len(subspaces) / units, slow / len(sample)
        result = f"{fast * 1e6:.3g} µs against {slow * 1e3:.3g} ms: {slow / fast:,.0f}×"
        yield f"{title}, {len(data):,} × {data.shape[1]}", result


def _against_matrix_product(musk: Features) -> Iterator[tuple[str, str]]:
    """Useful work only: one multiply-add per pair of rows and distinct subspace."""
    score, counts = density.score, []

    def counting(data: np.ndarray, rows: np.ndarray, subspaces: np.ndarray, seed: int) -> np.ndarray:
        counts.append(len(distinct(subspaces)[0]))
        return score(data, rows, subspaces, seed)

    density.score = counting  # type: ignore[assignment]
    seconds = cpu_seconds(
        lambda: find_aspects(musk, range(QUERIES), ["density_rank", "density_z"]), repeats=1
    )
    density.score = score
    rate = 2 * sum(counts) * len(musk.values) ** 2 / seconds / 1e9
    square = np.random.default_rng(0).random((3000, 3000), np.float32)
    other = square.copy()
    peak = 2 * 3000**3 / cpu_seconds(lambda: square @ other) / 1e9
    result = f"{seconds:.1f} s, {rate:.0f} GFLOP/s against {peak:.0f}: {rate / peak:.0%}"
    yield f"RBeam and Beam on musk, {sum(counts):,} subspaces", result

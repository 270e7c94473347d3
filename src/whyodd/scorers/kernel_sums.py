"""One row's Gaussian kernel sums in many subspaces at once.

The kernel is a product over features. With K the row's (features, rows) kernel matrix, its sum in the subspace
parent + child is the dot product of the parent's product of rows of K with K[child]. That is a matrix product of
which only some cells are wanted, so it is computed in tiles of 4 parents by 4 children.
"""

from typing import NamedTuple

import numpy as np

from whyodd.combinations import distinct
from whyodd.compiled import kernel

SIDE = 4
ONES = -1  # an extra row of K, which fills a parent up to two features
CHUNK = 1024  # rows of K at a time, to stay in the cache
# Smaller kernel values vanish beside the row's own 1, and their products would be slow denormals.
TINY_EXPONENT = np.float32(-60)
TINY = np.float32(2.0**-60)
HALF_LOG2_E = np.float32(0.5 / np.log(2))
# 2**x on [-1/2, 1/2] to float32 precision, highest power first.
EXP2 = tuple(
    np.polynomial.Chebyshev.interpolate(np.exp2, 6, (-0.5, 0.5))
    .convert(kind=np.polynomial.Polynomial)
    .coef[::-1]
    .astype(np.float32)
)


class Tiles(NamedTuple):
    used: np.ndarray  # the features that occur
    parents: np.ndarray  # (groups, SIDE, features of a parent)
    group: np.ndarray  # (tiles,) ascending
    children: np.ndarray  # (tiles, SIDE)


def plan_tiles(subspaces: np.ndarray) -> tuple[Tiles, np.ndarray]:
    """Tiles that cover the subspaces, and the slot of each subspace in what `kernel_sums` returns."""
    count, size = subspaces.shape
    subsets = np.concatenate([np.delete(subspaces, drop, axis=1) for drop in range(size)])
    subset_of = distinct(subsets)[1].reshape(size, count)
    # A full list packs best by prefix, and a beam's list by the parents that it grew from.
    by_prefix = np.full(count, size - 1)
    by_popularity = np.bincount(subset_of.ravel())[subset_of].argmax(axis=0)
    plans = (_tile(subspaces, child_at) for child_at in (by_prefix, by_popularity))
    return min(plans, key=lambda plan: len(plan[0].group))


def _tile(subspaces: np.ndarray, child_at: np.ndarray) -> tuple[Tiles, np.ndarray]:
    is_child = np.arange(subspaces.shape[1]) == child_at[:, None]
    # Reversed, so that parents with the same last feature, and hence the same children, share a group.
    parents, parent_of = distinct(subspaces[~is_child].reshape(len(subspaces), -1)[:, ::-1])
    groups = -(-len(parents) // SIDE)
    columns, column_of = distinct(np.column_stack([parent_of // SIDE, subspaces[is_child]]))
    place = np.arange(len(columns)) - np.searchsorted(columns[:, 0], columns[:, 0])
    tiles, tile_of = distinct(np.column_stack([columns[:, 0], place // SIDE]))
    children = np.full((len(tiles), SIDE), subspaces[0, 0])
    children[tile_of, place % SIDE] = columns[:, 1]
    slots = (tile_of[column_of] * SIDE + parent_of % SIDE) * SIDE + place[column_of] % SIDE
    parents = np.pad(parents, [(0, 0), (0, max(2 - parents.shape[1], 0))], constant_values=ONES)
    padded = np.resize(parents, (groups, SIDE, parents.shape[1]))
    return Tiles(np.unique(subspaces), padded, tiles[:, 0].copy(), children), slots


@kernel
def kernel_sums(
    coordinates: np.ndarray,
    row: int,
    used: np.ndarray,
    parents: np.ndarray,
    group: np.ndarray,
    children: np.ndarray,
) -> np.ndarray:
    """Unnormalised densities of `row` by slot. `coordinates` is (features, rows), in bandwidths."""
    features, count = coordinates.shape
    sums = np.zeros((len(group), SIDE, SIDE))
    kernels, products = _aligned_rows(features + 1), _aligned_rows(SIDE)
    kernels[ONES] = 1
    for start in range(0, count, CHUNK):
        length = min(CHUNK, count - start)
        padded = (length + 63) // 64 * 64
        for feature in used:
            others, centre = coordinates[feature, start:], coordinates[feature, row]
            for other in range(length):
                kernels[feature, other] = others[other] - centre
            kernels[feature, length:padded] = np.inf
            for other in range(padded):
                kernels[feature, other] = _gaussian(kernels[feature, other])
        for tile in range(len(group)):
            if tile == 0 or group[tile] != group[tile - 1]:
                _multiply(kernels, parents, group[tile], products, padded)
            _add_tile(products, kernels, children, tile, padded, sums)
    return sums.ravel()


@kernel
def _aligned_rows(count: int) -> np.ndarray:
    """Room for chunks that start on cache lines, and not all on the same set of them."""
    width = CHUNK + 16
    memory = np.empty(count * width + 16, np.float32)
    start = -np.int64(memory.ctypes.data) % 64 // 4
    return memory[start : start + count * width].reshape(count, width)


@kernel
def _gaussian(distance: np.float32) -> np.float32:
    """exp(-distance² / 2), spelled out because Numba's own exp does not vectorise."""
    exponent = max(-HALF_LOG2_E * distance * distance, TINY_EXPONENT)
    whole = np.rint(exponent)
    power = np.float32(0)
    for coefficient in EXP2:
        power = power * (exponent - whole) + coefficient
    return power * np.int32((np.int32(whole) + 127) << 23).view(np.float32)


@kernel
def _multiply(
    kernels: np.ndarray, parents: np.ndarray, group: int, products: np.ndarray, length: int
) -> None:
    for parent in range(SIDE):
        first, second = parents[group, parent, 0], parents[group, parent, 1]
        for other in range(length):
            products[parent, other] = max(kernels[first, other] * kernels[second, other], TINY)
        for place in range(2, parents.shape[2]):
            feature = parents[group, parent, place]
            for other in range(length):
                products[parent, other] = max(products[parent, other] * kernels[feature, other], TINY)


@kernel
def _add_tile(
    products: np.ndarray, kernels: np.ndarray, children: np.ndarray, tile: int, length: int, sums: np.ndarray
) -> None:
    """Sixteen dot products in one loop, so that their running sums stay in registers."""
    a, b, c, d = children[tile, 0], children[tile, 1], children[tile, 2], children[tile, 3]
    zero = np.float32(0)
    first = second = third = fourth = (zero, zero, zero, zero)
    for other in range(length):
        column = kernels[a, other], kernels[b, other], kernels[c, other], kernels[d, other]
        first = _add_scaled(first, products[0, other], column)
        second = _add_scaled(second, products[1, other], column)
        third = _add_scaled(third, products[2, other], column)
        fourth = _add_scaled(fourth, products[3, other], column)
    for child in range(SIDE):
        sums[tile, 0, child] += first[child]
        sums[tile, 1, child] += second[child]
        sums[tile, 2, child] += third[child]
        sums[tile, 3, child] += fourth[child]


@kernel
def _add_scaled(total: tuple, factor: float, terms: tuple) -> tuple:
    return (
        total[0] + factor * terms[0],
        total[1] + factor * terms[1],
        total[2] + factor * terms[2],
        total[3] + factor * terms[3],
    )

"""Gaussian kernel sums of LANES rows in many subspaces at once, each row in its own lane of a vector.

The kernel is a product over features. With K a row's (features, other rows) kernel matrix, its sum in the subspace
parent + child is the dot product of the parent's product of rows of K with K[child]. That is a matrix product of
which only some cells are wanted, so it is computed tile by tile (see tiles.py).
"""

from collections.abc import Callable

import numpy as np
from numpy.polynomial.chebyshev import chebpts1
from numpy.polynomial.polynomial import polyfit

from whyodd._base import vectors
from whyodd._base.compiled import kernel
from whyodd._base.vectors import LANES, LINE, ROUNDER, aligned_zeros, as_tuple, gather, load, store
from whyodd.aspects.combinations import NONE

PARENTS, CHILDREN = LANES // 2, 2  # of a tile, whose sums then fill half of the registers
SLOTS = PARENTS * CHILDREN
STEP = 8  # other rows whose exponentials are computed together
CHUNK = 3 * STEP  # other rows of K at a time, to stay in the first cache
SPAN = 64 * CHUNK  # summing by chunk and then by span keeps rounding from building up
STRIDE = (CHUNK + 1) * LANES  # between features in K; the 1 keeps them off the same cache sets
COLUMN = PARENTS * LANES  # a tile's sums for one child
# Kernel values stop at 2**-40. Smaller ones vanish beside the row's own 1, and three would make a slow denormal.
HALVINGS = 40
# 2**x on [-1/2, 1/2] to float32 precision, highest power first. It is exact at 0, so duplicates count exactly.
_NODES = chebpts1(32) / 2
EXP2 = (*polyfit(_NODES, 2**_NODES - 1, [1, 2, 3, 4, 5], w=2**-_NODES)[:0:-1].tolist(), 1.0)


def coordinates_of(data: np.ndarray, bandwidths: np.ndarray) -> np.ndarray:
    """(2, features, rows + STEP): positions at which a kernel is 2**-distance², as float32 and its remainder."""
    coordinates = np.zeros((2, data.shape[1], len(data) + STEP), np.float32)
    for feature, unit in enumerate(bandwidths * np.sqrt(2 * np.log(2))):
        order = np.argsort(data[:, feature])
        # A gap that no kernel crosses is narrowed, so that an extreme value costs the others no precision.
        positions = np.cumsum(np.minimum(np.diff(data[order, feature]), HALVINGS**0.5 * unit) / unit)
        coordinates[:, feature, order[1:]] = positions, positions - positions.astype(np.float32)
    return coordinates


def kernel_sums(
    coordinates: np.ndarray, parents: np.ndarray, group: np.ndarray, children: np.ndarray
) -> Callable[[np.ndarray, int], np.ndarray]:
    """A function from up to LANES rows and a count to their sums over that many rows, as (slots, LANES)."""
    used = np.setdiff1d(np.append(parents, children), NONE)
    parents, children = _start_in_k.py_func(parents), _start_in_k.py_func(children)
    # With None, Numba compiles the usual case without the loop over further features.
    further = parents[:, 2:].copy() if parents.shape[1] > 2 else None
    starts = np.searchsorted(group, np.arange(len(parents) + 1))  # of each group's tiles
    return lambda rows, count: _sums(coordinates, rows, count, used, parents, further, starts, children)


@kernel
def _start_in_k(feature: np.ndarray) -> np.ndarray:
    return (feature - NONE) * STRIDE


@kernel
def _sums(
    coordinates: np.ndarray,
    rows: np.ndarray,
    count: int,
    used: np.ndarray,
    parents: np.ndarray,
    further: np.ndarray | None,
    starts: np.ndarray,
    children: np.ndarray,
) -> np.ndarray:
    features = coordinates.shape[1]
    centres = np.zeros((2, features, LANES), np.float32)
    for feature in used:
        for lane, row in enumerate(rows):
            centres[0, feature, lane] = coordinates[0, feature, row]
            centres[1, feature, lane] = coordinates[1, feature, row]
    kernels, products = aligned_zeros(_start_in_k(features)), aligned_zeros(CHUNK * COLUMN)
    kernels[:STRIDE] = 1  # for NONE
    room = aligned_zeros(2 * len(children) * SLOTS * LANES).reshape(2, -1)
    sums, totals = room[0], room[1]
    for span in range(0, count, SPAN):
        for start in range(span, min(span + SPAN, count), CHUNK):
            length = min(CHUNK, count - start)
            _fill_kernels(coordinates, centres, used, start, length, kernels)
            for lane, row in enumerate(rows):
                if start <= row < start + length:
                    for feature in used:
                        kernels[_start_in_k(feature) + (row - start) * LANES + lane] = 0
            _add_tiles(kernels, parents, further, starts, children, length, products, sums)
        for place in range(len(sums)):
            totals[place] += sums[place]
            sums[place] = 0
    return totals.reshape(-1, LANES)


@kernel
def _fill_kernels(
    coordinates: np.ndarray,
    centres: np.ndarray,
    used: np.ndarray,
    start: int,
    length: int,
    kernels: np.ndarray,
) -> None:
    _, features, width = coordinates.shape
    for feature in used:
        centre = load(centres, feature * LANES, LANES)
        centre_rest = load(centres, (features + feature) * LANES, LANES)
        for other in range(0, length, STEP):
            position = vectors.spread(load(coordinates, feature * width + start + other, STEP))
            rest = vectors.spread(load(coordinates, (features + feature) * width + start + other, STEP))
            distance = (centre - position) + (centre_rest - rest)
            halvings = vectors.minimum(distance * distance, HALVINGS)
            whole = ROUNDER - halvings
            fraction = (ROUNDER - whole) - halvings
            power = fraction * EXP2[0] + EXP2[1]
            for coefficient in EXP2[2:]:
                power = power * fraction + coefficient
            store(kernels, _start_in_k(feature) + other * LANES, vectors.times_power_of_two(power, whole))


@kernel
def _add_tiles(
    kernels: np.ndarray,
    parents: np.ndarray,
    further: np.ndarray | None,
    starts: np.ndarray,
    children: np.ndarray,
    length: int,
    products: np.ndarray,
    sums: np.ndarray,
) -> None:
    for own in range(len(parents)):
        start, stop = starts[own], starts[own + 1]
        # A group's first tile multiplies the parents out as it goes, and any others read that back.
        first, second = as_tuple(parents[own, 0], PARENTS), as_tuple(parents[own, 1], PARENTS)
        left_child, right_child = children[start, 0], children[start, 1]
        left = right = vectors.zeros(COLUMN)
        for other in range(length):
            product = gather(kernels, other * LANES, first) * gather(kernels, other * LANES, second)
            if further is not None:
                for place in range(further.shape[1]):
                    factor = gather(kernels, other * LANES, as_tuple(further[own, place], PARENTS))
                    product = vectors.maximum(product * factor, 4.0**-HALVINGS)
            if stop > start + 1:
                store(products, other * COLUMN, product)
            left = left + product * load(kernels, left_child + other * LANES, LANES)
            right = right + product * load(kernels, right_child + other * LANES, LANES)
        for tile in range(start, stop):
            at = tile * SLOTS * LANES
            if tile > start:
                left_child, right_child = children[tile, 0], children[tile, 1]
                left = right = vectors.zeros(COLUMN)
                for other in range(length):
                    vectors.prefetch(sums, at + other * LINE)
                    product = load(products, other * COLUMN, COLUMN)
                    left = left + product * load(kernels, left_child + other * LANES, LANES)
                    right = right + product * load(kernels, right_child + other * LANES, LANES)
            store(sums, at, load(sums, at, COLUMN) + left)
            store(sums, at + COLUMN, load(sums, at + COLUMN, COLUMN) + right)

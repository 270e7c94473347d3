"""Candidate subspaces that no pair of columns reveals, by trying every product of a few split columns.

Each column is cut into two equal halves in a few ways. If columns interact as in XOR, a checkerboard or a
sum modulo something, the parity of some of their halves is far from even.
"""

import math

import numpy as np

from whyodd._base.compiled import kernel, popcount
from whyodd._base.parallel import blocks, map_tasks
from whyodd.checks.holes.bins import NO_BIN
from whyodd.checks.holes.bits import pack

ROWS = 1024
SPLITS = 3
TRIALS_PER_COLUMN = 1_000_000
KEPT_PER_SPLIT = 4


def _halves(bins: np.ndarray, ordered: list[bool], random: np.random.Generator) -> np.ndarray:
    """Flags by split, column and row. Ties and missing cells fall at random, so that halves are equal."""
    flags = np.empty((SPLITS, *bins.shape), bool)
    for j, numeric in enumerate(ordered):
        present = bins[j] != NO_BIN
        keys = np.where(present, bins[j], random.permutation(np.resize(bins[j, present], len(present))))
        noise = random.random(len(keys))
        if numeric:
            quarter = np.argsort(np.argsort(keys + noise)) * 4 // len(keys)
            flags[:, j] = quarter >= 2, (quarter == 1) | (quarter == 2), quarter % 2 == 1
        else:
            for split in range(SPLITS):
                order = random.permutation(256) if split else np.arange(256)
                flags[split, j] = np.argsort(np.argsort(order[keys] + noise)) * 2 >= len(keys)
    return flags


@kernel
def _explained_by_pairs(paired: np.ndarray, chosen: np.ndarray, rows: int) -> float:
    """One dependent pair explains nothing among three or four splits: a third column may switch it on and off.

    Among five it does, together with a triple. A column paired with itself explains everything.
    """
    strongest = second = 0.0
    for a in range(len(chosen)):
        for b in range(a):
            pair = paired[chosen[a], chosen[b]]
            strongest, second = max(strongest, pair), max(second, min(strongest, pair))
    return strongest if len(chosen) == 5 or strongest == rows else second


@kernel
def _search(
    words: np.ndarray,
    rows: int,
    paired: np.ndarray,
    last: int,
    bar: float,
    sets: np.ndarray,
    gains: np.ndarray,
) -> None:
    """Among the sets of splits that end in `last`, keep those whose parity most exceeds what pairs explain."""
    size = sets.shape[1]
    chosen, product, odd = np.empty(size, np.int64), np.empty(len(words), np.int64), np.empty(last, np.int64)
    for place in range(size):
        chosen[place] = place
    chosen[size - 1] = last
    while True:
        for word in range(len(words)):
            product[word] = 0
            for place in range(1, size):
                product[word] ^= words[word, chosen[place]]
        count = chosen[1]
        for first in range(count):
            odd[first] = 0
        for word in range(len(words)):
            rest = product[word]
            for first in range(count):
                odd[first] += popcount(words[word, first] ^ rest)
        for first in range(count):
            gain = abs(rows - 2.0 * odd[first])
            if gain < bar:
                continue
            chosen[0], weakest = first, 0
            gain -= _explained_by_pairs(paired, chosen, rows)
            for slot in range(len(gains)):
                weakest = slot if gains[slot] < gains[weakest] else weakest
            if gain > max(gains[weakest], bar / 2):
                gains[weakest] = gain
                for place in range(size):
                    sets[weakest, place] = chosen[place]
        place = 1
        while place < size - 1 and chosen[place] + 1 == chosen[place + 1]:
            chosen[place] = place
            place += 1
        if place == size - 1:
            return
        chosen[place] += 1


def _search_size(flags: np.ndarray, size: int) -> dict[tuple[int, ...], float]:
    splits, columns, rows = flags.shape
    flags = flags.reshape(-1, rows)
    signs = np.where(flags, np.float32(1), np.float32(-1))
    paired = np.abs(signs @ signs.T)
    owner = np.arange(splits * columns) % columns
    paired[owner[:, None] == owner] = rows  # a column counts once
    words = np.ascontiguousarray(pack(flags).T)
    bar = math.sqrt(rows * (2 * math.log(math.comb(len(flags), size)) + 2))
    sets = np.zeros((len(flags), KEPT_PER_SPLIT, size), np.int64)
    gains = np.zeros(sets.shape[:2])

    def search(part: slice) -> None:
        for last in range(max(part.start, size - 1), part.stop):
            _search(words, rows, paired, last, bar, sets[last], gains[last])

    list(map_tasks(search, blocks(len(flags), 16), f"Interactions of {size}"))
    found = sorted(zip(gains[gains > 0], np.sort(owner[sets[gains > 0]]).tolist(), strict=True))
    return {tuple(subspace): gain for gain, subspace in found}


def interacting_sets(
    bins: np.ndarray, ordered: list[bool], max_size: int, random: np.random.Generator
) -> list[tuple[int, ...]]:
    """The strongest first. Wider tables get fewer splits, and then smaller sets."""
    flags = _halves(bins[:, :ROWS], ordered, random)
    columns = flags.shape[1]
    found: dict[tuple[int, ...], float] = {}
    for size in range(3, min(max_size, columns) + 1):
        splits = sum(math.comb(count * columns, size) <= TRIALS_PER_COLUMN * columns for count in (1, 2, 3))
        if splits:
            found |= _search_size(flags[:splits], size)
    return sorted(found, key=lambda subspace: -found[subspace])[: 2 * columns]

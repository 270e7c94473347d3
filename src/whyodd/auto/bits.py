"""Sets of rows as bits."""

from typing import Any

import numpy as np
from numba import types
from numba.extending import intrinsic


def pack(flags: np.ndarray) -> np.ndarray:
    """The last axis as 64-bit words, padded with zeros."""
    padded = np.zeros((*flags.shape[:-1], -(-flags.shape[-1] // 64) * 64), bool)
    padded[..., : flags.shape[-1]] = flags
    return np.packbits(padded, axis=-1, bitorder="little").view(np.int64)


def _population_count(_context: Any, _word: Any) -> Any:
    return types.int64(types.int64), lambda _context, builder, _signature, words: builder.ctpop(words[0])


count_bits: Any = intrinsic(_population_count)

"""Sets of rows as bits."""

import numpy as np


def pack(flags: np.ndarray) -> np.ndarray:
    """The last axis as 64-bit words, padded with zeros."""
    padded = np.zeros((*flags.shape[:-1], -(-flags.shape[-1] // 64) * 64), bool)
    padded[..., : flags.shape[-1]] = flags
    return np.packbits(padded, axis=-1, bitorder="little").view(np.int64)

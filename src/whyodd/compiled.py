"""How kernels are compiled: once, cached on disk, and free of the GIL so that threads can share the work."""

from collections.abc import Callable
from typing import Any

import numba
from numba.extending import intrinsic

# Sums may be reordered so that loops vectorise. NaN and infinity keep their meaning.
OPTIONS: dict[str, Any] = {"nogil": True, "error_model": "numpy", "fastmath": {"reassoc", "contract", "nsz"}}


def kernel(function: Callable[..., Any]) -> Any:
    try:
        return numba.njit(cache=True, **OPTIONS)(function)
    except RuntimeError:  # neither the install nor the user's cache folder can be written
        return numba.njit(**OPTIONS)(function)


def _count_bits(_context: Any, word: Any) -> Any:
    return numba.int64(word), lambda _context, builder, _signature, args: builder.ctpop(args[0])


# Inside a kernel, the number of set bits of a 64-bit word, as the CPU's own instruction.
popcount: Any = intrinsic(_count_bits)

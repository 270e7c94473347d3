"""How kernels are compiled: once, cached on disk, and free of the GIL so that threads can share the work."""

import zlib
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numba
from numba.core.registry import cpu_target
from numba.extending import intrinsic

# Sums may be reordered so that loops vectorise. NaN and infinity keep their meaning.
OPTIONS: dict[str, Any] = {"nogil": True, "error_model": "numpy", "fastmath": {"reassoc", "contract", "nsz"}}
CPU = " ".join(cpu_target.target_context.codegen().magic_tuple())  # its name and features

# Numba names cache files after the function alone. Two kinds of cluster node could then swap their code, and
# a kernel would outlive a change to the two files that all kernels build on.
_SHARED = b"".join(Path(__file__).with_name(name).read_bytes() for name in ("compiled.py", "vectors.py"))
_CACHE_TAG = f"_{zlib.crc32(CPU.encode() + _SHARED):08x}"


def kernel(function: Callable[..., Any]) -> Any:
    function.__qualname__ += _CACHE_TAG
    try:
        return numba.njit(cache=True, **OPTIONS)(function)
    except RuntimeError:  # neither the install nor the user's cache folder can be written
        return numba.njit(**OPTIONS)(function)


def _count_bits(_context: Any, word: Any) -> Any:
    return numba.int64(word), lambda _context, builder, _signature, args: builder.ctpop(args[0])


# Inside a kernel, the number of set bits of a 64-bit word, as the CPU's own instruction.
popcount: Any = intrinsic(_count_bits)

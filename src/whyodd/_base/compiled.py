"""How kernels are compiled: once, cached on disk, and free of the GIL so that threads can share the work."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

import numba
from llvmlite import binding
from numba.extending import intrinsic

from whyodd._base.fingerprint import fingerprint

# Sums may be reordered so that loops vectorise. NaN and infinity keep their meaning.
OPTIONS: dict[str, Any] = {"nogil": True, "error_model": "numpy", "fastmath": {"reassoc", "contract", "nsz"}}


def _cpu() -> str:
    """The name and features of the CPU that Numba compiles for."""
    name, features = (getattr(numba.config, setting) for setting in ("CPU_NAME", "CPU_FEATURES"))
    if features is None:
        with suppress(RuntimeError):  # LLVM cannot list them on every system
            features = binding.get_host_cpu_features().flatten()
    return f"{name or binding.get_host_cpu_name()} {features}"


CPU = _cpu()
# These two files extend the compiler itself, so a kernel can depend on them without naming anything in them.
_COMPILER = fingerprint(
    CPU, *(Path(__file__).with_name(name).read_bytes() for name in ("compiled.py", "vectors.py"))
)


def kernel(function: Callable[..., Any]) -> Any:
    """Compile on first use, or load what was compiled from the same code, constants, types and CPU.

    Numba notices a change to the function's own file only, and names cache files after the function. So the name
    is given a fingerprint, as late as possible, when all that the function refers to has been defined.
    """
    dispatcher: Any = numba.njit(**OPTIONS)(function)

    def compile_or_load(arguments: tuple[Any, ...]) -> Any:
        if arguments not in dispatcher.signatures:
            tag = fingerprint(_COMPILER, function, [_layout(kind) for kind in arguments])
            function.__qualname__ = f"{function.__name__}_{tag}"
            with suppress(RuntimeError):  # neither the install nor the user's cache folder can be written
                dispatcher.enable_caching()
        return type(dispatcher).compile(dispatcher, arguments)

    dispatcher.compile = compile_or_load
    return dispatcher


def _layout(kind: Any) -> tuple[Any, ...]:
    """Numba's name for a type omits the order of a named tuple's fields."""
    return str(kind), getattr(kind, "fields", ()), [_layout(part) for part in getattr(kind, "types", ())]


def _count_bits(_context: Any, word: Any) -> Any:
    return numba.int64(word), lambda _context, builder, _signature, args: builder.ctpop(args[0])


# Inside a kernel, the number of set bits of a 64-bit word, as the CPU's own instruction.
popcount: Any = intrinsic(_count_bits)

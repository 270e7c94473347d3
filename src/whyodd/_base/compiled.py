"""How kernels are compiled: once, cached on disk, and free of the GIL so that threads can share the work."""

import sys
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

import numba
from llvmlite import binding, ir
from numba.core.caching import FunctionCache, NullCache
from numba.core.compiler import CompileResult
from numba.core.runtime import rtsys
from numba.extending import intrinsic

from whyodd._base.fingerprint import fingerprint

# Sums may be reordered so that loops vectorise. NaN and infinity keep their meaning.
OPTIONS: dict[str, Any] = {"nogil": True, "error_model": "numpy", "fastmath": {"reassoc", "contract", "nsz"}}
_NO_CACHE = RuntimeError, OSError  # no folder can be written, or the disk is full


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


def kernel(function: Callable[..., Any], **options: Any) -> Any:
    """Compile on first use, or load what was compiled from the same code, constants, types and CPU."""
    dispatcher: Any = numba.njit(**OPTIONS, **options)(function)
    dispatcher._cache = KernelCache(function)
    return dispatcher


def lean_kernel(function: Callable[..., Any]) -> Any:
    """A kernel that makes no array, and so need not count references, which costs more than a small kernel does."""
    return kernel(function, _nrt=False)


class KernelCache(NullCache):
    """Numba's own cache notices a change to the function's file only, and names its files after the function.

    So the name is given a fingerprint at the time of the call, when all that the function refers to is defined.
    """

    def __init__(self, function: Callable[..., Any]) -> None:
        self.function = function

    def load_overload(self, arguments: Any, context: Any) -> Any:
        # Loading needs the allocator alone. Numba would first import its whole compiler and SciPy's BLAS.
        rtsys.initialize(context)
        with suppress(*_NO_CACHE):
            return self._files(arguments)._load_overload(arguments, context)

    def save_overload(self, arguments: Any, compiled: Any) -> None:
        _say_why_it_takes_long()
        with suppress(*_NO_CACHE):
            self._files(arguments).save_overload(arguments, LeanResult(*compiled))

    def _files(self, arguments: Any) -> Any:
        tag = fingerprint(_COMPILER, self.function, [_layout(kind) for kind in arguments])
        self.function.__qualname__ = f"{self.function.__name__}_{tag}"
        return FunctionCache(self.function)


@cache
def _say_why_it_takes_long() -> None:
    if sys.stderr and sys.stderr.isatty():
        print("whyodd is compiling its numerical code. Later runs start at once.", file=sys.stderr)


class LeanResult(CompileResult):
    """Saved without references to Numba's versions of NumPy's functions, which loading would import, unused."""

    def _find_referenced_environments(self) -> list[Any]:
        found = super()._find_referenced_environments()
        return [each for each in found if each.consts or not each.globals["__name__"].startswith("numba.np.")]


def _layout(kind: Any) -> tuple[Any, ...]:
    """Numba's name for a type omits the order of a named tuple's fields."""
    return str(kind), getattr(kind, "fields", ()), [_layout(part) for part in getattr(kind, "types", ())]


def _bit_count(build: Callable[[Any, Any], Any]) -> Any:
    def count(_typing: Any, word: Any) -> Any:
        return numba.int64(word), lambda _context, builder, _signature, args: build(builder, args[0])

    return intrinsic(count)


# Inside a kernel, the CPU's own instructions on a 64-bit word: its set bits, and the clear bits above them.
popcount = _bit_count(lambda builder, word: builder.ctpop(word))
leading_zeros = _bit_count(lambda builder, word: builder.ctlz(word, ir.IntType(1)(0)))

"""A digest of everything that goes into a function's compiled code, in whichever file it stands."""

import hashlib
from collections.abc import Iterator
from enum import EnumType
from inspect import iscode, isfunction, ismodule, unwrap
from types import CodeType, FunctionType
from typing import Any

import numpy as np

PACKAGE = __name__.partition(".")[0]


def fingerprint(*values: Any) -> str:
    """The same in every process, until a value changes, or any code or constant of ours that it names."""
    return hashlib.sha256(repr(list(_parts(values, (), set()))).encode()).hexdigest()[:16]


def _parts(value: Any, names: tuple[str, ...], seen: set[Any]) -> Iterator[object]:
    """`names` are those that the code at hand mentions, and so may look up in a module."""
    value = unwrap(value) if callable(value) else value
    if isinstance(value, tuple | list):
        yield len(value), getattr(value, "_fields", ())
        for item in value:
            yield from _parts(item, names, seen)
    elif isinstance(value, frozenset):
        yield sorted(map(repr, value))
    elif isinstance(value, np.ndarray):
        yield value.dtype, value.shape, hashlib.sha256(value.tobytes()).digest()
    elif isinstance(value, EnumType):
        yield list(value)
    elif isinstance(value, type):
        yield value.__name__
        fields = getattr(value, "_fields", ()), list(getattr(value, "_field_defaults", {}).values())
        yield from _parts(fields, names, seen)
    elif iscode(value):
        yield value.co_code, value.co_names, value.co_varnames
        yield from _parts(value.co_consts, names, seen)
    elif ismodule(value):
        yield value.__name__
        if _ours(value.__name__) and (value, names) not in seen:
            seen.add((value, names))
            yield from _parts([vars(value).get(name) for name in names], names, seen)
    elif callable(value):
        yield getattr(value, "__name__", None)
        if isfunction(value) and _ours(value.__module__) and value not in seen:
            seen.add(value)
            yield from _function_parts(value, seen)
    else:
        yield value


def _function_parts(function: FunctionType, seen: set[Any]) -> Iterator[object]:
    names = _names(function.__code__)
    enclosed = [cell.cell_contents for cell in function.__closure__ or ()]
    named = [function.__globals__.get(name) for name in names]
    return _parts((function.__code__, function.__defaults__, enclosed, named), names, seen)


def _names(code: CodeType) -> tuple[str, ...]:
    return code.co_names + tuple(name for inner in filter(iscode, code.co_consts) for name in _names(inner))


def _ours(module: str | None) -> bool:
    return (module or "").partition(".")[0] == PACKAGE

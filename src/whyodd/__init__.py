"""Find the anomalous records in a table and say why each is odd."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from whyodd._base.errors import InputError

if TYPE_CHECKING:
    from whyodd.api import Model, check, detect, explain, fit, load, plot, schema, score_subspaces
    from whyodd.reading import read_table
    from whyodd.subgroups import describe_subgroups, find_subgroups

__all__ = [
    "InputError",
    "Model",
    "check",
    "describe_subgroups",
    "detect",
    "explain",
    "find_subgroups",
    "fit",
    "load",
    "plot",
    "read_table",
    "schema",
    "score_subspaces",
]

# Imported on first use, so that `whyodd --help` loads neither pandas nor Numba.
_HOMES = {
    "Model": "api",
    "check": "api",
    "describe_subgroups": "subgroups",
    "detect": "api",
    "explain": "api",
    "find_subgroups": "subgroups",
    "fit": "api",
    "load": "api",
    "plot": "api",
    "read_table": "reading",
    "schema": "api",
    "score_subspaces": "api",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'whyodd' has no attribute {name!r}")
    return getattr(import_module(f"whyodd.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__

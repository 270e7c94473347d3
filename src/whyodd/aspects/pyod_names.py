"""Find a detector's module by name, without the second that importing PyOD takes."""

from importlib.metadata import distribution
from pkgutil import iter_modules

from whyodd._base.errors import unknown

ALIASES = {"sp": "sampling"}


def pyod_module(name: str) -> str:
    modules = [module.name for module in iter_modules([str(distribution("pyod").locate_file("pyod/models"))])]
    if (module := ALIASES.get(name, name)) not in modules:
        raise unknown("detector", name, dict.fromkeys(["subspace", "lof", "iforest", "sp", "inne", *modules]))
    return f"pyod.models.{module}"

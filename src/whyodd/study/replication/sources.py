"""Which source files a module's behaviour depends on, so that editing one reruns the right rules."""

import ast
from functools import cache
from pathlib import Path

PACKAGE = Path(__file__).parents[2]


def modules(*names: str) -> list[str]:
    """The files of the named whyodd modules and of all that they import from whyodd, directly or not."""
    found: set[Path] = set()
    pending = list(names)
    for name in names:
        if _file_of(name) is None:
            raise ModuleNotFoundError(name)
    while pending:
        if (path := _file_of(pending.pop())) and path not in found:
            found.add(path)
            pending += _imports(path)
    return sorted(map(str, found))


@cache
def _file_of(name: str) -> Path | None:
    package, *parts = name.split(".")
    if package != "whyodd" or not parts:
        return None
    stem = PACKAGE.joinpath(*parts)
    return next((path for path in (stem.with_suffix(".py"), stem / "__init__.py") if path.is_file()), None)


@cache
def _imports(path: Path) -> list[str]:
    names = []
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.Import):
            names += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            names += [f"{node.module}", *(f"{node.module}.{alias.name}" for alias in node.names)]
    return names

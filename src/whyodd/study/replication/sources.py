"""Which source files a module's behaviour depends on, so that editing one reruns the right rules."""

import ast
from collections.abc import Iterable
from functools import cache
from importlib.machinery import PathFinder
from importlib.util import find_spec
from pathlib import Path

from whyodd._base.errors import InputError

PACKAGE = Path(__file__).parents[2]


def modules(*names: str) -> list[str]:
    """The files of the named whyodd modules and of all that they import from whyodd, directly or not."""
    files = [_file_of(PACKAGE.parent, name) for name in names]
    if None in files:
        raise ModuleNotFoundError(names[files.index(None)])
    return list(_with_imports(tuple(filter(None, files)), PACKAGE.parent, "whyodd."))


def outside_modules(home: str) -> list[str]:
    """A user's file with the neighbours that it imports, or module with what it imports of its own package."""
    if home.endswith(".py"):
        file = Path(home).expanduser()
        return list(_with_imports((file,), file.parent, ""))
    top = home.partition(".")[0]
    spec = (find_spec(top) or PathFinder.find_spec(top, ["."])) if top else None
    places = (spec.submodule_search_locations or [spec.origin or ""]) if spec else []
    for root in (Path(place).parent for place in places if place):
        if path := _file_of(root, home):
            return list(_with_imports((path,), root, f"{top}."))
    raise InputError(f"There is no module {home}: install it, or name its file as path/to/file.py:name.")


@cache
def _with_imports(files: tuple[Path, ...], root: Path, prefix: str) -> list[str]:
    found: set[Path] = set()
    pending = list(files)
    while pending:
        if (path := pending.pop()) not in found:
            found.add(path)
            pending += _imported(path, root, prefix)
    return sorted(map(str, found))


@cache
def _file_of(root: Path, name: str) -> Path | None:
    stem = root.joinpath(*name.split("."))
    return next((path for path in (Path(f"{stem}.py"), stem / "__init__.py") if path.is_file()), None)


@cache
def _imported(path: Path, root: Path, prefix: str) -> list[Path]:
    try:
        tree = ast.parse(path.read_bytes(), path)
    except SyntaxError as error:
        raise InputError(f"{path}, line {error.lineno}: {error.msg}") from None
    names = []
    for node in _statements(tree):
        if isinstance(node, ast.Import):
            names += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            package = path.relative_to(root).parts[: -node.level] if node.level else ()
            module = ".".join(filter(None, [*package, node.module]))
            names += [module, *(f"{module}.{alias.name}" for alias in node.names)]
    return [file for name in names if name.startswith(prefix) and (file := _file_of(root, name))]


def _statements(node: ast.AST) -> Iterable[ast.AST]:
    """As ast.walk, but several times as fast for leaving out expressions, which hold no import."""
    for block in ("body", "orelse", "finalbody", "handlers", "cases"):
        for statement in getattr(node, block, []):
            yield statement
            yield from _statements(statement)

"""Load a user's function or class from `file.py:name` or `package.module:name`, and check how it is called."""

import inspect
import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import Any

from whyodd._base.errors import InputError, unknown


def is_address(given: object) -> bool:
    return isinstance(given, str) and (":" in given or given.endswith(".py"))


def split_address(address: str) -> tuple[str, str]:
    """The file or module, and the name in it."""
    home, _, name = address.rpartition(":")
    if not (home and name.isidentifier()):
        raise InputError(f"Write {address!r} as file.py:name or package.module:name.")
    if home.endswith(".py") and not Path(home).expanduser().is_file():
        raise InputError(f"There is no file {home}, which {address!r} names.")
    return home, name


def load(given: Any) -> Any:
    """What an address names. Anything else is returned as it is."""
    if not is_address(given):
        return given
    home, name = split_address(given)
    try:
        module = _run_file(Path(home).expanduser().resolve()) if home.endswith(".py") else import_module(home)
    except (ImportError, SyntaxError) as error:
        raise InputError(f"Cannot load {given}: {error}") from error
    if not hasattr(module, name):
        offered = [key for key, value in vars(module).items() if callable(value) and not key.startswith("_")]
        raise unknown(f"name in {home}", name, offered)
    return getattr(module, name)


def _run_file(path: Path) -> ModuleType:
    """Run afresh, so that an edit counts at once. The file may import its neighbours."""
    module = sys.modules[f"_outside_{path.stem}"] = ModuleType(f"_outside_{path.stem}")
    module.__file__ = str(path)
    if str(path.parent) not in sys.path:
        sys.path.append(str(path.parent))
    exec(compile(path.read_bytes(), path, "exec"), vars(module))
    return module


def name_of(given: Any) -> str:
    if isinstance(given, str):
        return given.rpartition(":")[2]
    return getattr(given, "__name__", type(given).__name__)


def parameters(function: Callable) -> Mapping[str, inspect.Parameter]:
    return inspect.signature(function).parameters


def seeded(function: Callable, settings: Mapping[str, Any], seed: int) -> dict[str, Any]:
    """The settings, with the seed under whichever usual name the function asks for it."""
    return dict.fromkeys(parameters(function).keys() & {"seed", "random_state"}, seed) | dict(settings)


def check_call(who: str, function: Any, arguments: list[str], settings: Mapping[str, Any]) -> None:
    """Refuse a function that cannot be called with these positional arguments and these settings."""
    wanted = f"({', '.join([*arguments, *(f'{key}=...' for key in settings)])})"
    if not callable(function):
        raise InputError(f"{who} must be callable as {name_of(function)}{wanted}, and is not callable.")
    signature = inspect.signature(function)
    try:
        signature.bind(*arguments, **settings)
    except TypeError as error:
        name = name_of(function)
        raise InputError(
            f"{who} is called as {name}{wanted}, but is defined as {name}{signature}: {error}."
        ) from None


@contextmanager
def blamed(who: str) -> Iterator[None]:
    """An error in the user's code keeps its traceback, and says whose it is."""
    try:
        yield
    except Exception as error:
        error.add_note(f"{who} raised this error.")
        raise

"""The error that users see as one line, without a traceback."""

from collections.abc import Iterable
from difflib import get_close_matches


class InputError(ValueError):
    """The data, an option or the config cannot be used; the message says why and what to do."""


def unknown(kind: str, name: object, known: Iterable[object]) -> InputError:
    """The error for a mistyped name, with the nearest spelling or else the choices."""
    choices = [str(choice) for choice in known]
    if close := get_close_matches(str(name), choices, n=1):
        return InputError(f"Unknown {kind} {name!r}. Did you mean {close[0]!r}?")
    shown = ", ".join(choices[:20]) + (", ..." if len(choices) > 20 else "")
    return InputError(f"Unknown {kind} {name!r}. Choose from: {shown}.")

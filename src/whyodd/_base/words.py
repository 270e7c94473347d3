"""Counts and lists in plain English."""

from collections.abc import Iterable


def plural(count: int, one: str, many: str | None = None) -> str:
    """The form of a word that goes with `count`."""
    return one if count == 1 else many or f"{one}s"


def counted(count: int, one: str, many: str | None = None) -> str:
    """Such as "1 row" or "2,500 rows"."""
    return f"{count:,} {plural(count, one, many)}"


def listed(items: Iterable[object], limit: int | None = None) -> str:
    """Such as "a, b and c", or with a limit "a, b and 7 more"."""
    parts = [str(item) for item in items]
    if limit is not None and len(parts) > limit:
        parts[limit:] = [f"{len(parts) - limit:,} more"]
    return " and ".join(filter(None, [", ".join(parts[:-1]), *parts[-1:]]))

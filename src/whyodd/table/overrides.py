"""The roles that the user gives to columns."""

from collections.abc import Hashable, Iterable, Mapping
from typing import Any

from whyodd._base.errors import InputError, unknown
from whyodd.table.typed import Role, find_name

_KEYWORDS = {
    "id": Role.IDENTIFIER,
    "ignore": Role.IGNORED,
    "categorical": Role.CATEGORY,
    "feature": "feature",
}


def given_roles(
    names: list[Hashable], label: Hashable | None = None, roles: Mapping | None = None, **keywords: Any
) -> dict[Hashable, str]:
    """A Role for each column that is named, or "feature" where its values are to pick one."""
    asked: list[tuple[Hashable, str]] = []
    for keyword, chosen in sorted(keywords.items(), reverse=True):
        if keyword not in _KEYWORDS:
            raise unknown("keyword", keyword, [*_KEYWORDS, "label", "roles", "subject", "time", "site"])
        several = [chosen] if isinstance(chosen, str) or not isinstance(chosen, Iterable) else chosen
        asked += [(name, _KEYWORDS[keyword]) for name in several if name is not None]
    for name, role in (roles or {}).items():
        if role not in list(Role):
            raise unknown("role", role, Role)
        asked.append((name, Role(role)))
    found: dict[Hashable, str] = {}
    for name, role in asked + ([] if label is None else [(label, Role.LABEL)]):
        column = find_name(names, name)
        if found.get(column, role) != role and (found[column], role) != ("feature", Role.CATEGORY):
            raise InputError(f"Column {name!r} is given as both {found[column]} and {role}.")
        found[column] = role
    return found

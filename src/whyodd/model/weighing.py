"""Weigh evidence into findings, and findings into problems."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, replace

from whyodd._base.words import listed
from whyodd.checks.evidence import EXCHANGED, Evidence
from whyodd.checks.rules import Rules
from whyodd.table.typed import Table


@dataclass(frozen=True)
class Problem:
    title: str
    findings: list[Evidence]  # the strongest first


def weigh(evidence: Iterable[Evidence]) -> list[Evidence]:
    """The findings, strongest first: one per cell, and none that another in its row explains. A broken rule stays.

    `evidence` comes in the order of the checks.
    """
    rows: dict[int | None, list[Evidence]] = defaultdict(list)
    for each in evidence:
        rows[each.row].append(each)
    findings = rows.pop(None, [])
    for own in rows.values():
        findings += own if len(own) == 1 else _of_one_row(own)
    return sorted(findings, key=lambda each: -each.strength)


def _of_one_row(evidence: list[Evidence]) -> list[Evidence]:
    cells: dict[int | None, Evidence] = {}
    for each in evidence:
        first = cells.setdefault(each.column, each)
        if first.expected is None and each.expected is not None:  # who can say what is right, speaks
            first = (
                replace(first, expected=each.expected)
                if first.kind == Rules.kind
                else replace(each, strength=first.strength)
            )
        cells[each.column] = replace(first, strength=max(first.strength, each.strength))
    found = list(cells.values())
    if None in cells:  # the whole record is in doubt
        return [each for each in found if each.column is None or each.kind == Rules.kind]

    def is_explained(place: int, each: Evidence) -> bool:
        """Its context holds a wrong cell. Of two that rest on each other, the stronger stays."""
        return each.kind != Rules.kind and any(
            other.kind != each.kind
            and other.column in each.context
            and (each.column not in other.context or (other.strength, place) > (each.strength, at))
            for at, other in enumerate(found)
        )

    return [each for place, each in enumerate(found) if not is_explained(place, each)] or found[:1]


def gather(table: Table, findings: list[Evidence]) -> list[Problem]:
    """The worst first. A fault of a whole site, period or batch stands for the cells that it covers."""
    covered: dict[int | None, set[int]] = defaultdict(set)
    for each in findings:
        if each.row is None and len(each.peers) > 2:  # two only mark the ends of a period
            covered[each.column].update(each.peers)
    causes = defaultdict(list)
    for each in findings:
        if each.kind == Rules.kind or each.row not in covered.get(each.column, ()):
            columns = sorted(each.columns) if each.cause == EXCHANGED else each.topic or [each.column]
            causes[
                listed((table.columns[at].title for at in columns if at is not None), 3),
                each.group,
                each.cause,
            ].append(each)
    return [
        Problem(f"{names}: {cause}" if names else cause, found) for (names, _, cause), found in causes.items()
    ]

"""A cell that disagrees with the other records of its patient, provider or code."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from typing import ClassVar, NamedTuple, Self

import numpy as np

from whyodd._base.words import counted, listed
from whyodd.checks.categories.common import A_KIND, NAMED, culprits
from whyodd.checks.categories.groups import Groups, key_codes
from whyodd.checks.categories.links import Link, learn_links
from whyodd.checks.categories.nearness import MISSPELT, is_near
from whyodd.checks.evidence import Evidence
from whyodd.checks.sigmas import to_sigmas
from whyodd.table.typed import Role, Table

PERSONAL = (
    Role.SUBJECT,
    Role.IDENTIFIER,
    Role.TEXT,
)  # another record's value is shown only if it is the same one


class Dissent(NamedTuple):
    link: Link
    usual: float  # NaN where the group is evenly split
    agreeing: int
    others: int
    misspelt: bool
    surprise: float


@dataclass(frozen=True)
class Dependence:
    kind: ClassVar[str] = "dependence"
    looks_for: ClassVar[str] = "values that should follow from another column"
    row_by_row: ClassVar[bool] = False  # a patient's records are compared with each other

    links: list[Link]
    least: float

    @classmethod
    def fit(cls, table: Table, seed: int) -> Self:
        return cls(*learn_links(table, seed))

    def idle(self, table: Table) -> str | None:
        return None if self.links else "no column determines another"

    def find(self, table: Table, new: bool) -> Iterator[Evidence]:
        by_row: dict[int, list[Dissent]] = defaultdict(list)
        for link in self.links:
            if link.broken if not new else link.known.size or table.rows > 1:
                for row, dissent in self._dissents(table, link, new):
                    by_row[row].append(dissent)
        if not by_row:
            return
        bonds = Counter(place for link in self.links for place in (link.key, link.column))
        trusted = {link.column: link.key for link in reversed(self.links)}
        found = [
            each for row in sorted(by_row) for each in self._blame(table, row, by_row[row], bonds, trusted)
        ]
        yield from _unexplained(table, found)

    def _dissents(self, table: Table, link: Link, new: bool) -> Iterator[tuple[int, Dissent]]:
        column = table.columns[link.column]
        groups = Groups.of(key_codes(table.columns[link.key]), column.values, link.known.shape[1])
        if new:
            known = np.flatnonzero(~np.isnan(link.known[0]))
            groups.usual[known], groups.agreeing[known] = link.known[:2, known]
            groups.sizes[known] = link.known[2, known] + 1
        odd = groups.exceptions(column)
        agreeing, sizes = groups.agreeing[odd.keys], groups.sizes[odd.keys]
        # A postcode may have two towns. A patient has one birth date, however often another recurs.
        plain = ~odd.misspelt & ~(odd.recurring & (odd.alike >= A_KIND) & (link.key != table.subject))
        told = odd.misspelt | (plain & (2 * agreeing > sizes))
        parts = (
            odd.rows,
            groups.usual[odd.keys],
            agreeing,
            sizes - 1,
            odd.misspelt,
            link.surprise + odd.rarity,
        )
        for row, *about in zip(*(part[told].tolist() for part in parts), strict=True):
            yield row, Dissent(link, *about)
        # In an evenly split group, either half may be the wrong one.
        split = np.isin(groups.keys, odd.keys[plain & (2 * odd.alike == sizes)], kind="table")
        for row, size in zip(
            groups.rows[split].tolist(), groups.sizes[groups.keys[split]].tolist(), strict=True
        ):
            yield row, Dissent(link, math.nan, 0, size // 2, False, (link.surprise + self.least) / 2)

    def _blame(
        self, table: Table, row: int, dissents: list[Dissent], bonds: Counter[int], trusted: dict[int, int]
    ) -> Iterator[Evidence]:
        dissents = [each for each in dissents if each.surprise >= self.least]
        misspelt = {each.link.column for each in dissents if each.misspelt}
        blamed = [
            (place, [each for each in dissents if each.link.column == place]) for place in sorted(misspelt)
        ]
        rest = [each for each in dissents if not {each.link.key, each.link.column} & misspelt]
        for place, some in culprits([(each.link.key, each.link.column) for each in rest], bonds):
            blamed.append((place if some[1:] else rest[some[0]].link.column, [rest[each] for each in some]))
        for place, own in blamed:
            direct = sorted(
                (each for each in own if each.link.column == place), key=lambda each: not each.misspelt
            )
            # Under a coarser key, two patients can meet by chance: the finest must object, or a misspelling show.
            links = [each.link for each in own if each.link.column != table.subject]
            heard = place in misspelt or any(link.key == trusted[link.column] for link in links)
            if len(own) > 1 if place == table.subject else heard:
                yield self._of_value(table, row, direct[0]) if direct else self._of_key(table, row, own)

    def _of_value(self, table: Table, row: int, dissent: Dissent) -> Evidence:
        place, key = dissent.link.column, dissent.link.key
        column, by = table.columns[place], table.columns[key].name
        typed = column.show(column.values[row])
        usual = None if math.isnan(dissent.usual) else column.show(dissent.usual)
        if usual and column.role in PERSONAL and not is_near(typed, usual):
            usual = None
        others = f"{counted(dissent.others, 'other record')} with this {by}"
        if usual is None:
            reason = f"{column.name} is {typed}, but not in {others}."
        else:
            share = "the" if dissent.agreeing == dissent.others else f"{dissent.agreeing:,} of the"
            quote = '"' * dissent.misspelt
            reason = f"{column.name} is {quote}{typed}{quote}, but {quote}{usual}{quote} in {share} {others}."
        cause = MISSPELT if dissent.misspelt else f"differs within one {by}"
        expected = dissent.usual if usual and column.role == Role.MEASUREMENT else usual
        return Evidence(
            self.kind, row, place, float(to_sigmas(dissent.surprise)), reason, cause, (key,), expected
        )

    def _of_key(self, table: Table, row: int, dissents: list[Dissent]) -> Evidence:
        place, context = dissents[0].link.key, tuple(each.link.column for each in dissents)
        column, names = table.columns[place], listed((table.columns[each].name for each in context), 4)
        reason = f"{column.name} is {column.typed(row)}, but {names} differ from its other records."
        strength = float(to_sigmas(max(each.surprise for each in dissents)))
        return Evidence(
            self.kind, row, place, strength, reason, "seems to belong to another record", context[:4]
        )


def _unexplained(table: Table, found: list[Evidence]) -> list[Evidence]:
    """Without the findings that make up most of some third column's category: that is a kind of record."""
    named = {place: key_codes(table.columns[place]) + 1 for place in table.having(*NAMED)}
    sizes = {place: np.bincount(codes) for place, codes in named.items()}
    by_column, kept = defaultdict(list), []
    for each in found:
        by_column[each.column].append(each)
    for column, some in by_column.items():
        rows, explained = [each.row for each in some], np.zeros(len(some), bool)
        for place in named.keys() - {column} if len(some) >= A_KIND else ():
            codes = named[place][rows]
            within = np.bincount(codes)[codes]
            explained |= (codes > 0) & (within >= A_KIND) & (2 * within > sizes[place][codes])
        kept += [each for each, out in zip(some, explained, strict=True) if not out]
    return kept

"""A rare spelling of a common label."""

import math
import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import ClassVar, NamedTuple, Self

import numpy as np
from rapidfuzz.distance import OSA
from rapidfuzz.process import cdist

from whyodd._base.words import counted
from whyodd.checks.categories.common import NAMED, least_surprise, tally
from whyodd.checks.categories.nearness import MISSPELT, likeness, slips
from whyodd.checks.evidence import Evidence
from whyodd.checks.sigmas import to_sigmas
from whyodd.table.typed import NAMES, Column, Role, Table

RARER = 5  # times the rows of a lone misspelling that the right one has at least; more if it recurs
MOST_COMMON = 1000  # spellings that others are compared with, which keeps the cost linear
ALIKE = 0.6  # the least share of characters that a misspelling keeps
SLOPPY = 3  # with this many single slips in a column, double ones count; elsewhere they are hypo- and hyper-
AT_ONCE = 4096  # spellings

_NUMBER = re.compile(r"\d+|\b(?:i{1,3}|iv|vi{0,3})(?=[abc]?\b)", re.IGNORECASE)


def _spelling(level: object) -> str:
    """Numbers are never misspelt: Evit100 and Evit200 are one spelling, and so are stage II and stage III."""
    return _NUMBER.sub("0", str(level))


class Match(NamedTuple):
    meant: str
    slips: int
    likeness: float


def _matches(rare: Mapping[str, int], common: Mapping[str, int], rarer: float = RARER) -> dict[str, Match]:
    """For each spelling that has one, the much commoner spelling that it is one or two slips from."""
    found, texts, targets = {}, list(rare), list(common)
    counts = np.array(list(common.values()))
    for start in range(0, len(texts), AT_ONCE):
        some = texts[start : start + AT_ONCE]
        alike = cdist(
            some, targets, scorer=OSA.normalized_similarity, processor=str.casefold, score_cutoff=ALIKE
        )
        for line in np.flatnonzero(alike.any(axis=1)):
            typed = some[line]
            close = alike[line] * (counts >= rarer * rare[typed] ** 1.5)
            if typed in common:
                close[targets.index(typed)] = 0
            if close.any():  # the first of equals is the commonest
                meant = targets[close.argmax()]
                if (count := slips(typed, meant)) <= 2 and (surprise := likeness(typed, meant)) >= 0:
                    found[typed] = Match(meant, count, surprise)
    return found


@dataclass(frozen=True)
class Vocabulary:
    column: int
    common: dict[str, int]  # spellings with their rows, the commonest first
    most_likeness: float  # low where valid labels look alike, as first names do
    most_slips: int
    odds: float  # the logarithm of the odds that a rare spelling here is a slip, if they are better than even
    strangers: int  # rare spellings that are like no common one
    levels: int
    misspelt: dict[int, tuple[str, float]]  # by code: the spelling that was meant, and the surprise

    @classmethod
    def of(cls, column: Column, place: int) -> Self | None:
        codes, counts = tally(column)
        if not len(counts) or (column.role == Role.TEXT and len(counts) > counts.sum() / 2):
            return None
        spellings = {int(code): _spelling(column.levels[int(code)]) for code in codes}
        rows: Counter[str] = Counter()
        for spelling, count in zip(spellings.values(), counts.tolist(), strict=True):
            rows[spelling] += count
        ordered = sorted(rows, key=lambda spelling: (-rows[spelling], spelling))
        common = {spelling: rows[spelling] for spelling in ordered[:MOST_COMMON] if rows[spelling] >= RARER}
        if sum(common.values()) < counts.sum() / 2:  # free text, or names
            return None
        most = rows[ordered[0]]
        rare = {spelling: count for spelling, count in rows.items() if RARER * count**1.5 <= most}
        matches = _matches(rare, common)
        sound = {spelling: count for spelling, count in common.items() if spelling not in matches}
        twins = sum(match.slips <= 1 for match in _matches(sound, sound, rarer=0).values())
        singles = sum(match.slips <= 1 for match in matches.values())
        strangers = len(rare.keys() - matches.keys() - common.keys())
        learnt = cls(
            place,
            common,
            most_likeness=-math.log(twins / len(sound)) if twins > 2 else math.inf,
            most_slips=2 if singles >= max(SLOPPY, strangers) else 1,
            odds=max(math.log((singles + 1) / (strangers + 1)), 0),
            strangers=strangers,
            levels=len(column.levels),
            misspelt={},
        )
        learnt.misspelt.update(learnt._weigh(spellings, rows, matches))
        return learnt

    def unseen(self, column: Column) -> dict[int, tuple[str, float]]:
        """As `misspelt`, for the levels that a new table adds."""
        spellings = {code: _spelling(column.levels[code]) for code in range(self.levels, len(column.levels))}
        rows = {spelling: 1 for spelling in spellings.values() if spelling not in self.common}
        return self._weigh(spellings, rows, _matches(rows, self.common)) if rows else {}

    def _weigh(
        self, spellings: Mapping[int, str], rows: Mapping[str, int], matches: Mapping[str, Match]
    ) -> dict[int, tuple[str, float]]:
        found = {}
        for code, spelling in spellings.items():
            if (match := matches.get(spelling)) and match.slips <= self.most_slips:
                alike = min(match.likeness, self.most_likeness) / max(match.slips, 1)
                rarity = math.log(self.common[match.meant] / rows[spelling])
                found[code] = match.meant, alike + rarity + self.odds
        return found


@dataclass(frozen=True)
class Misspellings:
    kind: ClassVar[str] = "spelling"
    looks_for: ClassVar[str] = "misspellings"
    row_by_row: ClassVar[bool] = True

    vocabularies: list[Vocabulary]  # of categories; one of free text is learnt when needed, and never kept

    @classmethod
    def fit(cls, table: Table, seed: int) -> Self:
        return cls(_vocabularies(table, table.having(*NAMED)))

    def idle(self, table: Table) -> str | None:
        return (
            None
            if self.vocabularies or table.having(Role.TEXT)
            else "there are no categories or text that recur"
        )

    def find(self, table: Table, new: bool) -> Iterator[Evidence]:
        # A name like another is another person's. Only its record's other columns can tell otherwise.
        texts = [place for place in table.having(Role.TEXT) if table.columns[place].why != NAMES]
        vocabularies = self.vocabularies + ([] if new else _vocabularies(table, texts))
        for words in vocabularies:
            column = table.columns[words.column]
            misspelt = words.misspelt | words.unseen(column)
            if not misspelt:
                continue
            least = least_surprise(len(vocabularies) * (words.strangers + 1))
            codes = [code for code, (_, surprise) in misspelt.items() if surprise >= least]
            for row in np.flatnonzero(np.isin(column.values, codes)).tolist():
                meant, surprise = misspelt[int(column.values[row])]
                typed = column.show(column.values[row])
                expected = _with_numbers(meant, typed)
                others = counted(words.common[meant], "record")
                reason = f'{column.name} is "{typed}", which looks like a slip for the spelling in {others}'
                reason += f': "{expected}".' if expected else "."
                strength = float(to_sigmas(surprise))
                yield Evidence(self.kind, row, words.column, strength, reason, MISSPELT, expected=expected)


def _vocabularies(table: Table, places: Sequence[int]) -> list[Vocabulary]:
    return [words for place in places if (words := Vocabulary.of(table.columns[place], place))]


def _with_numbers(spelling: str, typed: str) -> str | None:
    """The spelling with the typed numbers back in their places, if they are as many."""
    numbers, parts = _NUMBER.findall(typed), spelling.split("0")
    if len(parts) != len(numbers) + 1:
        return None
    return "".join(part + number for part, number in zip(parts, [*numbers, ""], strict=True))

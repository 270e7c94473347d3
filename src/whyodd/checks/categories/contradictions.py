"""Answers that do not go together: male and pregnant, a non-smoker's cigarettes, a payment on a denied claim."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from typing import ClassVar, Self

import numpy as np

from whyodd._base.words import listed, plural
from whyodd.checks.categories.common import culprits
from whyodd.checks.categories.exclusions import Exclusions
from whyodd.checks.categories.states import as_bits, facets
from whyodd.checks.evidence import Evidence
from whyodd.checks.sigmas import to_sigmas
from whyodd.table.typed import Role, Table

WORDS_AT_ONCE = 2**18  # fits the processor's cache
DOUBT = {"is": 0, "empty": 2}
HAVING = {"empty": "a gap here", "present": "a value here", "not": "anything but {}"}
LIFT = 5  # in log-odds, by which a contradicting value outranks a gap that is as rare
NAMED_COLUMNS = 3  # in a reason, besides the first two


@dataclass(frozen=True)
class Contradictions:
    kind: ClassVar[str] = "contradiction"
    looks_for: ClassVar[str] = "contradicting or skipped answers"
    row_by_row: ClassVar[bool] = True

    columns: int  # that have states
    exclusions: Exclusions
    gaps: float  # the share of empty cells in a typical column whose gaps follow no pattern

    @classmethod
    def fit(cls, table: Table, seed: int) -> Self:
        found = list(facets(table))
        exclusions = Exclusions.learn(table, found)
        patterned = {state.column for state in exclusions.states if state.test == "empty"}
        others = [column for place, column in enumerate(table.columns) if place not in patterned]
        gaps = [
            np.isnan(column.values).mean() for column in others if patterned and column.role != Role.IGNORED
        ]
        return cls(len({facet[0].column for facet in found}), exclusions, float(np.median(gaps or [0])))

    def idle(self, table: Table) -> str | None:
        return "too few columns have common categories, gaps or zeros" if self.columns < 2 else None

    def find(self, table: Table, new: bool) -> Iterator[Evidence]:
        by_row = self._broken(table, new)
        bonds = Counter(self.exclusions.pairs.ravel().tolist()) if by_row else {}
        for row, broken in sorted(by_row.items()):
            pairs = [self._suspect_last(each) for each in broken]
            told: set[int] = set()
            for culprit, own in culprits(pairs, bonds):
                # Columns that are asked together fail together, and that is one finding.
                columns = {self.exclusions.states[state].column for each in own for state in pairs[each]}
                if not columns & told and not self._usual_gap(culprit, broken[own[0]]):
                    yield self._evidence(table, new, row, culprit, [broken[each] for each in own])
                told |= columns

    def _broken(self, table: Table, new: bool) -> dict[int, list[int]]:
        """By row, the exclusions that it breaks."""
        pairs, by_row = self.exclusions.pairs, defaultdict(list)
        live = np.arange(len(pairs)) if new else np.flatnonzero(self.exclusions.counts[:, 2])
        if not len(live):
            return {}
        bits = as_bits(self.exclusions.states, table)
        for some in np.array_split(live, len(live) * bits.shape[1] // WORDS_AT_ONCE + 1):
            both = bits[pairs[some, 0]] & bits[pairs[some, 1]]
            places, words = np.nonzero(both)
            hits, offsets = np.nonzero(np.unpackbits(both[places, words, None].view(np.uint8), axis=1))
            for row, each in zip(
                (64 * words[hits] + offsets).tolist(), some[places[hits]].tolist(), strict=True
            ):
                by_row[row].append(each)
        return by_row

    def _suspect_last(self, exclusion: int) -> tuple[int, int]:
        """With nothing else to go by, doubt a gap, then an answer that a category asks for, then the rarer state."""
        states, pair = self.exclusions.states, self.exclusions.pairs[exclusion].tolist()
        sizes = self.exclusions.counts[exclusion].tolist()
        first, second = ((DOUBT.get(states[pair[side]].test, 1), -sizes[side]) for side in (0, 1))
        return (pair[0], pair[1]) if first <= second else (pair[1], pair[0])

    def _usual_gap(self, culprit: int, exclusion: int) -> bool:
        """Where every column has gaps here and there, one more is no news."""
        together, among = self._counts(culprit, exclusion)
        return self.exclusions.states[culprit].test == "empty" and together < 2 * self.gaps * among

    def _counts(self, culprit: int, exclusion: int) -> list[int]:
        """The fitted rows in both states, and in the culprit's counterpart."""
        other = int(self.exclusions.pairs[exclusion, 0] == culprit)
        return self.exclusions.counts[exclusion, [2, other]].tolist()

    def _evidence(self, table: Table, new: bool, row: int, culprit: int, broken: list[int]) -> Evidence:
        learnt, best = self.exclusions, broken[0]
        state = learnt.states[culprit]
        against = [learnt.states[sum(learnt.pairs[each].tolist()) - culprit] for each in broken]
        column, ours = table.columns[state.column], state.wording(table)
        other = f"{table.columns[against[0].column].name} is {against[0].wording(table)}"
        alike, among = (count - (not new) for count in self._counts(culprit, best))
        few = f"only {alike:,} {plural(alike, 'has', 'have')}" if alike else "none has"
        what = HAVING.get(state.test, "{}").format(ours.removeprefix("not "))
        reason = (
            f"{column.name} is {column.typed(row) or 'empty'} although {other}. "
            f"Of the {among:,} {'known' if new else 'other'} such records, {few} {what}."
        )
        context = tuple(dict.fromkeys(each.column for each in against))
        if context[1:]:
            names = listed((table.columns[each].name for each in context[1:]), NAMED_COLUMNS)
            reason += f" It is also at odds with {names}."
        expected: float | str | None = state.otherwise
        if state.otherwise is not None and column.role != Role.MEASUREMENT:
            expected = column.show(state.otherwise)
        strength, cause = float(learnt.strengths[best]), f"{ours} although {other}"
        # However sure the pattern, a record is only as odd as its exceptions are few.
        rarity = math.log((among + 1) / (alike + 0.5)) + (
            0 if "empty" in (state.test, against[0].test) else LIFT
        )
        strength = min(strength, float(to_sigmas(rarity)))
        return Evidence(
            self.kind, row, state.column, strength, reason, cause, context[: NAMED_COLUMNS + 1], expected
        )

"""Answers that do not go together: male and pregnant, a non-smoker's cigarettes, a payment on a denied claim."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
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
HINTED = 0.75  # of its strength is left to a pattern that may be chance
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
        sure = (exclusions.states[each] for each in np.unique(exclusions.pairs[: exclusions.sure]))
        patterned = {state.column for state in sure if state.test == "empty"}
        others = [column for place, column in enumerate(table.columns) if place not in patterned]
        gaps = [
            np.isnan(column.values).mean() for column in others if patterned and column.role != Role.IGNORED
        ]
        return cls(len({facet[0].column for facet in found}), exclusions, float(np.median(gaps or [0])))

    def idle(self, table: Table) -> str | None:
        return "too few columns have common categories, gaps or zeros" if self.columns < 2 else None

    def find(self, table: Table, new: bool) -> Iterator[Evidence]:
        return self.survey(table, new).evidence()

    def survey(self, table: Table, new: bool) -> "Conflicts":
        return Conflicts(self, table, new)


class Conflicts:
    """The exclusions that a table's records break, be they sure or only hints."""

    def __init__(self, check: Contradictions, table: Table, new: bool) -> None:
        self.learnt, self.gaps, self.table, self.new = check.exclusions, check.gaps, table, new
        self.broken = self._broken()

    @cached_property
    def strengths(self) -> np.ndarray:
        strengths = np.zeros(self.table.rows)
        strengths[list(self.broken)] = [self._strengths[own].max() for own in self.broken.values()]
        return strengths

    def evidence(self) -> Iterator[Evidence]:
        for row, broken in sorted(self.broken.items()):
            broken = [each for each in broken if each < self.learnt.sure]
            pairs = [self._suspect_last(each) for each in broken]
            told: set[int] = set()
            for culprit, own in culprits(pairs, self._bonds):
                # Columns that are asked together fail together, and that is one finding.
                columns = {self.learnt.states[state].column for each in own for state in pairs[each]}
                if not columns & told and not self._usual_gap(culprit, broken[own[0]]):
                    yield self._evidence(row, culprit, [broken[each] for each in own])
                told |= columns

    def describe(self, rows: np.ndarray, most: int, columns: np.ndarray | None = None) -> list[Evidence]:
        found = []
        for row in self.broken.keys() & set(rows.tolist()) if most else ():
            asked = [
                each
                for each in self.broken[row]
                if columns is None
                or all(self.learnt.states[at].column in columns for at in self.learnt.pairs[each])
            ]
            if asked:
                best = asked[self._strengths[asked].argmax()]
                found.append(self._evidence(row, self._suspect_last(best)[1], [best]))
        return found

    @cached_property
    def _bonds(self) -> Counter[int]:
        return Counter(self.learnt.pairs[: self.learnt.sure].ravel().tolist())

    @cached_property
    def _blocks(self) -> dict[int, tuple[int, ...]]:
        return self.learnt.blocks()

    @cached_property
    def _strengths(self) -> np.ndarray:
        """By exclusion. However sure the pattern, a record is only as odd as its exceptions are few."""
        learnt, own = self.learnt, not self.new
        among, alike = learnt.counts[:, :2].max(axis=1) - own, np.maximum(learnt.counts[:, 2] - own, 0)
        gap = np.array([state.test == "empty" for state in learnt.states])[learnt.pairs].any(axis=1)
        strengths = np.minimum(learnt.strengths, to_sigmas(np.log((among + 1) / (alike + 0.5)) + LIFT * ~gap))
        strengths[learnt.sure :] *= HINTED
        return strengths

    def _broken(self) -> dict[int, list[int]]:
        """By row, the exclusions that it breaks."""
        pairs, by_row = self.learnt.pairs, defaultdict(list)
        live = np.arange(len(pairs)) if self.new else np.flatnonzero(self.learnt.counts[:, 2])
        if not len(live):
            return {}
        bits = as_bits(self.learnt.states, self.table)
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
        states, pair = self.learnt.states, self.learnt.pairs[exclusion].tolist()
        sizes = self.learnt.counts[exclusion].tolist()
        first, second = ((DOUBT.get(states[pair[side]].test, 1), -sizes[side]) for side in (0, 1))
        return (pair[0], pair[1]) if first <= second else (pair[1], pair[0])

    def _usual_gap(self, culprit: int, exclusion: int) -> bool:
        """Where every column has gaps here and there, one more is no news."""
        together, among = self._counts(culprit, exclusion)
        return self.learnt.states[culprit].test == "empty" and together < 2 * self.gaps * among

    def _counts(self, culprit: int, exclusion: int) -> list[int]:
        """The fitted rows in both states, and in the culprit's counterpart."""
        other = int(self.learnt.pairs[exclusion, 0] == culprit)
        return self.learnt.counts[exclusion, [2, other]].tolist()

    def _evidence(self, row: int, culprit: int, broken: list[int]) -> Evidence:
        table, new, learnt, best = self.table, self.new, self.learnt, broken[0]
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
        topic, cause = self._problem(best)
        strength, context = float(self._strengths[best]), context[: NAMED_COLUMNS + 1]
        return Evidence(
            Contradictions.kind, row, state.column, strength, reason, cause, context, expected, topic=topic
        )

    def _problem(self, exclusion: int) -> tuple[tuple[int, ...], str]:
        """Its columns and cause, which do not depend on the cell that is blamed."""
        given, suspect = (self.learnt.states[each] for each in self._suspect_last(exclusion))
        if {given.test, suspect.test} == {"empty", "present"}:
            return self._blocks.get(suspect.column, (suspect.column,)), "only some are filled in"
        other = f"{self.table.columns[given.column].name} is {given.wording(self.table)}"
        return (suspect.column,), f"{suspect.wording(self.table)} although {other}"

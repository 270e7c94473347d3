"""The rows of a file that are no records: blank ones, repeats of the header, remarks, totals and means."""

import re
from functools import reduce
from itertools import product, takewhile

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from whyodd._base.words import counted
from whyodd.reading.cells import masked, sample, spread
from whyodd.reading.numbers import take_apart
from whyodd.reading.subtotals import TOTAL, find_subtotals
from whyodd.reading.totals import chance_of_match

_LABEL = re.compile(
    r"(?i)\b(all|overall|(sub)?totals?|sums?|summe|gesamt|means?|averages?|avg|mittelwert|medians?|sd|std|stdev"
    r"|sem|min|max|minimum|maximum|range|iqr|count)\b|^n\W*$"
)
_MOST = 8  # rows of statistics at either end
_ENOUGH = 12  # columns of numbers to judge a row by
# The chance that a record would match as well, which must be the smaller the less else sets the row apart.
_IF_LABELLED, _IF_MARKED, _OTHERWISE = 0.1, 1e-3, 1e-6


def find_records(
    names: list[str], columns: list, values: list, filled: np.ndarray, notes: list[str]
) -> np.ndarray:
    """Flag the records, and note what else there is. `values` are each column's numbers, or None."""
    texts = {place: column for place, column in enumerate(columns) if isinstance(column, pa.Array)}
    keep = filled > 0
    matches = [pc.equal(column, names[place]) for place, column in texts.items() if names[place]][:5]
    if len(matches) > 1 and (repeats := np.asarray(reduce(pc.and_, matches).fill_null(False))).any():
        keep &= ~repeats
        notes.append("Skipped repeats of the header.")
    if keep.sum() < 2:
        return keep
    ends = _Ends(texts, values, filled)
    if remarks := ends.remarks(np.flatnonzero(keep)):
        keep[remarks] = False
        notes.append(f"Skipped {counted(len(remarks), 'line')} of remarks below the table.")
    if (subtotals := find_subtotals(list(texts.values()), filled, keep)).any():
        keep &= ~subtotals
        notes.append("Skipped subtotals; row numbers do not count them.")
    for rows, side in zip(ends.summaries(np.flatnonzero(keep)), ("above", "below"), strict=True):
        if len(rows):
            keep[rows] = False
            notes.append(f"Skipped {counted(len(rows), 'row')} of totals or statistics {side} the records.")
    if keep.any() and (blank := int(np.sum(filled[: np.flatnonzero(keep)[-1]] == 0))):
        notes.append(f"Skipped {counted(blank, 'blank row')}; row numbers do not count them.")
    return keep


class _Ends:
    """Judges the first and last rows of a table against those between."""

    def __init__(self, texts: dict[int, pa.Array], values: list, filled: np.ndarray) -> None:
        self.texts, self.values, self.filled = texts, values, filled
        self.numbers = [column for column in values if column is not None]
        self.usual = np.median(filled[filled > 0][:10_000])

    def remarks(self, rows: np.ndarray) -> list[int]:
        """The last rows with no number and nothing that a record would hold, such as a key of abbreviations."""

        def is_bare(row: int) -> bool:
            return all(np.isnan(column[row]) for column in self.numbers) and bool(self._words(row))

        bare = list(takewhile(is_bare, rows[:0:-1][:50]))
        records = rows[: len(rows) - len(bare)]
        apart = bool(bare and self.numbers) and self.filled[records[-1] : bare[-1]].min() == 0
        if not self.numbers:
            records = rows[: max(1, len(rows) - 50)] if len(rows) > 100 else rows[: len(rows) // 2]

        def known(place: int) -> list[str]:
            return (
                sample(self.texts[place].take(records[spread(len(records))]))
                if self.values[place] is None
                else []
            )

        def is_remark(row: int) -> bool:
            (place, first), *others = self._words(row).items()
            if any(text in known(p) for p, text in others):
                return False
            if apart:
                return not re.search(r"\d", first) or masked(first) not in map(masked, known(place))
            is_id = re.fullmatch(r"\w[\w-]*\d", first) or _shape(first) in map(_shape, known(place))
            return not is_id and self.filled[row] <= max(2, self.usual / 2) and self.filled[row] < self.usual

        return list(takewhile(is_remark, bare))

    def summaries(self, rows: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The rows at the top and at the bottom whose numbers are statistics of those between."""
        top, bottom = (
            max(1, len(list(takewhile(self._is_marked, end[:_MOST])))) for end in (rows, rows[::-1])
        )
        for above, below in product(range(min(top, 3), -1, -1), range(bottom, -1, -1)):
            body, blocks = rows[above : len(rows) - below], (rows[:above][::-1], rows[len(rows) - below :])
            if len(body) >= 2 and all(self._are_summaries(block, body) for block in blocks):
                return blocks
        return rows[:0], rows[:0]

    def _are_summaries(self, block: np.ndarray, body: np.ndarray) -> bool:
        """Beyond a proven one a label is enough, since a range or an IQR is not worked out here."""
        return all(
            (depth and self._is_labelled(row)) or self._is_summary(row, body)
            for depth, row in enumerate(block)
        )

    def _is_summary(self, row: int, body: np.ndarray) -> bool:
        labelled, words = self._is_labelled(row), self._words(row)
        if labelled and re.fullmatch(TOTAL, self._out_of_place(row)):
            return True  # Total among IDs or numbers is no one's name
        # A cell such as 54.2 (18.1) counts as its first number.
        first = {place: (*take_apart(text).numbers, np.nan)[0] for place, text in words.items()}
        cells = [
            (first.get(p, column[row]), column) for p, column in enumerate(self.values) if column is not None
        ]
        chance = chance_of_match([cell for cell in cells if np.isfinite(cell[0])][:_ENOUGH], body, labelled)
        return chance <= (
            _IF_LABELLED if labelled else _IF_MARKED if self._is_marked(row) else _OTHERWISE if words else 0
        )

    def _is_marked(self, row: int) -> bool:
        return self.filled[row] < self.usual or self._is_labelled(row) or bool(self._out_of_place(row))

    def _is_labelled(self, row: int) -> bool:
        return any(
            _LABEL.search(text) and pc.equal(self.texts[place], text).true_count == 1
            for place, text in self._words(row).items()
        )

    def _out_of_place(self, row: int) -> str:
        """The row's first word, if its column otherwise holds numbers or numbered IDs."""
        for place, text in list(self._words(row).items())[:1]:
            digits = pc.match_substring_regex(self.texts[place][:1000], r"\d")
            if digits.true_count > 2 * digits.false_count and not re.search(r"\d", text):
                return text
        return ""

    def _words(self, row: int) -> dict[int, str]:
        return {
            place: text
            for place, column in self.texts.items()
            if (self.values[place] is None or np.isnan(self.values[place][row]))
            and (text := column[row].as_py())
        }


def _shape(text: str) -> str:
    return masked(re.sub(r"[^\W\d]+", "a", text))

"""The rows of a file that are no records: blank ones, repeats of the header, remarks, totals and means."""

import re
from collections.abc import Callable, Iterator
from functools import cached_property, partial, reduce
from itertools import product, takewhile

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from whyodd._base.words import counted
from whyodd.reading.cells import sample, spread
from whyodd.reading.subtotals import find_subtotals

_LABEL = re.compile(
    r"(?i)\b(all|overall|(sub)?totals?|sums?|summe|gesamt|means?|averages?|avg|mittelwert|medians?|sd|std|stdev"
    r"|sem|min|max|minimum|maximum|range|iqr|count)\b|^n\W*$"
)
_TOTAL = re.compile(r"(?i)((grand |sub-? ?)?totals?|gesamt|summe):?")
_STATISTICS: list[Callable] = [
    np.sum,
    np.mean,
    np.median,
    np.min,
    np.max,
    len,
    np.std,
    partial(np.std, ddof=1),
]
_MOST = 8  # rows of statistics at either end
_ENOUGH = 12  # columns of numbers to judge a row by
_UNLIKELY = 1e-3  # that a record would match the means as well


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

        def is_remark(row: int) -> bool:
            (place, first), *others = self._words(row).items()
            if re.fullmatch(r"\w[\w-]*\d", first):
                return False  # an ID
            known = {
                p: sample(self.texts[p].take(records[spread(len(records))])) for p in (place, *dict(others))
            }
            if (
                self.values[place] is None
                and _shape(first) in map(_shape, known[place])
                and not (apart and first.isalpha())
            ):
                return False
            sparse = self.filled[row] <= max(2, self.usual / 2) and self.filled[row] < self.usual
            return (apart or sparse) and not any(
                text in known[p] and self.values[p] is None for p, text in others
            )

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
        labelled, marked = self._is_labelled(row), self._is_marked(row)
        if labelled and any(map(_TOTAL.fullmatch, self._out_of_place(row))):
            return True  # Total among IDs or numbers is no one's name
        given = [column for column in self.numbers if np.isfinite(column[row])][:_ENOUGH]
        some = body[spread(len(body))]
        chances: dict[int, list[float]] = {}
        for column in given:
            value, near = column[row], column[some]
            if not marked and not value > 1.2 * np.fmax.reduce(np.abs(near)):
                continue  # only a sum shows without a label or a gap
            others = column[body]
            others = others[np.isfinite(others)]
            slack = _half_unit(value)
            for kind, statistic in enumerate(_STATISTICS[: None if labelled else 1 + marked]):
                if len(others) >= (2 if labelled else 5) and abs(statistic(others) - value) <= slack:
                    alike = np.mean(np.abs(near - value) <= slack) if value and kind else float(not value)
                    is_total = kind == 0 and value > 1.2 * np.abs(others).max()
                    chances.setdefault(kind, []).append(0 if is_total else max(alike, 0.1 / len(near)))
        return any(
            2 * len(found) + labelled > len(given) and np.prod(found) <= (0.1 if labelled else _UNLIKELY)
            for found in chances.values()
        )

    def _is_marked(self, row: int) -> bool:
        return self.filled[row] < self.usual or self._is_labelled(row) or any(self._out_of_place(row))

    def _is_labelled(self, row: int) -> bool:
        return any(
            _LABEL.search(text) and self._once(place, text) for place, text in self._words(row).items()
        )

    def _once(self, place: int, text: str) -> bool:
        return pc.equal(self.texts[place], text).true_count == 1

    def _out_of_place(self, row: int) -> Iterator[str]:
        """The row's first word, if its column otherwise holds numbers or numbered IDs."""
        for place, text in list(self._words(row).items())[:1]:
            if place in self._numbered and not re.search(r"\d", text):
                yield text

    @cached_property
    def _numbered(self) -> set[int]:
        digits = {
            place: pc.match_substring_regex(column[:1000], r"\d")
            for place, column in list(self.texts.items())[:20]
        }
        return {place for place, found in digits.items() if found.true_count > 2 * found.false_count}

    def _words(self, row: int) -> dict[int, str]:
        return {
            place: text
            for place, column in self.texts.items()
            if (self.values[place] is None or np.isnan(self.values[place][row]))
            and (text := column[row].as_py())
        }


def _shape(text: str) -> str:
    return re.sub(r"\d+", "0", re.sub(r"[^\W\d]+", "a", text))


def _half_unit(value: float) -> float:
    """How far a number may have been rounded."""
    decimals = next((digits for digits in range(10) if round(float(value), digits) == value), 10)
    return 0.5001 * 10.0**-decimals + 1e-9 * abs(value)

"""The rows of a file that are no records: blank ones, repeats of the header, totals and remarks."""

import re
from functools import reduce

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from whyodd.reading import cells
from whyodd.reading.subtotals import group_subtotals

_SUBTOTAL = r"(?i)^((grand |sub-? ?)?totals?|(zwischen)?summe|gesamt):?$"
_TOTAL = re.compile(
    rf"{_SUBTOTAL}|(overall|(overall )?(total|sum|mean|average|median)s?|avg\.?|mittelwert|std\.? ?dev\.?|stdev):?"
)
_STATISTIC = re.compile(r"(?i)(sd|std|sem|min|max|minimum|maximum|range|iqr|count|n):?")


def drop_filler(columns: list[pa.Array], names: list[str], notes: list[str]) -> None:
    """Tidy the cells and drop the filler, in place."""
    filled = np.zeros(len(columns[0]), dtype=np.int32)
    for place, column in enumerate(columns):
        filled += np.asarray(pc.not_equal(pc.utf8_trim(column, cells.PADDING), ""))
        columns[place] = cells.tidy(column)
    keep = filled > 0
    matches = [pc.equal(column, name) for column, name in zip(columns, names, strict=False) if name][:5]
    if len(matches) > 1 and (repeats := np.asarray(reduce(pc.and_, matches).fill_null(False))).any():
        keep &= ~repeats
        notes.append("Skipped repeats of the header.")
    subtotals = group_subtotals(columns, filled, keep)
    keep &= ~subtotals
    for row, kind in _footer(columns, filled, np.flatnonzero(keep)[:-11:-1]):
        keep[row] = False
        notes.append(f"Skipped a {kind} below the table.")
    headings = keep & np.asarray(pc.match_substring_regex(columns[0], _SUBTOTAL).fill_null(False))
    # Among IDs the word is a heading. Among categories it may be one: a resection is total or subtotal.
    if headings.any() and 2 * pc.count_distinct(columns[0]).as_py() > keep.sum():
        subtotals |= headings
    if subtotals.any():
        keep &= ~subtotals
        notes.append("Skipped subtotals; row numbers do not count them.")
    if keep.any() and (blank := np.sum(filled[: np.flatnonzero(keep)[-1]] == 0)):
        notes.append(f"Skipped {blank:,} blank row{'s' * int(blank > 1)}; row numbers do not count them.")
    if not keep.all():
        for place, column in enumerate(columns):
            columns[place] = column.filter(keep)
    notes[:] = dict.fromkeys(notes)


def _footer(columns: list[pa.Array], filled: np.ndarray, last_rows: np.ndarray) -> list[tuple[int, str]]:
    """Remarks and totals, from the bottom up. Max and SD count only below a total: they may be people."""
    found: list[tuple[int, str]] = []
    unsure: list[tuple[int, str]] = []
    for row in last_rows:
        first = next((column for column in columns if column[row].is_valid), None)
        if first is None:
            break
        text, alone = first[row].as_py(), filled[row] == 1 < len(columns) - 1
        once = cells.count(pc.equal(first, text)) == 1
        if once and _TOTAL.fullmatch(text):
            found += [*unsure, (row, "total")]
            unsure = []
        elif once and _STATISTIC.fullmatch(text):
            unsure.append((row, "total"))
        elif alone and _is_remark(text, filled, row):
            found.append((row, "remark"))
        else:
            break
    return found


def _is_remark(text: str, filled: np.ndarray, row: int) -> bool:
    """Unlike a record with nothing but its ID, a remark has several words or follows a blank row."""
    return len(text.split()) > 2 or text.startswith(("#", "*", "(", "`")) or filled[row - 1] == 0


def ends_in_sums(frame: pd.DataFrame) -> bool:
    """Whether most numbers in the last row are the sums of their columns, as AutoSum leaves them."""
    sums = []
    for _, column in frame.select_dtypes("number").items():
        above, last = column.to_numpy()[:-1], column.iloc[-1]
        if pd.notna(last):
            above = above[~np.isnan(above)]
            telling = len(above) >= 5 and last / 1.2 > np.abs(above).max()
            sums.append(telling and np.isclose(last, above.sum(), rtol=1e-5, atol=0))
    return 2 * sum(sums) > len(sums)

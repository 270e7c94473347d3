"""The rows that Excel's Data > Subtotal puts among the records: ICU Total, Medical Total, Grand Total."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from whyodd.reading import cells

_FUNCTION = r"(?i) (total|average|count|max|min|product|stddevp?|varp?)$"
TOTAL = r"(?i)^((grand |sub-? ?)?totals?|(zwischen)?summe|gesamt):?$"


def find_subtotals(columns: list[pa.Array], filled: np.ndarray, keep: np.ndarray) -> np.ndarray:
    """Flag them among the rows in `keep`. `columns` are those of text, and `filled` counts each row's cells."""
    found = np.zeros_like(keep)
    rows = np.flatnonzero(keep)
    ends = np.concatenate([rows[:20], rows[-20:]])
    for column in columns:
        # One of them opens or closes the table, so most columns need no search.
        if cells.count(pc.match_substring_regex(column.take(ends), _FUNCTION)):
            found[rows] |= _labelled_in(column.filter(keep), filled[rows])
    for column in columns[:1]:
        headings = keep & np.asarray(pc.match_substring_regex(column, TOTAL).fill_null(False))
        # Among IDs the word is a heading. Among categories it may be one: a resection is total or subtotal.
        if headings.any() and 2 * pc.count_distinct(column).as_py() > len(rows):
            headings[rows[[0, -1]]] = False  # those of the whole table
            found |= headings
    return found


def _labelled_in(column: pa.Array, filled: np.ndarray) -> np.ndarray:
    """A subtotal is named after the group beside it. Bilirubin Total may follow Bilirubin too, but as a full row."""
    text = column.to_pandas()
    stems = pc.replace_substring_regex(column, _FUNCTION, "").to_pandas()
    labelled = text.notna() & (stems != text)
    groups = text.mask(labelled)
    grand = labelled & (stems.str.lower() == "grand")
    found = (grand | labelled & ((stems == groups.ffill()) | (stems == groups.bfill()))).to_numpy(bool)
    labels = text[found]
    if labelled.all() or labels.nunique() < 2 or (text == text.shift())[found].any():
        return np.zeros_like(found)
    have_gaps = filled[found].max() < np.median(filled[~labelled])
    return found & (have_gaps or (grand.any() and labels.is_unique))

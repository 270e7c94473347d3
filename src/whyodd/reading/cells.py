"""Columns of text cells: which of them are empty, and a sample to judge a column by."""

import re
from collections.abc import Container

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

# "None" and "-" are not here: as categories they mean something.
MISSING = ["", "?", ".", "NA", "na", "N/A", "n/a", "NaN", "nan", "NAN", "NULL", "null", "#N/A", "<NA>", r"\N"]
PADDING = " \t\r\n\0\x1a\u00a0\u2009\u200b\u202f\u3000\ufeff"
SAMPLE = 1000  # cells: a share is then known to within three points
_IS_MISSING = pc.SetLookupOptions(pa.array(MISSING))
_PANEL = {"CL", "CO2", "HCO3", "GLU", "GLUC", "BUN", "UREA", "CREA", "CREAT"}
_SODIUM = {"Na", "NA+", "Na+", "SOD", "SODIUM", "Sodium"}


def count(flags: pa.Array) -> int:
    return pc.sum(flags).as_py() or 0


def tidy(cells: pa.Array, known: Container[object] = ()) -> pa.Array:
    """Without padding, and null where a cell stands for a missing value. NA may be a `known` category."""
    cells = pc.utf8_trim(cells, PADDING)
    missing = pc.is_in(cells, options=_IS_MISSING)
    if not missing.true_count:
        return cells
    if "NA" in known or _na_is_sodium(cells):
        missing = pc.and_not_kleene(missing, pc.equal(cells, "NA"))
    return pc.if_else(missing, None, cells)


def _na_is_sodium(cells: pa.Array) -> bool:
    """Whether the cells name potassium and another test of its panel, and sodium in no other way."""
    if not count(pc.equal(cells, "K")):
        return False
    levels = set(cells.unique().to_pylist())
    return bool(levels & _PANEL) and not levels & _SODIUM


def na_may_be_code(cells: pa.Array) -> bool:
    """Whether NA would count as missing among abbreviations that look just like it, such as EU and AS."""
    levels = set(cells[:200].drop_null().to_pylist()) - set(MISSING)
    alike = all(level.isupper() and level.isalnum() and len(level) <= 5 for level in levels)
    if not alike or not any(len(level) > 1 and level.isalpha() for level in levels):
        return False
    return count(pc.equal(cells, "NA")) > 0 and not _na_is_sodium(cells)


def masked(text: str) -> str:
    """With 0 for each number, so that IDs of one series are alike."""
    return re.sub(r"\d+", "0", text)


def spread(size: int, most: int = SAMPLE) -> np.ndarray:
    """Positions from all over a column. An even step could fall in with a pattern."""
    if size <= most:
        return np.arange(size)
    return np.sort(np.random.default_rng(0).choice(size, most, replace=False))


def sample(cells: pa.Array) -> list[str]:
    """Enough of the filled cells to tell what a column is."""
    cells = cells.drop_null()
    return cells.take(spread(len(cells))).to_pylist()

"""What a column of text cells means: gaps, numbers in either notation, or codes."""

from collections import Counter

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from whyodd.reading.suffixes import shared_unit, without_flags

# "None" and "-" are not here: as categories they mean something.
MISSING = ["", "?", ".", "NA", "na", "N/A", "n/a", "NaN", "nan", "NAN", "NULL", "null", "#N/A", "<NA>", r"\N"]
_PANEL = {"CL", "CO2", "HCO3", "GLU", "GLUC", "BUN", "UREA", "CREA", "CREAT"}
_SODIUM = {"Na", "NA+", "Na+", "SOD", "SODIUM", "Sodium"}
_SAMPLE = 2000
PADDING = " \t\r\n\0\x1a\u00a0\u2009\u200b\u202f\u3000\ufeff"
_GROUPS = "'’ \u00a0\u202f\u2009"
_CURRENCY = r"\s*\p{Sc}\s*"
_ACCOUNTING_ZERO = r"^(\p{Sc}[\s\xa0]*[-–]|[-–][\s\xa0]*\p{Sc})$"
_EITHER_MARK = r"^[+-]?[1-9]\d{0,2}[.,]\d{3}$"


def _notation(mark: str, group: str) -> str:
    whole = rf"(\d+|[1-9]\d{{0,2}}([{group}{_GROUPS}]\d{{3}})+|[1-9]\d?({group}\d\d)+{group}\d{{3}})"
    return rf"(?i)^[+-]?(({whole}({mark}\d*)?|{mark}\d+)(e[+-]?\d+)?|inf|infinity)$"


_NOTATIONS = {".": _notation(r"\.", ","), ",": _notation(",", r"\.")}


def count(flags: pa.Array) -> int:
    return pc.sum(flags).as_py() or 0


def tidy(cells: pa.Array) -> pa.Array:
    """Without padding, and null where a cell stands for a missing value."""
    cells = pc.utf8_trim(cells, PADDING)
    missing = pc.is_in(cells, pa.array(MISSING, cells.type))
    if not count(missing):
        return cells
    if _na_is_sodium(cells):
        missing = pc.and_not(missing, pc.equal(cells, "NA"))
    return pc.if_else(missing, None, cells)


def _na_is_sodium(cells: pa.Array) -> bool:
    """Whether the cells name potassium and another test of its panel, and sodium in no other way."""
    if not count(pc.equal(cells, "K")):
        return False
    levels = set(cells.unique().to_pylist())
    return bool(levels & _PANEL) and not levels & _SODIUM


def na_may_be_code(cells: pa.Array) -> bool:
    """Whether NA would count as missing among abbreviations that look just like it, such as EU and AS."""
    levels = set(cells[:200].to_pylist()) - set(MISSING)
    alike = all(level.isupper() and level.isalnum() and len(level) <= 5 for level in levels)
    if not alike or not any(len(level) > 1 and level.isalpha() for level in levels):
        return False
    return count(pc.equal(cells, "NA")) > 0 and not _na_is_sodium(cells)


def is_code(cells: pa.Array) -> bool:
    """Digits that a number would damage: 00123, 007 among different ones, or more of them than a float holds."""
    if not pc.all(pc.ascii_is_decimal(cells)).as_py():
        return False
    if count(pc.match_substring_regex(cells, r"^(0\d{3,}|\d{16,})$")):
        return True
    padded = len(cells) >= 10 and count(pc.match_substring_regex(cells, r"^0\d\d$"))
    return bool(padded) and pc.count_distinct(cells).as_py() == len(cells) - cells.null_count


def plain_numbers(cells: pa.Array) -> pa.Array | None:
    """The fast path: floats, if every cell is written as a program would write it."""
    try:
        cells[:100].cast(pa.float64())  # a cast that fails takes far longer than one that works
        return cells.cast(pa.float64())
    except pa.ArrowInvalid:
        return None


def bare(cells: pa.Array, *, maybe_codes: bool = False) -> pa.Array:
    """Without flags, currency signs or a shared unit, with -5 for −5, (5) and 5-, and with 0 for $ -."""
    cells = pc.replace_substring_regex(cells, _ACCOUNTING_ZERO, "0")
    if not maybe_codes:
        cells = without_flags(cells)
    if unit := shared_unit(cells, joined=not maybe_codes):
        cells = pc.if_else(pc.ends_with(cells, unit), pc.utf8_slice_codeunits(cells, 0, -len(unit)), cells)
    if count(pc.match_substring_regex(cells, r"[\p{Sc}−–(０-９]|-$")):
        wide = pc.match_substring_regex(cells, "[０-９]")
        cells = pc.if_else(wide, pc.utf8_normalize(cells, "NFKC"), cells)
        cells = pc.replace_substring_regex(cells, _CURRENCY, "")
        cells = pc.replace_substring_regex(cells, r"^[−–](.*)$|^\((.*)\)$|^(.*\d)-$", r"-\1\2\3")
    return cells


def bare_sample(cells: pa.Array) -> pa.Array:
    """A sample to tell numbers from text by. A few values that repeat, such as 2* or 10mg, may be codes."""
    cells = sample(cells)
    if plain_numbers(cells) is not None:  # compiling the patterns would take seconds on a wide table
        return cells
    return bare(cells, maybe_codes=len(cells.unique()) <= min(10, len(cells) / 2))


def marks_seen(cells: pa.Array) -> Counter[str]:
    """How many cells are a number with one decimal mark and not with the other."""
    point, comma = (pc.match_substring_regex(cells, _NOTATIONS[mark]) for mark in ".,")
    return +Counter({".": count(pc.and_not(point, comma)), ",": count(pc.and_not(comma, point))})


def either_mark(cells: pa.Array) -> pa.Array:
    """The cells, like 1,234, whose value depends on which mark is the decimal one."""
    return cells.filter(pc.match_substring_regex(cells, _EITHER_MARK))


def numbers(cells: pa.Array, decimal: str) -> pa.Array:
    """Floats, null where a cell is no number. `decimal` decides the cells that both notations can read."""
    if decimal == "." and (values := plain_numbers(cells)) is not None:
        return values
    values = pa.nulls(len(cells), pa.float64())
    for mark in sorted(".,", key=decimal.__ne__):
        written = pc.if_else(pc.match_substring_regex(cells, _NOTATIONS[mark]), cells, None)
        groups = f"[{'.,'.replace(mark, '')}{_GROUPS}]"
        if count(pc.match_substring_regex(written, groups)):
            written = pc.replace_substring_regex(written, groups, "")
        values = pc.coalesce(values, pc.replace_substring(written, mark, ".").cast(pa.float64()))
        if values.null_count == cells.null_count:
            break
    return values


def mostly_numbers(cells: pa.Array, values: pa.Array) -> bool:
    """Whether the cells that are no number are strays (<0.5, n.d.) rather than the column's categories."""
    found = len(values) - values.null_count
    strays = cells.filter(pc.is_null(values)).drop_null()
    words = strays.filter(pc.invert(pc.match_substring_regex(strays, r"^[<>≤≥]")))
    if not found or len(strays) == 0:
        return found > 0
    if pc.count_distinct(values).as_py() > 10:
        return len(words) < found or pc.count_distinct(words).as_py() <= 3
    if count(pc.not_equal(values, pc.floor(values))):  # fractions are no grades, so a bound is a measurement
        found, strays = found + len(strays) - len(words), words
    if count(pc.match_substring_regex(strays, r"\d")):
        return len(strays) <= max(1, found / 20)  # among a few grades, a common "3+" or ">5" is one more
    return len(strays) < found


def sample(cells: pa.Array) -> pa.Array:
    """Enough of the filled cells to tell what a column is. An even step could fall in with a pattern."""
    cells = cells.drop_null()
    if len(cells) <= _SAMPLE:
        return cells
    return cells.take(np.sort(np.random.default_rng(0).integers(len(cells), size=_SAMPLE)))

"""What follows the number in a cell: a unit, or a laboratory's flag."""

import re
from collections import Counter

import pyarrow as pa
import pyarrow.compute as pc

_SPACE = r"[ \xa0\x{202f}]"
_UNIT = rf"\d(?P<unit>{_SPACE}*%|{_SPACE}+[^\d ]+)$"
# With no space before it, only a known unit can be told from the end of a code such as 12A.
_KNOWN = r"[gmhdy]|(?i:[kmµμu]g|mcg|lbs?|oz|[cm]m|[md]l|cc|mmhg|bpm|iu|mins?|hrs?|days?|yrs?|°[cf]?|[a-zµμ]+/[a-z]+)"
_JOINED_UNIT = rf"^[^\pL]*\d(?P<unit>{_KNOWN})$"
_LETTERS = r"(?:HH?|LL?)\*?"
_FLAG = rf"(?: +{_LETTERS}| *\({_LETTERS}\)| *\*+)"


def shared_unit(cells: pa.Array, *, joined: bool = True) -> str:
    """The unit that most cells carry, if any: after a space or, if `joined`, also as in 75.2kg."""
    first = cells.drop_null()[:200]
    units = Counter(_units(first, joined))
    return next((unit for unit, times in units.items() if 2 * times > len(first)), "")


def may_have_flags(cells: pa.Array) -> bool:
    return bool(pc.any(pc.match_substring_regex(cells, r"[HL)*]$")).as_py())


def without_flags(cells: pa.Array) -> pa.Array:
    """42.0 for 42.0 H, 42.0 (H) and 42.0*. 3H is left alone, since it may be a code."""
    if not may_have_flags(cells):
        return cells
    first = cells.drop_null()[:200]
    units = [unit for unit in _units(first, joined=True) if not re.fullmatch(_FLAG, unit)]
    if 20 * len(units) > len(first):  # 2 L among 500 mL is a volume, so a flag must follow the unit
        return pc.replace_substring_regex(cells, rf"(\d ?[^\d ]+){_FLAG}$", r"\1")
    return pc.replace_substring_regex(cells, rf"(\d){_FLAG}$|([.,]\d+){_LETTERS}$", r"\1\2")


def _units(cells: pa.Array, joined: bool) -> list[str]:
    patterns = [_UNIT, _JOINED_UNIT] if joined else [_UNIT]
    found = [pc.struct_field(pc.extract_regex(cells, pattern), "unit") for pattern in patterns]
    return pc.coalesce(*found).drop_null().to_pylist()

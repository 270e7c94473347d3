"""What follows the number in a cell: a unit, or a laboratory's flag."""

import re
from collections import Counter

import pyarrow as pa
import pyarrow.compute as pc

_SPACE = r"[ \xa0\x{202f}]"
_UNIT = rf"\d(?P<unit>{_SPACE}*%|{_SPACE}+[^\d ]+)$"
_LETTERS = r"(?:HH?|LL?)\*?"
_FLAG = rf"(?: +{_LETTERS}| *\({_LETTERS}\)| *\*+)"


def shared_unit(cells: pa.Array) -> str:
    """The unit that most cells carry, if any."""
    first = cells.drop_null()[:200]
    units = Counter(_units(first))
    return next((unit for unit, times in units.items() if 2 * times > len(first)), "")


def may_have_flags(cells: pa.Array) -> bool:
    return bool(pc.any(pc.match_substring_regex(cells, r"[HL)*]$")).as_py())


def without_flags(cells: pa.Array) -> pa.Array:
    """42.0 for 42.0 H, 42.0 (H) and 42.0*. 3H is left alone, since it may be a code."""
    if not may_have_flags(cells):
        return cells
    first = cells.drop_null()[:200]
    units = [unit for unit in _units(first) if not re.fullmatch(_FLAG, unit)]
    if 20 * len(units) > len(first):  # 2 L among 500 mL is a volume, so a flag must follow the unit
        return pc.replace_substring_regex(cells, rf"(\d ?[^\d ]+){_FLAG}$", r"\1")
    return pc.replace_substring_regex(cells, rf"(\d){_FLAG}$|([.,]\d+){_LETTERS}$", r"\1\2")


def _units(cells: pa.Array) -> list[str]:
    return pc.struct_field(pc.extract_regex(cells, _UNIT), "unit").drop_null().to_pylist()

"""Numbers as people write them. The one place where text becomes a number."""

import re
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from statistics import mode
from typing import NamedTuple, Self

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

FEW = 10  # so many different values, if they repeat, may be grades or codes
CURRENCIES = "$€£¥₹₩₽₺₪"
_GROUPS = "'’\u00a0\u202f\u2009"
_DIGITS = rf"(?:\d+(?:[.,{_GROUPS}]\d+)*\.?|[.,]\d+)(?:[eE][+-]?\d+)?"
_CELL = re.compile(
    rf"(?P<open>\()?(?P<sign>[-+−–]?) ?(?P<money>[{CURRENCIES}]?)\s*(?P<late>[-(]?)"
    rf"(?P<digits>\d{{1,3}}(?: \d{{3}})+(?:[.,]\d+)?(?!\d)|{_DIGITS})(?P<rest>.*)"
)
_PARTS = re.compile(
    rf"(?P<bound>[<>]=?|[≤≥~]|) ?(?P<money>[{CURRENCIES}]?) ?"
    rf"(?P<numbers>[-−]?{_DIGITS}(?:(?:[ /;–-]+|, ){_DIGITS})*)(?P<plus>\+?)\s*(?P<unit>.*)"
)
_FLAG = re.compile(r"(?:(?:^| +)(?:HH?|LL?)\*?| *\((?:HH?|LL?)\)| *\*+)$")
# With no space before it, only a known unit can be told from the end of a code such as 12A.
UNIT = re.compile(
    rf"\s+[^\d\s]\S*(?: ?Hg)?|[gmhdy%{CURRENCIES}]"
    r"|(?i:[kmµμu]g|mcg|lbs?|oz|[cm]m|[md]l|cc|mmhg|bpm|iu|mins?|hrs?|days?|yrs?|°[cf]?|[a-zµμ]+/[a-z]+)"
)
_ACCOUNTING_ZERO = re.compile(rf"[{CURRENCIES}]\s*[-–]|[-–]\s*[{CURRENCIES}]")
_WRITTEN = {
    mark: re.compile(
        rf"(\d*|[1-9]\d{{0,2}}([{group}{_GROUPS} ]\d{{3}})+|[1-9]\d?([{group}]\d\d)+[{group}]\d{{3}})"
        rf"([{mark}]\d*)?([eE][+-]?\d+)?"
    )
    for mark, group in (".,", ",.")
}
_FULL_WIDTH = str.maketrans("．，－＋％", ".,-+%")
_PLAIN = {mark: str.maketrans(mark, ".", group + _GROUPS + " ") for mark, group in (".,", ",.")}


class Parts(NamedTuple):
    """`>1,000 mg` has the bound ">", the numbers (1000,) and the unit "mg". Other text has no numbers."""

    bound: str = ""
    numbers: tuple[float, ...] = ()
    unit: str = ""


def take_apart(text: str, decimal: str = ".") -> Parts:
    """The bound is "<", ">", "~" or empty; `90+` is ">". The unit is whatever follows the numbers."""
    if not (found := _PARTS.fullmatch(text)):
        return Parts()
    numbers = [_value(digits, decimal) for digits in re.findall(_DIGITS, found["numbers"])]
    if np.isnan(numbers).any():
        return Parts()
    numbers[0] *= -1 if found["numbers"][0] in "-−" else 1
    bound = ">" if found["plus"] else found["bound"][:1].replace("≤", "<").replace("≥", ">")
    return Parts(bound, tuple(numbers), found["money"] or found["unit"])


def _value(digits: str, decimal: str) -> float:
    """`decimal` decides only where both marks give a number. A float would change a long barcode."""
    for mark in sorted(".,", key=decimal.__ne__):
        if _WRITTEN[mark].fullmatch(digits) and not (len(digits) > 15 and digits.isdecimal()):
            return float(digits.translate(_PLAIN[mark]))
    return np.nan


def marks_seen(sample: Sequence[str]) -> tuple[Counter[str], list[str]]:
    """How many cells show which decimal mark, and the numbers, like 1,234, that could have either."""
    seen, either = Counter[str](), []
    for text in sample:
        if ("." in text or "," in text) and (cell := _CELL.fullmatch(text.lstrip("<>≤≥= "))):
            marks = [mark for mark in ".," if _WRITTEN[mark].fullmatch(cell["digits"])]
            if len(marks) == 1:
                seen[marks[0]] += 1
            elif marks and not cell["digits"].isdecimal():
                either.append(cell["digits"])
    return seen, either


def own_mark(seen: Counter[str], either: list[str]) -> str | None:
    """The column's own habit. One mistyped cell in twenty is none."""
    return seen.most_common(1)[0][0] if 20 * seen.total() > len(either) else None


def plain_numbers(cells: pa.Array) -> pa.Array | None:
    """The fast path: floats, if every cell is written as a program would write it."""
    with suppress(pa.ArrowInvalid):
        if len(cells) > 100:
            cells[:100].cast(pa.float64())  # a cast that fails takes far longer than one that works
        return cells.cast(pa.float64())
    return None


def narrowed(values: np.ndarray) -> np.ndarray:
    """Integers, if all the numbers are whole."""
    whole = all(
        (np.abs(part) < 2**53).all() and (part == part.round()).all() for part in (values[:100], values)
    )
    return values.astype(np.int64) if whole else values


@dataclass(frozen=True)
class Notation:
    """How one column writes its numbers."""

    decimal: str = "."
    unit: str = ""
    spaced: bool = False  # 120 100 is one number
    grades: bool = False  # 4- and 2* are no numbers

    @classmethod
    def of(cls, cells: pa.Array, sample: Sequence[str], decimal: str) -> Self | None:
        """None unless the cells that are no number are strays (<0.5, n.d.) rather than the categories."""
        found = [cell for text in sample if (cell := _CELL.fullmatch(text))]
        if not found:
            return None
        few = len(set(sample)) <= min(FEW, len(sample) / 2)
        rests = [cell["money"] or _FLAG.sub("", cell["rest"].rstrip(")-")) for cell in found]
        unit = mode(rests)
        is_unit = UNIT.fullmatch(unit) and not (few and unit.isalpha())
        shared = sum(bool(UNIT.fullmatch(rest)) for rest in rests) > len(found) / 2
        notation = cls(decimal, unit.strip() if is_unit and shared else "", grades=few)
        if _groups_with_spaces(cells, notation, sample):
            notation = replace(notation, spaced=True)
        return notation if notation._suits(sample) else None

    def _suits(self, sample: Sequence[str]) -> bool:
        values = {text: self.number(text) for text in set(sample)}
        numbers = {value for value in values.values() if value == value}
        strays = [text for text in sample if values[text] != values[text]]
        words = [text for text in strays if text[0] not in "<>≤≥"]
        found = len(sample) - len(strays)
        if len(numbers) > FEW:
            return len(words) < found or len(set(words)) <= 3
        if any(value % 1 for value in numbers):  # fractions are no grades, so a bound is a measurement
            found, strays = len(sample) - len(words), words
        if self.grades and any(re.search(r"\d", text) for text in strays):
            return len(strays) <= max(1, found / 20)  # among a few grades, a common "3+" is one more
        return len(strays) < found

    def number(self, text: str) -> float:
        """One cell's number, or NaN if it does not fit."""
        if not (cell := _CELL.fullmatch(text.translate(_FULL_WIDTH))):
            return 0.0 if _ACCOUNTING_ZERO.fullmatch(text) else np.nan
        digits, rest = cell["digits"], cell["rest"]
        negative = cell["sign"] not in ("", "+") or cell["late"] == "-"
        if cell["open"] or cell["late"] == "(":
            negative, rest = True, rest.replace(")", "", 1) if ")" in rest else "("
        elif rest.endswith("-") and not self.grades:
            negative, rest = True, rest[:-1]
        # 3H may be a code, and 2 L among 500 mL is a volume.
        is_code = rest[:1] in ("H", "L") and digits.isdecimal()
        if not (self.grades or is_code or (self.unit and rest.strip().isalpha() and len(rest.split()) == 1)):
            rest = _FLAG.sub("", rest)
        unit = (cell["money"] + rest).strip().casefold()
        if unit not in ("", self.unit.casefold()) or (" " in digits and not self.spaced):
            return np.nan
        return _value(digits, self.decimal) * (-1 if negative else 1)

    def read(self, cells: pa.Array) -> np.ndarray:
        """Each cell's number. Arrow takes those written in the column's usual way, and Python the others."""
        if len(cells) <= FEW:
            return np.array([self.number(text) if text else np.nan for text in cells.to_pylist()])
        mark, group = (".", ",") if self.decimal == "." else (",", ".")
        unit = rf"(?: ?\Q{self.unit}\E ?)?" if self.unit else ""
        usual = rf"^{unit}-?(\d{{1,15}}|[1-9]\d{{0,2}}([{group}]\d{{3}})+)([{mark}]\d+)?{unit}$"
        bare = pc.if_else(pc.match_substring_regex(cells, usual), cells, None)
        for old, new in [(self.unit, ""), (" " * bool(self.unit), ""), (group, ""), (mark, ".")]:
            bare = pc.replace_substring(bare, old, new) if old and old != new else bare
        values = np.array(bare.cast(pa.float64()))
        rows = np.flatnonzero(np.isnan(values) & np.asarray(cells.is_valid()))
        others = cells.take(rows).dictionary_encode()
        values[rows] = np.array([self.number(text) for text in others.dictionary.to_pylist()])[others.indices]
        return values


def _groups_with_spaces(cells: pa.Array, notation: Notation, sample: Sequence[str]) -> bool:
    """1 250 carries on from 980, or is the rule. 120 100 among blood pressures does neither."""
    spaced = cells.filter(pc.match_substring(cells, " "))[:1000].to_pylist()
    spaced = [text for text in spaced if re.search(r"\d \d{3}", text)]
    if not spaced:
        return False
    grouped = np.abs([replace(notation, spaced=True).number(text) for text in spaced])
    others = np.abs([notation.number(text) for text in sample])
    if np.isnan(others).mean() > 0.5:
        return True
    top = np.nanquantile(others, 0.98, method="lower")  # not the largest, which may be a fault itself
    return bool(np.fmin.reduce(grouped) < 10 * top)

"""What one column is. Its values decide, and its name breaks ties."""

import re
from collections import Counter
from collections.abc import Hashable, Iterator
from dataclasses import replace

import numpy as np
import pyarrow as pa

from whyodd.reading import numbers
from whyodd.reading.cells import sample, spread
from whyodd.table import dates, people
from whyodd.table.fields import PAIR, Field, is_text
from whyodd.table.hints import hints
from whyodd.table.levels import BLANKS, MAX_CATEGORIES, TICKS, fold
from whyodd.table.typed import CONTACT, FREE_TEXT, ID, INDEX, NAMES, Column, Form, Role

NEARLY_ALL = 0.9  # a column's habit, which leaves room for the faults that are to be found
BEYOND_CHANCE = 10  # if chance would give so many ties, it gives none once in 20,000 times


def infer(
    name: Hashable, cells: pa.Array, decimal: str, given: Role | None, matrix: bool
) -> Iterator[Column]:
    """The column typed, or its two parts. With MEASUREMENT or DATE `given`, only its form is left to find."""

    def read(role: Role, why: str = "", **form: object) -> Column:
        return Field("", role, Form(**form), why=why).read(name, cells)  # type: ignore[arg-type]

    if cells.null_count == len(cells):
        yield read(Role.IGNORED, "empty")
    elif pa.types.is_temporal(cells.type):
        yield _with_clock(read(Role.DATE))
    elif not is_text(cells):
        is_number = pa.types.is_integer(cells.type) or pa.types.is_floating(cells.type)
        if is_number or given:
            # Whole numbers come as floats only beside a gap, or because they were measured.
            measured = pa.types.is_floating(cells.type) and not cells.null_count
            column = read(given or Role.MEASUREMENT)
            yield _of_numbers(column, cells, measured) if not (given or matrix) else _settled(column)
        else:
            yield _of_levels(read(Role.CATEGORY), cells)
    elif (calendar := dates.Calendar.of(cells, texts := sample(cells))) or given == Role.DATE:
        yield read(Role.DATE, calendar=calendar or dates.Calendar())
    elif _are_pairs(texts):
        parts = [read(Role.MEASUREMENT, part=part, decimals=0) for part in (0, 1)]
        high, low = (np.nanmedian(part.values) for part in parts)
        words = ("systolic", "diastolic") if 200 > high > low > 30 else ("first", "second")
        yield from (replace(part, name=f"{name} ({word})") for part, word in zip(parts, words, strict=True))
    else:
        mark = numbers.own_mark(*numbers.marks_seen(texts)) or decimal
        notation = numbers.Notation.of(cells, texts, mark)
        if given or (notation and not _are_padded(texts)):
            column = read(Role.MEASUREMENT, notation=notation or numbers.Notation(mark))
            yield _settled(column) if given or column.unit else _of_numbers(column, cells, False)
        else:
            yield _of_levels(read(Role.CATEGORY), cells)


def repeats(levels: int, rows: int) -> bool:
    """Whether so few values are categories: up to 30 with two rows each, or up to 1,000 with ten."""
    return levels <= max(2, min(MAX_CATEGORIES, max(min(30, rows / 2), rows / 10)))


def _are_pairs(texts: list[str]) -> bool:
    pairs = [text for text in texts if re.fullmatch(PAIR, text)]
    return 2 * len(pairs) > len(texts) and len(set(pairs)) > min(numbers.FEW, len(pairs) / 2)


def _are_padded(texts: list[str]) -> bool:
    """Digits of one length, filled up with zeros or too many to be a number. One 0095 is a slip."""
    length, times = (
        Counter(len(text) for text in texts if text.isdecimal()).most_common(1)[0:1][0]
        if any(map(str.isdecimal, texts))
        else (0, 0)
    )
    padded = sum(text[0] == "0" and len(text) == length for text in texts)
    return times >= NEARLY_ALL * len(texts) and length >= 4 and padded > 1


def _with_clock(column: Column) -> Column:
    calendar = dates.Calendar(clock=bool(np.any(column.values % 1 > 0)))
    return replace(column, form=Form(calendar=calendar))


def _filled(values: np.ndarray) -> np.ndarray:
    gaps = np.isnan(values)
    return values[~gaps] if gaps.any() else values


def _settled(column: Column) -> Column:
    """A measurement with its usual decimals, and with its limits: the bounds that many cells share."""
    if column.role == Role.DATE:
        return _with_clock(column)
    filled = _filled(column.values)
    some = filled[spread(len(filled))]
    exact = (np.abs(some) < 1e15)[:, None] & (
        np.round(np.minimum(some, 1e15)[:, None] * _TENS) / _TENS == some[:, None]
    )
    fitting = np.flatnonzero(exact.sum(axis=0) >= NEARLY_ALL * len(some))
    limits = {}
    for text, times in Counter(column.misfits.values()).items():
        # Without them, the values next to a limit would look extreme.
        if times >= max(5, (len(filled) + len(column.misfits)) / 40) and len(some):
            bound, found, unit = numbers.take_apart(text, column.form.notation.decimal)
            side = {"<": -1, ">": 1}.get(bound)
            if (
                side
                and len(found) == 1
                and unit in ("", column.unit)
                and side * (found[0] - np.median(some)) >= 0
            ):
                limits[text] = found[0]
    misfits = {row: text for row, text in column.misfits.items() if text not in limits}
    for row in column.misfits.keys() - misfits.keys():
        column.values[row] = limits[column.misfits[row]]
    form = replace(column.form, decimals=int(fitting[0]) if len(fitting) else None, limits=limits)
    return replace(column, misfits=misfits, form=form)


_TENS = 10.0 ** np.arange(7)


def _of_numbers(column: Column, cells: pa.Array, measured: bool) -> Column:
    role, why = _role_of_numbers(hints(column.name), column.values, measured)
    if role == Role.MEASUREMENT:
        return _settled(column)
    typed = Field("", role, Form(ticked=why == "ticked"), why=why * (role != Role.CATEGORY)).read(
        column.name, cells
    )
    return _with_clock(typed) if role == Role.DATE else typed


def _role_of_numbers(hint: frozenset[str], values: np.ndarray, measured: bool) -> tuple[Role, str]:
    filled = _filled(values)
    some = filled[spread(len(filled))]
    if not len(some):
        return Role.MEASUREMENT, ""
    if _are_dates(hint, some):
        return Role.DATE, ""
    if np.mean(some % 1 == 0) < NEARLY_ALL:
        return Role.CATEGORY if "diagnosis" in hint else Role.MEASUREMENT, ""
    if len(filled) < len(values) - 1 and (filled == 1).all():
        return Role.CATEGORY, "ticked"
    named = hint & {"id", "subject", "index", "contact", "code", "diagnosis", "test", "site"}
    if not named and ("quantity" in hint or (measured and "numbered" not in hint)):
        return Role.MEASUREMENT, ""
    distinct, counts = np.unique(some, return_counts=True)
    if not named and len(distinct) < len(some) / 2 and distinct[len(distinct) // 2] < 100:
        return Role.MEASUREMENT, ""  # small numbers that repeat: spares most columns the sort below
    distinct, counts = np.unique(filled, return_counts=True)
    few, unique = repeats(len(distinct), len(filled)), len(distinct) >= NEARLY_ALL * len(filled)
    if "contact" in hint and np.median(some) >= 1000:
        return Role.TEXT, CONTACT
    if "index" in hint and len(distinct) > len(filled) / 10 and len(distinct) > 2:
        return Role.IDENTIFIER, INDEX
    if hint & {"code", "diagnosis"} and "subject" not in hint:
        return (Role.CATEGORY, "") if len(distinct) <= MAX_CATEGORIES else (Role.IDENTIFIER, ID)
    if few and ("test" in hint or ("site" in hint and distinct[0] >= 1) or {"id", "kind"} <= hint):
        return Role.MEASUREMENT if "time" in hint else Role.CATEGORY, ""
    if len(distinct) > 2 and (
        hint & {"id", "subject"}
        or (
            unique and ("numbered" in hint or ("variable" not in hint and _are_serial(distinct, len(filled))))
        )
    ):
        return Role.IDENTIFIER, ID
    return Role.CATEGORY if few and _are_codes(distinct, counts) else Role.MEASUREMENT, ""


def _are_dates(hint: frozenset[str], some: np.ndarray) -> bool:
    """Digits like 20240131 speak for themselves. Day numbers and 202401 look like any amount, and need a name."""
    middle = np.sort(some)[len(some) // 2]
    named = "date" in hint and "quantity" not in hint
    if 10_000 < middle < 55_000:  # 1927 to 2050
        return named
    months = (
        1 < middle < 13
        and (some * 100 % 1 > 1e-6).mean() > 0.5
        and np.mean(np.abs(some % 1 - 0.2) < 0.01) > NEARLY_ALL
    )
    if not (middle > 19e6 or (named and middle > 19e4) or (months and len(np.unique(some // 1)) > 2)):
        return False
    days = dates.from_numbers(some[:100])
    return bool(np.mean((days > -25_567) & (days < 47_482)) >= NEARLY_ALL)  # 1900 to 2100


def _are_serial(distinct: np.ndarray, rows: int) -> bool:
    """Handed out: too close together for so few ties to be chance, or long, equally long and scattered."""
    gaps = np.diff(distinct)
    if distinct[0] < 0 or rows < BEYOND_CHANCE or np.mean(distinct % 10 == 0) > 0.5:
        return False
    ties = rows * np.log(2) / np.median(gaps) / 2  # among measurements that lie as close
    crowded = ties >= BEYOND_CHANCE * max(1, rows - len(distinct)) ** 0.5 and rows - len(distinct) < ties / 4
    low, high = np.quantile(distinct, [0.05, 0.95])
    long = rows >= 20 and low >= 1e6 and high - low >= 1e6 and len(f"{low:.0f}") == len(f"{high:.0f}")
    return bool(crowded or long or np.mean(gaps == 1) >= NEARLY_ALL)


def _are_codes(distinct: np.ndarray, counts: np.ndarray) -> bool:
    """Numbered from 101, or long numbers that recur although their neighbours never occur and they are not round."""
    common = distinct[counts > 1]
    if len(common) < 3 or counts.sum() < 10 * len(common):
        return False
    gaps = np.diff(common)
    if common[0] > 100 and common[0] % 100 == 1 and common[0] != 2001 and np.mean(gaps == 1) >= NEARLY_ALL:
        return bool(counts[counts > 1][0] >= np.median(counts) / 3)  # unlike the thin tail of a measurement
    are_years = common[0] >= 1900 and common[-1] <= 2100
    alike = common[0] >= 1000 and common[-1] < 3 * common[0] and not are_years
    return bool(alike and (np.median(gaps) > 1 or common[0] >= 10_000) and np.mean(common % 5 == 0) < 0.6)


def _of_levels(column: Column, cells: pa.Array) -> Column:
    role, why = _role_of_levels(column, hints(column.name), len(cells) - cells.null_count)
    if why == "ticked":
        return Field("", role, Form(ticked=True)).read(column.name, cells)
    return replace(column, role=role, why=why)


def _role_of_levels(column: Column, hint: frozenset[str], rows: int) -> tuple[Role, str]:
    size = len(column.levels)
    levels = [str(column.levels[place]) for place in spread(size, 200)]

    def most(pattern: str) -> bool:
        return 2 * sum(bool(re.fullmatch(pattern, level)) for level in levels) > len(levels)

    folded = set(map(fold, levels))
    if rows < len(column.values) - 1 and size < numbers.FEW and not folded & BLANKS:
        ticks = [code for code, level in enumerate(levels) if fold(level) in TICKS]
        if np.isin(column.values, ticks).sum() >= NEARLY_ALL * rows:
            return Role.CATEGORY, "ticked"
    if folded <= TICKS | BLANKS:
        return Role.CATEGORY, ""
    kinds = bool(hint & {"kind", "code", "diagnosis"}) and "subject" not in hint
    if "contact" in hint or (people.are_contacts(levels) and not (kinds or hint & {"id", "numbered"})):
        return Role.TEXT, CONTACT
    if ("name" in hint and not kinds and "index" not in hint) or people.are_names(levels, kinds):
        return Role.TEXT, NAMES
    if "prose" in hint:
        return Role.TEXT, FREE_TEXT
    if most(r"\d\d?:\d\d(:\d\d)?( ?[AaPp][Mm])?") and size > numbers.FEW:
        return Role.TEXT, "times of day"
    if size > 2 and not kinds and (hint & {"id", "subject"} or are_numbered(levels)):
        return Role.IDENTIFIER, ID
    if repeats(size, rows):
        once = np.bincount(_filled(column.values).astype(int)) == 1
        is_prose = once.mean() > 0.5 and size > 2 and most(r"(\S+ ){4,}.*")
        return (Role.TEXT, FREE_TEXT) if is_prose else (Role.CATEGORY, "")
    if most(r"(?s).* .*") and not most(r"\S+ \d+"):
        return Role.TEXT, FREE_TEXT
    if (size >= NEARLY_ALL * rows and not most(r"[^\W\d]+")) or "numbered" in hint:
        return Role.IDENTIFIER, INDEX if "index" in hint else ID
    return Role.TEXT, "too many different values"


def are_numbered(levels: list[str]) -> bool:
    """Like P0012 and P0345: one prefix, and more digits than a list of kinds would need."""
    shapes = Counter(re.sub(r"\d", "0", level) for level in levels)
    shape, times = shapes.most_common(1)[0]
    return len(levels) >= 5 and times >= NEARLY_ALL * len(levels) and bool(re.fullmatch(r"[\w-]*000", shape))

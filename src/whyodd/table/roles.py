"""What one column is, and how its cells are written. Its values decide, and its name breaks ties."""

import re
from collections import Counter
from collections.abc import Hashable
from dataclasses import replace
from statistics import mode
from typing import Any

import numpy as np
import pyarrow as pa

from whyodd.reading import numbers
from whyodd.reading.cells import sample, spread
from whyodd.table.dates import Calendar
from whyodd.table.fields import PAIR, Field, is_text
from whyodd.table.levels import NEARLY_ALL, TICKED
from whyodd.table.number_roles import role_of_numbers
from whyodd.table.text_roles import role_of_levels
from whyodd.table.typed import Column, Form, Role

_TENS = 10.0 ** np.arange(7)


def infer(name: Hashable, cells: pa.Array, decimal: str = ".", given: Role | None = None) -> list[Column]:
    """The column typed, or its two parts. With MEASUREMENT or DATE `given`, only its form is left to find."""

    def read(role: Role, why: str = "", **form: Any) -> Column:
        if why == TICKED:
            why, form = "", {"ticked": True}
        return Field("", role, Form(**form), why=why).read(name, cells)

    if cells.null_count == len(cells):
        return [read(Role.IGNORED, "empty")]
    texts = sample(cells) if is_text(cells) else []
    calendar = Calendar.of(cells, texts) if texts else None
    if calendar or given == Role.DATE or pa.types.is_temporal(cells.type):
        return [_with_clock(read(Role.DATE, calendar=calendar or Calendar()))]
    if _are_pairs(texts):
        parts = [read(Role.MEASUREMENT, part=part, decimals=0) for part in (0, 1)]
        high, low = (np.nanmedian(part.values) for part in parts)
        words = ("systolic", "diastolic") if 200 > high > low > 30 else ("first", "second")
        return [replace(part, name=f"{name} ({word})") for part, word in zip(parts, words, strict=True)]
    mark = numbers.own_mark(*numbers.marks_seen(texts)) or decimal
    notation = numbers.Notation.of(cells, texts, mark) if texts else None
    if not (given or is_number(cells) or (notation and not _are_padded(texts))):
        column = read(Role.CATEGORY)
        role, why = role_of_levels(column)
        return [read(role, why) if why == TICKED else replace(column, role=role, why=why)]
    column = read(Role.MEASUREMENT, notation=notation or numbers.Notation(mark))
    # Whole numbers come as floats only beside a gap, or because they were measured.
    measured = pa.types.is_floating(cells.type) and not cells.null_count
    role, why = (Role.MEASUREMENT, "") if given or column.unit else role_of_numbers(column, measured)
    if role == Role.MEASUREMENT:
        return [_with_limits(_with_decimals(column))]
    return [_with_clock(read(role)) if role == Role.DATE else read(role, why)]


def is_number(cells: pa.Array) -> bool:
    return pa.types.is_integer(cells.type) or pa.types.is_floating(cells.type)


def _are_pairs(texts: list[str]) -> bool:
    """A few that repeat, like 20/40 for eyesight, are grades."""
    pairs = [text for text in texts if "/" in text and re.fullmatch(PAIR, text)]
    return 2 * len(pairs) > len(texts) and len(set(pairs)) > min(numbers.FEW, len(pairs) / 2)


def _are_padded(texts: list[str]) -> bool:
    """Digits of one length, filled up with zeros. One 0095 is a slip."""
    length = mode(map(len, texts))
    alike = [text for text in texts if len(text) == length >= 4 and text.isdecimal()]
    return len(alike) >= NEARLY_ALL * len(texts) and sum(text[0] == "0" for text in alike) > 1


def _with_clock(column: Column) -> Column:
    calendar = replace(column.form.calendar, clock=bool(np.any(np.floor(column.values) < column.values)))
    return replace(column, form=Form(calendar=calendar))


def _with_decimals(column: Column) -> Column:
    filled = column.filled()
    some = np.clip(filled[spread(len(filled))], -1e15, 1e15)[:, None]
    enough = np.sum(np.round(some * _TENS) / _TENS == some, axis=0) >= NEARLY_ALL * len(some)
    return replace(column, form=replace(column.form, decimals=int(enough.argmax()) if enough.any() else None))


def _with_limits(column: Column) -> Column:
    """A bound that many cells share counts as its number, or the values next to it would look extreme."""
    if not column.misfits or not len(filled := column.filled()):
        return column
    limits = {}
    for text, times in Counter(column.misfits.values()).items():
        if times >= max(5, (len(filled) + len(column.misfits)) / 40):
            bound, found, unit = numbers.take_apart(text, column.form.notation.decimal)
            is_bound = bound in ("<", ">") and len(found) == 1 and unit in ("", column.unit)
            if is_bound and (found[0] - np.median(filled)) * (1 if bound == ">" else -1) >= 0:
                limits[text] = found[0]
    misfits = {row: text for row, text in column.misfits.items() if text not in limits}
    for row in column.misfits.keys() - misfits.keys():
        column.values[row] = limits[column.misfits[row]]
    return replace(column, misfits=misfits, form=replace(column.form, limits=limits))

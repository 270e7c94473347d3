"""Dates in the usual spellings, as days since 1970."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from statistics import mode
from typing import Self

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

_EPOCH = datetime(1970, 1, 1)
_EXCEL_EPOCH = -25_569  # 30 December 1899, from which spreadsheets count
_MONTHS = (
    "jan|ene f[eé][bv] m[aä]r|mrz a[pvb]r ma[yi] jun|juin jul|juil aug|ao[uû]|ago sep o[ck]t nov d[eéi][cz]"
)
_MONTH = re.compile("|".join(f"({month})" for month in _MONTHS.split()), re.IGNORECASE)
_CLOCK = (
    r"(?i)^(?P<day>.*?)(?:[ T:,]+(?P<hour>\d\d?):(?P<minute>\d\d)(?::(?P<second>\d\d)(?:[.,]\d+)?)?"
    r" ?(?P<half>[ap]m)? ?(?:Z|UTC|[+-]\d\d:?\d?\d?)?)?$"
)
_SPELLINGS = [
    re.compile(spelling.replace("MONTH", r"(?P<m>[^\W\d]{3,9})\.?"))
    for spelling in (
        r"(?P<y>\d{4})[-/.年] ?(?P<m>\d\d?)[-/.月] ?(?P<d>\d\d?)[.日]?",
        r"(?P<a>\d\d?)(?P<mark>[-/.]) ?(?P<b>\d\d?)[-/.] ?(?P<y>\d{4}|\d\d)",
        r"(?:\w+,? )??(?P<d>\d\d?)(?:st|nd|rd|th|\.| de)?[-/ ]?MONTH(?: de)?[-/ ,]*(?P<y>\d{4}|\d\d)",
        r"(?:\w+,? )??MONTH[- ](?P<d>\d\d?)(?:st|nd|rd|th)?[-, ]+(?P<y>\d{4}|\d\d)",
        r"(?P<y>\d{4})[-/ ]MONTH[-/ ](?P<d>\d\d?)",
        r"(?P<y>(?:19|20)\d\d)[-/](?P<m>\d\d)",
        r"(?P<m>\d\d?)[-/.](?P<y>(?:19|20)\d\d)",
        r"MONTH[- ](?P<y>\d{4}|\d\d)",
        r"(?P<y>\d{4})(?P<m>\d\d)(?P<d>\d\d)",
    )
]


@dataclass(frozen=True)
class Calendar:
    """How one column writes its dates. `order` is "dmy" or "mdy", or empty if no cell has shown it."""

    order: str = ""
    mark: str = ""  # between day and month; empty if the dates are not written like 31/01/2024
    clock: bool = False

    @classmethod
    def of(cls, cells: pa.Array, sample: Sequence[str]) -> Self | None:
        """None unless most cells are dates. Every cell has a say in the order of day and month."""
        few = [re.fullmatch(_CLOCK, text) for text in sample[:: len(sample) // 50 + 1]]
        days = [cell["day"] for cell in few if cell and not cell["day"].isdecimal()]
        if 2 * sum(_day(day, "dmy") is not None or _day(day, "mdy") is not None for day in days) <= len(few):
            return None
        clock = any(cell and cell["hour"] for cell in few)
        if 10 * sum(bool(_SPELLINGS[1].fullmatch(day)) for day in days) <= len(days):  # slips
            return cls(clock=clock)
        written = pc.struct_field(pc.extract_regex(cells.unique(), _CLOCK), "day").unique().drop_null()
        found = [cell for text in written.to_pylist() if (cell := _SPELLINGS[1].fullmatch(text))]
        mark = mode(cell["mark"] for cell in found)
        first, second = (np.array([int(cell[part]) for cell in found]) for part in "ab")
        lead = int((first > 12).sum()) - int((second > 12).sum())
        settled = lead or mark == "." or (first == second).all()  # no country writes month.day.year
        return cls("" if not settled else "mdy" if lead < 0 else "dmy", mark, clock)

    def read(self, cells: pa.Array) -> np.ndarray:
        """NaN where a cell is no date. A time zone is dropped: the clock on the ward is what was typed."""
        with suppress(pa.ArrowInvalid):
            cells[:100].cast(pa.timestamp("us"))  # a cast that fails takes far longer than one that works
            return from_timestamps(cells.cast(pa.timestamp("us")))
        distinct = cells.fill_null("").dictionary_encode()
        found = pc.extract_regex(distinct.dictionary, _CLOCK)
        written = pc.struct_field(found, "day").fill_null("").dictionary_encode()
        days = np.array([_day(text, self.order) for text in written.dictionary.to_pylist()], dtype=float)
        hour, minute, second = (
            np.asarray(pc.utf8_lpad(pc.struct_field(found, part).fill_null(""), 1, "0").cast(pa.float64()))
            for part in ("hour", "minute", "second")
        )
        half = pc.utf8_lower(pc.struct_field(found, "half").fill_null(""))
        hour = np.where(pc.equal(half, ""), hour, hour % 12 + 12 * np.asarray(pc.equal(half, "pm")))
        time = np.where((hour <= 24) & (minute < 60), (hour * 3600 + minute * 60 + second) / 86_400, np.nan)
        return (days[written.indices] + time)[distinct.indices]

    def show(self, days: float) -> str:
        seconds = round(days * 86_400) if self.clock else days // 1 * 86_400
        moment = _EPOCH + timedelta(seconds=float(np.clip(seconds, -62_135_596_800, 253_402_300_799)))
        day = self.mark.join(["%m", "%d"] if self.order == "mdy" else ["%d", "%m"]) + self.mark
        written = f"{moment:{day}}{moment.year:04}" if self.mark else moment.date().isoformat()
        return written + (f" {moment:%H:%M:%S}".removesuffix(":00") if self.clock else "")


def _day(text: str, order: str) -> int | None:
    for spelling in _SPELLINGS:
        if not (cell := spelling.fullmatch(text)):
            continue
        parts = cell.groupdict()
        if "a" in parts:
            low, high = sorted([parts["a"], parts["b"]], key=int)
            if not order and int(low) != int(high) <= 12:
                return None
            by_order = {"dmy": (parts["a"], parts["b"]), "mdy": (parts["b"], parts["a"]), "": (high, low)}
            parts["d"], parts["m"] = by_order[order]
        named = _MONTH.match(parts["m"])
        year = int(parts["y"])
        if len(parts["y"]) == 2:  # records look back, and seldom more than a year ahead
            year += 2000 if 2000 + year <= date.today().year + 1 else 1900
        with suppress(ValueError):
            month = named.lastindex or 0 if named else int(parts["m"])
            return (datetime(year, month, int(parts.get("d", 1))) - _EPOCH).days
    return None


def from_timestamps(cells: pa.Array) -> np.ndarray:
    if getattr(cells.type, "tz", None):
        cells = pc.local_timestamp(cells)
    return (np.asarray(cells).astype("datetime64[s]") - np.datetime64(0, "s")) / np.timedelta64(1, "D")


def from_numbers(values: np.ndarray) -> np.ndarray:
    """20240131, perhaps with a time after it, 202401, 1.2024 for a month, or a spreadsheet's day number."""
    values = np.where(values < 1e14, values, np.nan)
    month = np.round(values * 10_000)
    digits = np.select(
        [values >= 1e13, values >= 1e11, values >= 1e7, values >= 1e5, values < 13],
        [values // 1e6, values // 1e4, values, values * 100 + 1, month % 1e4 * 1e4 + month // 1e4 * 100 + 1],
        np.nan,
    )
    distinct, places = np.unique(digits, return_inverse=True)
    days = np.array([_day(f"{number:.15g}", "") for number in distinct], dtype=float)[places]
    clock = np.select([values >= 1e13, values >= 1e11], [values % 1e6, values % 1e4 * 100], 0)
    days += (clock // 1e4 * 3600 + clock // 100 % 100 * 60 + clock % 100) / 86_400
    return np.where((values >= 13) & (values < 1e5), values + _EXCEL_EPOCH, days)

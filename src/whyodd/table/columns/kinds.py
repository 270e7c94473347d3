"""What one column is: a measurement, a category, or something that only identifies a record."""

import re
import unicodedata
from collections.abc import Hashable

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from pandas.api.types import infer_dtype

from whyodd.reading import cells
from whyodd.table.columns import names

MAX_CATEGORIES = 1000

_MONTH = r"(jan|feb|m[aä]r|apr|ma[yi]|jun|jul|aug|sep|o[ck]t|nov|de[cz])[a-z]*\.?"
_DATE = (
    r"(?i)^([a-z]+,? )?(\d{4}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.]\d\d?[-/.]\d{2,4}|\d{4}-\d\d$|\d\d?:\d\d"
    rf"|\d\d?\.?[- ]?{_MONTH}[- ,]*\d{{2,4}}|{_MONTH}[- ]\d\d|(0?[1-9]|1[012])[-/.](19|20)\d\d$)"
)
_DIGIT_DATE = re.compile(r"(19|20)\d\d(0[1-9]|1[012])(0[1-9]|[12]\d|3[01])(([01]\d|2[0-3])([0-5]\d){1,2})?")
_NUMERIC = {"integer", "floating", "mixed-integer-float", "decimal", "empty"}
_DURATIONS = {"timedelta64", "timedelta"}
_TEMPORAL = {"datetime64", "datetime", "date", "time", "period"}


def _text(column: pd.Series) -> pa.Array:
    if infer_dtype(column) == "bytes":
        column = column.str.decode("utf-8", "replace")
    return cells.tidy(pa.chunked_array(pa.array(column.astype("string[pyarrow]"))).combine_chunks())


def is_numeric(column: pd.Series) -> bool:
    """Whether the column holds numbers, perhaps as text and with a few strays."""
    kind = infer_dtype(column)
    if kind not in ("string", "mixed", "mixed-integer"):
        return kind in _NUMERIC | _DURATIONS
    text = _text(column).drop_null()
    sample = cells.bare_sample(text)
    return not len(text) or (not cells.is_code(text) and cells.mostly_numbers(sample, _numbers(sample)))


def parse_numbers(column: pd.Series) -> tuple[np.ndarray, pd.Series]:
    """The column as floats, and the entries that are no number, by position. Durations are in days."""
    kind = infer_dtype(column)
    if kind in _DURATIONS:
        column = pd.to_timedelta(column) / pd.Timedelta(days=1)
    if kind in _NUMERIC | _DURATIONS | {"boolean"}:
        return column.to_numpy(dtype=float, na_value=np.nan), pd.Series([], dtype=object)
    text = _text(column)
    values = _numbers(cells.bare(text))
    strays = np.flatnonzero(pc.and_(pc.is_null(values), pc.is_valid(text)))
    return np.array(values), pd.Series(text.take(strays).to_pylist(), index=strays)


def _numbers(text: pa.Array) -> pa.Array:
    return cells.numbers(text, max(".,", key=cells.marks_seen(cells.sample(text)).__getitem__))


def as_categories(column: pd.Series) -> pd.Categorical:
    """Unordered categories, in which Yes, yes and YES are one."""
    if isinstance(column.dtype, pd.CategoricalDtype):
        return column.array.remove_unused_categories().as_unordered()
    if infer_dtype(column) == "boolean":
        return pd.Categorical(column.astype(object))
    if infer_dtype(column) in _NUMERIC:
        return pd.Categorical(column.convert_dtypes().astype(object))
    text = pd.Categorical(_text(column).to_pandas())
    spellings: dict[str, str] = {}
    for level in text.value_counts().sort_values(ascending=False, kind="stable").index:
        spellings.setdefault(fold(level), level)
    if len(spellings) == len(text.categories):
        return text
    return pd.Categorical(text.map(lambda level: spellings[fold(level)], na_action="ignore"))


def fold(level: object) -> str:
    """Ignore spacing, a full stop, and case except in the genotypes AA, Aa and aa."""
    text = " ".join(unicodedata.normalize("NFKC", str(level)).split()).removesuffix(".")
    return text if len(text) == 2 and text[0].lower() == text[1].lower() else text.casefold()


def are_codes(name: Hashable, values: np.ndarray) -> bool:
    """Whole numbers under a name such as DRG or "ward code" have no order, nor has a diagnosis like 250.01."""
    words = names.words(name)
    return bool(names.DIAGNOSIS.fullmatch(words) or (names.CODE.fullmatch(words) and _whole(values)))


def _whole(values: np.ndarray) -> bool:
    return not (np.floor(values) < values).any()


def why_numbers_identify(name: Hashable, values: np.ndarray, serial: bool) -> str | None:
    """The name and the values must agree. `serial` says that the values look handed out, not measured."""
    words = names.words(name)
    if not words:
        return None
    present = values[~np.isnan(values)]
    if _are_dates(words, present):
        return "dates"
    named = any(pattern.fullmatch(words) for pattern in (names.ID, names.MAYBE_ID, names.INDEX))
    if not named:
        return "an ID" if serial and not names.MEASURE.fullmatch(words) else None
    distinct = len(np.unique(present))
    if distinct <= 2 or not _whole(present):
        return None
    if names.INDEX.fullmatch(words):
        return "a saved index" if distinct > len(present) / 10 else None
    if names.ID.fullmatch(words) or distinct == len(present):
        return "an ID"
    repeats = distinct > 10 and (names.PERSON.fullmatch(words) or (np.diff(present) >= 0).all())
    return "an ID" if repeats else None


def _are_dates(words: str, values: np.ndarray) -> bool:
    if names.DATE.fullmatch(words) and "to date" not in words:
        return bool(np.median(values) > 10_000)
    event, first = names.EVENT.fullmatch(words), values[:1000]
    if event and 30_000 < values.min() < values.max() < 55_000:
        return True  # a spreadsheet's day numbers, from 1982 to 2050
    if _are_months(first):
        return True
    if np.median(first) < 190_000 or not _whole(first) or first.min() == first.max():
        return False
    written = [f"{value:.0f}{'01' if event and value < 1e6 else ''}" for value in first]
    return sum(bool(_DIGIT_DATE.fullmatch(text)) for text in written) > 0.9 * len(first)


def _are_months(values: np.ndarray) -> bool:
    """Months written 03.2021, which read as numbers with a fraction near 0.2."""
    if values.min() < 1 or values.max() >= 13:
        return False
    months, years = np.divmod((values * 10_000).round(6), 10_000)
    are_years = _whole(years) and 1900 <= years.min() <= years.max() < 2100 and (years % 100).any()
    return are_years and len(np.unique(months)) >= 3


def why_text_identifies(name: Hashable, column: pd.Series) -> str | None:
    """Why a column that is not numbers is no category either, if it is not."""
    kind = infer_dtype(column)
    if kind == "boolean":
        return None
    if kind in _TEMPORAL:
        return "dates"
    text = _text(column).drop_null()
    levels = text.unique()
    sample, words = levels[:1000], names.words(name)
    if 2 * cells.count(pc.match_substring_regex(sample, _DATE)) > len(sample):
        return "dates"
    if len(levels) > 2 and (names.ID.fullmatch(words) or names.PERSON.fullmatch(words)):
        return "an ID"
    if names.PERSONAL.fullmatch(words):
        return "free text"
    if len(levels) <= 2 or len(levels) <= min(MAX_CATEGORIES, max(min(30, len(text) / 2), len(text) / 10)):
        return None
    if 2 * cells.count(pc.match_substring(sample, " ")) > len(sample):
        return "free text"
    is_id = len(levels) > 0.9 * len(text) or names.MAYBE_ID.fullmatch(words)
    return "an ID" if is_id else f"{len(levels):,} different values"

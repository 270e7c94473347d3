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

MAX_CATEGORIES = 1000

_THING = (
    "patient|pat|pt|subject|subj|participant|person|member|case|record|row|claim|encounter|admission|account"
    "|sample|specimen|visit|study|serial|policy|provider|hospital|nhs|chart|invoice|order|fall|patienten"
)
_ID = re.compile(
    r"(.* )?(id|ids|identifier|uuid|guid|mrn|ssn|npi|zip|zipcode|postcode|phone|telephone)"
    r"( ?(no|nr|number|code|\d+))?"
    rf"|id .*|(.* )?({_THING}) ?(id|no|nr|nbr|num|number|nummer|key|#)"
    r"|(.* )?(postal|sample) code( number)?|usubjid"
)
_MAYBE_ID = re.compile(rf"{_THING}|index|idx|level 0|no|nr|key|#|seqn")
_CODE = re.compile(r"(.* )?(code|cpt|drg|hcpcs|icd ?\d*)")
_INDEX = re.compile(r"unnamed 0( \d+)?")
_DATE_NAME = re.compile(r"(.* )?(date|birthdate|dob|dos|datetime|timestamp|\w*datum)|date .*")
_EVENT_NAME = re.compile(
    r"(.* )?(admitted|admission|discharged?|born|birth|died|visit|seen|dt|day)( on| at)?"
)
_PERSONAL = re.compile(
    rf"((first|last|full|given|family|middle|sur|fore|vor|nach|{_THING}) ?)?name|patient|initials"
    r"|(.* )?(address|e ?mail|notes?|comments?|remarks?|free text)"
)
_MONTH = r"(jan|feb|m[aä]r|apr|ma[yi]|jun|jul|aug|sep|o[ck]t|nov|de[cz])[a-z]*\.?"
_DATE = (
    r"(?i)^([a-z]+,? )?(\d{4}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.]\d\d?[-/.]\d{2,4}|\d{4}-\d\d$|\d\d?:\d\d"
    rf"|\d\d?\.?[- ]?{_MONTH}[- ,]*\d{{2,4}}|{_MONTH}[- ]\d\d)"
)
_NUMERIC = {"integer", "floating", "mixed-integer-float", "decimal", "empty"}
_DURATIONS = {"timedelta64", "timedelta"}
_TEMPORAL = {"datetime64", "datetime", "date", "time", "period"}


def _words(name: Hashable) -> str:
    """PatientID and patient_id both give "patient id"."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name) if isinstance(name, str) else ""
    return " ".join(re.findall(r"[^\W_]+|#", spaced.lower()))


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
    sample = cells.bare(cells.sample(text))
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
    """Whole numbers under a name such as DRG or "ward code" have no order."""
    return bool(_CODE.fullmatch(_words(name))) and not np.nan_to_num(values % 1).any()


def why_numbers_identify(name: Hashable, values: np.ndarray) -> str | None:
    """Numbers identify a record only if both the name and the values say so."""
    words = _words(name)
    if not any(pattern.fullmatch(words) for pattern in (_ID, _MAYBE_ID, _INDEX, _DATE_NAME, _EVENT_NAME)):
        return None
    present = values[~np.isnan(values)]
    if not len(present):
        return None
    if _DATE_NAME.fullmatch(words) and "to date" not in words:
        return "dates" if np.median(present) > 10_000 else None
    if _EVENT_NAME.fullmatch(words) and 30_000 < present.min() < present.max() < 55_000:
        return "dates"  # a spreadsheet's day numbers, from 1982 to 2050
    distinct = len(np.unique(present))
    if distinct <= 2 or (present != np.round(present)).any():
        return None
    if _ID.fullmatch(words):
        return "an ID"
    if _INDEX.fullmatch(words):
        return "a saved index" if distinct > len(present) / 10 else None
    if not _MAYBE_ID.fullmatch(words):
        return None
    repeats_in_order = distinct > 10 and (np.diff(present) >= 0).all()
    return "an ID" if distinct == len(present) or repeats_in_order else None


def why_text_identifies(name: Hashable, column: pd.Series) -> str | None:
    """Why a column that is not numbers is no category either, if it is not."""
    kind = infer_dtype(column)
    if kind == "boolean":
        return None
    if kind in _TEMPORAL:
        return "dates"
    text = _text(column).drop_null()
    levels = text.unique()
    sample, words = levels[:1000], _words(name)
    if 2 * cells.count(pc.match_substring_regex(sample, _DATE)) > len(sample):
        return "dates"
    if len(levels) > 2 and _ID.fullmatch(words):
        return "an ID"
    if _PERSONAL.fullmatch(words) and (len(levels) > 2 or words != "patient"):
        return "free text"
    if len(levels) <= 2 or len(levels) <= min(MAX_CATEGORIES, max(min(30, len(text) / 2), len(text) / 10)):
        return None
    if 2 * cells.count(pc.match_substring(sample, " ")) > len(sample):
        return "free text"
    is_id = len(levels) > 0.9 * len(text) or _MAYBE_ID.fullmatch(words)
    return "an ID" if is_id else f"{len(levels):,} different values"

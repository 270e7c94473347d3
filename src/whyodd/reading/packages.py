"""The files of statistical packages: SAS, SPSS, Stata and R."""

import warnings
from collections.abc import Mapping
from importlib import import_module
from typing import Any

import pandas as pd

from whyodd._base.errors import InputError, unknown
from whyodd.reading.numbers import narrowed
from whyodd.reading.source import Source, check_size, expecting

_READSTAT_NAMES = {".xpt": "xport", ".zsav": "sav"}  # its other readers are named after the ending


def read(source: Source) -> pd.DataFrame:
    name = "rdata" if source.suffix.startswith(".r") else "pyreadstat"
    try:
        library = import_module(name)
    except ImportError:
        raise InputError(
            f"{source.suffix} files need {name}. Install it, or whyodd's extra 'formats'."
        ) from None
    with expecting(f"a {source.suffix}"):
        frame = (_read_stat if name == "pyreadstat" else _read_r)(library, source)
    index = [] if frame.index.dtype.kind in "iu" else ["rownames"]
    frame = frame.reset_index(drop=not index, names=index or None, allow_duplicates=True)
    for place, (_, column) in enumerate(frame.items()):
        if column.dtype == float:  # these packages store an ID as a float too
            frame.isetitem(place, narrowed(column.to_numpy()))
    frame.attrs = {"index": index}
    return frame.rename(columns=str)


def _read_stat(pyreadstat: Any, source: Source) -> pd.DataFrame:
    """The library makes declared missing codes missing."""
    reader = getattr(pyreadstat, f"read_{_READSTAT_NAMES.get(source.suffix, source.suffix[1:])}")
    options = {"encoding": source.encoding} if source.encoding else {}
    about = reader(source.path, metadataonly=True, **options)[1]
    check_size(about.number_rows or 0, about.number_columns)
    frame, about = reader(source.path, dates_as_pandas_datetime=True, **options)
    labels = about.variable_value_labels
    for catalogue in (source.path.with_name("formats.sas7bcat"), source.path.with_suffix(".sas7bcat")):
        if source.suffix == ".sas7bdat" and catalogue.is_file():  # SAS keeps its labels apart
            formats = pyreadstat.read_sas7bcat(catalogue)[1].value_labels
            labels = {name: formats[key] for name, key in about.variable_to_label.items() if key in formats}
    for name, words in labels.items():
        frame[name] = _labelled(frame[name], words)
    return frame


def _labelled(column: pd.Series, labels: Mapping) -> pd.Series:
    """Categories, unless only a few values have labels, like the ends of a scale or an age of "90 or older"."""
    values = column.dropna().unique()
    if 2 * sum(value in labels for value in values) <= len(values):
        return column
    words = {value: labels.get(value, str(value).removesuffix(".0")) for value in values}
    return column.map(words).astype("category")


def _read_r(rdata: Any, source: Source) -> pd.DataFrame:
    def labelled(values: Any, about: Mapping) -> Any:
        column, labels = pd.Series(values), about.get("labels", ())
        column = column.mask(column.isin(about.get("na_values", ())))
        if "na_range" in about:
            column = column.mask(column.between(*about["na_range"]))
        # The library drops the labels of text codes, so those stay as they are.
        named = labels.to_series().items() if hasattr(labels, "to_series") else ()
        return _labelled(column, {code: str(word) for word, code in named}).array

    def moments(seconds: Any, about: Mapping) -> Any:
        zone = str(about.get("tzone", [""])[0]) or "UTC"
        return pd.to_datetime(pd.Series(seconds, dtype=float), unit="s", utc=True).dt.tz_convert(zone).array

    classes = rdata.conversion.DEFAULT_CLASS_MAP | {
        "Date": lambda days, _: pd.to_datetime(pd.Series(days, dtype=float), unit="D").array,
        "POSIXct": moments,
        "haven_labelled": labelled,
    }
    with warnings.catch_warnings(action="ignore"):  # of each class, such as tbl_df, that is read as its base
        encoding = source.encoding or "utf-8"
        found = rdata.read_rds(source.path, constructor_dict=classes, default_encoding=encoding)
    found = found if isinstance(found, dict) else {"": found}
    frames = {str(name): frame for name, frame in found.items() if isinstance(frame, pd.DataFrame)}
    if source.sheet is not None and source.sheet not in frames:
        raise unknown("data frame", source.sheet, frames)
    if source.sheet is None and len(frames) != 1:
        several = f"several data frames ({', '.join(frames)}). Pick one with --sheet."
        raise InputError(f"it holds {several if frames else 'no data frame.'}")
    frame = frames[source.sheet or next(iter(frames))]
    check_size(*frame.shape)
    return frame

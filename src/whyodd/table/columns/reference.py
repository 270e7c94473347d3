"""Read new records by the columns of a reference table."""

import re

import numpy as np
import pandas as pd

from whyodd._base.errors import InputError
from whyodd.table.columns import Table, check_finite, check_names, kinds
from whyodd.table.columns.strays import settle


def match_reference(frame: pd.DataFrame, reference: Table) -> tuple[Table, pd.DataFrame]:
    """The records as a table, and the reference's features. In both, a category has the same code."""
    check_names(frame)
    if absent := [name for name in reference.features if name not in frame.columns]:
        raise InputError(
            f"The new records lack {len(absent)} of the reference's columns, such as {absent[0]!r}. "
            "Add them, empty if need be, or ignore them."
        )
    features, known = frame[reference.features.columns].copy(), reference.features.copy(deep=False)
    notes = list(frame.attrs.get("notes", ()))
    for name, column in reference.features.items():
        if isinstance(column.dtype, pd.CategoricalDtype):
            features[name] = _categories(frame[name], list(column.cat.categories))
            known[name] = column.cat.set_categories(features[name].cat.categories)
        else:
            values, strays = kinds.parse_numbers(frame[name])
            check_finite(name, values)
            notes += settle(name, values, strays, reference.limits.get(name, {}))
            features[name] = values
    identifiers = frame[[name for name in reference.identifiers if name in frame.columns]]
    label = None if reference.label is None else frame.get(reference.label.name)
    unused = {name: reference.unused.get(name, "not in the reference") for name in frame if name not in known}
    return Table(features, identifiers, label, unused, notes), known


def _key(level: object) -> str:
    """A code that is text in one file, beside V45.8, may be a number in the other: 038.0 and 38."""
    text = kinds.fold(level)
    number = re.fullmatch(r"0*(\d+)(?:\.(\d*?)0*)?", text)
    return f"{number[1]}.{number[2] or ''}" if number else text


def _categories(column: pd.Series, known: list) -> pd.Categorical:
    own = kinds.as_categories(column)
    levels = {_key(level): level for level in known}
    matched = [level if level in known else levels.setdefault(_key(level), level) for level in own.categories]
    values = np.array([*matched, None], dtype=object)[own.codes]
    return pd.Categorical(values, categories=list(dict.fromkeys([*known, *matched])))

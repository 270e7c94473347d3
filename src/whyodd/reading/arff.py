"""Weka's ARFF. SciPy's reader refuses text columns and accents, and no other is kept up."""

import re
from contextlib import suppress

import numpy as np
import pandas as pd

from whyodd._base.errors import InputError
from whyodd.reading.source import Source, check_size

_QUOTED = r"""'(?:\\.|[^'\\])*'|"(?:\\.|[^"\\])*\""""
_TOKEN = re.compile(rf"{_QUOTED}|%.*|[{{}}]|[^\s,{{}}%]+")
_NUMERIC = ("numeric", "real", "integer")


def read(source: Source) -> pd.DataFrame:
    attributes: list[list[str]] = []
    with source.text() as text:
        lines = ((number, words) for number, line in enumerate(text, 1) if (words := _tokens(line)))
        for _, (keyword, *rest) in lines:
            if keyword.lower() == "@data":
                break
            attributes += [rest] if keyword.lower() == "@attribute" and len(rest) > 1 else []
        if not attributes:
            raise InputError("it is not an ARFF file: @attribute is missing.")
        if any(kind.lower() == "relational" for _, kind, *_ in attributes):
            raise InputError("an attribute is relational, so it is not one table. Save it as CSV.")
        check_size(source.glance.lines - len(attributes) - 1, len(attributes))
        zeros = [rest[0] if kind == "{" else "0" for _, kind, *rest in attributes]
        rows = [_row(number, words, zeros) for number, words in lines]
    columns = [
        _column(kind, cells)
        for (_, kind, *_), cells in zip(attributes, zip(*rows, strict=True), strict=False)
    ]
    frame = pd.DataFrame(dict(enumerate(columns)))
    frame.columns = pd.Index([_unquoted(name) for name, *_ in attributes[: len(columns)]])
    labels = [name for name in frame if name.lower() in ("class", "outlier")]
    frame.attrs = {"notes": source.glance.notes} | ({"label": labels[-1]} if labels else {})
    return frame


def _tokens(line: str) -> list[str]:
    words = _TOKEN.findall(line)
    return words[:-1] if words and words[-1][0] == "%" else words


def _row(number: int, words: list[str], zeros: list[str]) -> list[str]:
    """A sparse row, such as {1 X, 3 Y}, leaves out the zeros. A weight may follow in braces."""
    if len(words) > 3 and words[-3] == "{" and words[-1] == "}":
        words = words[:-3]
    if words[0] == "{":
        with suppress(ValueError, IndexError):
            row = list(zeros)
            for place, value in zip(words[1:-1:2], words[2:-1:2], strict=True):
                row[int(place)] = value
            return row
    elif len(words) == len(zeros):
        return words
    raise InputError(
        f"line {number} does not fit the {len(zeros)} attributes. Quote any value with a space in it."
    )


def _column(kind: str, cells: tuple[str, ...]) -> pd.Series:
    values = [None if cell == "?" else _unquoted(cell) for cell in cells]
    if kind.lower() in _NUMERIC:
        with suppress(ValueError):
            return pd.Series(np.array(values, dtype=float))
    return pd.Series(values, dtype="category" if kind == "{" else "str")


def _unquoted(word: str) -> str:
    if word[0] not in "'\"":
        return word
    return re.sub(
        r"\\(.)", lambda escape: {"n": "\n", "t": "\t", "r": "\r"}.get(escape[1], escape[1]), word[1:-1]
    )

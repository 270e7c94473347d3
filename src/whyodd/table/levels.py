"""Cells as codes into their different values."""

import re
import unicodedata
from collections.abc import Hashable, Iterator, Sequence
from typing import Any

import numpy as np
import pyarrow as pa

MAX_CATEGORIES = 1000
MANY = 20  # more values than most lists of kinds have
NEARLY_ALL = 0.9  # a column's habit, which leaves room for the faults that are to be found
BEYOND_CHANCE = 10  # if chance would give so many ties, it gives none once in 20,000 times
TICKED = "ticked"
TICKS = {"x", "y", "yes", "true", "1", "checked", "ja", "✓", "✔", "☑", "☒"}
BLANKS = {"n", "no", "false", "0", "unchecked", "nein", "-"}


class LazyLevels(Sequence[Hashable]):
    """The values of a column of identifiers, which stay in Arrow until one is asked for."""

    def __init__(self, values: pa.Array) -> None:
        self.values = values

    def __len__(self) -> int:
        return len(self.values)

    def __getitem__(self, place: Any) -> Any:
        found = self.values[place]
        return found.to_pylist() if isinstance(place, slice) else _whole(found.as_py())

    def __iter__(self) -> Iterator[Hashable]:
        return map(_whole, self.values.to_pylist())


def repeats(levels: int, rows: int) -> bool:
    """Whether so few values are categories: up to 30 with two rows each, or up to 1,000 with ten."""
    return levels <= max(2, min(MAX_CATEGORIES, max(min(30, rows / 2), rows / 10)))


def fold(level: object) -> str:
    """Ignore spacing, and case except in symbols: Co is not CO, and the genotypes AA, Aa and aa differ."""
    text = " ".join(unicodedata.normalize("NFKC", str(level)).split())
    is_symbol = len(text) == 2 and text.isalpha() and text != "No"
    return text if is_symbol and (text.istitle() or text[0].lower() == text[1].lower()) else text.casefold()


def encode(cells: pa.Array, known: Sequence[Hashable] = ()) -> tuple[np.ndarray, Sequence[Hashable]]:
    """Codes and levels. `known` levels keep their codes, and new ones follow, each in its commonest spelling."""
    declared = pa.types.is_dictionary(cells.type)
    encoded = cells if declared else cells.dictionary_encode()
    size = len(encoded.dictionary)
    if size > 10 * MAX_CATEGORIES and not (known or declared):
        return np.array(encoded.indices, dtype=float), LazyLevels(encoded.dictionary)
    codes = np.asarray(
        encoded.indices.cast(pa.int32()).fill_null(size) if cells.null_count else encoded.indices
    )
    found = [_whole(level) for level in encoded.dictionary.to_pylist()]
    counts = np.bincount(codes, minlength=size + 1)[:size]
    position = {level: code for code, level in enumerate(known)}
    new = [place for place in np.flatnonzero(counts) if found[place] not in position]
    if new:
        alike = {_loosely(level): level for level in known}
        spelling: dict[Hashable, Hashable] = {}
        for place in sorted(new, key=lambda place: -counts[place]):
            level = found[place]
            own = spelling.setdefault(level if declared else fold(level), level)
            found[place] = alike.get(_loosely(level), own) if known else own
        fresh = [level for level in dict.fromkeys(found[place] for place in new) if level not in position]
        for level in fresh if declared else sorted(fresh):  # type: ignore[type-var]
            position[level] = len(position)
    return np.array([*(position.get(level, np.nan) for level in found), np.nan])[codes], list(position)


def _whole(level: Any) -> Hashable:
    """A code is whole even where gaps have made its column one of floats."""
    return int(level) if isinstance(level, float) and level.is_integer() else level


def _loosely(level: Hashable) -> str:
    """A code that is text in one file, beside V45.8, may be a number in the other: 038.0 and 38."""
    text = fold(level)
    number = re.fullmatch(r"0*(\d+)(?:\.(\d*?)0*)?", text)
    return f"{number[1]}.{number[2] or ''}" if number else text

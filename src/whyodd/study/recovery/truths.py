"""Read a file that gives the right subspace for some rows of a table."""

import csv
import re
from collections.abc import Hashable, Sequence
from pathlib import Path

from whyodd._base.errors import InputError, unknown
from whyodd.study.recovery.planted import Truth


def read_truth(path: str | Path, names: Sequence[Hashable], rows: int) -> Truth:
    """Under a header, each line has a row and its features: names joined by `;`, or positions such as `[0, 3]`."""
    try:
        header, *lines = csv.reader(Path(path).read_text("utf-8-sig").splitlines() or [""])
    except UnicodeDecodeError:
        raise InputError(f"{path} is not a CSV file in UTF-8.") from None
    if len(header) != 2 or header[0].strip().isdigit():
        raise InputError(f"{path} must start with the header row,subspace.")
    positions = {str(name): position for position, name in enumerate(names)}
    truth: Truth = {}
    for number, cells in enumerate(lines, 2):
        try:
            if any(cells):
                truth.setdefault(_row(cells, rows), []).append(_subspace(cells[1].strip(), positions))
        except InputError as error:
            raise InputError(f"{path}, line {number}: {error}") from None
    if not truth:
        raise InputError(f"{path} lists no row.")
    return truth


def _row(cells: list[str], rows: int) -> int:
    if len(cells) != 2 or not cells[1].strip():
        raise InputError('write a row and its features, as in 7,age; weight or 7,"[0, 3]".')
    if not cells[0].strip().isdecimal() or int(cells[0]) >= rows:
        raise InputError(f"there is no row {cells[0]}: rows run from 0 to {rows - 1}.")
    return int(cells[0])


def _subspace(text: str, positions: dict[str, int]) -> tuple[int, ...]:
    names = [name.strip() for name in text.split(";")]
    if set(names) <= positions.keys():
        return tuple(sorted({positions[name] for name in names}))
    if not re.fullmatch(r"[\[(]?\s*\d[\d\s,;]*[\])]?", text):
        raise unknown("feature", min(set(names) - positions.keys()), positions)
    subspace = tuple(sorted(set(map(int, re.findall(r"\d+", text)))))
    if subspace[-1] >= len(positions):
        raise InputError(f"there is no feature {subspace[-1]}: positions run from 0 to {len(positions) - 1}.")
    return subspace

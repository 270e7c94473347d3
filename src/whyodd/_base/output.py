"""Write files whole or not at all, and keep users' text as text in spreadsheets."""

import csv
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import pandas as pd

# A spreadsheet that expects another separator starts a cell after it, and there quotation marks do not count.
_FORMULA = re.compile(r'^(?=\s*[=+@-])|(?<=[;\t\r\n])(?=[ "]*=|"*[+@-])')
_NEGATIVE = re.compile(r"-\d+(\.\d+)?")
_SPLITS = re.compile(r"\r|[;\t]'")  # what the csv module would leave unquoted


@contextmanager
def atomic_path(path: str | Path) -> Iterator[Path]:
    """Yield a scratch path, with the same suffix, that replaces `path` if the block succeeds."""
    target = Path(path)
    scratch = target.with_name(f".{os.getpid()}.{target.name}")
    try:
        yield scratch
        scratch.replace(target)
    finally:
        scratch.unlink(missing_ok=True)


def write_text(text: str, path: str | Path) -> None:
    with atomic_path(path) as scratch:
        scratch.write_text(text, encoding="utf-8", newline="")


def disarmed(cell: object) -> object:
    """Text with an apostrophe wherever a spreadsheet would start a formula."""
    return _FORMULA.sub("'", cell) if isinstance(cell, str) and not _NEGATIVE.fullmatch(cell) else cell


def to_csv(table: pd.DataFrame) -> str:
    """CSV whose text stays text in a spreadsheet, whether that splits it at commas, semicolons or tabs."""
    safe = table.rename(columns=disarmed)
    texts = list(map(str, safe.columns))
    for place, dtype in enumerate(safe.dtypes):
        if dtype.kind == "O":
            cells = [disarmed(cell) for cell in safe.iloc[:, place].tolist()]
            safe.isetitem(place, pd.Series(cells, safe.index, object))
            texts += [cell for cell in cells if isinstance(cell, str)]
    quoting = csv.QUOTE_NONNUMERIC if _SPLITS.search(",".join(texts)) else csv.QUOTE_MINIMAL
    return safe.to_csv(index=False, lineterminator="\n", quoting=quoting)


def write_csv(table: pd.DataFrame, path: str | Path) -> None:
    write_text(to_csv(table), path)

"""Write files whole or not at all, and keep users' text as text in spreadsheets."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import pandas as pd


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


def _disarm(cell: object) -> object:
    is_formula = isinstance(cell, str) and cell.lstrip().startswith(("=", "+", "-", "@"))
    return f"'{cell}" if is_formula else cell


def to_csv(table: pd.DataFrame) -> str:
    """CSV in which text that a spreadsheet would run as a formula gets a leading apostrophe."""
    safe = table.copy()
    for name in table.select_dtypes(exclude=["number", "bool"]):
        safe[name] = table[name].astype(object).map(_disarm)
    return safe.rename(columns=_disarm).to_csv(index=False, lineterminator="\n")


def write_csv(table: pd.DataFrame, path: str | Path) -> None:
    write_text(to_csv(table), path)

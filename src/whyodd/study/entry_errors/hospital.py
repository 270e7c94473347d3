"""The Hospital benchmark: typing errors in text and codes, found with no labels."""

from collections.abc import Sequence
from string import ascii_lowercase

import numpy as np
import pandas as pd

from whyodd.api import check
from whyodd.study.entry_errors.real_tables import Files


def retyped(clean: pd.DataFrame, dirty: pd.DataFrame, seed: int) -> pd.DataFrame:
    """The same wrong cells with other typing errors, since each of Hospital's own puts an x for a character."""
    rng = np.random.default_rng(seed)
    cells = clean.to_numpy(object, copy=True)
    for row, column in np.argwhere(cells != dirty.to_numpy(object)):
        text = cells[row, column]
        while cells[row, column] == text:
            at = rng.integers(len(text))
            key = rng.choice(list("0123456789" if text[at].isdigit() else ascii_lowercase))
            before, rest = text[:at], text[at:]
            slips = [key + rest[1:], rest[1:], key + rest, rest[1:2] + rest[0] + rest[2:]]
            cells[row, column] = before + slips[rng.integers(len(slips))] or text
    return pd.DataFrame(cells, columns=dirty.columns, dtype=str)


def cell_scores(findings: pd.DataFrame, clean: pd.DataFrame, dirty: pd.DataFrame) -> dict[str, float]:
    """Every finding that names no wrong cell is false. The headers differ, so columns go by position."""
    right = clean.to_numpy(object)
    places = np.argwhere(right != dirty.to_numpy(object))
    wrong = {(row, dirty.columns[column]): right[row, column] for row, column in places}
    found = findings.astype({"row": float}).set_index(["row", "column"])["expected"].to_dict()
    hits = found.keys() & wrong.keys()
    return {
        "wrong_cells": len(wrong),
        "findings": len(found),
        "precision": len(hits) / len(found) if found else np.nan,
        "recall": len(hits) / len(wrong),
        "f1": 2 * len(hits) / (len(found) + len(wrong)),
        "repaired": sum(_same(found[cell], wrong[cell]) for cell in hits) / len(hits) if hits else np.nan,
    }


def _same(expected: object, right: str) -> bool:
    return str(expected).removesuffix(".0") == right


def run(files: Files, seeds: Sequence[int]) -> pd.DataFrame:
    clean, dirty = (
        pd.read_csv(files[name], dtype=str, keep_default_na=False)
        for name in ("hospital_clean", "hospital_dirty")
    )
    tables = {"as published": dirty, "retyped": retyped(clean, dirty, seeds[0])}
    return pd.DataFrame(
        {"errors": name} | cell_scores(check(each), clean, each) for name, each in tables.items()
    )

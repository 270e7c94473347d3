"""The planted errors as a robust z-score and OutlierTree rank and blame them."""

from collections.abc import Callable, Iterator, Sequence
from importlib.util import find_spec

import numpy as np
import pandas as pd

from whyodd.aspects.detectors import top_rows
from whyodd.study.entry_errors.marking import mark, wrong_rows
from whyodd.study.entry_errors.planting import robust_spread
from whyodd.study.entry_errors.real_tables import Files, planted_tables

MAX_CATEGORIES = 100  # text with more values is a name or a date
FEW_VALUES = 10  # a numeric column with no more is a category to OutlierTree
# Its defaults flag fewer rows than are planted, so two laxer settings run too.
OUTLIERTREE_SETTINGS = {
    "OutlierTree, defaults": {},
    "OutlierTree, z 5": {"z_outlier": 5.0, "pct_outliers": 0.03},
    "OutlierTree, z 3.5": {"z_outlier": 3.5, "z_norm": 2.0, "pct_outliers": 0.03},
}

Answer = tuple[str, Sequence[int] | None, pd.DataFrame | None]  # the method, its top rows and its blame
Rival = Callable[[pd.DataFrame, list[int], int], Iterator[Answer]]  # of a table, its wrong rows and a seed


def with_categories(table: pd.DataFrame) -> pd.DataFrame:
    """The table as a careful user would hand it over. Missing text is a category of its own."""
    text = table.select_dtypes(exclude="number").nunique()
    kept = table.fillna(dict.fromkeys(text.index, "")).drop(columns=text.index[text > MAX_CATEGORIES])
    return kept.astype(dict.fromkeys(text.index[text <= MAX_CATEGORIES], "category"))


def robust_z(table: pd.DataFrame, rows: list[int], seed: int) -> Iterator[Answer]:
    numbers = table.select_dtypes("number")
    spread = robust_spread(numbers.to_numpy(float))
    z = ((numbers - numbers.median()).abs() / np.where(spread > 0, spread, np.inf)).fillna(0)
    columns = z.iloc[rows].idxmax(axis=1).to_numpy()
    blame = pd.DataFrame({"row": rows, "column": columns, "expected": numbers.median()[columns].to_numpy()})
    yield "Robust z-score", top_rows(z.max(axis=1).to_numpy(), len(rows)), blame


def outlier_tree(table: pd.DataFrame, rows: list[int], seed: int) -> Iterator[Answer]:
    """It says nothing about a row that it does not flag."""
    from outliertree import OutlierTree

    values = table.nunique()
    few = table.astype(dict.fromkeys(values.index[values <= FEW_VALUES], "category")).loc[:, values > 1]
    for title, settings in OUTLIERTREE_SETTINGS.items():
        found = OutlierTree(nthreads=1, **settings).fit(few, outliers_print=None, return_outliers=True)
        flagged = found.dropna(subset="outlier_score").sort_values("outlier_score", kind="stable")
        blame = {
            "row": flagged.index,
            "column": [cell["column"] for cell in flagged["suspicious_value"]],
            "expected": [group.get("mean") for group in flagged["group_statistics"]],
        }
        yield title, flagged.index[: len(rows)], pd.DataFrame(blame)


def contest(rivals: Sequence[Rival], files: Files, seeds: Sequence[int]) -> pd.DataFrame:
    return pd.concat(
        mark(errors, top, blame).assign(method=method, **trial)
        for trial, table, errors in planted_tables(files, seeds)
        for rival in rivals
        for method, top, blame in rival(with_categories(table), wrong_rows(errors), trial["seed"])
    )


def run(files: Files, seeds: Sequence[int]) -> pd.DataFrame:
    return contest([robust_z, *([outlier_tree] if find_spec("outliertree") else [])], files, seeds)

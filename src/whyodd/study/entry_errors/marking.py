"""Mark a method's answers against the planted errors."""

from collections.abc import Collection

import numpy as np
import pandas as pd

REPAIRABLE = ("decimal", "unit")  # the kinds whose right value follows from the wrong one
TOLERANCE = 0.05
MEASURES = ["p_at_n", "right_cell", "repaired"]


def wrong_rows(errors: pd.DataFrame) -> list[int]:
    return errors["row"].unique().tolist()


def mark(errors: pd.DataFrame, top: Collection[int] | None, blame: pd.DataFrame | None) -> pd.DataFrame:
    """A line per wrong row, with 1 or 0 for each measure, or NaN where it does not apply.

    `top` holds the rows that the method ranks first. `blame` has `row`, `column` and perhaps `expected`.
    """
    lines = errors.drop_duplicates("row")[["row", "kind"]].reset_index(drop=True)
    lines[MEASURES] = np.nan
    if top is not None:
        lines["p_at_n"] = lines["row"].isin(top).astype(float)
    if blame is not None:
        answers = blame.set_index("row").reindex(lines["row"])
        lines["blamed"] = answers["column"].to_numpy()
        truths = errors.set_index(["row", "column"])["truth"].to_dict()
        truth = np.array(
            [truths.get(cell, np.nan) for cell in zip(lines["row"], lines["blamed"], strict=True)]
        )
        lines["right_cell"] = (~np.isnan(truth)).astype(float)
        if "expected" in answers:
            lines["expected"] = pd.to_numeric(answers["expected"], errors="coerce").to_numpy(float)
            near = (lines["expected"] - truth).abs() <= TOLERANCE * np.abs(truth)
            lines["repaired"] = near.astype(float).where(
                lines["kind"].isin(REPAIRABLE) & (lines["p_at_n"] == 1)
            )
    return lines


def cells_of(findings: pd.DataFrame) -> set[tuple]:
    """What each finding of `check` is about, as (row, column, group) with None for what it does not name."""
    about = findings[["row", "column", "group"]].astype(object)
    return set(about.where(about.notna(), None).itertuples(index=False, name=None))

"""A subgroup in words and tables, for the terminal, the page and the pipeline's listings."""

from collections.abc import Hashable, Iterator
from typing import Any

import numpy as np
import pandas as pd

from whyodd._base.words import counted, plural
from whyodd.subgroups.sad import Subgroup

Cells = list[list[str]]
HEADINGS = {"mad": "MAD", "robust_z": "robust z", "count": "values"}
MAJORITY = 0.5  # a category that fewer members share is not named, since it might be a person


def identify(row: int, ids: pd.DataFrame | None) -> dict[str, str]:
    cells = {} if ids is None else {name: column.iloc[row] for name, column in ids.items()}
    return {
        str(name): str(cell).removesuffix(".0")
        if isinstance(cell, float)
        else str(cell).removesuffix(" 00:00:00")
        for name, cell in cells.items()
        if pd.notna(cell)
    }


def title(subgroup: Subgroup, row: int, ids: pd.DataFrame | None) -> str:
    known_as = ", ".join(f"{name} {cell[:60]}" for name, cell in identify(row, ids).items())
    return f"Row {row}{f' ({known_as})' if known_as else ''} is {subgroup.class_of(row)}"


def number(value: float) -> str:
    """Up to three decimals, or four digits of a small value."""
    return f"{value:.3f}".rstrip("0").rstrip(".") if 1 <= abs(value) < 1e15 else f"{value + 0.0:.4g}"


def headline(subgroup: Subgroup) -> str:
    # Rounded down near 1, where "100.0%" would deny the outliers.
    confidence = min(subgroup.confidence, 0.999)
    return (
        f"{subgroup.support:,} of the {subgroup.covered:,} rows covered {plural(subgroup.support, 'is', 'are')} "
        f"{subgroup.target_class} ({confidence:.1%}); {counted(len(subgroup.outliers), 'outlier')}."
    )


def findings(subgroup: Subgroup, row: int) -> list[str]:
    """How an outlier differs from the members, a variable at a time, and which of them are nearest."""
    scores = subgroup.scores_of(row)
    lines = [_finding(subgroup, name, scores) for name in subgroup.deviating(row)]
    nearest = subgroup.nearest(row)
    label = plural(len(nearest), "member: row", "members: rows")
    return [*(lines or ["No variable stands out."]), f"Nearest {label} {', '.join(map(str, nearest))}"]


def _finding(subgroup: Subgroup, name: Hashable, scores: pd.DataFrame) -> str:
    column = subgroup.cohort.features.names.index(name)
    usual, score = subgroup.statistics.iloc[column], scores.iloc[column]
    if column in subgroup.cohort.features.levels:
        if usual["share"] <= MAJORITY:
            return f"{name} is {score['value']}, which is rare among the members"
        return f"{name} is {score['value']}; {usual['share']:.0%} of the members have {usual['mode']}"
    if np.isnan(score["z"]):
        return f"{name} is {number(score['value'])}; every member has {number(usual['median'])}"
    label, centre = ("z", "mean") if np.isnan(score["robust_z"]) else ("robust_z", "median")
    return (
        f"{name} is {'high' if score[label] > 0 else 'low'}: {number(score['value'])} against a {centre} of "
        f"{number(usual[centre])} ({HEADINGS.get(label, label)} {score[label]:+.2f})"
    )


def statistics_cells(subgroup: Subgroup) -> Cells:
    table = subgroup.statistics.assign(mode=lambda each: each["mode"].where(each["share"] > MAJORITY))
    table = table.dropna(axis=1, how="all")
    if (table["count"] == subgroup.support).all():
        table = table.drop(columns="count")

    def cell(name: str, value: Any) -> str:
        if pd.isna(value):
            return ""
        return str(value) if name == "mode" else f"{value:.0%}" if name == "share" else number(value)

    heading = ["variable", *(HEADINGS.get(name, name) for name in table)]
    return [heading, *([str(name), *map(cell, table, line)] for name, *line in table.itertuples(name=None))]


def scores_cells(subgroup: Subgroup, row: int) -> Cells:
    cells = [["variable", "value", "z", "robust z"]]
    for column, (_, name, value, *scores) in enumerate(subgroup.scores_of(row).itertuples(index=False)):
        if pd.isna(value):
            cells.append([str(name), "missing", "", ""])
        elif column in subgroup.cohort.features.levels:
            cells.append([str(name), str(value), "", ""])
        else:
            shown = ["undefined" if np.isnan(score) else f"{score:+.2f}" for score in scores]
            cells.append([str(name), number(value), *shown])
    return cells


def listing(subgroup: Subgroup, top: int, details: bool, ids: pd.DataFrame | None = None) -> Iterator[str]:
    """Lines on the `top` most deviant outliers. With `details`, this is the paper's output of SAD."""
    yield subgroup.rule
    yield f"  {headline(subgroup)}"
    if details:
        yield from _aligned(statistics_cells(subgroup))
    for row in subgroup.most_deviant(top):
        yield f"  {title(subgroup, row, ids)}"
        yield from (f"    {line}" for line in findings(subgroup, row))
        if details:
            yield from _aligned(scores_cells(subgroup, row))
    if (more := len(subgroup.outliers) - top) > 0:
        yield f"  ... and {counted(more, 'more outlier')}."


def _aligned(cells: Cells) -> Iterator[str]:
    first, *widths = (max(map(len, column)) for column in zip(*cells, strict=True))
    yield ""
    for name, *values in cells:
        yield "  ".join(["  ", name.ljust(first), *map(str.rjust, values, widths)]).rstrip()
    yield ""

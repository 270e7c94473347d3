"""Subgroups as a self-contained page, and as JSON."""

import json
from collections.abc import Sequence
from typing import Any

import pandas as pd

from whyodd.subgroups.listing import findings, headline, identify, scores_cells, statistics_cells, title
from whyodd.subgroups.sad import Subgroup


def to_html(subgroups: Sequence[Subgroup], top: int, ids: pd.DataFrame, target: str, notes: list[str]) -> str:
    """The page identifies only the outliers that it explains; members go by row number."""
    from whyodd.plots.style import to_png
    from whyodd.plots.subgroups import subgroups_figure
    from whyodd.render.html import png_uri, render

    sections = [
        {
            "rule": subgroup.rule,
            "headline": headline(subgroup),
            "more": len(subgroup.outliers) > top,
            "plot": png_uri(to_png(subgroups_figure([subgroup], top))),
            "statistics": statistics_cells(subgroup),
            "outliers": [
                {
                    "title": title(subgroup, row, ids),
                    "findings": findings(subgroup, row),
                    "scores": scores_cells(subgroup, row),
                }
                for row in subgroup.most_deviant(top)
            ],
        }
        for subgroup in subgroups
    ]
    return render("subgroups.html", target=target, notes=notes, sections=sections)


def to_json(rules: pd.DataFrame, subgroups: Sequence[Subgroup], top: int, ids: pd.DataFrame) -> str:
    """A list of all `rules`, one to a line. Those among the `subgroups` come with SAD's results."""
    described = {
        subgroup.rule: {
            "statistics": _records(subgroup.statistics.reset_index()),
            "explained": [
                {
                    "row": row,
                    "id": identify(row, ids),
                    "class": subgroup.class_of(row),
                    "deviating": subgroup.deviating(row),
                    "nearest": subgroup.nearest(row),
                    "scores": _records(subgroup.scores_of(row).drop(columns="row")),
                }
                for row in subgroup.most_deviant(top)
            ],
        }
        for subgroup in subgroups
    }
    lines = [json.dumps(line | described.get(line["rule"], {}), default=str) for line in _records(rules)]
    return "[" + ",\n ".join(lines) + "]"


def _records(table: pd.DataFrame) -> list[dict[str, Any]]:
    return table.astype(object).where(table.notna(), None).to_dict("records")

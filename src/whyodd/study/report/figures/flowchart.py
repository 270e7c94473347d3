"""Figure 2 of Samariya et al.: the method's steps, with what this run used at each."""

from collections.abc import Mapping, Sequence
from textwrap import fill
from typing import Any

from matplotlib.figure import Figure
from matplotlib.patches import FancyBboxPatch

from whyodd._base.words import counted, listed
from whyodd.plots.style import GOLD, SLATE, TEAL
from whyodd.study.report import paper

Step = tuple[str, str, str]  # its stage, what it does, and with what
COLOURS = {"Detection": TEAL, "Explanation": GOLD}
# In inches.
WIDTH, LEFT, LINE, ARROW = 6.4, 0.6, 0.18, 0.26
LETTERS = 66  # in a line of a box


def method_steps(
    datasets: int,
    detectors: Sequence[str],
    queries: Mapping[str, Any],
    methods: Sequence[str],
    search: Mapping[str, Any],
) -> list[Step]:
    chosen = f"the top {counted(queries['count'], 'row')} by {paper.title(queries['detector'])}"
    beam = f"width {search['width']}, up to {counted(search['max_size'], 'feature')}"
    return [
        ("Detection", "Scale each feature to [0, 1]", counted(datasets, "dataset")),
        ("Detection", "Score every row", listed(map(paper.title, detectors))),
        ("Detection", "Compare the detectors", "AUC and P@n against the known anomalies"),
        ("Detection", "Take the most anomalous rows as queries", chosen),
        (
            "Explanation",
            "Search each query's subspaces",
            f"{listed(map(paper.title, methods))}; a beam has {beam}",
        ),
        ("Explanation", "Report its outlying aspect", "the subspace in which it stands out most"),
        ("Explanation", "Compare the methods", "chi-square quality of each aspect, and plots"),
    ]


def flowchart_figure(steps: Sequence[Step]) -> Figure:
    details = [fill(detail, LETTERS) for _, _, detail in steps]
    heights = [LINE * (detail.count("\n") + 3) for detail in details]
    tops = [sum(heights[:place]) + ARROW * place for place in range(len(steps))]
    depth, middle = tops[-1] + heights[-1], (LEFT + WIDTH) / 2
    figure = Figure(figsize=(WIDTH + 0.1, depth + 0.2))
    ax = figure.add_axes((0, 0, 1, 1), xlim=(0, WIDTH + 0.1), ylim=(depth + 0.1, -0.1))
    ax.set_axis_off()
    for (stage, action, _), detail, top, height in zip(steps, details, tops, heights, strict=True):
        colours: dict[str, Any] = {"fc": (COLOURS[stage], 0.1), "ec": COLOURS[stage]}
        ax.add_patch(
            FancyBboxPatch((LEFT, top), WIDTH - LEFT, height, "round,pad=0,rounding_size=0.08", **colours)
        )
        ax.text(middle, top + 0.07, action, ha="center", va="top", size=11)
        ax.text(middle, top + 0.12 + LINE, detail, ha="center", va="top", size=9, color=SLATE)
        if top:
            arrow = {"arrowstyle": "-|>", "color": SLATE, "shrinkA": 0, "shrinkB": 0}
            ax.annotate("", (middle, top), (middle, top - ARROW), arrowprops=arrow)
    for stage, colour in COLOURS.items():
        places = [place for place, step in enumerate(steps) if step[0] == stage]
        span = tops[places[0]], tops[places[-1]] + heights[places[-1]]
        ax.plot([LEFT - 0.15] * 2, span, color=colour, lw=3, solid_capstyle="butt")
        ax.text(LEFT - 0.35, sum(span) / 2, stage, rotation=90, ha="center", va="center", size=11)
    return figure

from itertools import combinations

import numpy as np
import pandas as pd
import pytest
from matplotlib.backends.backend_agg import FigureCanvasAgg

from whyodd.plots.style import to_png
from whyodd.study.replication.dataset import Dataset
from whyodd.study.report.figures.flowchart import direct_edges, flowchart_figure
from whyodd.study.report.figures.solidity import critical_difference_figure, wins_figure
from whyodd.study.report.figures.subspaces import subspaces_figure

NAMES = ["resting_electrocardiographic_results", "$x^$", "number of major vessels", "age"]


@pytest.fixture(scope="module")
def grid():
    frame = pd.DataFrame(np.random.default_rng(0).normal([0, 1e9, -500, 0], 100, (300, 4)), columns=NAMES)
    aspects = pd.DataFrame(
        {
            "row": np.repeat([7, 2, 5, 9], 2),
            "method": ["sgrid", "sinne"] * 4,
            "positions": ["0", "0 2", "0 1 2", None, "0 1 2 3", "1", "3", "3"],
            "quality": [0.5, -1, 0, None, 1, 1, 0, 0],
            "wins": [False, True, True, False, True, True, True, True],
            "status": ["ok", "ok", "ok", "‡", "ok", "ok", "ok", "ok"],
        }
    )
    figure = subspaces_figure(Dataset("clinic", frame), aspects)
    FigureCanvasAgg(figure).draw()
    return figure


def test_three_queries_are_drawn_by_their_subspaces_size(grid):
    assert [ax.name for ax in grid.axes] == ["rectilinear", "rectilinear", "3d", "rectilinear", "rectilinear"]
    assert len(grid.axes[0].patches) == 10
    assert "Row 2, SiBeam: ‡ past the time limit" in [text.get_text() for text in grid.texts]


def test_boxes_surround_the_winners(grid):
    boxes = [box.get_window_extent() for box in grid.artists]
    boxed = [any(box.contains(*ax.bbox.get_points().mean(axis=0)) for box in boxes) for ax in grid.axes]
    assert boxed == [False, True, True, True, True]


def test_no_label_is_clipped_or_meets_another(grid):
    labels = [text for ax in grid.axes for text in (ax.xaxis.label, ax.yaxis.label) if text.get_text()]
    boxes = [text.get_window_extent() for text in [*labels, grid.axes[2].zaxis.label, *grid.texts]]
    assert all(grid.bbox.contains(*corner) for box in boxes for corner in box.corners())
    # The upright boxes of one 3-D panel's slanted labels may overlap where the labels do not.
    flat = [box for box, text in zip(boxes, labels, strict=False) if text.get_rotation() % 90 == 0]
    assert not any(a.overlaps(b) for a, b in combinations([*flat, *boxes[len(labels) :]], 2))


def test_the_flowchart_drops_only_implied_edges():
    edges = [("a", "b"), ("b", "c"), ("c", "d"), ("a", "d"), ("a", "e"), ("e", "d")]
    assert direct_edges(edges) == [("a", "b"), ("a", "e"), ("b", "c"), ("c", "d"), ("e", "d")]
    heights = {text.get_text(): text.get_position()[1] for text in flowchart_figure(edges).axes[0].texts}
    assert all(heights[a] < heights[b] for a, b in edges)
    assert to_png(flowchart_figure(edges)) == to_png(flowchart_figure(edges[::-1]))


def test_summary_figures_show_the_tables_numbers(runs, combine):
    results = combine(runs)
    [ax] = critical_difference_figure(results["detector_ranks"], results["friedman"]).axes
    assert [text.get_text().strip() for text in ax.texts] == [
        "LOF (1.62)",
        "iForest (1.75)",
        "iNNE (2.62)",
        "Sp (4.00)",
    ]
    bars = wins_figure(results["baselines"], results["wins_by_seed"]).axes[0].containers[0]
    assert [bar.get_width() for bar in bars] == [48, 0, 16, 112]

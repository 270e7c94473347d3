from itertools import combinations

import numpy as np
import pandas as pd
import pytest
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.colors import to_rgb
from matplotlib.image import imread

from whyodd import describe_subgroups
from whyodd.plots.style import TEAL, dot_areas, write_figure
from whyodd.plots.subgroups import subgroups_figure
from whyodd.study.replication.dataset import Dataset
from whyodd.study.report.figures.flowchart import flowchart_figure, method_steps
from whyodd.study.report.figures.solidity import critical_difference_figure, equal_size_figure, wins_figure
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


def drawn_boxes(figure, texts):
    FigureCanvasAgg(figure).draw()
    boxes = [text.get_window_extent() for text in texts if text.get_text()]
    assert all(figure.bbox.contains(*corner) for box in boxes for corner in box.corners())
    return boxes


def test_the_flowchart_gives_the_runs_steps_inside_their_boxes():
    methods = ["sinne", *(f"variant_number_{number}" for number in range(12))]
    steps = method_steps(
        3, ["lof", "far"], {"detector": "far", "count": 5}, methods, {"width": 7, "max_size": 2}
    )
    figure = flowchart_figure(steps)
    texts = [text for text in figure.axes[0].texts if text.get_text() and not text.get_rotation()]
    said = " ".join(" ".join(text.get_text() for text in texts).split())
    assert all(
        part in said for part in ["3 datasets", "LOF and far", "top 5 rows by far", "width 7", "number_11"]
    )
    for place, box in enumerate(drawn_boxes(figure, texts)):
        frame = figure.axes[0].patches[place // 2].get_window_extent()
        assert all(frame.contains(*corner) for corner in box.corners())


def test_many_methods_wrap_and_a_long_subspace_is_cut():
    frame = pd.DataFrame(np.random.default_rng(0).random((30, 9)), columns=list("abcdefghi"))
    positions = ["0"] * 6 + [" ".join(map(str, range(9)))]
    methods = [f"a_variant_with_a_long_name_{number}" for number in range(7)]
    aspects = pd.DataFrame(
        {"row": 3, "method": methods, "positions": positions, "quality": -1.0, "wins": False}
    )
    figure = subspaces_figure(Dataset("clinic", frame), aspects)
    assert len({ax.get_position().y0 for ax in figure.axes[:6]}) == 2
    assert not any(a.overlaps(b) for a, b in combinations(drawn_boxes(figure, figure.texts), 2))
    assert figure.texts[-1].get_text() == "6 of its 9 features"


def test_summary_figures_hold_every_detector_and_method(crowded, combine):
    results = combine(crowded)
    ranks = critical_difference_figure(results["detector_ranks"], results["friedman"])
    wins = wins_figure(results["baselines"], results["wins_by_seed"])
    equal = equal_size_figure(results["equal_size"])
    for figure, count in [(ranks, 12), (wins, 12), (equal, 12)]:
        boxes = drawn_boxes(figure, figure.axes[0].get_yticklabels() or figure.axes[0].texts)
        assert len(boxes) == count
        assert not any(a.overlaps(b) for a, b in combinations(boxes, 2))


def test_a_pdf_embeds_its_font_and_is_the_same_every_time(runs, combine, tmp_path):
    equal = combine(runs)["equal_size"]
    for name in "ab":
        write_figure(equal_size_figure(equal), tmp_path / f"{name}.png", tmp_path / f"{name}.pdf")
    pdf = (tmp_path / "a.pdf").read_bytes()
    assert pdf == (tmp_path / "b.pdf").read_bytes()
    picture = imread(tmp_path / "a.png")[:, :, :3]
    assert picture.shape[:2] == pytest.approx((280, 660), abs=1)
    assert (np.abs(picture - to_rgb(TEAL)) < 0.02).all(axis=2).sum() > 5000
    assert (b"/FontFile2" in pdf, b"/Type3" in pdf, b"CreationDate" in pdf) == (True, False, False)


def test_a_class_keeps_its_colour_and_shared_points_grow():
    table = pd.DataFrame({"x": [1] * 10 + [2] * 10, "y": 1, "class": ["a"] * 9 + ["b"] * 10 + ["a"]})
    groups = describe_subgroups(table, "class", ["x <= 1 and y <= 1 -> a", "x >= 2 and y <= 1 -> b"], 0.5)
    first, second = (ax.collections[:2] for ax in subgroups_figure(groups).axes)
    colours = [[tuple(dots.get_facecolor()[0]) for dots in panel] for panel in (first, second)]
    assert colours[0] == colours[1][::-1] != colours[1]
    assert first[0].get_sizes().tolist() == [9 * 22, 22]


def test_dot_areas_are_in_proportion_until_they_would_cover_the_plot():
    assert dot_areas(np.array([1, 2, 10]), 16).tolist() == [16, 32, 160]
    assert dot_areas(np.array([1, 100, 10_000]), 2.6) == pytest.approx([2.6, 26, 260])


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
    panels = equal_size_figure(results["equal_size"]).axes
    assert [[bar.get_width() for bar in ax.containers[0]] for ax in panels] == [
        [160, 0, 0, 0],
        [160, 0, 160, 0],
    ]

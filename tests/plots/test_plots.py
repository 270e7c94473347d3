import numpy as np
import pandas as pd
import pytest
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.colors import to_rgb
from matplotlib.figure import Figure
from matplotlib.text import Text
from reference.clinic import clinic

import whyodd
from whyodd.plots.style import GOLD, TEAL
from whyodd.plots.subspace import MAX_POINTS, draw_subspace
from whyodd.table.features import Features


def pixels(figure):
    canvas = FigureCanvasAgg(figure)
    canvas.draw()
    return np.asarray(canvas.buffer_rgba())[:, :, :3]


def count(image, colour):
    return (np.abs(image / 255 - to_rgb(colour)) < 0.02).all(axis=2).sum()


def line(row, *subspace):
    return pd.Series({"row": row, "subspace": subspace})


@pytest.mark.parametrize(("size", "projection"), [(1, None), (2, None), (3, "3d"), (3, None), (5, None)])
@pytest.mark.parametrize("place", [0, 3])
def test_the_record_is_visible_and_no_label_is_clipped(size, projection, place):
    values = np.random.default_rng(0).uniform(-3, 3, (3000, 5))
    names = tuple(f"a rather long name of a column, number {number} ($)" for number in range(5))
    figure = Figure((5, 4), layout="constrained")
    ax = figure.add_subplot(projection=projection)
    draw_subspace(ax, Features(values, names, {}), np.full(5, float(place)), range(size))
    image = pixels(figure)
    assert min(count(image, TEAL), count(image, GOLD)) > 30
    assert (image[[0, -1]] == 255).all()
    assert (image[:, [0, -1]] == 255).all()


def test_the_histogram_has_ten_equal_bins():
    ax = Figure().add_subplot()
    values = np.array([0, 0.5, 3.5, 10, np.nan])[:, None]
    draw_subspace(ax, Features(values, ("a",), {}), values[3], [0])
    assert [bar.get_height() for bar in ax.patches] == [2, 0, 0, 1, 0, 0, 0, 0, 0, 1]
    assert {bar.get_width() for bar in ax.patches} == {1}


def test_thinning_keeps_a_lone_row():
    values = np.random.default_rng(0).normal(size=(200_000, 2))
    values[12_345] = 7, -7
    ax = Figure().add_subplot()
    draw_subspace(ax, Features(values, ("a", "b"), {}), values[0], [0, 1])
    drawn = ax.lines[0].get_xydata()
    assert len(drawn) < MAX_POINTS
    assert [7, -7] in drawn.tolist()


def test_one_call_plots_a_result():
    frame = clinic()
    result = whyodd.explain(frame, [30, 10])
    ax = Figure().add_subplot()
    assert whyodd.plot(frame, result.iloc[0], ax) is ax
    assert (ax.get_title(), ax.get_xlabel(), ax.get_ylabel()) == ("Row 30", "sex", "testosterone")
    assert [label.get_text() for label in ax.get_xticklabels()] == ["F", "other"]
    assert [panel.get_title() for panel in whyodd.plot(frame, result)] == ["Row 30", "Row 10"]


def test_another_rows_code_is_left_off_the_scale():
    frame = clinic()
    frame.loc[99, "systolic"] = 99999
    ax = whyodd.plot(frame, line(20, "systolic", "diastolic"))
    assert max(*ax.get_xlim(), *ax.get_ylim()) < 200
    assert float(whyodd.plot(frame, line(99, "systolic")).texts[0].get_text()) == 99999


def test_rounded_values_fill_their_bins_evenly():
    frame = pd.DataFrame({"a": 1e9 + np.tile(np.arange(60) / 10, 10)})
    heights = [bar.get_height() for bar in whyodd.plot(frame, line(0, "a")).containers[0]]
    assert heights == [20] * 30


def test_a_rare_category_keeps_its_own_place():
    frame = pd.DataFrame({"ward": ["$rare$"] + [f"w{number % 20}" for number in range(400)]})
    labels = [label.get_text() for label in whyodd.plot(frame, line(0, "ward")).get_yticklabels()]
    assert labels == [*["other"] * 9, r"\$rare\$", "(the rest)"]


def plotted(values, row=0):
    frame = pd.DataFrame({"a": values})
    return whyodd.plot(frame, pd.Series({"row": row, "subspace": ("a",)}))


def test_costs_get_a_logarithmic_axis_and_heights_do_not():
    spread = np.random.default_rng(0).normal(size=500)
    ax = plotted(np.exp(7 + 2 * spread))
    assert (ax.get_xscale(), sum(bar.get_height() for bar in ax.containers[0])) == ("log", 500)
    assert plotted(170 + 10 * spread).get_xscale() == "linear"


def test_a_flag_has_no_ticks_between_its_values():
    assert not (plotted([0, 0, 1] * 20).get_xticks() % 1).any()


def test_a_long_category_keeps_its_end():
    ax = plotted([f"Department of internal medicine {number}" for number in range(4)] * 10)
    assert ax.get_yticklabels()[0].get_text() == "Department …medicine 0"


def test_a_far_record_leaves_the_others_several_bars():
    ax = plotted(np.append(np.random.default_rng(0).normal(4, 0.3, 200), 9), row=200)
    assert sum(bar.get_height() > 0 for bar in ax.containers[0]) >= 8


def test_a_dot_shows_how_many_rows_share_it():
    values = np.repeat([[1.0, 1], [1, 2], [2, 2], [3, 1]], [60_000, 30_000, 1, 1], axis=0)
    ax = Figure().add_subplot()
    draw_subspace(ax, Features(values, ("a", "b"), {}), values[-1], [0, 1])
    (dots,) = ax.collections
    assert dots.get_offsets().tolist() == [[1, 1], [1, 2]]
    assert dots.get_sizes()[0] > dots.get_sizes()[1] > 10 * ax.lines[0].get_markersize() ** 2
    assert "Largest dot: 60,000 rows" in [text.get_text() for text in ax.texts]


@pytest.mark.parametrize("projection", [None, "3d"])
@pytest.mark.parametrize("subspace", [("Pt",), ("Pt", "age"), ("age", "Pt"), ("age", "Pt", "systolic")])
def test_a_plot_names_no_other_person(subspace, projection):
    frame = clinic().assign(Pt=[f"Surname{row % 6}" for row in range(400)])
    ax = Figure().add_subplot(projection=projection if len(subspace) == 3 else None)
    whyodd.plot(frame, line(3, *subspace), ax, categorical="Pt")
    assert {text.get_text() for text in ax.findobj(Text) if "Surname" in text.get_text()} == {"Surname3"}


def test_a_record_is_plotted_against_a_model():
    model, record = whyodd.fit(clinic().drop(index=10)), clinic().iloc[[10]]
    ax = whyodd.plot(record, model.explain(record), reference=model)
    assert (ax.get_xlabel(), float(ax.texts[0].get_text())) == ("potassium", 8.5)

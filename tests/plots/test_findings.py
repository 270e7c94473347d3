import warnings
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from matplotlib.figure import Figure
from matplotlib.text import Text
from reference.visits import PARTS, faulty_visits

from whyodd.checks.evidence import Evidence
from whyodd.plots.findings import PANEL, draw_findings
from whyodd.plots.scene import MAX_DOTS
from whyodd.plots.style import GOLD, GREY, TEAL, to_png
from whyodd.table.schema import type_table

FRAME = faulty_visits()
TABLE = type_table(FRAME, **PARTS)
SMOKER = int(FRAME.index[(FRAME.smoker == "no") & FRAME.per_day.notna()][0])


def about(row, column, *context, table=TABLE, **rest):
    place = None if column is None else table.find(column)
    return Evidence("test", row, place, 9.0, "", "", tuple(map(table.find, context)), **rest)


KINDS = {
    "alone": about(52, "height", expected=167.0, bounds=(150, 190)),
    "misfit": about(3, "glucose"),
    "misspelt": about(11, "ward", expected="Cardiology"),
    "against a number": about(74, "diastolic", "systolic", expected=90.0, bounds=(83, 97)),
    "against several": about(63, "weight", "height", "systolic", "sex", expected=70.0),
    "by category": about(63, "weight", "ward", bounds=(50, 95)),
    "category by category": about(22, "pregnant", "sex", expected="yes"),
    "category by number": about(22, "sex", "height"),
    "skipped": about(SMOKER, "per_day", "smoker"),
    "course": about(52, "height", "patient", expected=167.0, bounds=(165, 169)),
    "category in a course": about(22, "sex", "patient", expected=FRAME.sex[21]),
    "dates": about(86, "left", "seen", expected=str(FRAME.seen[86].date())),
    "repeat": about(600, None, peers=(97,)),
    "site": about(None, "systolic", group="Hill"),
    "category by site": about(None, "ward", group="Hill"),
    "period": about(None, "glucose", group="2022", peers=tuple(FRAME.index[FRAME.seen.dt.year == 2022])),
    "batch": about(None, "weight", bounds=(40, 60)),
    "whole visit": about(52, None, "height", "sex", "patient", "seen", peers=(50, 51, 53, 54)),
    "identifier": about(5, "record", "patient"),
}


def draw(*findings, table=TABLE, **options):
    ax = Figure(PANEL, layout="constrained").add_subplot()
    with warnings.catch_warnings(action="error"):
        draw_findings(ax, table, findings, **options)
        to_png(ax.figure, dpi=30)
    return ax


def words(ax):
    return " ".join(text.get_text() for text in ax.figure.findobj(Text) if text.get_visible())


def points(ax, colour):
    return [point for line in ax.lines if line.get_color() == colour for point in line.get_xydata().tolist()]


@pytest.mark.parametrize("kind", KINDS)
def test_a_plot_names_only_the_records_own_categories_and_the_expected(kind):
    finding = KINDS[kind]
    own = set() if finding.row is None else set(FRAME.iloc[finding.row])
    levels = set(FRAME[["ward", "site", "patient", "record"]].to_numpy().ravel())
    shown = words(draw(finding))
    assert {level for level in levels if level in shown} <= own | {finding.expected, finding.group}


def test_the_marks_stand_at_the_evidence():
    ax = draw(KINDS["against a number"])
    assert (ax.get_xlabel().strip(), ax.get_ylabel()) == ("systolic", "diastolic")
    assert points(ax, TEAL) == [[150, 62]]
    assert points(ax, GOLD) == [[150, 83], [150, 97], [150, 90]]


def test_a_course_runs_in_time_whatever_the_order_of_rows():
    frame = FRAME.iloc[::-1].reset_index(drop=True)
    ax = draw(about(600 - 74, "systolic", "patient"), table=type_table(frame, **PARTS))
    assert ax.lines[0].get_ydata().tolist() == FRAME.systolic[70:75].tolist()


def test_a_far_value_is_written_out_and_leaves_the_others_room():
    ax = draw(about(63, "weight"))
    assert "999" in words(ax)
    assert ax.get_xlim()[1] < 200
    assert ">1000" in words(draw(KINDS["misfit"]))


def test_an_answer_to_a_skipped_question_stands_beside_the_empty_ones():
    assert [bar.get_width() for bar in draw(KINDS["skipped"]).patches] == [
        1,
        (FRAME.smoker == "no").sum() - 1,
    ]


def test_a_site_shows_its_own_values():
    heights = [y for _, y in points(draw(KINDS["site"]), TEAL)]
    assert sorted(heights) == sorted(FRAME.systolic[FRAME.site == "Hill"])


def test_a_new_record_stands_among_the_references_rows():
    columns = [
        replace(column, values=column.values[74:75], misfits={}, text=None) for column in TABLE.columns
    ]
    ax = draw(
        replace(KINDS["against a number"], row=0), table=replace(TABLE, columns=columns), reference=TABLE
    )
    assert len(points(ax, GREY)) == len(FRAME)


def test_a_long_table_is_sampled():
    table = type_table(pd.DataFrame(np.random.default_rng(0).normal(size=(50_000, 2)), columns=["a", "b"]))
    assert len(points(draw(about(1, "a", "b", table=table), table=table), GREY)) == MAX_DOTS


@pytest.mark.parametrize("cells", [[5.5] * 30, [1e300, *np.arange(29.5, step=1.03)], [np.nan] * 29 + [1.5]])
@pytest.mark.parametrize("context", [(), ("b",)])
def test_awkward_columns_are_drawn(cells, context):
    table = type_table(pd.DataFrame({"a": cells, "b": np.sin(np.arange(30))}), feature=["a"])
    assert "a" in words(draw(about(0, "a", *context, table=table), table=table))

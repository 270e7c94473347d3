"""Choose the plot that shows a piece of evidence. It draws what the evidence says, and estimates nothing."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes

from whyodd.checks.evidence import Evidence
from whyodd.plots import cell_views, group_views
from whyodd.plots.scale import is_ordered
from whyodd.plots.scene import Scene
from whyodd.table.typed import Role, Table

PANEL = (5.2, 3.6)  # inches
MOSTLY = 0.8  # where this share of like rows is empty, what is odd about a value is that there is one


def draw_findings(
    ax: Axes, table: Table, findings: Sequence[Evidence], reference: Table | None = None, named: int = 1
) -> None:
    """Draw findings of one problem. The first leads, and only the first `named` have their categories labelled."""
    scene = Scene(table, findings, reference or table, named)
    ax.spines[["top", "right"]].set_visible(False)
    lead = scene.lead
    if not lead.columns or (lead.column is None and lead.peers and table.subject not in lead.context):
        group_views.positions(ax, scene)
    elif lead.row is None:
        _many_rows(ax, scene, lead.columns[0])
    else:
        _one_row(ax, scene, lead.columns[0], list(dict.fromkeys(lead.columns))[1:])


def has_plot(table: Table, finding: Evidence, reference: Table | None) -> bool:
    """A model holds no rows, and without those a batch's categories or gaps show nothing."""
    if finding.row is not None or finding.group is not None or finding.column is None or reference:
        return True
    column = table.columns[finding.column]
    return is_ordered(column) and not np.isnan(column.values).all()


def _many_rows(ax: Axes, scene: Scene, column: int) -> None:
    table, lead = scene.table, scene.lead
    if table.site is not None and lead.group is not None:
        where = table.columns[table.site]
        for code in range(len(where.levels)):
            if where.show(code) == lead.group:
                return group_views.sites(ax, scene, column, table.site, code)
    if table.time is not None and lead.group is not None:
        return group_views.period(ax, scene, column, table.time)
    return group_views.batch(ax, scene, column)


def _one_row(ax: Axes, scene: Scene, column: int, context: list[int]) -> None:
    table, row = scene.table, scene.rows[0]
    rest = [other for other in context if other != table.subject]
    numbers = [
        other for other in rest if is_ordered(table.columns[other]) and np.isfinite(scene.own(other)[0])
    ]
    categories = [other for other in rest if other not in numbers]
    filled, empty = cell_views.gap_pattern(scene, column, rest[0])[0] if rest else (1, 0)
    if table.columns[column].typed(row) is None or (
        empty > MOSTLY * (filled + empty) and not scene.lead.bounds
    ):
        cell_views.filled_or_empty(ax, scene, column, rest[0] if rest else None)
    elif table.subject is not None and table.subject in context:
        within = [other for other in categories if other != table.time]  # such as the test, in a long table
        cell_views.course(ax, scene, column, table.subject, [] if scene.lead.column is None else within)
    elif np.isnan(scene.own(column)[0]):
        cell_views.histogram(ax, scene, column, categories)
    elif numbers and table.columns[column].role == table.columns[numbers[0]].role == Role.DATE:
        cell_views.interval(ax, scene, column, numbers[0])
    elif numbers:
        cell_views.scatter(ax, scene, column, numbers[0], [*numbers[1:], *categories])
    elif categories and is_ordered(table.columns[column]) and not np.isnan(scene.own(categories[0])[0]):
        cell_views.scatter(ax, scene, column, categories[0], categories[1:])
    else:
        cell_views.histogram(ax, scene, column, categories)

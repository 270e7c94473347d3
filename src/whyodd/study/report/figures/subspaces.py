"""Tables 7 to 22 and Figure 1 of Samariya et al.: queries drawn in their subspaces."""

from textwrap import fill
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle
from matplotlib.transforms import Bbox

from whyodd.aspects.scaling import min_max
from whyodd.plots.style import GREEN, shortened
from whyodd.plots.subspace import draw_subspace
from whyodd.study.replication.dataset import Dataset
from whyodd.study.report import paper
from whyodd.study.report.exhibit import Printed
from whyodd.table.features import Features

MAX_ACROSS = 5  # panels, past which a query's methods go on in further lines
MAX_FEATURES = 6  # that a panel has room for
# In inches. A layout engine would take longer than all the drawing.
PANEL = 3.3, 3.1
CATEGORY_PANEL = 4.15, 3.95
HEADER = 0.45
FLAT_MARGINS = 0.95, 0.72, 0.2, 0.45  # left, bottom, right, top
CATEGORY_MARGINS = 1.8, 1.57, 0.2, 0.45
PROFILE_MARGINS = 0.1, 0.72, 0.1, 0.45
SOLID_MARGINS = 0.0, 0.28, 0.45, 0.3


def subspaces_figure(dataset: Dataset, aspects: pd.DataFrame) -> Figure:
    """The first queries by the methods. `aspects` are the dataset's lines of the aspects table."""
    rows, methods = list(aspects.row.unique()[: paper.SHOWN_QUERIES]), list(aspects.method.unique())
    heading = f"{dataset.name}: a green box marks each query's best (lowest) quality"
    lines = -(-len(methods) // MAX_ACROSS)
    across = -(-len(methods) // lines)
    panels = _Panels(Features.from_frame(dataset.features), len(rows) * lines, across, heading)
    for line in aspects[aspects.row.isin(rows)].itertuples():
        down, column = divmod(methods.index(line.method), across)
        cell = panels.cell(rows.index(line.row) * lines + down, column)
        label = f"Row {line.row}, {shortened(paper.title(line.method), 14)}"
        if pd.isna(line.positions):
            why = "no subspace" if line.status == "ok" else f"{line.status} past the time limit"
            panels.write(cell, f"{label}: {why}")
            continue
        panels.write(cell, f"{label}: quality {Printed(line.quality, '.3f').text}")
        panels.draw(cell, line.row, line.positions)
        if line.wins:
            panels.frame(cell)
    return panels.figure


def patient_figure(pima: Dataset, ranks: pd.DataFrame) -> Figure:
    """The pair that the paper names, her most outlying other pair, a middling one and her most ordinary."""
    named = ranks.subspace == "pregnancies; pedigree"
    others = ranks[~named]
    shown = pd.concat([ranks[named], others.iloc[[0, len(others) // 2, -1]]])
    heading = (
        f"Patient A (pima, row {ranks.row.iloc[0]}): rank 1 is the sparsest of {len(pima.features)} rows"
    )
    panels = _Panels(Features.from_frame(pima.features), 1, len(shown), heading)
    for place, line in enumerate(shown.itertuples()):
        cell = panels.cell(0, place)
        panels.write(cell, f"Density rank {line.density_rank}" + " (the paper's pair)" * (place == 0))
        panels.draw(cell, line.row, line.positions)
    return panels.figure


class _Panels:
    """Panels of one size under a heading. A cell is a box in inches."""

    def __init__(self, features: Features, rows: int, columns: int, heading: str) -> None:
        self.features, self.rows = features, rows
        self.width, self.height = CATEGORY_PANEL if features.levels else PANEL
        self.figure = Figure(figsize=(max(columns, 2) * self.width, rows * self.height + HEADER))
        self.inches = self.figure.dpi_scale_trans
        self.figure.text(0.1, rows * self.height + 0.15, heading, transform=self.inches, size=13)

    def cell(self, row: int, column: int) -> Bbox:
        return Bbox.from_bounds(
            column * self.width, (self.rows - 1 - row) * self.height, self.width, self.height
        )

    def write(self, cell: Bbox, text: str) -> None:
        self.figure.text(cell.x0 + self.width / 2, cell.y1 - 0.27, text, transform=self.inches, ha="center")

    def frame(self, cell: Bbox) -> None:
        box = cell.padded(-0.04)
        style: dict[str, Any] = {"fill": False, "color": GREEN, "lw": 2, "transform": self.inches}
        self.figure.add_artist(Rectangle((box.x0, box.y0), box.width, box.height, **style))

    def draw(self, cell: Bbox, row: int, positions: str) -> None:
        whole = [int(position) for position in positions.split()]
        subspace = [place for place in whole if not np.isnan(self.features.values[row, place])][:MAX_FEATURES]
        if len(subspace) < len(whole):
            note = f"{len(subspace)} of its {len(whole)} features"
            self.figure.text(cell.x1 - 0.12, cell.y0 + 0.1, note, transform=self.inches, ha="right", size=8)
        if not subspace:
            return
        categories = self.features.categorical[subspace].any()
        if len(subspace) < 3:
            ax = self._axes(cell, CATEGORY_MARGINS if categories else FLAT_MARGINS)
        elif len(subspace) > 3 or categories:  # a profile, since categories' names do not fit on 3-D axes
            ax = self._axes(cell, PROFILE_MARGINS)
        else:
            ax = self._axes(cell, SOLID_MARGINS, "3d")
            # The upright axis has most room for a name.
            subspace.sort(key=lambda position: len(str(self.features.names[position])))
            if min_max(self.features.values[:, subspace[0]])[row] > 0.5:
                ax.invert_xaxis()  # on the right, the query's arrow would cover the axes' numbers
        draw_subspace(ax, self.features, self.features.values[row], subspace)
        if ax.name == "3d":
            _fit_solid_labels(ax)
        elif len(subspace) < 3:
            _name_offset(ax.xaxis)
        else:
            names = [
                _broken(shortened(self.features.names[place], 60), 46 // len(subspace), 4)
                for place in subspace
            ]
            ax.set_xticks(range(len(names)), names, fontsize=7)

    def _axes(self, cell: Bbox, margins: tuple[float, ...], projection: str | None = None) -> Any:
        left, bottom, right, top = margins
        box = Bbox.from_extents(cell.x0 + left, cell.y0 + bottom, cell.x1 - right, cell.y1 - top)
        place = box.transformed(self.inches - self.figure.transFigure)
        return self.figure.add_axes(place.bounds, projection=projection, facecolor="none")


def _broken(name: str, width: int, lines: int) -> str:
    """Wrapped at spaces and underscores."""
    return fill(name.replace("_", "_ "), width, max_lines=lines, placeholder="…").replace("_ ", "_")


def _fit_solid_labels(ax: Any) -> None:
    """A 3-D axis is short, so its name is set small."""
    ax.tick_params(labelsize=8, pad=0)
    for axis, width in ((ax.xaxis, 20), (ax.yaxis, 13), (ax.zaxis, 21)):
        text = _broken(axis.get_label_text().replace("\n_", "_"), width, 3)
        axis.set_label_text(text, size=9)
        axis.set_rotate_label(True)
        axis.labelpad = 2 + 5 * text.count("\n")
        _name_offset(axis)


def _name_offset(axis: Any) -> None:
    """Put a large offset, such as +1e9, after the axis's name, since Matplotlib would write over it."""
    axis.major.formatter.set_locs(axis.get_majorticklocs())
    axis.offsetText.set_visible(False)
    axis.set_label_text(f"{axis.get_label_text()} {axis.major.formatter.get_offset()}".rstrip())

"""Figure 2 of Samariya et al.: the flowchart, here of the pipeline's own rules."""

from collections.abc import Iterable
from graphlib import TopologicalSorter
from itertools import combinations, pairwise
from random import Random
from statistics import fmean
from typing import Any

from matplotlib.figure import Figure
from matplotlib.patches import FancyArrowPatch, FancyBboxPatch
from matplotlib.path import Path

from whyodd.plots.style import TEAL

Edge = tuple[str, str]
ATTEMPTS = 100
# In inches.
BOX = 1.25, 0.5
STEP = 1.5, 1.1
LANE = 0.2  # the width of an arrow that passes through a level


def direct_edges(edges: Iterable[Edge]) -> list[Edge]:
    """Without the edges that a longer path implies."""
    parents = _parents(edges)
    ancestors: dict[str, set[str]] = {}
    direct = []
    for rule in TopologicalSorter(parents).static_order():
        remote = set().union(*(ancestors[parent] for parent in parents[rule]))
        ancestors[rule] = remote | set(parents[rule])
        direct += [(parent, rule) for parent in parents[rule] if parent not in remote]
    return sorted(direct)


def flowchart_figure(edges: Iterable[Edge]) -> Figure:
    edges = direct_edges(edges)
    parents = _parents(edges)
    levels: dict[Any, int] = {}
    for rule in TopologicalSorter(parents).static_order():
        levels[rule] = max((levels[parent] + 1 for parent in parents[rule]), default=0)
    # An arrow gets a lane in each level that it passes, so that it crosses no box.
    routes: list[list[Any]] = [
        [a, *((b, level) for level in range(levels[a] + 1, levels[b])), b] for a, b in edges
    ]
    levels |= {lane: lane[1] for route in routes for lane in route[1:-1]}
    across = _positions(levels, list(dict.fromkeys(link for route in routes for link in pairwise(route))))
    half_width, depth = max(map(abs, across.values())) + STEP[0] / 2, max(levels.values()) * STEP[1]
    figure = Figure(figsize=(2 * half_width, depth + 0.8))
    ax = figure.add_axes((0, 0, 1, 1), xlim=(-half_width, half_width), ylim=(depth + 0.4, -0.4))
    ax.set_axis_off()
    for rule in parents:
        x, y = across[rule], levels[rule] * STEP[1]
        corner = x - BOX[0] / 2, y - BOX[1] / 2
        ax.add_patch(
            FancyBboxPatch(corner, *BOX, boxstyle="round,pad=0,rounding_size=0.08", fc="#e6f2f2", ec=TEAL)
        )
        ax.text(x, y, "\n".join(rule.rsplit("_", 1)), ha="center", va="center")
    for route in routes:
        path = _curve([(across[stop], levels[stop] * STEP[1]) for stop in route])
        ax.add_patch(FancyArrowPatch(path=path, arrowstyle="-|>", mutation_scale=11, color="#55666b", lw=0.9))
    return figure


def _parents(edges: Iterable[Edge]) -> dict[str, list[str]]:
    edges = sorted(edges)
    return {
        rule: [a for a, b in edges if b == rule] for rule in sorted({rule for edge in edges for rule in edge})
    }


def _positions(levels: dict[Any, int], links: list[tuple[Any, Any]]) -> dict[Any, float]:
    """Of several seeded attempts, the one with the fewest crossings."""

    def crossings(across: dict[Any, float]) -> int:
        return sum(
            levels[a] == levels[c] and (across[a] - across[c]) * (across[b] - across[d]) < 0
            for (a, b), (c, d) in combinations(links, 2)
        )

    return min((_arranged(levels, links, Random(seed)) for seed in range(ATTEMPTS)), key=crossings)


def _arranged(levels: dict[Any, int], links: list[tuple[Any, Any]], random: Random) -> dict[Any, float]:
    """Centre each level, and order it by where its neighbours are."""
    across = {stop: random.uniform(-5, 5) for stop in levels}
    neighbours = {stop: [a if b == stop else b for a, b in links if stop in (a, b)] for stop in levels}
    for level in sorted(set(levels.values())) * 4:
        stops = [stop for stop in levels if levels[stop] == level]
        stops.sort(key=lambda stop: fmean(across[other] for other in neighbours[stop]))
        widths = [STEP[0] if isinstance(stop, str) else LANE for stop in stops]
        for place, stop in enumerate(stops):
            across[stop] = sum(widths[:place]) + widths[place] / 2 - sum(widths) / 2
    return across


def _curve(stops: list[tuple[float, float]]) -> Path:
    """Straight down through each level, and bending only between them."""
    half, head = BOX[1] / 2, 0.1
    points, codes = [], []
    for (x0, y0), (x1, y1) in pairwise(stops):
        middle = (y0 + y1 - head) / 2
        points += [(x0, y0 + half), (x0, middle), (x1, middle), (x1, y1 - half - head), (x1, y1 - half)]
        codes += [Path.LINETO, *[Path.CURVE4] * 3, Path.LINETO]
    return Path(points, [Path.MOVETO, *codes[1:]])

"""Which values of a column stand apart from its bulk, so that a fault that many rows share is not learnt as usual."""

import math
from typing import NamedTuple

import numpy as np

from whyodd._base.compiled import kernel

MOST = 0.13  # of the rows; more than this are a population
FEW = 0.005  # up to this share, any chasm sets values apart; more must also lie far off
CHASM = 8  # a gap is this many times what the tail leads to expect, which chance gives once in 1,000
SURE = 13  # and this, once in 30,000
HANDFUL = 12  # more rows than this beyond a chasm, yet few and not far, may be a second and thinner tail
GROUP = 3  # rows that are far off together are no tail
WINDOW, STEPS = 20, 5  # the fewest rows, and different values, inside a gap that tell what to expect of it
VISIBLE = 0.04  # the narrowest gap that counts, in distances between the quartiles
SLIP_ERROR = 0.04  # in powers of ten: two medians this near to such a ratio differ by the decimal point
FAR, REMOTE = 0.75, 1.5  # of the bulk's width, to the nearest or else to the middle of the values beyond it


@kernel
def code_share(value: float) -> float:
    """About what share of the codes for a missing value are this one: 0, -9, 99, 888, 999.9, 9998 and the like."""
    size, nines = abs(value), 99.0
    while nines < size - 1 and nines < 1e12:
        nines = 10 * nines + 9
    if value == 0 or value == -1 or value == -9 or size == nines:
        return 0.15
    rarer = size == nines + 0.9 or size == nines + 0.99 or size == nines / 9 * 8 or size == nines / 9 * 7
    return 0.005 * (rarer or (nines > 99 and nines - 2 <= size == int(size) < nines))


@kernel
def _chasm(ordered: np.ndarray, first: int) -> float:
    """The gap below `first`, in times what the tail leads to expect; -1 if it is no wider than those before it."""
    count, place, steps, usual, widest = len(ordered), first - 1, 0, 0.0, 0.0
    origin, spread = ordered[count // 4], ordered[3 * count // 4] - ordered[count // 4]
    # Spacings on a logarithmic scale, times the rows outside them, are alike even in the heaviest tails.
    while place > count // 4 and ordered[place - 1] > origin and (steps < STEPS or first - place < WINDOW):
        spacing = math.log((ordered[place] - origin) / (ordered[place - 1] - origin))
        usual, steps = usual + spacing * (count - place), steps + (spacing > 0)
        widest = max(widest, ordered[place] - ordered[place - 1] if steps <= STEPS else 0.0)
        place -= 1
    if ordered[first] - ordered[first - 1] <= max(2 * widest, VISIBLE * spread):
        return -1.0
    gap = math.log((ordered[first] - origin) / (ordered[first - 1] - origin))
    return (count - first) * gap * (first - place) / (usual or np.inf)


@kernel
def _is_far(outside: np.ndarray, inner: float, edge: float, chasm: float) -> bool:
    """Whether a group lies far from a bulk that runs from `inner` to `edge`, or on the other side of 0."""
    gap, width, count = outside[0] - edge, edge - inner, len(outside)
    if chasm <= CHASM:  # a small table cannot show one, but a tight group far away speaks for itself
        return gap > width and gap > 2 * (outside[-1] - outside[0])
    middle, most = outside[count // 2] - edge, outside[count - 1 - count // 10] - edge
    if gap > FAR * width or edge < 0 < outside[0] or REMOTE * width < middle > most / REMOTE:
        return True
    return inner * outside[0] > 0 and math.log(outside[0] / edge) / math.log(edge / inner) > FAR


@kernel
def _is_slip(ordered: np.ndarray, first: int) -> bool:
    """Whether the values from `first` on are those before but for the decimal point, and no list of doses."""
    if ordered[first] * ordered[first - 1] <= 0 or abs(math.log10(ordered[first] / ordered[first - 1])) < 0.5:
        return False
    lower, upper = ordered[first // 2], ordered[(first + len(ordered)) // 2]
    if not (
        ordered[0] < lower < ordered[first - 1] and ordered[first] < upper < ordered[-1] and lower * upper > 0
    ):
        return False
    widths = (
        ordered[3 * first // 4] - ordered[first // 4],
        ordered[(first + 3 * len(ordered)) // 4] - ordered[(3 * first + len(ordered)) // 4],
    )
    places = math.log10(upper / lower)
    return (
        abs(places - round(places)) < SLIP_ERROR
        and abs(math.log10(widths[1] / widths[0]) - places) < 4 * SLIP_ERROR
    )


@kernel
def _upper_bulk(ordered: np.ndarray, sign: float, few: float) -> tuple[int, int]:
    """How many of the ascending values belong to the bulk, and how many may. The table holds `sign` times them."""
    kept = sure = count = len(ordered)
    origin, inner = ordered[count // 4], ordered[int(MOST * count)]
    for first in range(count - 1, count // 2, -1):
        edge, gap, outside = ordered[first - 1], ordered[first] - ordered[first - 1], count - first
        if not gap or edge <= origin:
            continue
        coded = ordered[first] == ordered[kept - 1] and code_share(sign * ordered[first]) > 0
        if outside > max(MOST * count, 1) and not (coded and ordered[first]):  # so many zeros are no code
            if _is_slip(ordered, first):
                kept = sure = first
            continue
        chasm = _chasm(ordered, first)
        if chasm >= 0:
            coded &= gap > (ordered[3 * count // 4] - origin) / 4
            fault = coded or _is_far(ordered[first:kept], inner, edge, chasm)
            stray = chasm > CHASM or (gap > edge - inner and 4 * outside < count)
            if fault or (stray and outside <= max(few * count, 2)):
                kept = first
                if (fault and outside >= GROUP) or (chasm > SURE and outside <= HANDFUL):
                    sure = first
    return kept, sure


class Bulk(NamedTuple):
    low: float
    high: float
    walls: dict[int, float]  # by side, the nearest value that no tail could have reached

    def holds(self, values: np.ndarray) -> np.ndarray:
        return (self.low <= values) & (values <= self.high)


def bulk(ordered: np.ndarray, few: float = FEW) -> Bulk:
    """The ascending values that do not stand apart."""
    ends, walls = [], {}
    for side, sign in enumerate((-1.0, 1.0)):
        outward = ordered if side else -ordered[::-1]
        kept, sure = _upper_bulk(outward, sign, few)
        ends.append(float(sign * outward[kept - 1]))
        if sure < len(ordered):
            walls[side] = float(sign * outward[sure])
    return Bulk(ends[0], ends[1], walls)

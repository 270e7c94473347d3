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
WINDOW = 20  # the fewest rows inside a gap that tell what to expect of it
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
def _is_far(inner: float, edge: float, beyond: float) -> bool:
    if beyond - edge > FAR * (edge - inner) or edge < 0 < beyond:
        return True
    return inner * beyond > 0 and math.log(beyond / edge) / math.log(edge / inner) > FAR


@kernel
def _is_slip(ordered: np.ndarray, first: int) -> bool:
    """Whether the values from `first` on lie wholly apart, and are those before but for the decimal point."""
    if abs(math.log10(ordered[first] / ordered[first - 1])) < 0.5:
        return False
    ratio = ordered[(first + len(ordered)) // 2] / ordered[first // 2]
    return (
        ratio > 0
        and ordered[first] != ordered[-1]
        and abs(math.log10(ratio) - round(math.log10(ratio))) < 0.04
    )


@kernel
def _upper_bulk(ordered: np.ndarray, sign: float, few_share: float) -> tuple[int, int]:
    """How many of the ascending values belong to the bulk, and how many may. The table holds `sign` times them."""
    count = len(ordered)
    origin, spread = ordered[count // 4], ordered[3 * count // 4] - ordered[count // 4]
    kept, sure, inner = count, count, ordered[int(MOST * count)]
    for first in range(count - 1, count // 2, -1):
        edge, beyond, outside = ordered[first - 1], ordered[first], count - first
        if edge == beyond or edge <= origin:
            continue
        coded = beyond == ordered[kept - 1] and code_share(sign * beyond) > 0
        if outside > max(MOST * count, 1) and not (coded and beyond):
            if edge * beyond > 0 and _is_slip(ordered, first):
                kept = sure = first
            continue
        # Spacings on a logarithmic scale, times the rows outside them, are alike even in the heaviest tails.
        gap, usual, widest = math.log((beyond - origin) / (edge - origin)), 0.0, 0.0
        place, steps = first - 1, 0
        while place > count // 4 and ordered[place - 1] > origin and (steps < 5 or first - place < WINDOW):
            spacing = math.log((ordered[place] - origin) / (ordered[place - 1] - origin))
            usual, steps = usual + spacing * (count - place), steps + (spacing > 0)
            widest = max(widest, ordered[place] - ordered[place - 1] if steps <= 5 else 0.0)
            place -= 1
        if beyond - edge <= max(2 * widest, spread / 25):
            continue
        chasm, few = outside * gap * (first - place) / (usual or np.inf), outside <= max(few_share * count, 2)
        coded &= beyond - edge > spread / 4
        huddled = 2 * (ordered[kept - 1] - beyond) < beyond - edge
        far = _is_far(inner, edge, beyond) and (chasm > CHASM or (huddled and beyond - edge > edge - inner))
        middle = ordered[(first + kept) // 2] - edge
        far |= (
            chasm > CHASM
            and REMOTE * (edge - inner) < middle > (ordered[kept - 1 - (kept - first) // 10] - edge) / 1.5
        )
        if (
            coded
            or far
            or (few and (chasm > CHASM or (beyond - edge > edge - inner and 4 * outside < count)))
        ):
            kept = first
            if (chasm > SURE and outside <= HANDFUL) or ((coded or far) and outside >= GROUP):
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

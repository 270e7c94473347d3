"""Which values of a column stand apart from its bulk, so that a fault that many rows share is not learnt as usual."""

import math

import numpy as np

from whyodd._base.compiled import kernel

MOST = 0.13  # of the rows; more than this are a population
FEW = 0.005  # up to this share, any chasm sets values apart; more must also lie far off
CHASM = 8  # a gap is this many times what the tail leads to expect, which chance gives once in 1,000
WINDOW = 20  # the fewest rows inside a gap that tell what to expect of it
FAR = 0.75  # of the bulk's whole width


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
def _upper_bulk(ordered: np.ndarray, sign: float) -> int:
    """How many of the ascending values belong to the bulk. `sign` times them is what the table holds."""
    count = len(ordered)
    origin, spread = ordered[count // 4], ordered[3 * count // 4] - ordered[count // 4]
    kept, inner = count, ordered[int(MOST * count)]
    for first in range(count - 1, count // 2, -1):
        edge, beyond, outside = ordered[first - 1], ordered[first], count - first
        if edge == beyond or edge <= origin:
            continue
        coded = beyond == ordered[kept - 1] and code_share(sign * beyond) > 0
        if outside > max(MOST * count, 1) and not (coded and beyond):
            break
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
        chasm = outside * gap * (first - place) > CHASM * usual
        if (coded and beyond - edge > spread / 4) or (
            chasm and steps and (outside <= max(FEW * count, 2) or _is_far(inner, edge, beyond))
        ):
            kept = first
    return kept


def bulk(ordered: np.ndarray) -> tuple[float, float]:
    """The lowest and highest of the ascending values that do not stand apart."""
    low, high = len(ordered) - _upper_bulk(-ordered[::-1], -1.0), _upper_bulk(ordered, 1.0)
    return float(ordered[low]), float(ordered[high - 1])

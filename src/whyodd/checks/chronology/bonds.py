"""What a table teaches about its dates: their spans, the gaps between them, and the ages that follow."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from enum import StrEnum
from itertools import combinations

import numpy as np

from whyodd.checks.chronology.calendar_slips import day_for_month
from whyodd.checks.chronology.spans import FAULTY, Span
from whyodd.checks.quantiles import present, ranked

Cells = Mapping[int, np.ndarray]  # values by column

YEAR = 365.25
UNITS = {"year": YEAR, "month": YEAR / 12, "week": 7.0, "day": 1.0, "hour": 1 / 24}
LEAST_ROWS = 8  # with fewer, no order is more than chance
TRIAL_ROWS = 512  # enough to see which columns belong together
PARTNERS = 4  # each date is tied to its closest few, so that the cost grows with the columns, not the pairs
SURE = 27.0  # the surprise of 7 sigmas, for a contradiction
LIGHT_TAIL, HEAVY_TAIL = 0.12, 0.3  # at least: a calendar ends abruptly, whereas stays and waits trail off


class Tie(StrEnum):
    SPAN = "span"  # a date
    GAP = "gap"  # a date, less an earlier one
    DURATION = "duration"  # the same, less a measurement that states the gap
    AGE = "age"  # a birth date, plus the age


@dataclass(frozen=True)
class Bond:
    """A weighted sum of cells, in days, that stays within a span."""

    tie: Tie
    columns: tuple[int, ...]
    weights: tuple[float, ...]
    span: Span
    order: float = 0.0  # the surprise of a negative sum, where one date always precedes the other
    by_day: bool = False  # one of the dates has no time of day, so the other's does not count
    stated: Span | None = None  # of the age or duration itself

    def total(self, cells: Cells) -> np.ndarray:
        parts = (np.floor(cells[place]) if self.by_day else cells[place] for place in self.columns)
        return np.asarray(sum(weight * part for weight, part in zip(self.weights, parts, strict=True)))

    def surprise(self, cells: Cells) -> np.ndarray:
        total = self.total(cells)
        return np.maximum(self.span.surprise(total), self.order * (total < 0))

    def solve(self, place: int, cells: Cells, total: float) -> np.ndarray:
        """The values of one column that would give this total."""
        return cells[place] + (total - self.total(cells)) / self.weights[self.columns.index(place)]

    def bounds(self, place: int, cells: Cells) -> np.ndarray:
        """The least and the greatest values of one column that would fit."""
        low, high = self.span.range
        return np.sort(
            [self.solve(place, cells, end) for end in (max(low, 0) if self.order else low, high)], axis=0
        )


def learn_bonds(dates: Cells, measurements: Cells) -> list[Bond]:
    spans = {place: present(values) for place, values in dates.items()}
    bonds = [
        Bond(Tie.SPAN, (place,), (1.0,), Span.of(values, YEAR / 2, LIGHT_TAIL))
        for place, values in spans.items()
        if len(values) >= LEAST_ROWS
    ]
    spreads = {bond.columns[0]: _spread(spans[bond.columns[0]]) for bond in bonds}
    gaps = {pair: _trial(dates[pair[0]] - dates[pair[1]]) for pair in combinations(spreads, 2)}
    gaps = {pair: gap for pair, gap in gaps.items() if len(gap) >= LEAST_ROWS}
    closest = sorted(gaps, key=lambda pair: _spread(gaps[pair]))
    chosen = {pair for place in spreads for pair in [pair for pair in closest if place in pair][:PARTNERS]}
    for pair in sorted(chosen):
        bonds += _gap(pair, dates, min(spreads[place] for place in pair))
    cells = {**dates, **measurements}
    for place, values in measurements.items() if spreads else ():
        if len(trial := _trial(values)) >= LEAST_ROWS and (spread := _spread(trial)):
            bonds += [*_durations(place, spread, gaps, cells)][:1] or _ages(place, spread, spreads, cells)
    return bonds


def _gap(pair: tuple[int, int], dates: Cells, spread: float) -> Iterator[Bond]:
    by_day = any(not present(dates[place] % 1).any() for place in pair)
    first, second = (np.floor(dates[place]) if by_day else dates[place] for place in pair)
    gaps = present(first - second)
    gaps = gaps[~_turned(first, second, gaps)]
    if (gaps < 0).sum() > (gaps > 0).sum():
        pair, gaps = (pair[1], pair[0]), -gaps
    order = _order(np.sort(gaps))
    if order or _spread(gaps) < spread / 2:
        # Days may be counted from any hour, and run over a weekend; hours are counted exactly.
        least = UNITS["week"] if by_day else min(UNITS["week"], 2 * _spread(gaps) + UNITS["hour"])
        yield Bond(Tie.GAP, pair, (1.0, -1.0), Span.of(gaps, least, HEAVY_TAIL), order, by_day)


def _turned(first: np.ndarray, second: np.ndarray, gaps: np.ndarray) -> np.ndarray:
    """The gaps that exchanging day and month would mend. They come in all sizes, and would pass for a tail."""
    centre = float(np.median(_trial(gaps)))
    reach = 3 * float(np.median(abs(_trial(gaps) - centre))) + 3
    turned = abs(gaps - centre) > (2 * reach if reach < UNITS["month"] else np.inf)
    rows = np.flatnonzero(~np.isnan(first - second))[turned]
    ones, others = (np.array([dates[rows], day_for_month(dates[rows])]) for dates in (first, second))
    turned[turned] = (abs(ones[:, None] - others - centre) <= 2 * reach).any(axis=(0, 1))
    return turned


def _order(gaps: np.ndarray) -> float:
    """How surprising a negative gap is: not at all if there are many, or if the gaps just taper past zero."""
    before, after = int((gaps < 0).sum()), int((gaps > 0).sum())
    if before > FAULTY * len(gaps) or before > after / 3 or _taper(gaps, before):
        return 0.0
    by_coin = (before + after - 1) * math.log(2) - math.log(math.comb(before + after, min(before, 100)))
    return min(max(by_coin, 0.0), SURE)


def _taper(gaps: np.ndarray, count: int) -> bool:
    """Whether the negative gaps are as many and as small as in a normal curve, with no break at zero."""
    tenths = len(gaps) / 10  # means, since whole days make quantiles jump
    quartile, median = (
        gaps[int(start * tenths) : int((start + 2) * tenths) + 1].mean() for start in (1.5, 4)
    )
    deviation = (median - quartile) / 0.6745
    # A few values in whole days cannot show the shape of a narrow tail.
    if not count or not deviation or (count < max(len(gaps) / 100, 5) and deviation < UNITS["month"]):
        return False

    def below(gap: float) -> float:
        return math.erfc((median - gap + 0.5) / deviation / math.sqrt(2)) / 2 + 1e-300

    expected, depth = (
        below(0) * len(gaps),
        np.mean([math.log(below(0) / below(gap + 0.5)) for gap in gaps[:count]]),
    )
    as_many = expected / 2 - 2 * math.sqrt(expected) <= count <= 1.5 * expected + 3 * math.sqrt(expected)
    reach = math.ceil(deviation / 3)
    under, over = np.diff(np.searchsorted(gaps, [-reach, 0, reach]))
    share = (below(0) - below(-reach)) / max(below(reach) - below(-reach), 1e-300)
    smooth = (
        abs(under - share * (under + over))
        <= 3 * math.sqrt(share * (1 - share) * (under + over)) + (under + over) / 20
    )
    return bool(as_many and smooth and depth < 1.5 + 2 / math.sqrt(count))


def _durations(
    place: int, spread: float, gaps: Mapping[tuple[int, int], np.ndarray], cells: Cells
) -> Iterator[Bond]:
    """Bonds for a measurement that is the time between two dates, to within its own rounding."""
    typical = float(np.median(_trial(cells[place])))
    for pair, gap in gaps.items():
        middle = float(gap[len(gap) // 2])
        later, earlier = pair if middle >= 0 else pair[::-1]
        for unit in UNITS.values():
            if (
                abs(abs(middle) / unit - typical) > 1 + spread / 2
                or not 0.5 < _spread(gap) / unit / spread < 2
            ):
                continue
            rest = np.sort(present(cells[later] - cells[earlier] - unit * cells[place]))
            if len(rest) < LEAST_ROWS:
                continue
            low, high = ranked(rest, FAULTY, 1 - FAULTY)
            if high - low <= unit * min(1.1, spread / 2) and abs(high + low) / 2 <= 1.5 * unit:
                # Rounding moves a value by up to a unit; past that it is a contradiction.
                leeway = unit / 2 + (high - low) / 2 / (1 - 2 * FAULTY)
                span = Span((low + high) / 2, leeway, (math.asinh(1),) * 2, (LIGHT_TAIL / 8,) * 2, len(rest))
                yield Bond(
                    Tie.DURATION,
                    (later, earlier, place),
                    (1.0, -1.0, -unit),
                    span,
                    stated=_span_of(cells[place]),
                )


def _ages(place: int, spread: float, spreads: Mapping[int, float], cells: Cells) -> list[Bond]:
    """The bond for an age on a day that the table does not give, but which is much the same for all."""
    for birth in (birth for birth, days in spreads.items() if 0.5 < days / YEAR / spread < 2):
        days = present(cells[birth] + YEAR * cells[place])
        if len(days) >= LEAST_ROWS and _spread(days) < spreads[birth] / 3:
            return [
                Bond(
                    Tie.AGE,
                    (birth, place),
                    (1.0, YEAR),
                    Span.of(days, YEAR / 2, LIGHT_TAIL),
                    stated=_span_of(cells[place]),
                )
            ]
    return []


def widened(bond: Bond, earlier: float, until: float) -> Bond:
    """A bond that also allows totals so many days earlier, and up to a given day."""
    span = bond.span
    low, high = span.range
    down, up = span.centre - low + earlier, max(high + earlier, until) - span.centre
    return replace(
        bond, span=replace(span, ends=(math.asinh(down / span.scale), math.asinh(up / span.scale)))
    )


def _span_of(measurement: np.ndarray) -> Span:
    return Span.of(present(measurement), 1, LIGHT_TAIL)


def _trial(values: np.ndarray) -> np.ndarray:
    known = present(values)
    return np.sort(known[:: len(known) // TRIAL_ROWS + 1])


def _spread(values: np.ndarray) -> float:
    low, high = ranked(_trial(values), FAULTY, 1 - FAULTY)
    return high - low

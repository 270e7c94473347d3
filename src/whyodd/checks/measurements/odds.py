"""A cell's odds compare "a mistake made this value" with "it is right". Several suspects in a row compete."""

import math

import numpy as np

from whyodd._base.compiled import lean_kernel
from whyodd.checks.measurements.mistakes import EXCHANGE, SHARES, as_mistake, fits_alone
from whyodd.checks.measurements.prediction import Norms, Row, chance, offset, on_its_own, predict, spike_share
from whyodd.checks.measurements.profiles import has_usual_digits

# Right cells reach given odds about e^4 times less often than the odds say, which only bound that chance.
LIFT = 4.0
NEAR = 2.2  # standard errors within which no mistake is sought, unless the digits are unusual
SUSPECT, RIVALS = -1.0, 4  # the odds from which a cell is a rival, and the most that are weighed
# Of all exchanges, those with one given neighbour, and with any other column.
NEIGHBOURS, STRANGERS = 0.4, 0.05
RELUCTANCE = 1  # the odds by which an exchange must beat one wrong cell, since it accuses two


@lean_kernel
def cell_odds(norms: Norms, shares: np.ndarray, number: int, row: Row) -> float:
    """As a logarithm. Cells that are not suspect still get an order, by how far off they lie."""
    profile = norms.profiles[number]
    value = row.cells[profile["source"]]
    if np.isnan(value):
        return -np.inf
    if spike_share(profile, value):
        return -LIFT
    prediction = predict(norms, profile, row)
    off = min(abs(offset(norms, profile, prediction, value)[0]), 1e6)
    surprise = off * (off / 2 + 0.6) / (1 + off / norms.relations[prediction.relation]["freedom"])
    overall = min(abs(offset(norms, profile, on_its_own(norms, profile), value)[0]), 1e6)
    surprise = max(surprise, overall * (overall / 2 + 0.6))
    mild = -LIFT * 3 / (3 + surprise)
    if off < NEAR and has_usual_digits(profile, value):
        return mild
    wrong = as_mistake(norms, profile, prediction, shares[number], row)[0]
    return max(math.log(wrong) - math.log(chance(norms, profile, prediction, value)), mild)


@lean_kernel
def _if_right(norms: Norms, number: int, value: float, other: int, theirs: float, row: Row) -> float:
    """The log of the chance that a right cell holds `value`, if another held `theirs`, which may be NaN."""
    profile, source = norms.profiles[number], norms.profiles[other]["source"]
    held, row.cells[source] = row.cells[source], theirs
    prediction = predict(norms, profile, row)
    row.cells[source] = held
    return math.log(chance(norms, profile, prediction, value))


@lean_kernel
def _only_wrong(norms: Norms, causes: np.ndarray, number: int, other: int, row: Row) -> float:
    """The log of the chance of two cells' values, if the first is wrong and the other right."""
    profile, theirs = norms.profiles[number], row.cells[norms.profiles[other]["source"]]
    wrong = as_mistake(norms, profile, predict(norms, profile, row), causes, row)[0]
    return math.log(wrong) + _if_right(norms, other, theirs, number, np.nan, row)


@lean_kernel
def next_highest(odds: np.ndarray, last: int) -> int:
    """The place of the highest odds after those at `last`, or -1. A `last` of -1 gives the highest."""
    best = -1
    for place in range(len(odds)):
        later = last < 0 or odds[place] < odds[last] or (odds[place] == odds[last] and place > last)
        if later and (best < 0 or odds[place] > odds[best]):
            best = place
    return best


@lean_kernel
def contest(norms: Norms, shares: np.ndarray, odds: np.ndarray, row: Row) -> tuple[int, float, float]:
    """One wrong cell makes those that it predicts look wrong too. Which explains the rest, at what odds, how surely?"""
    winner = rival = first = next_highest(odds, -1)
    lead, total = 0.0, 1.0
    for _ in range(RIVALS):
        rival = next_highest(odds, rival)
        if rival < 0 or odds[rival] < SUSPECT:
            break
        ahead = _only_wrong(norms, shares[rival], rival, first, row) - _only_wrong(
            norms, shares[first], first, rival, row
        )
        if (
            abs(ahead - (odds[rival] - odds[first])) > 1e-6
        ):  # otherwise the two have nothing to do with each other
            total += math.exp(min(ahead, 500))
            if ahead > lead:
                winner, lead = rival, min(ahead, 500)
    return winner, min(odds[first], odds[winner] + LIFT), math.exp(lead) / total


@lean_kernel
def _exchange_lead(norms: Norms, number: int, other: int, row: Row) -> float:
    """By how much an exchange of two cells beats either of them being wrong alone."""
    profile, theirs = norms.profiles[number], norms.profiles[other]
    own_value, their_value = row.cells[profile["source"]], row.cells[theirs["source"]]
    if own_value == their_value or not (
        fits_alone(norms, theirs, own_value) and fits_alone(norms, profile, their_value)
    ):
        return -np.inf
    share = SHARES[EXCHANGE] * (NEIGHBOURS * (abs(other - number) == 1) + STRANGERS / len(norms.profiles))
    likely = math.log(share) - RELUCTANCE + _if_right(norms, number, their_value, other, np.nan, row)
    likely += _if_right(norms, other, own_value, number, their_value, row)
    lead = likely - _only_wrong(norms, SHARES, number, other, row)
    return lead if lead <= 0 else min(lead, likely - _only_wrong(norms, SHARES, other, number, row))


@lean_kernel
def likeliest_exchange(norms: Norms, odds: np.ndarray, row: Row) -> tuple[int, int, float, float]:
    """Two cells, or -1, with their odds and how sure that is. They make all that they predict look wrong too."""
    best, partner, level, sure, number = -1, -1, 0.0, 0.0, -1
    for _ in range(2 * RIVALS):
        number = next_highest(odds, number)
        if number < 0 or odds[number] <= 0:
            break
        for other in range(len(odds)):
            # A cell that has the wrong column's value, yet looks right, is worth a try only next door.
            if odds[other] > SUSPECT or (abs(other - number) <= 2 and odds[other] > -np.inf):
                lead = _exchange_lead(norms, number, other, row)
                if lead > 0 and odds[number] + min(lead, 2 * LIFT) > level:
                    best, partner, level = number, other, odds[number] + min(lead, 2 * LIFT)
                    sure = 1 / (1 + math.exp(-lead))
    return best, partner, level, sure

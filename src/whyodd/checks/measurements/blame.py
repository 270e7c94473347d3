"""Find the wrong cells of a row. A cell's odds compare "a mistake made this value" with "it is right"."""

import math

import numpy as np

from whyodd._base.compiled import kernel
from whyodd.checks.measurements.mistakes import EXCHANGE, SHARES, UNKNOWN, as_mistake, fits_alone, rounded
from whyodd.checks.measurements.prediction import Norms, chance, offset, predict, quantile, spike_share, width
from whyodd.checks.measurements.relations import INPUTS

CONTEXT = 2 * INPUTS + 1
BLAME = np.dtype(
    [
        ("row", "i8"),
        ("profile", "i8"),
        ("odds", "f8"),  # as a logarithm
        ("sure", "f8"),  # the chance that this cell is the wrong one rather than a rival
        ("cause", "i8"),
        ("partner", "i8"),  # the profile that it was exchanged with
        ("expected", "f8"),
        ("low", "f8"),
        ("high", "f8"),
        ("context", "i8", CONTEXT),  # filled up with -1
    ]
)
# Right cells reach given odds about e^4 times less often than the odds say, which only bound that chance.
LIFT = 4.0
NEAR = 2.2  # standard errors within which no mistake is sought, unless the digits are unusual
SUSPECT = -1.0  # the odds from which a cell is a rival
RIVALS, MOST_PER_ROW = 4, 6
ENOUGH, CLEAR = (
    0.8,
    3,
)  # a reason needs no column without which it keeps this share, or stays this far over the bar
GUESS, LIKELY = 4, 0.6  # the odds from which a cause is sought, and the share that one needs to be named
RELUCTANCE = 1  # the odds by which an exchange must beat one wrong cell, since it accuses two
INFORMED = 0.5  # the gain from which a prediction is worth calling the expected value


@kernel
def _odds(norms: Norms, shares: np.ndarray, number: int, row: np.ndarray, work: np.ndarray) -> float:
    """Cells that are not suspect still get an order, by how far off they lie."""
    profile = norms.profiles[number]
    value = row[profile["source"]]
    if np.isnan(value):
        return -np.inf
    if spike_share(profile, value):
        return -LIFT
    prediction = predict(norms, profile, row, work)
    off = min(abs(offset(norms, profile, prediction, value)[0]), 1e6)
    surprise = off * (off / 2 + 0.6) / (1 + off / norms.relations[prediction.relation]["freedom"])
    mild = -LIFT * 3 / (3 + surprise)
    if off < NEAR and width(profile, value) > profile["step"] / 100:
        return mild
    wrong = as_mistake(norms, profile, prediction, value, shares[number])[0]
    return max(math.log(wrong) - math.log(chance(norms, profile, prediction, value)), mild)


@kernel
def _without(
    norms: Norms, number: int, absent: int, value: float, row: np.ndarray, work: np.ndarray
) -> float:
    """The log of the chance that a right cell holds `value`, if another is not known."""
    profile, source = norms.profiles[number], norms.profiles[absent]["source"]
    held, row[source] = row[source], np.nan
    prediction = predict(norms, profile, row, work)
    row[source] = held
    return math.log(chance(norms, profile, prediction, value))


@kernel
def _only_wrong(
    norms: Norms, shares: np.ndarray, number: int, other: int, row: np.ndarray, work: np.ndarray
) -> float:
    """The log of the chance of two cells' values, if the first is wrong and the other right."""
    profile, theirs = norms.profiles[number], row[norms.profiles[other]["source"]]
    wrong = as_mistake(
        norms, profile, predict(norms, profile, row, work), row[profile["source"]], shares[number]
    )[0]
    return math.log(wrong) + _without(norms, other, number, theirs, row, work)


@kernel
def _contest(
    norms: Norms, shares: np.ndarray, odds: np.ndarray, row: np.ndarray, work: np.ndarray
) -> tuple[int, float, float]:
    """One wrong cell makes those that it predicts look wrong too. Which one explains the others, at what odds?"""
    first = 0
    for number in range(len(odds)):
        first = number if odds[number] > odds[first] else first
    winner, lead, total, level = first, 0.0, 1.0, odds[first]
    odds[first] = -np.inf
    own = level
    for _ in range(RIVALS):
        rival = 0
        for number in range(len(odds)):
            rival = number if odds[number] > odds[rival] else rival
        if odds[rival] < SUSPECT:
            break
        ahead = _only_wrong(norms, shares, rival, first, row, work) - _only_wrong(
            norms, shares, first, rival, row, work
        )
        ahead = min(ahead, 50)
        if abs(ahead - (odds[rival] - level)) > 1e-6:  # otherwise the two have nothing to do with each other
            total += math.exp(ahead)
            if ahead > lead:
                winner, lead, own = rival, ahead, odds[rival]
        odds[rival] = -np.inf
    return winner, min(level, own + LIFT), math.exp(lead) / total


@kernel
def _exchange(
    norms: Norms, shares: np.ndarray, number: int, row: np.ndarray, work: np.ndarray
) -> tuple[int, float]:
    """The column that this cell was most likely exchanged with, if any, and by how much that beats other causes."""
    profile, partner, lead = norms.profiles[number], -1, 0.0
    source = profile["source"]
    for other in range(len(norms.profiles)):
        theirs = norms.profiles[other]
        own_value, their_value = row[source], row[theirs["source"]]
        if np.isnan(their_value) or own_value == their_value:
            continue
        if not (fits_alone(norms, profile, their_value) and fits_alone(norms, theirs, own_value)):
            continue
        share = SHARES[EXCHANGE] * (0.4 * (abs(other - number) == 1) + 0.05 / len(norms.profiles))
        likely = math.log(share) + _without(norms, number, other, their_value, row, work)
        row[source] = their_value
        likely += math.log(chance(norms, theirs, predict(norms, theirs, row, work), own_value))
        row[source] = own_value
        alone = _only_wrong(norms, shares, number, other, row, work)
        if likely - alone > lead:
            alone = max(alone, _only_wrong(norms, shares, other, number, row, work))
        likely -= alone + RELUCTANCE
        if likely > lead:
            partner, lead = other, likely
    return partner, lead


@kernel
def _likeliest_exchange(
    norms: Norms, shares: np.ndarray, odds: np.ndarray, row: np.ndarray, work: np.ndarray
) -> tuple[int, int, float, float]:
    """Two exchanged cells make all that they predict look wrong, so any suspect may be one of them."""
    best, partner, level, sure, tried = -1, -1, 0.0, 0.0, 0
    for number in range(len(odds)):
        if odds[number] > 0 and tried < 2 * RIVALS:
            (other, lead), tried = _exchange(norms, shares, number, row, work), tried + 1
            if other >= 0 and odds[number] + min(lead, 2 * LIFT) > level:
                best, partner, level, sure = (
                    number,
                    other,
                    odds[number] + min(lead, 2 * LIFT),
                    1 / (1 + math.exp(-lead)),
                )
    return best, partner, level, sure


@kernel
def _hide(norms: Norms, column: int, row: np.ndarray, seen: np.ndarray, hidden: bool) -> None:
    for place in range(len(row)):
        if norms.owners[place] == column:
            seen[place] = np.nan if hidden else row[place]


@kernel
def _cut_context(
    norms: Norms, shares: np.ndarray, blame: np.void, row: np.ndarray, most: int, work: np.ndarray
) -> None:
    """Keep only the columns that the finding needs, the most telling first, and give the range that they allow."""
    number, context, count = blame["profile"], blame["context"], 0
    profile = norms.profiles[number]
    relation, seen = norms.relations[predict(norms, profile, row, work).relation], np.full(len(row), np.nan)
    seen[profile["source"]] = row[profile["source"]]
    for place in range(2 * relation["size"] + 1):
        axis = norms.axes[
            relation["inputs"][place // 2] if place < 2 * relation["size"] else relation["axis"]
        ]
        source = axis["source"] if place % 2 else axis["grouping"]
        if source >= 0 and np.isnan(seen[source]) and not np.isnan(row[source]):
            _hide(norms, norms.owners[source], row, seen, False)
            context[count], count = norms.owners[source], count + 1
    needed = min(ENOUGH * (_odds(norms, shares, number, seen, work) + LIFT) - LIFT, profile["bar"] + CLEAR)
    while count:
        idlest, left = 0, -np.inf
        for place in range(count):
            _hide(norms, context[place], row, seen, True)
            odds = _odds(norms, shares, number, seen, work)
            _hide(norms, context[place], row, seen, False)
            if odds > left:
                idlest, left = place, odds
        if left < needed:
            if count <= most:
                break
            blame["odds"] = min(blame["odds"], left)
        _hide(norms, context[idlest], row, seen, True)
        for place in range(idlest, count - 1):
            context[place] = context[place + 1]
        count -= 1
    for place in range(count, CONTEXT):
        context[place] = -1
    prediction = predict(norms, profile, seen, work)
    low, high = quantile(norms, prediction, -1), quantile(norms, prediction, 1)
    if profile["low"] <= quantile(norms, prediction, 0) <= profile["high"]:
        low, high = max(low, profile["low"]), min(high, profile["high"])
    blame["low"], blame["high"] = rounded(profile, low), rounded(profile, high)


@kernel
def _record(
    norms: Norms, shares: np.ndarray, blame: np.void, row: np.ndarray, most: int, work: np.ndarray
) -> None:
    """Fill in the cause, the expected value and, unless `most` is -1, up to that many columns of context."""
    profile = norms.profiles[blame["profile"]]
    prediction = predict(norms, profile, row, work)
    _, cause, expected, share = as_mistake(
        norms, profile, prediction, row[profile["source"]], shares[blame["profile"]]
    )
    if blame["odds"] < GUESS or share < LIKELY / 2:
        cause, expected = UNKNOWN, np.nan
    cause = cause if share >= LIKELY else UNKNOWN
    if np.isnan(expected) and norms.relations[prediction.relation]["gain"] > INFORMED:
        expected = rounded(profile, quantile(norms, prediction, 0))
    blame["cause"], blame["expected"] = cause, expected
    if most >= 0:
        _cut_context(norms, shares, blame, row, most, work)


@kernel
def blame_rows(
    norms: Norms, shares: np.ndarray, rows: np.ndarray, most: int, best: np.ndarray, blames: np.ndarray
) -> int:
    """Put each row's highest odds into `best` and its suspect cells into `blames`, and count those.

    A blamed cell is blanked, and the rest of the row judged again. With a context (`most` from 0), an ordinary
    row gets its least typical cell.
    """
    odds, work, count = np.empty(len(norms.profiles)), np.empty((2 + INPUTS) * INPUTS), 0
    for place in range(len(rows)):
        row, start = rows[place], count
        while count - start < MOST_PER_ROW - 1:
            highest = -np.inf
            for number in range(len(odds)):
                odds[number] = _odds(norms, shares, number, row, work)
                highest = max(highest, odds[number])
            if count == start:
                best[place] = highest
            if highest < 0 and (most < 0 or count > start or highest == -np.inf):
                break
            number, partner, level, sure = _likeliest_exchange(norms, shares, odds, row, work)
            if partner < 0:
                number, level, sure = _contest(norms, shares, odds, row, work)
            for side in range(1 + (partner >= 0)):
                blame, own, other = blames[count], partner if side else number, number if side else partner
                blame["row"], blame["profile"], blame["odds"], blame["sure"], blame["partner"] = (
                    place,
                    own,
                    level,
                    sure,
                    other,
                )
                if other < 0:
                    _record(norms, shares, blame, row, most, work)
                else:
                    theirs = norms.profiles[other]["source"]
                    held, row[theirs] = row[theirs], np.nan
                    _record(norms, shares, blame, row, most, work)
                    blame["cause"], blame["expected"], row[theirs] = EXCHANGE, held, held
                count += 1
            best[place] = level if count - 1 - (partner >= 0) == start else max(best[place], level)
            row[norms.profiles[number]["source"]] = np.nan
            if partner >= 0:
                row[norms.profiles[partner]["source"]] = np.nan
    return count

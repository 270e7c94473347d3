"""Find the wrong cells of a row, and what a reason needs to say about each."""

import numpy as np

from whyodd._base.compiled import lean_kernel
from whyodd.checks.measurements.mistakes import EXCHANGE, UNKNOWN, as_mistake, rounded
from whyodd.checks.measurements.odds import (
    LIFT,
    SUSPECT,
    cell_odds,
    contest,
    likeliest_exchange,
    next_highest,
)
from whyodd.checks.measurements.prediction import Norms, Row, chance, predict, quantile
from whyodd.checks.measurements.relations import INPUTS

CONTEXT = 2 * INPUTS + 1
BLAME = np.dtype(
    [
        ("row", "i8"),
        ("profile", "i8"),
        ("odds", "f8"),  # as a logarithm
        ("sure", "f8"),  # the chance that this cell is the wrong one rather than a rival
        ("cause", "i8"),
        ("ratios", "f8", UNKNOWN + 1),  # by cause, its chance of this value over that of a right cell
        ("partner", "i8"),  # the profile that it was exchanged with
        ("expected", "f8"),
        ("low", "f8"),
        ("high", "f8"),
        ("context", "i8", CONTEXT),  # filled up with -1
    ]
)
MOST_PER_ROW = 6
# A cell this far below the bar cannot reach it, not even as one of a shared fault or an exchange.
HOPELESS = 8
# A reason needs no column without which it keeps this share, or stays this far over the bar.
ENOUGH, CLEAR = 0.8, 3
GUESS = 3  # the odds from which a cause is sought
# The share that a cause needs to be named, and for its repair to be the likeliest value.
LIKELY, POSSIBLE = 0.6, 0.15
INFORMED = 0.5  # the gain from which a prediction is worth calling the expected value


@lean_kernel
def _reveal(norms: Norms, column: int, cells: np.ndarray, seen: Row, shown: bool) -> None:
    """A column, or for the patient's all that the other visits say."""
    if column == norms.owners[-1]:
        for place in range(len(cells)):
            if norms.owners[place] == column:
                seen.cells[place] = cells[place] if shown else np.nan
    else:
        seen.cells[column] = cells[column] if shown else np.nan


@lean_kernel
def _show_alone(source: int, row: Row, seen: Row) -> None:
    for place in range(len(row.cells)):
        seen.cells[place] = row.cells[place] if place == source else np.nan


@lean_kernel
def _give_range(norms: Norms, blame: np.void, seen: Row) -> None:
    profile = norms.profiles[blame["profile"]]
    prediction = predict(norms, profile, seen)
    low, high = quantile(norms, prediction, -1.0), quantile(norms, prediction, 1.0)
    if profile["low"] <= quantile(norms, prediction, 0.0) <= profile["high"]:
        low, high = max(low, profile["low"]), min(high, profile["high"])
    blame["low"], blame["high"] = rounded(profile, low), rounded(profile, high)


@lean_kernel
def _cut_context(norms: Norms, shares: np.ndarray, blame: np.void, row: Row, seen: Row, most: int) -> None:
    """Keep only the columns that the finding needs, the most telling first, and give the range that they allow."""
    number, context, count = blame["profile"], blame["context"], 0
    profile = norms.profiles[number]
    relation = norms.relations[predict(norms, profile, row).relation]
    _show_alone(profile["source"], row, seen)
    for place in range(
        2 * relation["size"] + 1
    ):  # the grouping and the source of each input, then its own grouping
        axis = norms.axes[
            relation["inputs"][place // 2] if place < 2 * relation["size"] else relation["axis"]
        ]
        source = axis["source"] if place % 2 else axis["grouping"]
        if source >= 0 and np.isnan(seen.cells[source]) and not np.isnan(row.cells[source]):
            _reveal(norms, norms.owners[source], row.cells, seen, True)
            context[count], count = norms.owners[source], count + 1
    needed = min(ENOUGH * (cell_odds(norms, shares, number, seen) + LIFT) - LIFT, profile["bar"] + CLEAR)
    while count:
        idlest, left = 0, -np.inf
        for place in range(count):
            _reveal(norms, context[place], row.cells, seen, False)
            odds = cell_odds(norms, shares, number, seen)
            _reveal(norms, context[place], row.cells, seen, True)
            if odds > left:
                idlest, left = place, odds
        if left < needed:
            if count <= most:
                break
            blame["odds"] = min(blame["odds"], left)
        _reveal(norms, context[idlest], row.cells, seen, False)
        for place in range(idlest, count - 1):
            context[place] = context[place + 1]
        count -= 1
    for place in range(count, CONTEXT):
        context[place] = -1
    _give_range(norms, blame, seen)


@lean_kernel
def _name_cause(norms: Norms, shares: np.ndarray, blame: np.void, row: Row) -> None:
    profile = norms.profiles[blame["profile"]]
    prediction, value = predict(norms, profile, row), row.cells[profile["source"]]
    wrong, cause, expected = as_mistake(norms, profile, prediction, shares[blame["profile"]], row)
    share, right = (
        shares[blame["profile"], cause] * row.causes[cause] / wrong,
        chance(norms, profile, prediction, value),
    )
    for each in range(len(row.causes)):
        blame["ratios"][each] = row.causes[each] / right
    if blame["odds"] < GUESS or share < POSSIBLE:
        cause, expected = UNKNOWN, np.nan
    if np.isnan(expected) and norms.relations[prediction.relation]["gain"] > INFORMED:
        expected = rounded(profile, quantile(norms, prediction, 0.0))
    blame["cause"], blame["expected"] = cause if share >= LIKELY else UNKNOWN, expected


@lean_kernel
def _blame_worst(
    norms: Norms, shares: np.ndarray, odds: np.ndarray, row: Row, seen: Row, most: int, blames: np.ndarray
) -> int:
    """Write the worst cell, or two exchanged ones, into `blames`, blank them, and count them."""
    number, partner, level, sure = likeliest_exchange(norms, odds, row)
    if partner < 0:
        number, level, sure = contest(norms, shares, odds, row)
    count = 1 + (partner >= 0)
    for side in range(count):
        blame = blames[side]
        blame["profile"], blame["partner"] = (partner, number) if side else (number, partner)
        blame["odds"], blame["sure"] = level, sure
        if partner >= 0:
            blame["cause"], blame["expected"] = (
                EXCHANGE,
                row.cells[norms.profiles[blame["partner"]]["source"]],
            )
            if most >= 0:  # the column's own range, in case the exchange is withdrawn
                _show_alone(norms.profiles[blame["profile"]]["source"], row, seen)
                _give_range(norms, blame, seen)
            blame["context"][0], blame["context"][1] = norms.profiles[blame["partner"]]["source"], -1
        else:
            _name_cause(norms, shares, blame, row)
            if most >= 0:
                _cut_context(norms, shares, blame, row, seen, most)
    for side in range(count):
        row.cells[norms.profiles[blames[side]["profile"]]["source"]] = np.nan
    return count


@lean_kernel
def _hide_echo(norms: Norms, shares: np.ndarray, odds: np.ndarray, row: Row) -> bool:
    """A BMI computed from a mistyped weight fits it. If a cell is clearly wrong but for its twin, blank the twin."""
    for number in range(len(odds)):
        if norms.profiles[number]["twin"] >= 0 and odds[number] >= norms.profiles[number]["bar"]:
            return False
    for number in range(len(odds)):  # from the left, since what is computed comes later
        twin = norms.profiles[number]["twin"]
        if twin >= 0:
            held, row.cells[twin] = row.cells[twin], np.nan
            over = cell_odds(norms, shares, number, row) - norms.profiles[number]["bar"]
            if over > CLEAR:
                return True
            row.cells[twin] = held
    return False


@lean_kernel
def blame_rows(
    norms: Norms,
    shares: np.ndarray,
    cells: np.ndarray,
    most: int,
    room: tuple[Row, Row, np.ndarray],
    best: np.ndarray,
    blames: np.ndarray,
) -> int:
    """Put each row's highest odds into `best` and its suspect cells into `blames`, and count those.

    `cells` has a line per column. With a context of up to `most` columns, an ordinary row gets its least typical
    cell too; -1 asks for neither.
    """
    (row, seen, odds), count = room, 0
    for place in range(len(best)):
        for column in range(len(row.cells)):
            row.cells[column] = cells[column, place]
        start = count
        while count - start < MOST_PER_ROW - 1:
            for number in range(len(odds)):
                if (
                    count == start
                    or odds[number] > SUSPECT
                    or np.isnan(row.cells[norms.profiles[number]["source"]])
                ):
                    odds[number] = cell_odds(norms, shares, number, row)
            if count == start and _hide_echo(norms, shares, odds, row):
                for number in range(len(odds)):
                    odds[number] = cell_odds(norms, shares, number, row)
            worst = next_highest(odds, -1)
            if count == start:
                best[place] = odds[worst]
            asked = most >= 0 and count == start and odds[worst] > -np.inf
            if not asked and odds[worst] < max(norms.profiles[worst]["bar"] - HOPELESS, 0):
                break
            found = _blame_worst(norms, shares, odds, row, seen, most, blames[count:])
            best[place] = blames[count]["odds"] if count == start else max(best[place], blames[count]["odds"])
            for _ in range(found):
                blames[count]["row"], count = place, count + 1
    return count

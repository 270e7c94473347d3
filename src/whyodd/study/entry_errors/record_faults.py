"""Faults of dates, histories, repeats and skips. Each function changes a table in place, a few times over."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.random import Generator

from whyodd.study.entry_errors.planting import robust_spread

TIMES = 5  # faults per table
VISITS = 6  # the least that make a history
RUN = 3  # visits that repeat the one before them
JUMP = 5  # spreads of the change between visits
PLACEHOLDER = "1900-01-01"


@dataclass(frozen=True)
class Fault:
    """A finding on any of its rows finds it. A site's fault takes a finding on that site and column."""

    rows: tuple[int, ...] = ()
    site: str | None = None
    column: str | None = None


def _draw(eligible: pd.Series, rng: Generator) -> np.ndarray:
    return rng.choice(np.flatnonzero(eligible), TIMES, replace=False)


def _each(rows: np.ndarray) -> list[Fault]:
    return [Fault((row,)) for row in rows.tolist()]


def _visits(table: pd.DataFrame, rng: Generator, subject: str, after: int = 1) -> np.ndarray:
    """A visit of each of some subjects with a history: not the first, and with `after` more to follow."""
    histories = [rows for rows in table.groupby(subject).indices.values() if len(rows) >= VISITS]
    chosen = rng.choice(len(histories), TIMES, replace=False)
    return np.array([rng.choice(histories[place][1:-after]) for place in chosen])


def shifted_year(table: pd.DataFrame, rng: Generator, column: str, years: int) -> list[Fault]:
    rows = _draw(table[column].notna(), rng)
    for row in rows:
        moved = pd.Timestamp(table.at[row, column]) + pd.DateOffset(years=years * int(rng.choice([-1, 1])))
        table.at[row, column] = f"{moved:%Y-%m-%d}"
    return _each(rows)


def placeholder_date(table: pd.DataFrame, rng: Generator, column: str) -> list[Fault]:
    rows = _draw(table[column].notna(), rng)
    table.loc[rows, column] = PLACEHOLDER
    return _each(rows)


def exchanged(table: pd.DataFrame, rng: Generator, first: str, second: str) -> list[Fault]:
    rows = _draw(table[first] != table[second], rng)
    table.loc[rows, [first, second]] = table.loc[rows, [second, first]].to_numpy()
    return _each(rows)


def _replace(
    table: pd.DataFrame, rng: Generator, rows: np.ndarray, column: str, least: float = 0
) -> list[Fault]:
    """Give each row a value that the column holds elsewhere, so that only its context can show the error."""
    values = table[column].dropna()
    for row in rows:
        right = table.at[row, column]
        table.at[row, column] = rng.choice(
            values[(values - right).abs() > least if least else values != right]
        )
    return _each(rows)


def other_age(table: pd.DataFrame, rng: Generator, column: str) -> list[Fault]:
    return _replace(table, rng, _draw(table[column].notna(), rng), column, least=2)


def jump(table: pd.DataFrame, rng: Generator, subject: str, column: str) -> list[Fault]:
    change = robust_spread(table.groupby(subject)[column].diff().to_numpy())
    return _replace(table, rng, _visits(table, rng, subject), column, least=JUMP * float(change))


def changed_attribute(table: pd.DataFrame, rng: Generator, subject: str, column: str) -> list[Fault]:
    return _replace(table, rng, _visits(table, rng, subject), column)


def carried(table: pd.DataFrame, rng: Generator, subject: str, columns: Sequence[str]) -> list[Fault]:
    rows = _visits(table, rng, subject, after=RUN).tolist()
    for row in rows:
        table.loc[row + 1 : row + RUN, columns] = table.loc[row, columns].to_numpy(float)
    return [Fault(tuple(range(row, row + RUN + 1))) for row in rows]


def anothers_visit(table: pd.DataFrame, rng: Generator, subject: str, columns: Sequence[str]) -> list[Fault]:
    rows = _visits(table, rng, subject)
    donors = _draw(~table[subject].isin(table[subject][rows]), rng)
    table.loc[rows, columns] = table.loc[donors, columns].to_numpy()
    return _each(rows)


def wrong_id(table: pd.DataFrame, rng: Generator, subject: str) -> list[Fault]:
    return changed_attribute(table, rng, subject, subject)


def repeated(table: pd.DataFrame, rng: Generator, kept: Sequence[str] = ()) -> list[Fault]:
    """A row becomes a copy of another, but for its `kept` columns."""
    copies, originals = rng.choice(len(table), (2, TIMES), replace=False)
    for column in table.columns.drop(list(kept)):
        table.loc[copies, column] = table.loc[originals, column].to_numpy()
    return [Fault(pair) for pair in zip(copies.tolist(), originals.tolist(), strict=True)]


def answered(table: pd.DataFrame, rng: Generator, column: str, unless: str, equals: object) -> list[Fault]:
    """An answer to a question that is skipped when the column `unless` equals that."""
    rows = _draw(table[column].isna() & (table[unless] == equals), rng)
    table.loc[rows, column] = rng.choice(table[column].dropna(), TIMES)
    return _each(rows)


def unanswered(table: pd.DataFrame, rng: Generator, column: str) -> list[Fault]:
    rows = _draw(table[column].notna(), rng)
    table.loc[rows, column] = np.nan
    return _each(rows)


def slipped(table: pd.DataFrame, rng: Generator, column: str) -> list[Fault]:
    rows = _draw(table[column] != 0, rng)
    table.loc[rows, column] = (table.loc[rows, column] * rng.choice([0.1, 10], TIMES)).round(6)
    return _each(rows)


def other_label(table: pd.DataFrame, rng: Generator, column: str) -> list[Fault]:
    return _replace(table, rng, _draw(table[column].notna(), rng), column)

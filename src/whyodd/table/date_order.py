"""Whether 03/04/2024 is in March or April, where its own column does not show it."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import pyarrow as pa

from whyodd._base.errors import unknown
from whyodd._base.words import listed
from whyodd.table.dates import Calendar
from whyodd.table.fields import Field
from whyodd.table.typed import Column, Role


def settle_dates(columns: list[Column], order: str | None) -> list[str]:
    """A column that does not show the order of day and month takes the others'. If it matters, none is guessed."""
    if order not in (None, "dmy", "mdy"):
        raise unknown("date order", order, ["dmy", "mdy"])
    written = {place: column for place, column in enumerate(columns) if column.form.calendar.mark}
    shown = {column.form.calendar.order for column in written.values()} - {""}
    unsure = {place: column for place, column in written.items() if order or not column.form.calendar.order}
    order, notes = order or (shown.pop() if len(shown) == 1 else ""), []
    if unsure and not order:
        dated = [column for column in columns if column.role == Role.DATE and column.text is not None]
        order = _order_if_no_matter([column.text for column in dated])
        outcome = f"read as {order}, and have the same sequence either way" if order else "not checked"
        notes.append(
            f"{listed([column.name for column in unsure.values()], 3)}: no cell shows whether the day or the month "
            f"comes first, so these dates are {outcome}. Give --date-order dmy or mdy."
        )
    for place, column in unsure.items():
        form = replace(column.form, calendar=replace(column.form.calendar, order=order))
        known = Field("", Role.DATE, form) if order else Field("", Role.TEXT, why="ambiguous dates")
        columns[place] = known.read(column.name, column.text)
    return notes


def _order_if_no_matter(columns: Sequence[pa.Array]) -> str:
    """Where both readings put all the dates in one sequence, the one that spaces them more evenly. Else empty."""
    cells = pa.concat_arrays([column.cast(pa.string()) for column in columns]).unique()
    days = np.array([Calendar(order).read(cells) for order in ("dmy", "mdy")])
    steps = np.diff(np.unique(days[:, ~np.isnan(days).any(axis=0)], axis=1))
    if (steps <= 0).any():
        return ""
    widest = steps.max(axis=1, initial=0) / steps.sum(axis=1).clip(1)
    return "mdy" if widest[1] < widest[0] else "dmy"

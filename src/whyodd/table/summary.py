"""The schema in words: a few lines above every result, or a line per column."""

import numpy as np
import pandas as pd

from whyodd._base.words import counted, listed, plural
from whyodd.table.typed import Column, Role, Table

_USED = {"Numbers": Role.MEASUREMENT, "Categories": Role.CATEGORY, "Dates": Role.DATE}
_MOST_NOTES, _MOST_NAMES = 10, 20


def summarise(table: Table, private: bool) -> list[str]:
    columns = [column for column in table.columns if not column.absent]
    why = {column.name: _why_unused(column, table.rows) for column in columns}
    used = [column for column in columns if not why[column.name]]
    gaps = {column.name: _gaps(column) for column in used}
    groups = {title: [column.name for column in used if column.role == role] for title, role in _USED.items()}
    groups["Not used"] = [f"{name} ({reason})" for name, reason in why.items() if reason]
    groups["Not in this table"] = [column.name for column in table.columns if column.absent]
    groups["Missing cells"] = [f"{name} ({count:,})" for name, count in gaps.items() if count]
    lines = [f"{counted(table.rows, 'row')}, {len(used):,} of {counted(len(columns), 'column')} used."]
    lines += [f"{title}: {_some(names)}" for title, names in groups.items() if names]
    parts = {"Subject": table.subject, "Time": table.time, "Site": table.site}
    if found := [_part(title, table.columns[place]) for title, place in parts.items() if place is not None]:
        lines.insert(1, " ".join(found))
    notes = _all_notes(table, private)
    more = [f"{counted(len(notes) - _MOST_NOTES, 'more such note')}."] if notes[_MOST_NOTES:] else []
    return lines + notes[:_MOST_NOTES] + more


def describe(table: Table) -> pd.DataFrame:
    """A line per column. It shows the values of categories, but of no identifier or text."""
    lines = [
        {
            "column": column.name,
            "role": f"{column.role}{', time' * (place == table.time)}",
            "missing": _gaps(column) if column.role != Role.IGNORED else 0,
            "misfits": len(column.misfits),
            "holds": _holds(column),
        }
        for place, column in enumerate(table.columns)
    ]
    frame = pd.DataFrame(lines)
    frame.attrs["notes"] = _all_notes(table, private=False)
    return frame


def _some(names: list) -> str:
    return listed(names, _MOST_NAMES) if len(names) > _MOST_NAMES else ", ".join(map(str, names))


def _holds(column: Column) -> str:
    if column.role in (Role.MEASUREMENT, Role.DATE):
        ends = np.fmin.reduce(column.values), np.fmax.reduce(column.values)
        return "" if np.isnan(ends[0]) else " to ".join(map(column.show, dict.fromkeys(ends)))
    if column.role in (Role.CATEGORY, Role.SITE, Role.LABEL):
        return listed((str(level)[:30] for level in column.levels), 5)
    return column.why + (f", {len(column.levels):,} different" if column.levels else "")


def _gaps(column: Column) -> int:
    return int(np.isnan(column.values).sum()) - len(column.misfits)


def _part(title: str, column: Column) -> str:
    return f"{title}: {column.name}" + (f" ({len(column.levels):,})." if column.levels else ".")


def _why_unused(column: Column, rows: int) -> str:
    if column.role in (Role.SUBJECT, Role.SITE):
        return ""
    if column.role in _USED.values():
        return "" if rows == 1 or column.misfits or column.varies else "constant"
    return column.why or str(column.role)


def _all_notes(table: Table, private: bool) -> list[str]:
    return [*table.notes, *(note for column in table.columns for note in _notes(column, private))]


def _notes(column: Column, private: bool) -> list[str]:
    notes = [
        f"{column.name}: a common bound counts as its number."
        if private
        else f"{column.name}: {text!r} counts as {limit:.15g}."
        for text, limit in column.form.limits.items()
    ]
    if count := len(column.misfits):
        first = {text: row for row, text in reversed(list(column.misfits.items()))}
        examples = [
            f"{text[:20]!r} in row {first[text]}" for text in sorted(first, key=first.__getitem__)[:3]
        ]
        kind = "date" if column.role == Role.DATE else "number"
        what = plural(count, f"is not a plain {kind}", f"are not plain {kind}s")
        quoted = "" if private else f" ({', '.join(examples)})"
        notes.append(f"{column.name}: {counted(count, 'cell')} {what}{quoted}.")
    return notes

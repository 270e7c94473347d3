"""Give each column a role and type its cells, or type another table in the same way."""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Self

import numpy as np
import pandas as pd
import pyarrow as pa

from whyodd._base.errors import InputError
from whyodd._base.words import listed
from whyodd.reading.header import name_apart
from whyodd.table import site_role, structure
from whyodd.table.date_order import settle_dates
from whyodd.table.fields import Field, as_cells, is_text
from whyodd.table.hints import hints
from whyodd.table.levels import MAX_CATEGORIES
from whyodd.table.overrides import given_roles
from whyodd.table.roles import infer, is_number
from whyodd.table.typed import FREE_TEXT, ID, INDEX, NAMES, Column, Role, Table, find_name

_CHECKED = (Role.MEASUREMENT, Role.CATEGORY, Role.DATE, Role.SITE)
_WHY = {Role.IDENTIFIER: ID, Role.TEXT: FREE_TEXT, Role.LABEL: "the label", Role.IGNORED: "ignored"}


@dataclass(frozen=True)
class Schema:
    """What it takes to type another table in the same way. Plain data, with no identifier or text in it."""

    fields: list[Field]
    subject: int | None = None
    time: int | None = None
    site: int | None = None
    ids: list[int] = field(default_factory=list)

    @classmethod
    def of(cls, table: Table) -> Self:
        fields = []
        for column in table.columns:
            levels: Any = list(column.levels) if column.role in (Role.CATEGORY, Role.SITE) else []
            name = int(column.name) if isinstance(column.name, int | np.integer) else str(column.name)
            fields.append(Field(name, column.role, column.form, levels, column.why))
        return cls(fields, table.subject, table.time, table.site, list(table.ids))

    @property
    def names(self) -> list[str | int]:
        return [field.name for field in self.fields]

    def apply(self, data: pd.DataFrame | pd.Series | Mapping) -> Table:
        """The schema's columns at their positions, empty and `absent` where `data` lacks one; then its others, ignored.

        A Series or a dict is one record. A known category keeps its code, and new ones follow.
        """
        about, given, rows = _unpack(data)
        labels = {str(name): name for name in given}
        columns = []
        for known in self.fields:
            source = str(known.form.source(known.name))
            if source not in labels:
                empty = Column(known.name, known.role, np.full(rows, np.nan), known.levels, form=known.form)
                columns.append(replace(empty, unit=known.form.notation.unit, why=known.why, absent=True))
                continue
            label = labels[source]
            cells = as_cells(label, given[label], known.levels)
            unit = about.get("units", {}).get(label)
            if unit and known.role == Role.MEASUREMENT and unit != known.form.notation.unit:
                cells = as_cells(label, pd.Series(given[label]).map(f"{{:.15g}} {unit}".format, "ignore"))
            if "decimal" in about and about["decimal"] != known.form.notation.decimal:
                notation = replace(known.form.notation, decimal=about["decimal"])
                known = replace(known, form=replace(known.form, notation=notation))
            columns.append(known.read(label if known.form.part is None else known.name, cells))
        sources = {str(column.source) for column in columns}
        extra = Field("", Role.IGNORED, why="not in the reference")
        columns += [
            extra.read(label, pa.nulls(rows)) for name, label in labels.items() if name not in sources
        ]
        ids = [place for place in self.ids if not columns[place].absent]
        return Table(columns, self.subject, self.time, self.site, list(about.get("notes", ())), ids)


def _unpack(data: Any) -> tuple[dict, dict[Hashable, Any], int]:
    """What the reader noted, the columns under different names, and the number of rows."""
    if not isinstance(data, pd.DataFrame):
        return {}, {name: [cell] for name, cell in data.items()}, 1
    about = data.attrs
    if about:
        data = data.copy(deep=False)
        data.attrs = {}  # pandas would copy them for every column
    names = name_apart(list(data.columns))
    if len(data) == 1 and np.float32 not in list(data.dtypes):  # faster, but it would widen those
        return about, {name: [cell] for name, cell in zip(names, data.to_numpy(object)[0], strict=True)}, 1
    return about, {name: column for name, (_, column) in zip(names, data.items(), strict=True)}, len(data)


def type_table(
    frame: pd.DataFrame,
    *,
    subject: Hashable | None = None,
    time: Hashable | None = None,
    site: Hashable | None = None,
    date_order: str | None = None,
    **given: Any,
) -> Table:
    """Decide what each column is, and type its cells.

    `id`, `ignore`, `label`, `feature` and `categorical` name columns whose part is not to be guessed, and
    `roles` maps any column to its role. False for `subject`, `time` or `site` says that there is none.
    """
    about, cells, rows = _unpack(frame)
    if rows < 2:
        raise InputError(f"Too few rows: the table has {rows}, and there is nothing to compare.")
    if not cells:
        raise InputError("The table has no columns.")
    roles = given_roles(list(cells), **given)
    if about.get("label") in cells:
        roles.setdefault(about["label"], Role.IGNORED if Role.LABEL in roles.values() else Role.LABEL)
    parts = {"subject": subject, "time": time, "site": site}
    parts |= {str(role): name for name, role in roles.items() if role in (Role.SUBJECT, Role.SITE)}
    columns = [column for name in cells for column in _typed(name, cells[name], roles.get(name), about)]
    pa.default_memory_pool().release_unused()
    notes = [*about.get("notes", ()), *settle_dates(columns, date_order)]
    free = [p for p, column in enumerate(columns) if roles.get(column.source) in (None, Role.IDENTIFIER)]
    places = _find_parts(columns, cells, parts, [] if about.get("matrix") else free)
    if not any(column.role in _CHECKED and (column.misfits or column.varies) for column in columns):
        reasons = [f"{column.name} ({column.why or 'constant'})" for column in columns]
        raise InputError(f"No column can be used: {listed(reasons, 6)}.")
    names = [column.name for column in columns]
    ids = [names.index(name) for name, role in roles.items() if role == Role.IDENTIFIER]
    return Table(columns, notes=notes, ids=ids, **places)


def _typed(name: Hashable, column: pd.Series, role: Any, about: dict) -> list[Column]:
    cells = pa.nulls(len(column)) if role == Role.IGNORED else as_cells(name, column)
    decimal = about.get("decimal", ".")
    if role is None and is_number(cells) and (about.get("matrix") or not isinstance(name, str)):
        role = Role.MEASUREMENT
    if role == "feature":
        role = Role.MEASUREMENT if _holds_numbers(name, cells, decimal) else Role.CATEGORY
    if role in (None, Role.MEASUREMENT, Role.DATE):
        columns = infer(name, cells, decimal, role)
    else:
        columns = [Field("", role, why=_WHY.get(role, "")).read(name, cells)]
    if role is None and name in about.get("index", ()) and columns[0].role not in (Role.DATE, Role.TEXT):
        return [Field("", Role.IDENTIFIER, why=INDEX if "index" in hints(name) else ID).read(name, cells)]
    if columns[0].role == Role.CATEGORY and len(columns[0].levels) > MAX_CATEGORIES:
        raise InputError(f"Column {name!r} has more than {MAX_CATEGORIES:,} categories.")
    if columns[0].role == Role.MEASUREMENT and (unit := about.get("units", {}).get(name)):
        form = replace(
            columns[0].form, notation=replace(columns[0].form.notation, unit=unit, decimal=decimal)
        )
        return [replace(columns[0], unit=unit, form=form)]
    return columns


def _holds_numbers(name: Hashable, cells: pa.Array, decimal: str) -> bool:
    if not is_text(cells):
        return is_number(cells) or pa.types.is_temporal(cells.type)
    return 2 * len(infer(name, cells, decimal, Role.MEASUREMENT)[0].filled()) > len(cells) - cells.null_count


def _find_parts(columns: list[Column], cells: dict, given: dict[str, Any], free: list[int]) -> dict[str, Any]:
    """The positions of subject, time and site. Their columns take on the role, in place."""
    names = [column.name for column in columns]
    places: dict[str, int | None] = {}
    for part, name in given.items():
        if name is not None:
            is_none = name is False or (name == "none" and name not in names)
            places[part] = None if is_none else names.index(find_name(names, name))
    free = [place for place in free if place not in places.values()]
    if "site" not in places:
        places["site"] = site_role.by_words(columns, free)
    if "subject" not in places:
        places["subject"] = structure.find_subject(columns, [p for p in free if p != places["site"]])
    if places["site"] is None and given["site"] is None:
        places["site"] = site_role.by_values(columns, free, places["subject"])
    for role in (Role.SUBJECT, Role.SITE):
        if (place := places[role]) is not None:
            column = columns[place]
            if not column.levels:
                column = Field("", role).read(column.name, as_cells(column.name, cells[column.source]))
            why = "" if role == Role.SITE else NAMES if column.why == NAMES else ID
            columns[place] = replace(column, role=role, why=why)
    if "time" not in places:
        places["time"] = structure.find_time(columns, places["subject"])
    elif (place := places["time"]) is not None and columns[place].role not in (Role.DATE, Role.MEASUREMENT):
        name, cells_of = names[place], as_cells(names[place], cells[names[place]])
        if place in (places["subject"], places["site"]) or not _holds_numbers(name, cells_of, "."):
            raise InputError(
                f"Column {name!r} cannot be the time: it must hold numbers, or dates in a known order."
            )
        columns[place] = infer(name, cells_of, given=Role.MEASUREMENT)[0]
    return places

"""Sort a table's columns into features, identifiers and a label."""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from whyodd._base.errors import InputError, unknown
from whyodd.table.columns import kinds
from whyodd.table.columns.strays import find_limits, settle

Names = Iterable[Hashable]
Limits = dict[Hashable, dict[str, float]]  # per column, the value of bounds such as <0.5


@dataclass(frozen=True)
class Table:
    """`features` are floats or categories. `unused` says why each other column is not among them."""

    features: pd.DataFrame
    identifiers: pd.DataFrame
    label: pd.Series | None
    unused: dict[Hashable, str]
    notes: list[str]
    constant: list[Hashable] = field(default_factory=list)  # features, but of no use
    limits: Limits = field(default_factory=dict)

    def summary(self) -> list[str]:
        """A few lines on which columns are used, which are not, and why."""
        used = self.features.dtypes[~self.features.columns.isin(self.constant)]
        unused = self.unused | dict.fromkeys(self.constant, "constant")
        groups = {
            "Numbers": [name for name, dtype in used.items() if dtype.kind == "f"],
            "Categories": [name for name, dtype in used.items() if dtype.kind != "f"],
            "Not used": [f"{name} ({why})" for name, why in unused.items()],
        }
        rows = f"{len(self.features):,} row{'s' * (len(self.features) != 1)}"
        lines = [f"{rows}, {len(used):,} of {len(used) + len(unused):,} columns used."]
        lines += [f"{title}: {_some(names, 20)}" for title, names in groups.items() if names]
        gaps = self.features.isna().sum()[~self.features.columns.isin(self.constant)]
        if gaps.any():
            counts = [f"{name} ({count:,})" for name, count in gaps[gaps > 0].items()]
            lines.append(f"Missing cells, never given as a reason: {_some(counts, 8)}")
        return (
            lines
            + self.notes[:10]
            + ([f"{len(self.notes) - 10} more such notes."] if self.notes[10:] else [])
        )


def split_columns(
    frame: pd.DataFrame,
    id: Names = (),
    ignore: Names = (),
    label: Hashable | None = None,
    *,
    feature: Names = (),
    categorical: Names = (),
) -> Table:
    """Decide what each column is. The arguments name columns whose part is not to be guessed."""
    _check_shape(frame)
    about = frame.attrs
    frame = frame.copy(deep=False)
    frame.attrs = {}  # pandas would copy them for every column
    roles = _roles(frame, id=id, ignore=ignore, label=label, feature=feature, categorical=categorical)
    if about.get("label") in frame.columns.dropna():
        roles.setdefault(about["label"], "label" if label is None else "ignore")
    limits: Limits = {}
    serials = set(about.get("serials", ()))
    features: dict[Hashable, np.ndarray | pd.Categorical] = {}
    unused: dict[Hashable, str] = {}
    notes = list(about.get("notes", ()))
    for name, column in frame.items():
        role = roles.get(name)
        if role in ("id", "ignore", "label"):
            unused[name] = {"id": "an ID", "ignore": "ignored", "label": "the label"}[role]
        elif role is None and name in about.get("index", ()):
            unused[name] = "a saved index" if name == "index" else "an ID"
        elif isinstance(outcome := _feature(name, column, role, name in serials, notes, limits), str):
            unused[name] = outcome
        else:
            features[name] = outcome
    table = pd.DataFrame(dict(enumerate(features.values())), index=frame.index, copy=False)
    table.columns = frame.columns[[name in features for name in frame.columns]]
    constant = [name for name, column in table.items() if not _varies(column)]
    if len(constant) == len(features):
        reasons = [f"{name} ({unused.get(name, 'constant')})" for name in frame.columns]
        raise InputError(f"No column can be used: {_some(reasons, 6)}.")
    chosen = [name for name, role in roles.items() if role == "id"]
    found = [name for name, why in unused.items() if name not in roles and why != "empty"]
    # The ID that tells most records apart comes first: the patient's, rather than the site's.
    found.sort(key=lambda name: -frame[name].head(1000).astype(str).nunique() * (unused[name] == "an ID"))
    labels = [frame[name] for name, role in roles.items() if role == "label"]
    return Table(table, frame[chosen + found], labels[0] if labels else None, unused, notes, constant, limits)


def find_column(frame: pd.DataFrame, name: Hashable) -> Hashable:
    """The column with this label, or whose label is written like it."""
    for same in (lambda other: other == name, lambda other: str(other) == str(name).strip()):
        for other in filter(same, frame.columns):
            return other
    raise unknown("column", name, frame.columns)


def check_names(frame: pd.DataFrame) -> None:
    if frame.columns.has_duplicates:
        name = frame.columns[frame.columns.duplicated()].tolist()[0]
        raise InputError(f"Several columns are named {name!r}. Give each its own name.")


def _check_shape(frame: pd.DataFrame) -> None:
    check_names(frame)
    if len(frame) < 2:
        raise InputError(f"Too few rows: the table has {len(frame)}, and there is nothing to compare.")
    if frame.shape[1] == 0:
        raise InputError("The table has no columns.")


def _roles(frame: pd.DataFrame, label: Hashable | None, **given: Names) -> dict[Hashable, str]:
    roles: dict[Hashable, str] = {}
    for role, names in (given | {"label": [] if label is None else [label]}).items():
        for name in [names] if isinstance(names, str) or not isinstance(names, Iterable) else names:
            column = find_column(frame, name)
            if roles.get(column, role) != role and (roles[column], role) != ("feature", "categorical"):
                raise InputError(f"Column {name!r} is given as both {roles[column]} and {role}.")
            roles[column] = role
    return roles


def _feature(
    name: Hashable, column: pd.Series, role: str | None, serial: bool, notes: list[str], limits: Limits
) -> np.ndarray | pd.Categorical | str:
    """The column as a feature, or the reason why it is none."""
    if column.dtype.kind == "c":
        raise InputError(f"Column {name!r} holds complex numbers.")
    if role != "categorical" and kinds.is_numeric(column):
        values, strays = kinds.parse_numbers(column)
        if np.isnan(values).all():
            return "empty"
        check_finite(name, values)
        if role is None and (why := kinds.why_numbers_identify(name, values, serial)):
            return why
        if role is not None or not kinds.are_codes(name, values):
            limits[name] = find_limits(values, strays)
            notes += settle(name, values, strays, limits[name])
            return values
    if role is None and (why := kinds.why_text_identifies(name, column)):
        return why
    categories = kinds.as_categories(column)
    if len(categories.categories) > kinds.MAX_CATEGORIES:
        raise InputError(f"Column {name!r} has more than {kinds.MAX_CATEGORIES:,} categories.")
    return categories


def check_finite(name: Hashable, values: np.ndarray) -> None:
    """Some programs write the largest float for infinity, and no axis or sum can hold that."""
    if len(rows := np.flatnonzero(np.abs(values) > 1e305)):
        size = "infinite" if np.isinf(values[rows[0]]) else "as good as infinite"
        raise InputError(f"Column {name!r} is {size} in row {rows[0]}. Correct the cell or leave it empty.")


def _varies(column: pd.Series) -> bool:
    if isinstance(column.dtype, pd.CategoricalDtype):
        return len(column.cat.categories) > 1
    return bool(column.min() < column.max())


def _some(items: list, limit: int) -> str:
    more = f" and {len(items) - limit:,} more" if len(items) > limit else ""
    return ", ".join(map(str, items[:limit])) + more

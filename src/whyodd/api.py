"""The public functions: from DataFrames and arrays to the numerical code, and back.

Each takes the `COLUMN_KEYWORDS`, which say what is not to be guessed about the columns. Any other keyword is a
setting of the method, or in `detect` of the detector.
"""

from collections.abc import Hashable, Iterable, Sequence
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from whyodd._base.errors import InputError, unknown
from whyodd._base.words import counted
from whyodd.aspects.methods import Method, method_of
from whyodd.aspects.outlying import score_aspects
from whyodd.aspects.published import SEARCH
from whyodd.checks.rules import Rules
from whyodd.model.answers import results_frame
from whyodd.model.audit import Audit
from whyodd.model.explainer import Explainer
from whyodd.model.fitted import Fitted, check_rows
from whyodd.model.streaming import stream
from whyodd.reading import batches
from whyodd.render.queries import Round
from whyodd.table.inputs import Data, as_frame, as_records, check_order, prepare
from whyodd.table.schema import type_table
from whyodd.table.summary import describe
from whyodd.table.typed import Table

COLUMN_KEYWORDS = (
    "id",
    "ignore",
    "label",
    "feature",
    "categorical",
    "subject",
    "time",
    "site",
    "roles",
    "date_order",
)
Location = str | PathLike


class Model:
    """What whyodd learnt from one table, to check others by. `fit` and `load` make one."""

    def __init__(self, fitted: Fitted) -> None:
        self.fitted = fitted

    @classmethod
    def of(cls, table: Table, seed: int) -> "Model":
        check_rows(table)
        return cls(Fitted.of(table, seed).with_standings(table))

    def check(
        self, data: Data | Location, *, rules: Any = None, queries: Any = None, answered: Any = None
    ) -> pd.DataFrame:
        """As `whyodd.check`, for a table, one record, or the path of a Parquet file or folder of any size."""
        return check(data, reference=self, rules=rules, queries=queries, answered=answered)

    def explain(
        self, data: Data, rows: Any = None, *, top: int = 10, max_size: int | None = None
    ) -> pd.DataFrame:
        """As `whyodd.explain`, for a table or one record."""
        return explain(data, rows, max_size=max_size, top=top, reference=self)

    def save(self, path: Location) -> None:
        from whyodd.model.storage import write_model

        write_model(self.fitted, Path(path))

    def __repr__(self) -> str:
        return f"<whyodd model of {counted(len(self.fitted.schema.fields), 'column')}>"


def fit(data: Data, *, seed: int = 0, **columns: Any) -> Model:
    """Learn what is usual in a table, to check later records against it."""
    table, _ = prepare(data, **_columns(columns))
    return Model.of(table, seed)


def load(path: Location) -> Model:
    """The model that `Model.save` or `whyodd fit` wrote."""
    from whyodd.model.storage import read_model

    return Model(read_model(Path(path)))


def check(
    data: Data | Location,
    *,
    reference: Data | Model | None = None,
    rules: Any = None,
    seed: int = 0,
    queries: Any = None,
    answered: Any = None,
    **columns: Any,
) -> pd.DataFrame:
    """Every finding in a table and nothing ordinary, the worst problem first.

    `queries` names a list to write. Findings with an answer in the list or lists `answered` are left out.
    """
    lists = Round.prepare(answered, queries)
    return lists.close(audit(data, reference=reference, rules=rules, seed=seed, **columns)).to_frame()


def audit(
    data: Data | Location,
    *,
    reference: Data | Model | None = None,
    rules: Any = None,
    seed: int = 0,
    **columns: Any,
) -> Audit:
    """What `check` finds, as the commands need it. With a model, a path is that of Parquet, and is streamed."""
    rules = Rules.read(rules)
    if isinstance(reference, Model) and isinstance(data, str | PathLike):
        _refuse_columns(columns)
        path = Path(data)
        return stream(reference.fitted, lambda: batches(path)[1], batches(path)[0], rules)
    table, known = _prepare(data, reference, columns)
    if isinstance(known, Fitted):
        return known.examine(table, new=True).audit(rules)
    if known:
        check_rows(known)
    return replace(
        Fitted.of(known or table, seed).examine(table, known is not None).audit(rules), reference=known
    )


def explainer_of(
    data: Data,
    reference: Data | Model | None = None,
    max_size: int | None = None,
    seed: int = 0,
    **columns: Any,
) -> Explainer:
    """What `explain` draws on, as the commands need it."""
    return Explainer(*_prepare(data, reference, columns), max_size, seed)


def schema(data: Data, **columns: Any) -> pd.DataFrame:
    """A line per column: its role, its missing and misfit cells, and what it holds."""
    return describe(type_table(as_frame(data), **columns))


def detect(data: Data, detector: Any = "iforest", seed: int = 0, **columns: Any) -> np.ndarray:
    """An anomaly score per row; higher is more anomalous.

    `detector` is "subspace", the name of a module of PyOD, or a detector like PyOD's.
    """
    settings = _take_settings(columns)
    if detector == "subspace" and settings:
        raise unknown("keyword", min(settings), COLUMN_KEYWORDS)
    return explainer_of(data, seed=seed, **columns).detect(detector, **settings)


def explain(
    data: Data,
    rows: Iterable[int] | int | None = None,
    method: Any = "auto",
    max_size: int | None = None,
    seed: int = 0,
    *,
    top: int = 10,
    detector: Any = "subspace",
    reference: Data | Model | None = None,
    width: int = SEARCH["width"],
    trivial_share: float = SEARCH["trivial_share"],
    **columns: Any,
) -> pd.DataFrame:
    """For each row, the subspace in which it is most outlying, its score and quality, and a plain reason.

    `rows` are positions, counted from 0, or a mask. Without them, `detector` picks the `top` most anomalous.
    With a `reference` table, `data` holds new records that are each compared with that table.
    """
    chosen = _method(method, columns)
    explainer = explainer_of(data, reference, max_size, seed, **columns)
    queries = explainer.top_rows(top, detector) if rows is None else _positions(rows, data, explainer)
    findings = explainer.explain(queries, chosen, width=width, trivial_share=trivial_share)
    result = results_frame(explainer, findings, method)
    result.attrs["summary"] = explainer.table.summary()
    return result


def plot(
    data: Data, result: Any, ax: Any = None, *, reference: Data | Model | None = None, **columns: Any
) -> Any:
    """Plot records of `explain`'s result among the other rows, each in the columns of its reason.

    `result` is the whole DataFrame or one line of it. `ax` is one Axes, which shows the first record, or
    several. Without it, a new Figure gets a panel per record. Returns the Axes, or an array of them.
    Pass `reference` and the keywords on columns as they were passed to `explain`.
    """
    from whyodd.plots.odd_rows import plot_results

    return plot_results(explainer_of(data, reference, **columns), result, ax)


def score_subspaces(
    data: Data,
    rows: Iterable[int] | int,
    subspaces: Iterable[Sequence[Hashable]],
    method: Any,
    seed: int = 0,
    **columns: Any,
) -> np.ndarray:
    """An array (rows, subspaces) of scores in the method's own units; NaN where the row misses a value."""
    chosen = _method(method, columns)
    explainer = explainer_of(data, seed=seed, **columns)
    features = explainer.features
    position = {name: place for place, name in enumerate(features.names)}
    asked = [_listed(subspace) for subspace in subspaces]
    for subspace in asked:
        if not subspace or len(set(subspace)) < len(subspace):
            raise InputError(f"A subspace needs one or more different columns, not {tuple(subspace)}.")
        for name in set(subspace) - position.keys():
            raise unknown("feature", name, position)
    positions = [[position[name] for name in subspace] for subspace in asked]
    queries = _positions(rows, data, explainer)
    if method != "auto":
        return score_aspects(features, queries, positions, chosen, seed)
    scores = np.empty((len(queries), len(positions)))
    for place, subspace in enumerate(positions):
        scores[:, place] = explainer.examination.score_subspace(
            queries, [features.places[at] for at in subspace]
        )
        scores[np.isnan(features.values[queries][:, subspace]).any(axis=1), place] = np.nan
    return scores


def _prepare(
    data: Any, reference: Data | Model | None, columns: dict[str, Any]
) -> tuple[Table, Table | Fitted | None]:
    if isinstance(reference, str | PathLike):
        raise InputError("A reference is no path: whyodd.read_table reads a table, and whyodd.load a model.")
    if not isinstance(reference, Model):
        return prepare(data, reference, **_columns(columns))
    _refuse_columns(columns)
    schema = reference.fitted.schema
    return schema.apply(as_records(data, schema.names)), reference.fitted


def _columns(keywords: dict[str, Any]) -> dict[str, Any]:
    for key in keywords.keys() - set(COLUMN_KEYWORDS):
        raise unknown("keyword", key, COLUMN_KEYWORDS)
    return keywords


def _refuse_columns(keywords: dict[str, Any]) -> None:
    if given := [key for key, value in _columns(keywords).items() if value is not None and _listed(value)]:
        raise InputError(f"A model has settled what each column is. Give {given[0]!r} when you fit it.")


def _take_settings(keywords: dict[str, Any]) -> dict[str, Any]:
    """Remove and return the keywords that name no column."""
    return {key: keywords.pop(key) for key in list(keywords) if key not in COLUMN_KEYWORDS}


def _method(method: Any, keywords: dict[str, Any]) -> Method | str:
    settings = _take_settings(keywords)
    if method == "auto" and settings:
        raise InputError(f"The method auto has no settings, so it cannot take {min(settings)!r}.")
    return "auto" if method == "auto" else method_of(method, settings)


def _positions(rows: Any, data: Data, explainer: Explainer) -> list[int]:
    if isinstance(rows, pd.Series) and rows.dtype.kind == "b":
        check_order(rows, data, "mask of rows")
        rows = rows.fillna(False)
    return explainer.check(_listed(rows))


def _listed(items: Any) -> list:
    return list(items) if pd.api.types.is_list_like(items) else [items]

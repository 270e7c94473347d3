"""The public functions: from DataFrames and arrays to the numerical code, and back.

Each takes the keywords `id`, `ignore`, `label`, `feature` and `categorical`, which name columns whose part
is not to be guessed. Any other keyword is a setting of the method, or in `detect` of the detector.
"""

from collections.abc import Hashable, Iterable, Sequence
from typing import Any

import numpy as np
import pandas as pd

from whyodd._base.errors import InputError, unknown
from whyodd.aspects.methods import Method, method_of
from whyodd.aspects.outlying import score_aspects
from whyodd.aspects.published import SEARCH
from whyodd.checks.rules import Rules
from whyodd.model.answers import results_frame
from whyodd.model.audit import Audit
from whyodd.model.explainer import Explainer
from whyodd.model.fitted import Fitted
from whyodd.render.queries import Round
from whyodd.table.inputs import Data, as_frame, check_order, prepare
from whyodd.table.schema import type_table
from whyodd.table.summary import describe

COLUMN_KEYWORDS = ("id", "ignore", "label", "feature", "categorical", "subject", "time", "site")


def check(
    data: Data,
    *,
    reference: Data | None = None,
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
    data: Data, *, reference: Data | None = None, rules: Any = None, seed: int = 0, **columns: Any
) -> Audit:
    """What `check` finds, as the commands need it."""
    rules = Rules.read(rules)
    table = type_table(as_frame(data if reference is None else reference), **columns)
    fitted = Fitted.of(table, seed)
    if reference is None:
        return fitted.audit(table, new=False, rules=rules)
    return fitted.audit(fitted.schema.apply(as_frame(data)), new=True, rules=rules)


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
    _, features, _ = prepare(data, **columns)
    explainer = Explainer(features, seed=seed)
    return explainer.model.score_rows() if detector == "subspace" else explainer.detect(detector, **settings)


def explain(
    data: Data,
    rows: Iterable[int] | int | None = None,
    method: Any = "auto",
    max_size: int | None = None,
    seed: int = 0,
    *,
    top: int = 10,
    detector: Any = "subspace",
    reference: Data | None = None,
    width: int = SEARCH["width"],
    trivial_share: float = SEARCH["trivial_share"],
    **columns: Any,
) -> pd.DataFrame:
    """For each row, the subspace in which it is most outlying, its score and quality, and a plain reason.

    `rows` are positions, counted from 0, or a mask. Without them, `detector` picks the `top` most anomalous.
    With a `reference` table, `data` holds new records that are each compared with that table.
    """
    chosen = _method(method, columns)
    table, features, new = prepare(data, reference, **columns)
    explainer = Explainer(features, new, max_size, seed)
    queries = explainer.top_rows(top, detector) if rows is None else _positions(rows, data, explainer)
    findings = explainer.explain(queries, chosen, width=width, trivial_share=trivial_share)
    result = results_frame(explainer, findings, method)
    result.attrs["summary"] = table.summary()
    return result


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
    _, features, _ = prepare(data, **columns)
    position = {name: place for place, name in enumerate(features.names)}
    asked = [_listed(subspace) for subspace in subspaces]
    for subspace in asked:
        if not subspace or len(set(subspace)) < len(subspace):
            raise InputError(f"A subspace needs one or more different columns, not {tuple(subspace)}.")
        for name in set(subspace) - position.keys():
            raise unknown("feature", name, position)
    positions = [[position[name] for name in subspace] for subspace in asked]
    explainer = Explainer(features, seed=seed)
    queries = _positions(rows, data, explainer)
    if method != "auto":
        return score_aspects(features, queries, positions, chosen, seed)
    scores = explainer.model.score_subspaces(queries, positions)
    gaps = np.isnan(features.values[queries])
    for place, subspace in enumerate(positions):
        scores[gaps[:, subspace].any(axis=1), place] = np.nan
    return scores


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

"""A user's detector, scorer or explainer in the form of whyodd's own. docs/own-method.md states the contracts.

Each gets a copy of the scaled table, and all that it returns is checked.
"""

import reprlib
from collections.abc import Iterable, Mapping, Sequence
from copy import deepcopy
from dataclasses import dataclass
from inspect import isclass
from numbers import Integral
from typing import Any, Self

import numpy as np

from whyodd._base.errors import InputError
from whyodd._base.words import counted
from whyodd.aspects.combinations import NONE
from whyodd.aspects.outside_code import blamed, check_call, is_address, load, name_of, parameters, seeded


@dataclass
class Plugin:
    name: str
    code: Any  # a function, a class or an object
    settings: Mapping[str, Any]

    @property
    def who(self) -> str:
        return f"The {type(self).__name__.removeprefix('Outside').lower()} {self.name!r}"

    def built(self, seed: int) -> tuple[Any, Mapping[str, Any]]:
        """The object to use, and the settings that are left for calling it. A class takes them all."""
        if not isclass(self.code):
            return self.code, self.settings
        settings = seeded(self.code, self.settings, seed)
        check_call(self.who, self.code, [], settings)
        with blamed(self.who):
            return self.code(**settings), {}

    def fit_to(self, model: Any, matrix: np.ndarray) -> None:
        check_call(self.who, model.fit, ["X"], {})
        with blamed(self.who):
            model.fit(matrix)

    def refuse(self, wanted: str, got: Any) -> InputError:
        shown = f"an array of shape {got.shape}" if getattr(got, "size", 0) > 1 else reprlib.repr(got)
        return InputError(f"{self.who} must give {wanted}, but gave {shown}.")

    def numbers(self, got: Any, shape: tuple[int, ...], wanted: str) -> np.ndarray:
        try:
            scores = np.asarray(got)
        except ValueError:
            raise self.refuse(wanted, got) from None
        if scores.shape != shape or scores.dtype.kind not in "biuf":
            raise self.refuse(wanted, got)
        if not np.isfinite(scores).all():
            raise self.refuse(wanted, float(scores[~np.isfinite(scores)][0]))
        return scores.astype(float)


@dataclass
class OutsideDetector(Plugin):
    random_state: int | None = None  # anomaly_scores sets it, as for a detector of PyOD

    def fit(self, matrix: np.ndarray) -> Self:
        seed = self.random_state or 0
        model, left = self.built(seed)
        if not hasattr(model, "fit"):
            raise InputError(f"{self.who} must have a method fit(X) that sets decision_scores_.")
        if left:
            raise InputError(f"{self.who} is an object, and so takes no settings. Pass its class instead.")
        model = model if isclass(self.code) else deepcopy(model)
        if getattr(model, "random_state", seed) is None:
            model.random_state = seed
        self.fit_to(model, matrix.copy())
        if not hasattr(model, "decision_scores_"):
            raise InputError(f"{self.who} must set decision_scores_ in fit(X), and did not.")
        wanted = f"a finite number for each of the {counted(len(matrix), 'row')} in decision_scores_"
        self.decision_scores_ = self.numbers(model.decision_scores_, (len(matrix),), wanted)
        return self


class OutsideScorer(Plugin):
    def on(self, matrix: np.ndarray, seed: int) -> Any:
        """A function from `rows` and `subspaces` to their scores in this table."""
        model, settings = self.built(seed)
        table = np.array(matrix, order="F")  # a scorer reads whole columns
        if hasattr(model, "fit"):
            self.fit_to(model, table)
        score = getattr(model, "score", model)
        settings = seeded(score, settings, seed) if callable(score) else settings
        check_call(self.who, score, ["X", "row", "subspace"], settings)

        def score_one(row: int, subspace: list[int]) -> Any:
            subspace = [column for column in subspace if column != NONE]
            with blamed(self.who):
                got = score(table, row, subspace, **settings)
            return self.numbers(got, (), f"one finite number for row {row} in subspace {subspace}")

        return lambda rows, subspaces: np.array([list(map(score_one, rows.tolist(), subspaces.tolist()))])


class OutsideExplainer(Plugin):
    def explain(self, matrix: np.ndarray, rows: Sequence[int], seed: int) -> list[np.ndarray]:
        """Each row's columns, sorted."""
        explain, settings = self.built(seed)
        check_call(self.who, explain, ["X", "rows", "seed"], settings)
        with blamed(self.who):
            got = explain(matrix.copy(), list(rows), seed, **settings)
            got = list(got) if isinstance(got, Iterable) else got
        if not isinstance(got, list) or len(got) != len(rows):
            raise self.refuse(f"one tuple of column positions for each of {counted(len(rows), 'row')}", got)
        return [self._columns(each, row, matrix.shape[1]) for row, each in zip(rows, got, strict=True)]

    def _columns(self, got: Any, row: int, count: int) -> np.ndarray:
        columns = list(got) if np.iterable(got) else []
        whole = all(isinstance(each, Integral) and not isinstance(each, bool) for each in columns)
        if not (columns and whole and len(set(columns) & set(range(count))) == len(columns)):
            wanted = f"a tuple of different column positions from 0 to {count - 1} for row {row}"
            raise self.refuse(wanted, got.tolist() if isinstance(got, np.ndarray) else got)
        return np.sort(columns)


def is_scorer(code: Any) -> bool:
    """A scorer has a method `score` or an argument `subspace`. Anything else is taken for an explainer."""
    call = code.__call__ if isclass(code) else code
    return hasattr(code, "score") or (callable(call) and "subspace" in parameters(call))


def detector_of(detector: Any, settings: Mapping[str, Any], name: str | None = None) -> Any:
    """What `anomaly_scores` takes: a built-in detector's name as it is, and anything else as a plug-in."""
    if isinstance(detector, str) and not is_address(detector):
        return detector
    return OutsideDetector(name or name_of(detector), load(detector), settings)

"""Anomaly scores for every row, from any detector of PyOD."""

import inspect
import warnings
from collections.abc import Mapping
from copy import deepcopy
from importlib import import_module
from typing import Any

import numpy as np

from whyodd._base.errors import InputError, unknown
from whyodd.aspects.pyod_names import pyod_module

# The settings of Samariya et al., where they differ from PyOD's defaults.
PAPER_SETTINGS: dict[str, dict[str, Any]] = {
    "lof": {"n_neighbors": 10},
    "sp": {"subset_size": 20},
    "inne": {"n_estimators": 100},
}


def build_detector(name: str, rows: int, seed: int, settings: Mapping[str, Any] | None = None) -> Any:
    """The detector in `pyod.models.<name>`, seeded if it is random."""
    module_name = pyod_module(name)
    from pyod.models.base import BaseDetector

    try:
        module = import_module(module_name)
    except ImportError as error:
        raise InputError(f"Detector {name!r} needs a package that is not installed: {error}") from error
    classes = [
        member
        for _, member in inspect.getmembers(module, inspect.isclass)
        if issubclass(member, BaseDetector)
        and member.__module__ == module.__name__
        and not inspect.isabstract(member)
    ]
    if not classes:
        raise InputError(f"{module_name} holds no detector.")
    accepted = inspect.signature(classes[0]).parameters
    arguments = {**PAPER_SETTINGS.get(name, {}), **(settings or {})}
    for key in arguments.keys() - accepted.keys():
        raise unknown(f"setting of {name}", key, accepted)
    for key in arguments.keys() & {"max_samples", "subset_size"}:
        if isinstance(arguments[key], int):
            arguments[key] = min(arguments[key], rows)
    if "random_state" in accepted:
        arguments.setdefault("random_state", seed)
    return classes[0](**arguments)


def anomaly_scores(
    matrix: np.ndarray, detector: Any, seed: int = 0, settings: Mapping[str, Any] | None = None
) -> np.ndarray:
    """Fit a detector, given by name or as a PyOD object that stays untouched. Higher is more anomalous."""
    by_name = isinstance(detector, str)
    model = build_detector(detector, len(matrix), seed, settings) if by_name else deepcopy(detector)
    if getattr(model, "random_state", seed) is None:
        model.random_state = seed
    with warnings.catch_warnings():
        # A small table simply has fewer neighbours.
        warnings.filterwarnings("ignore", "n_neighbors .* is greater than")
        model.fit(matrix)
    return np.asarray(model.decision_scores_, dtype=float)


def top_rows(scores: np.ndarray, count: int) -> list[int]:
    """The rows with the highest scores, ties going to the lower row."""
    return np.argsort(-scores, kind="stable")[:count].tolist()

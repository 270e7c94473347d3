"""Anomaly scores for every row, from a detector of PyOD or one that is used in the same way."""

import inspect
import sys
import warnings
from collections.abc import Mapping
from contextlib import redirect_stdout
from copy import deepcopy
from importlib import import_module
from typing import Any

import numpy as np

from whyodd._base.errors import InputError, unknown
from whyodd._base.words import counted
from whyodd.aspects.published import SETTINGS
from whyodd.aspects.pyod_names import OWN, pyod_module

PAIRWISE = {"cof", "kpca", "loci", "rgraph", "sod", "sos"}  # these hold a number for each pair of rows
MAX_PAIRWISE_ROWS = 20_000  # 3.2 GB of such numbers
INSTEAD = "Try 'ensemble' or 'iforest'."


def _detector_class(name: str) -> type:
    try:
        with redirect_stdout(None):  # PyOD prints what is missing, and then raises it too
            module = import_module(pyod_module(name))
    except ImportError as error:
        raise InputError(f"Detector {name!r} needs a package that is not installed: {error}") from error
    for _, member in inspect.getmembers(module, inspect.isclass):
        if member.__module__ == module.__name__ and (name in OWN or hasattr(member, "decision_function")):
            return member
    raise InputError(f"{module.__name__} holds no detector.")


def build_detector(name: str, rows: int, seed: int, settings: Mapping[str, Any] | None = None) -> Any:
    """The named detector with the paper's settings, if it gives any, and seeded if it is random."""
    if name in PAIRWISE and rows > MAX_PAIRWISE_ROWS:
        raise InputError(
            f"Detector {name!r} compares every row with every other, and its limit is {MAX_PAIRWISE_ROWS:,} "
            f"rows; the table has {rows:,}. {INSTEAD}"
        )
    detector = _detector_class(name)
    accepted = inspect.signature(detector).parameters
    arguments = {**SETTINGS.get(name, {}), **(settings or {})}
    for key in arguments.keys() - accepted.keys():
        raise unknown(f"setting of {name}", key, accepted)
    for key in arguments.keys() & {"max_samples", "subset_size"}:
        if isinstance(arguments[key], int):
            arguments[key] = min(arguments[key], rows)
    if "random_state" in accepted:
        arguments.setdefault("random_state", seed)
    return detector(**arguments)


def mended(detector: Any) -> Any:
    """What a name means for a user's table. The replication keeps the paper's LOF, which repeated rows break."""
    return "distinct_lof" if detector == "lof" else detector


def anomaly_scores(
    matrix: np.ndarray, detector: Any, seed: int = 0, settings: Mapping[str, Any] | None = None
) -> np.ndarray:
    """Fit a detector, given by name or as an object that stays untouched. Higher is more anomalous."""
    by_name = isinstance(detector, str)
    model = build_detector(detector, len(matrix), seed, settings) if by_name else deepcopy(detector)
    if getattr(model, "random_state", seed) is None:
        model.random_state = seed
    failed = f"Detector {detector if by_name else type(model).__name__!r} cannot score this table"
    # Standard output is for results. Warnings are about PyOD's insides; what matters shows in the scores.
    with redirect_stdout(sys.stderr), warnings.catch_warnings(action="ignore"):
        try:
            model.fit(matrix)
        except Exception as error:
            if not type(model).__module__.startswith("pyod."):
                raise  # its author needs the traceback
            raise InputError(f"{failed}: {' '.join(str(error).split()).rstrip('.')}. {INSTEAD}") from error
    scores = np.asarray(model.decision_scores_, dtype=float)
    if undefined := int(np.isnan(scores).sum()):
        raise InputError(f"{failed}: it gives no score for {counted(undefined, 'row')}. {INSTEAD}")
    return scores


def top_rows(scores: np.ndarray, count: int) -> list[int]:
    """The rows with the highest scores, ties going to the lower row."""
    return np.argsort(-scores, kind="stable")[:count].tolist()

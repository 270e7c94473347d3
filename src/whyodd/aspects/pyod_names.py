"""Find a detector's module by name, without the second that importing PyOD takes."""

from fnmatch import fnmatchcase
from functools import cache
from importlib.metadata import distribution
from pkgutil import iter_modules

from whyodd._base.errors import InputError, unknown

OWN = {"ensemble": "whyodd.aspects.ensemble", "distinct_lof": "whyodd.aspects.distinct_lof"}
ALIASES = {"sp": "sampling"}
# The modules of PyOD that cannot score a table's rows by themselves. None of them is imported.
REFUSED = {
    "_* base* *_base combination thresholds": "is a part of PyOD that holds no detector",
    "pyg_*": "is for graphs, not tables",
    "ts_*": "is for one time series: it would take the order of the rows for time",
    "audio_*": "is for sound, not tables",
    "embedding": "is for text and images, and would download a model or send the data to a service",
    "devnet xgbod": "learns from rows that are labelled as anomalies",
    "lscp": "combines other detectors. In Python, pass the object LSCP([...]) in place of its name",
}


@cache
def _pyod_modules() -> list[str]:
    return [module.name for module in iter_modules([str(distribution("pyod").locate_file("pyod/models"))])]


def _refusal(module: str) -> str | None:
    for patterns, reason in REFUSED.items():
        if any(fnmatchcase(module, pattern) for pattern in patterns.split()):
            return reason
    return None


def detector_names() -> list[str]:
    """All that can be chosen, the most useful first."""
    usable = [module for module in _pyod_modules() if not _refusal(module)]
    return list(dict.fromkeys(["subspace", "ensemble", "iforest", "lof", "sp", "inne", *usable, *OWN]))


def pyod_module(name: str) -> str:
    """The module that holds the detector: one of PyOD's, or one of ours that is used in the same way."""
    if name in OWN:
        return OWN[name]
    if (module := ALIASES.get(name, name)) not in _pyod_modules():
        raise unknown("detector", name, detector_names())
    if reason := _refusal(module):
        raise InputError(f"Detector {name!r} {reason}.")
    return f"pyod.models.{module}"

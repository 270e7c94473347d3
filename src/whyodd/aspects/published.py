"""The settings of Samariya et al.: the defaults of the library and of the pipeline, and what the claims assume."""

from typing import Any

# Per detector, in PyOD's words, and per scorer.
SETTINGS: dict[str, dict[str, Any]] = {
    "lof": {"n_neighbors": 10},
    "iforest": {"n_estimators": 100, "max_samples": 256},
    "sp": {"subset_size": 20},
    "inne": {"n_estimators": 100, "max_samples": 8},
    "sinne": {"models": 100, "sample_size": 8},
    "ipath": {"models": 500, "sample_size": 256},
}
SEARCH: dict[str, Any] = {"width": 100, "max_size": 3, "trivial_share": 0}
QUERIES: dict[str, Any] = {"detector": "iforest", "count": 10}

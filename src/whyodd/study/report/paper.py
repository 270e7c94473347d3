"""What the papers ran, and what they call it."""

from whyodd.aspects.methods import METHODS

DETECTORS = {"lof": "LOF", "iforest": "iForest", "sp": "Sp", "inne": "iNNE"}
BEAMS = ["density_rank", "density_z", "sgrid", "sinne"]
EXTENSIONS = ["subspace", "auto"]  # whyodd's own detector and method
SHOWN_QUERIES = 3

# In the order of Tables 7 to 22. The paper's Table 11 is captioned diabetes, and it has none for yeast.
DATASETS = [
    *("annthyroid", "arrhythmia", "breastw", "cardiotocography", "yeast", "heart_disease", "hepatitis"),
    *("lympho", "mammography", "musk", "pima", "thyroid", "vertebral", "wbc", "wdbc", "wpbc"),
]
# The paper's Table 4 is captioned diabetes and ecoli where we have mammography and yeast.
ASPECT_TABLES = {
    3: ["annthyroid", "arrhythmia", "breastw", "cardiotocography"],
    4: ["heart_disease", "hepatitis", "mammography", "yeast"],
    5: ["lympho", "musk", "pima", "thyroid"],
    6: ["vertebral", "wbc", "wdbc", "wpbc"],
}

SETTINGS: dict[str, dict[str, object]] = {
    "lof": {"n_neighbors": 10},
    "iforest": {"n_estimators": 100, "max_samples": 256},
    "sp": {"subset_size": 20},
    "inne": {"n_estimators": 100, "max_samples": 8},
    "sinne": {"models": 100, "sample_size": 8},
    "queries": {"detector": "iforest", "count": 10},
    "search": {"width": 100, "max_size": 3, "trivial_share": 0},
    "subgroups": {"min_confidence": 0.95, "min_support": 1, "both_bounds": False, "distinct": 1},
}


def title(name: str) -> str:
    """A detector's or method's name in the paper."""
    if name in EXTENSIONS:
        return f"{name} (extension)"
    return METHODS[name].title if name in METHODS else DETECTORS.get(name, name)

"""What the papers ran, and what they call it."""

from whyodd.aspects.methods import METHODS

CITATIONS = [
    "Samariya, D., Ma, J., Aryal, S. and Zhao, X. (2023). Detection and explanation of anomalies in healthcare "
    "data. Health Information Science and Systems 11, 20. doi:10.1007/s13755-023-00221-2",
    "Domínguez-Olmedo, J. L., Mata, J., Pachón, V. and Maña, M. (2019). Subgroup Anomaly Detection using "
    "High-confidence Rules: Application to Healthcare Data. In Proceedings of the 12th International Joint "
    "Conference on Biomedical Engineering Systems and Technologies (BIOSTEC 2019), HEALTHINF, pages 431–435. "
    "doi:10.5220/0007555104310435",
]

DETECTORS = {"lof": "LOF", "iforest": "iForest", "sp": "Sp", "inne": "iNNE"}
BEAMS = ["density_rank", "density_z", "sgrid", "sinne"]
EXTENSIONS = ["subspace", "auto"]  # whyodd's own detector and method
SHOWN_QUERIES = 3
# The paper stopped these methods on these datasets after an hour.
KERNEL_METHODS = ["density_rank", "density_z"]
UNFINISHED_DATASETS = ["annthyroid", "musk"]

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

# Table 1 of Domínguez-Olmedo et al. The file spells its MCP-1 with a dot.
COIMBRA_UNITS = {
    "Age": "years",
    "BMI": "kg/m²",
    "Glucose": "mg/dL",
    "Insulin": "µU/mL",
    "HOMA": "real",
    "Leptin": "ng/mL",
    "Adiponectin": "µg/mL",
    "Resistin": "ng/mL",
    "MCP.1": "pg/dL",
}


def title(name: str) -> str:
    """A detector's or method's name in the paper. Any other goes by its name in the config."""
    if name in EXTENSIONS:
        return f"{name} (extension)"
    return METHODS[name].title if name in METHODS else DETECTORS.get(name, name)

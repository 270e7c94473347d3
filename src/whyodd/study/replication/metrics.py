"""How well a ranking finds the labelled anomalies."""

import numpy as np
from scipy.stats import mannwhitneyu  # imports in half the time of sklearn.metrics

from whyodd.study.replication.dataset import Dataset

DETECTION_COLUMNS = ["detector", "seed", "auc", "p_at_n", "status"]


def accuracy(dataset: Dataset, scores: np.ndarray) -> dict[str, float]:
    """AUC and P@n over the rows that have a label; nothing for a dataset without labels."""
    if dataset.classes is None or dataset.is_anomaly is None:
        return {}
    labelled = dataset.classes.notna().to_numpy()
    ranking = dataset.is_anomaly[labelled], scores[labelled]
    return {"auc": auc(*ranking), "p_at_n": precision_at_n(*ranking)}


def auc(is_anomaly: np.ndarray, scores: np.ndarray) -> float:
    """The chance that an anomaly scores above a normal row, a tie counting half."""
    anomalous, normal = scores[is_anomaly], scores[~is_anomaly]
    wins = mannwhitneyu(anomalous, normal, method="asymptotic").statistic
    return float(wins / len(anomalous) / len(normal))


def precision_at_n(is_anomaly: np.ndarray, scores: np.ndarray) -> float:
    """Precision of the top n rows, n being the anomalies. Rows tied at the cut share the remaining places."""
    places = int(is_anomaly.sum())
    cut = np.sort(scores)[-places]
    above = scores > cut
    return float(
        (is_anomaly[above].sum() + (places - above.sum()) * is_anomaly[scores == cut].mean()) / places
    )

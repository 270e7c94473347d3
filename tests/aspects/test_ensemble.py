import numpy as np
import pytest
from scipy.spatial.distance import cdist
from scipy.stats import rankdata, zscore
from sklearn.ensemble import IsolationForest

import whyodd
from whyodd.aspects import ensemble
from whyodd.aspects.detectors import anomaly_scores


def plain_ensemble(matrix, seed):
    """For a table whose ordinary rows are all peers."""
    forest = IsolationForest(random_state=seed).fit(matrix).score_samples(matrix)
    ordinary = np.argsort(forest)[len(matrix) // 3 :]
    ranks, standard = rankdata(matrix, axis=0), zscore(matrix)
    covariance = np.cov(standard[ordinary].T, bias=True)
    floor = (0.01 + matrix.shape[1] / len(ordinary)) * np.eye(matrix.shape[1])
    scores = []
    for distances in (
        cdist(ranks, ranks),
        cdist(standard, standard, "seuclidean", V=covariance.diagonal() + 0.01),
        cdist(standard, standard, "mahalanobis", VI=np.linalg.inv(covariance + floor)),
    ):
        np.fill_diagonal(distances, np.inf)
        scores.append(zscore(np.sort(distances[:, ordinary])[:, :20].mean(axis=1)))
    return np.mean(scores, axis=0)


@pytest.mark.parametrize("shape", [(300, 4), (63, 80)])
def test_matches_the_plain_definition(shape, monkeypatch):
    monkeypatch.setattr(ensemble, "BLOCK", 50)
    rng = np.random.default_rng(0)
    matrix = rng.lognormal(size=shape) @ rng.random((shape[1],) * 2)
    assert anomaly_scores(matrix, "ensemble", 3) == pytest.approx(plain_ensemble(matrix, 3), abs=1e-6)


def test_a_cluster_of_identical_anomalies_does_not_vouch_for_itself():
    table = np.vstack([np.full((100, 3), 5.0), np.random.default_rng(0).normal(size=(1900, 3))])
    scores = whyodd.detect(table, "ensemble")
    assert scores[:100].min() > scores[100:].max()


def test_a_broken_correlation_comes_first_with_no_extreme_value():
    rng = np.random.default_rng(0)
    table = rng.normal(size=(500, 1)) + rng.normal(0, 0.1, (500, 4))
    table[7] = [1, -1, 1, 1]
    assert whyodd.explain(table, top=1, detector="ensemble")["row"].tolist() == [7]


@pytest.mark.parametrize("matrix", [np.ones((20, 2)), np.eye(2), np.eye(3), np.eye(30)[:, :1]])
def test_degenerate_tables_get_finite_scores(matrix):
    assert np.isfinite(anomaly_scores(matrix, "ensemble")).all()

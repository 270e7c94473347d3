import numpy as np
import pytest
from pyod.models.ecod import ECOD
from pyod.models.iforest import IForest
from pyod.models.inne import INNE
from pyod.models.lof import LOF
from pyod.models.sampling import Sampling
from sklearn.metrics import roc_auc_score

import whyodd
from whyodd.aspects.detectors import build_detector, top_rows
from whyodd.study.replication.metrics import auc, precision_at_n

DATA = np.random.default_rng(0).normal([0, 1e3, -5], [1, 50, 0.01], (300, 3))


@pytest.mark.parametrize(
    ("name", "model"),
    [
        ("lof", LOF(n_neighbors=10)),
        ("iforest", IForest(n_estimators=100, max_samples=256, random_state=4)),
        ("sp", Sampling(subset_size=20, random_state=4)),
        ("inne", INNE(n_estimators=100, max_samples=8, random_state=4)),
        ("ecod", ECOD()),
    ],
)
def test_is_pyod_on_scaled_data_with_the_papers_settings(name, model):
    expected = model.fit((DATA - DATA.min(axis=0)) / np.ptp(DATA, axis=0)).decision_scores_
    assert whyodd.detect(DATA, name, seed=4) == pytest.approx(expected)


@pytest.mark.filterwarnings("error::UserWarning")
@pytest.mark.parametrize("name", ["lof", "iforest", "sp", "inne"])
def test_a_table_smaller_than_the_sample_works(name):
    assert np.isfinite(whyodd.detect(np.resize(DATA, (10, 3)), name)).all()


def test_mistyped_names_are_named():
    with pytest.raises(whyodd.InputError, match="Did you mean 'iforest'"):
        whyodd.detect(DATA, "iforrest")
    with pytest.raises(whyodd.InputError, match="Did you mean 'n_neighbors'"):
        build_detector("lof", 100, 0, {"n_neighbours": 5})


def test_ties_at_the_top_go_to_the_lower_row():
    assert top_rows(np.array([1.0, 3, 2, 3, 2]), 3) == [1, 3, 2]


def test_auc_matches_scikit_learn_on_ties():
    generator = np.random.default_rng(1)
    labels, scores = generator.random(200) < 0.2, generator.integers(0, 6, 200)
    assert auc(labels, scores) == pytest.approx(roc_auc_score(labels, scores))


def test_rows_tied_at_the_cut_share_the_places():
    # Three places: one sure hit, and two shared by four rows of which one is a hit.
    labels = np.array([1, 1, 0, 0, 0, 1], bool)
    assert precision_at_n(labels, np.array([9, 5, 5, 5, 5, 1])) == pytest.approx((1 + 2 / 4) / 3)

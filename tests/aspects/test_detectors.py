import sys

import numpy as np
import pytest
from pyod.models.ecod import ECOD
from pyod.models.iforest import IForest
from pyod.models.inne import INNE
from pyod.models.lof import LOF
from pyod.models.sampling import Sampling
from sklearn.metrics import roc_auc_score

import whyodd
from whyodd.aspects.detectors import anomaly_scores, build_detector, top_rows
from whyodd.aspects.pyod_names import detector_names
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


@pytest.mark.parametrize(
    ("name", "reason"),
    [
        ("_ts_utils", "no detector"),
        ("base_dl", "no detector"),
        ("sklearn_base", "no detector"),
        ("pyg_scan", "graphs"),
        ("ts_od", "order of the rows"),
        ("audio_ae", "sound"),
        ("embedding", "download a model"),
        ("xgbod", "labelled"),
        ("lscp", "combines other detectors"),
    ],
)
def test_a_module_that_cannot_score_a_table_is_refused_unimported_and_is_no_choice(name, reason):
    with pytest.raises(whyodd.InputError, match=reason):
        whyodd.detect(DATA, name)
    assert name not in detector_names()
    assert f"pyod.models.{name}" not in sys.modules or "no detector" in reason


def test_the_choices_start_with_the_useful_ones():
    with pytest.raises(
        whyodd.InputError, match="Choose from: subspace, ensemble, iforest, lof, sp, inne, abod"
    ):
        whyodd.detect(DATA, "?")


@pytest.mark.parametrize("name", detector_names()[1:])
def test_every_choice_scores_or_is_refused_and_prints_nothing(name, capsys):
    try:
        scores = anomaly_scores(np.random.default_rng(0).random((30, 3)), name)
    except whyodd.InputError as error:
        assert ("univariate" if name == "mad" else "not installed") in str(error)
    else:
        assert scores.shape == (30,) and np.isfinite(scores).all()
    assert capsys.readouterr().out == ""


def test_undefined_scores_are_refused():
    with pytest.raises(whyodd.InputError, match="'abod' cannot score this table: it gives no score for"):
        anomaly_scores(np.repeat(DATA[:5], 20, axis=0), "abod")


def test_a_pairwise_detector_refuses_a_long_table_at_once():
    with pytest.raises(whyodd.InputError, match="limit is 20,000 rows"):
        build_detector("sos", 20_001, 0)


@pytest.mark.parametrize("jitter", [0, 1e-13])
def test_repeated_rows_bury_no_outlier_in_lof_but_do_in_the_papers(jitter):
    rng = np.random.default_rng(0)
    table = np.vstack([[9, 9], rng.normal(size=(200, 2)), 0.3 + rng.normal(0, jitter, (300, 2))])
    scores = whyodd.detect(table, "lof")
    assert scores.argmax() == 0 and scores[-300:] == pytest.approx(1, abs=0.05)
    papers = anomaly_scores(table, "lof")
    assert (papers > papers[0]).sum() >= 5


def test_lof_by_hand_on_three_distinct_values():
    # With one neighbour, 0 and 1 reach each other at 1, and 10 reaches 1 at 9.
    table = np.repeat([0.0, 1, 10], [50, 50, 1])[:, None]
    assert anomaly_scores(table, "distinct_lof").tolist() == pytest.approx([1] * 100 + [9])
    assert anomaly_scores(np.ones((20, 2)), "distinct_lof").tolist() == [1] * 20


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

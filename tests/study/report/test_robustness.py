from itertools import combinations

import numpy as np
import pandas as pd
import pytest

from whyodd.aspects.quality import quality
from whyodd.study.replication.dataset import Dataset
from whyodd.study.report import detector_order, wins
from whyodd.study.report.conclusions import conclusions
from whyodd.study.report.patient import patient_a
from whyodd.table.features import Features


def test_friedman_by_hand(runs, combine):
    results = combine(runs)
    # Ranks are 2, 1, 4, 3 on ten datasets and 1, 3, 4, 2 on six.
    ranks = np.array([26, 28, 64, 42]) / 16
    assert results["detector_ranks"].mean_rank.tolist() == ranks.tolist()
    assert results["detector_ranks"].best_on.tolist() == [6, 10, 0, 0]
    test = results["friedman"].iloc[0]
    assert test.statistic == pytest.approx(12 * 16 / 20 * ((ranks**2).sum() - 25), abs=1e-4)
    # 2.569 is Demšar's (2006) tabulated value for four classifiers.
    assert test.critical_difference == pytest.approx(2.569 * np.sqrt(20 / 96), abs=1e-3)


@pytest.mark.parametrize("kept", ["dataset == 'pima'", "detector in ['lof', 'sp']"])
def test_friedman_needs_enough_to_compare(runs, combine, kept):
    assert detector_order.friedman(combine(runs)["detection"].query(kept)).empty


def test_bars_join_the_longest_runs():
    ranks = pd.Series({"c": 2.5, "a": 1, "b": 1.8, "d": 2.7, "e": 5})
    assert detector_order.indistinct_groups(ranks, 1) == [["a", "b"], ["b", "c", "d"]]


def test_each_seed_meets_the_other_methods_one_answer(runs):
    aspects = runs["aspect_runs"]
    aspects.loc[aspects.seed == 1, "quality"] = -5
    by_seed = wins.wins_by_seed(aspects).set_index(["seed", "method"]).wins
    assert by_seed[0].to_dict() == {"density_rank": 48, "density_z": 0, "sgrid": 16, "sinne": 112}
    assert by_seed[1].to_dict() == {"density_rank": 0, "density_z": 0, "sgrid": 0, "sinne": 160}
    aspects.loc[(aspects.seed == 1) & (aspects.dataset == "musk"), "quality"] = None
    assert set(wins.wins_by_seed(aspects).seed) == {0}


def test_head_to_head_by_hand(runs, combine):
    duels = combine(runs)["head_to_head"].set_index(["method", "rival", "its_size"])
    assert duels.loc["sinne", "sgrid", "larger"].tolist() == [96, 64, 0]
    assert duels.loc["sinne", "sgrid", "equal"].tolist() == [0, 0, 0]
    assert duels.loc["sgrid", "density_rank", "equal"].tolist() == [16, 96, 48]


def test_baselines_match_trying_every_subspace():
    frame = pd.DataFrame(np.random.default_rng(0).gamma(2, size=(40, 7)))
    frame[5] = 1.0
    frame.loc[3, 6] = np.nan
    features = Features.from_frame(frame)
    every = np.sort([quality(features, features.values[3], three) for three in combinations(range(5), 3)])
    aspects = pd.DataFrame(
        {"dataset": "d", "row": 3, "method": ["sinne", "sgrid"], "size": 3, "quality": every[[0, 3]].round(9)}
    ).assign(wins=[True, False], ties=1)
    table = wins.baselines(aspects, wins.query_terms([Dataset("d", frame)], aspects), 3, 0).set_index(
        "method"
    )
    assert table.mean_quality["optimum"] == pytest.approx(every[0], abs=1e-4)
    assert table.mean_quality["random"] == pytest.approx(every.mean(), abs=0.02)
    assert table.random_wins[:2].tolist() == [0.4, 0.1]  # 4 and 1 of the 10 subspaces match the rival
    assert table[["at_optimum", "equal_wins", "equal_queries"]][:2].to_numpy().tolist() == [
        [1, 1, 1],
        [0, 0, 1],
    ]


def test_the_count_on_the_papers_finished_datasets_leaves_out_two(runs):
    sinne = wins.wins_by_seed(runs["aspect_runs"]).query("method == 'sinne'").iloc[0]
    assert sinne[["wins", "queries", "common_wins", "common_queries"]].tolist() == [112, 160, 98, 140]


def test_wins_at_equal_size_by_hand(runs, combine, time_out):
    time_out(runs, "density_rank", "musk")
    table = combine(runs)["equal_size"].query("seed == 1").set_index(["size", "method"])
    assert table.wins[1].to_dict() == {"density_rank": 150, "density_z": 0, "sgrid": 10, "sinne": 10}
    assert table.wins[2].to_dict() == {"density_rank": 150, "density_z": 0, "sgrid": 160, "sinne": 0}
    assert table.mean_quality[2].tolist() == [-1.5, 0.5, -1.5, -1]
    assert table.queries[2].tolist() == [150, 160, 160, 160]


def test_an_explainer_competes_at_the_size_of_each_answer(runs, combine):
    aspects = runs["aspect_runs"]
    own = aspects.query("method == 'sgrid'").assign(method="mine", by_size=None)
    own["positions"] = np.where(own.row < 3, "0 1", "3")
    runs["aspect_runs"] = pd.concat([aspects, own], ignore_index=True)
    table = combine(runs)["equal_size"].query("method == 'mine' and seed == 0")
    assert table[["size", "wins", "queries"]].to_numpy().tolist() == [[1, 0, 112], [2, 48, 48]]


@pytest.mark.parametrize(
    ("by_size", "verdict"),
    [
        (["0 | 0 1", "0 | 0 1"], "but SiBeam also leads at equal size"),
        (["3 | 0 1", "3 | 0 1"], "SiBeam keeps its lead only at size 2"),
        (["0 | 0 1", "3 | 2 3"], "SiBeam has no steady lead"),
    ],
)
def test_a_lead_at_equal_size_must_hold_at_every_seed(runs, combine, by_size, verdict):
    aspects = runs["aspect_runs"]
    aspects["by_size"] = aspects.seed.map(by_size.__getitem__).where(aspects.method == "sinne", "1 | 1 2")
    assert verdict in conclusions(combine(runs))[2][0]


def test_findings_follow_the_results(runs, combine):
    def headlines():
        return [headline for headline, _ in conclusions(combine(runs))]

    assert headlines()[0] == "iForest ranks the anomalies best, with a mean AUC of 0.787 on 16 datasets."
    assert headlines()[3] == "64 of SiBeam's 160 answers are ties."
    aspects = runs["aspect_runs"]
    aspects.loc[aspects.seed == 1, "quality"] = -5
    assert headlines()[1].endswith("136 of 160 (112 to 160).")
    aspects.loc[aspects.method == "sgrid", "quality"] = -6
    assert headlines()[1].startswith("sGBeam wins most queries")


def test_an_explainer_may_lead_and_be_called_random(crowded, combine):
    found = conclusions(combine(crowded))
    assert found[1][0] == "random wins most queries by the paper's quality measure: 160 of 160."
    assert found[2][0].endswith("random has no steady lead.")  # RBeam has the same single feature
    assert "In its place, 3 features picked at random" in found[2][1]


def test_patient_a_has_most_pregnancies_among_low_pedigrees():
    frame = pd.DataFrame(np.random.default_rng(0).random((80, 3)), columns=["pregnancies", "age", "pedigree"])
    frame.loc[5], frame.loc[9] = [9, 0.5, 0.9], [7, 0.5, 0.01]
    ranks = patient_a(Dataset("pima", frame))
    assert set(ranks.row) == {9}
    assert ranks.subspace.iloc[-1] == "age; pedigree"

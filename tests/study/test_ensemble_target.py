import numpy as np
import pandas as pd
import pytest

from whyodd.study.ensemble.contest import contest
from whyodd.study.ensemble.standings import by_collection, by_dataset, plot_standings


def test_an_adbench_file_is_named_and_scored(tmp_path):
    values = np.random.default_rng(0).random((60, 2))
    values[:3] += 9
    np.savez(tmp_path / "12_far_off.npz", X=values, y=(np.arange(60) < 3).astype(float))
    runs = contest([tmp_path / "12_far_off.npz"], [4])
    assert runs.to_numpy().tolist() == [["far_off", name, 4, 1, 1] for name in ("ensemble", "iforest")]


def test_standings_by_hand():
    aucs = {"b": [0.9, 0.7, 0.6, 0.6], "a": [0.5, 0.5, 0.6, 0.6]}
    runs = pd.DataFrame(
        {"collection": "adbench", "dataset": name, "detector": detector, "auc": auc, "p_at_n": 0}
        for name, own in aucs.items()
        for detector, auc in zip(["ensemble"] * 2 + ["iforest"] * 2, own, strict=True)
    )
    scores = by_dataset(runs)
    line = by_collection(scores).loc[
        "adbench", ["datasets", "ahead", "ensemble auc", "auc gain", "standard error"]
    ]
    assert line.tolist() == pytest.approx([2, 1, 0.65, 0.05, 0.15])
    assert plot_standings(scores).axes[0].lines[1].get_xdata() == pytest.approx([0.5, 0.8])

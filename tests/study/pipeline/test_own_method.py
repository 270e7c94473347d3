"""docs/own-method.md, run as it is written."""

import os
import re
import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from runs import OFFLINE, ROOT, planned
from sklearn.metrics import roc_auc_score

from whyodd.study.replication.dataset import Dataset

BLOCKS = re.findall(r"```\w+\n(.*?)```", (ROOT / "docs/own-method.md").read_text(), re.DOTALL)
METHODS = ["sinne", "sinne32", "lonely", "widest"]


@pytest.fixture(scope="module")
def folder(tmp_path_factory, mirror):
    folder = tmp_path_factory.mktemp("own")
    code, config, commands, _ = BLOCKS
    (folder / "mine.py").write_text(code)
    (folder / "first.yaml").write_text(config)
    path = os.pathsep.join([str(Path(sys.executable).parent), *os.get_exec_path()])
    environment = os.environ | OFFLINE | {"WHYODD_MIRRORS": str(mirror), "PATH": path}
    run = subprocess.run(["sh", "-ec", commands], cwd=folder, env=environment, capture_output=True, text=True)
    assert run.returncode == 0, run.stderr
    return folder


def result(folder, name):
    return pd.read_csv(folder / "runs/first" / name)


def test_each_is_in_the_tables_and_the_report_and_nothing_lies_elsewhere(folder):
    assert result(folder, "tables/wins.csv").method.tolist() == METHODS
    assert result(folder, "tables/detection.csv").detector.tolist() == ["iforest", "far"] * 2
    assert set(METHODS) <= set(result(folder, "recovery/summary.csv").method)
    assert "far" in set(result(folder, "recovery/detection.csv").detector)
    report = (folder / "runs/first/report.html").read_text()
    assert all(re.search(rf">\s*{name}\b", report) for name in ["far", "sinne32", "lonely", "widest"])
    assert not (folder / "results").exists()


def test_the_settings_reach_the_code(folder):
    dataset = Dataset.load(folder / "runs/first/datasets/vertebral/data.parquet")
    table = dataset.features
    scaled = (table - table.min()) / (table.max() - table.min())

    def auc(power):
        return roc_auc_score(dataset.is_anomaly, ((scaled - scaled.median()).abs() ** power).sum(axis=1))

    listed = result(folder, "tables/detection.csv").set_index(["dataset", "detector"]).auc
    assert listed["vertebral", "far"] == pytest.approx(auc(3), abs=1e-6)
    swept = result(folder, "sweep/sweep.csv").query("dataset == 'vertebral' and name == 'far'")
    assert swept.auc.tolist() == pytest.approx([auc(power) for power in swept.value], abs=1e-6)
    assert swept.value.tolist() == [1, 2, 4]
    scores = result(folder, "tables/aspects.csv").pivot(index=["dataset", "row"], columns="method").score
    assert not np.allclose(scores.sinne, scores.sinne32)


def test_the_library_example(folder):
    printed = subprocess.check_output([sys.executable, "-c", BLOCKS[3]], cwd=folder, text=True)
    assert "flavanoids" in printed


def test_an_edit_reruns_only_the_files_own_jobs(folder):
    with (folder / "mine.py").open("a") as file:
        file.write("# changed\n")
    outputs = planned(folder, "vertebral", "--configfile", "first.yaml")
    raw = {Path(path).name for path in outputs if "/datasets/" in path and "runtime" not in path}
    assert raw == {"detection_far.csv", "aspects_lonely.csv", "aspects_widest.csv"}

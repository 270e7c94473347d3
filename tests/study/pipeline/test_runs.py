"""The pipeline's results, and what a change reruns."""

import shutil
import time

import numpy as np
import pandas as pd
import pytest
from runs import ROOT, planned, snakemake, tables

import whyodd
from whyodd._base.parallel import map_tasks
from whyodd.study.replication.contenders import Contender
from whyodd.study.replication.dataset import Dataset
from whyodd.study.replication.detection import evaluate_detectors
from whyodd.study.replication.tables import read_result, wins_table
from whyodd.study.replication.timing import timed


def per_dataset(paths):
    """Without the timings, which accompany each result."""
    return {path.removeprefix("datasets/") for path in paths if "datasets/" in path and "runtime" not in path}


def both(*names):
    return {f"{dataset}/{name}.csv" for dataset in ("clinic", "claims") for name in names}


def test_the_tables_hold_what_the_api_gives(finished):
    result = {name: read_result(finished / f"results/tables/{name}.csv") for name in ("aspects", "detection")}
    clinic = whyodd.read_table(finished / "my clinic.csv").drop(columns="Diagnosis")
    ours = result["aspects"].query("dataset == 'clinic' and method == 'sinne'")
    assert ours.row.tolist() == (-whyodd.detect(clinic)).argsort()[:3].tolist()
    expected = whyodd.explain(clinic, ours.row, "sinne")
    assert ours.subspace.str.removeprefix("'").tolist() == ["; ".join(names) for names in expected.subspace]
    assert ours.quality.tolist() == pytest.approx(expected.quality)
    assert ours.subspace.str.startswith("'=pulse").any()
    assert result["aspects"].method.tolist() == ["density_rank", "sinne", "density_z"] * 6
    auc = result["detection"].set_index(["dataset", "detector"]).auc
    assert auc["clinic", "iforest"] > 0.9
    assert auc["claims"].isna().all()  # it has no labels


def test_categories_of_any_type_survive_between_stages(tmp_path):
    features = pd.DataFrame({"smoker": [True, False, None], "ward": [3, 1, 3]}, dtype="category")
    Dataset("d", features).save(tmp_path / "data.parquet")
    loaded = Dataset.load(tmp_path / "data.parquet").features
    assert (loaded.dtypes == "category").all()
    assert loaded.ward.tolist() == ["3", "1", "3"]
    assert loaded.smoker.isna().tolist() == [False, False, True]


def test_all_that_tie_for_the_best_quality_win_and_the_unfinished_do_not_count():
    aspects = pd.DataFrame(
        {
            "dataset": "d",
            "row": [1, 1, 1, 2, 2, 2],
            "method": [*"abc"] * 2,
            "quality": [0.1, 0.1, 0.5, None, 0.9, 0.2],
        }
    )
    assert wins_table(aspects).to_numpy().tolist() == [["a", 1, 1], ["b", 1, 2], ["c", 1, 2]]


@pytest.mark.parametrize(
    ("change", "expected"),
    [
        ("mirrors=[elsewhere]", set()),
        ("settings={sinne: {models: 7}}", both("aspects_sinne")),
        ("settings={sp: {subset_size: 7}}", both("detection")),
        ("search={width: 7}", both("aspects_sinne", "aspects_density")),
    ],
)
def test_a_parameter_reruns_what_depends_on_it(finished, small_run, change, expected):
    assert per_dataset(planned(finished, *small_run, "--config", change)) == expected


def test_a_changed_file_reruns_its_dataset_alone(copy, small_run):
    with (copy / "claims.csv").open("a") as file:
        file.write("1,2,3\n")
    assert {path.split("/")[0] for path in per_dataset(planned(copy, *small_run))} == {"claims"}


def test_a_changed_module_reruns_what_imports_it(fresh, small_run):
    source = shutil.copytree(ROOT / "src", fresh / "src")
    snakemake(
        fresh, "results/datasets/claims/aspects_sinne.csv", *small_run[1:], "--cores", 2, PYTHONPATH=source
    )
    target = ["results/datasets/claims/aspects_sinne.csv", *small_run[1:]]
    for module, expected in [
        ("aspects/scorers/sgrid", set()),
        ("reading/excel", set()),
        ("aspects/scorers/ensembles", {"claims/aspects_sinne.csv"}),
        ("reading/delimited", {"claims/aspects_sinne.csv", "claims/queries.csv", "claims/data.parquet"}),
    ]:
        with (source / f"whyodd/{module}.py").open("a") as file:
            file.write("# changed\n")
        assert per_dataset(planned(fresh, *target, PYTHONPATH=source)) == expected


def test_one_dataset_can_be_made_to_run_again(finished, small_run):
    outputs = per_dataset(planned(finished, "claims", *small_run[1:], "--forcerun", "prepare"))
    assert {"claims/detection.csv", "claims/aspects_sinne.csv"} <= outputs
    assert all(path.startswith("claims/") for path in outputs)


def test_a_detector_that_is_not_random_runs_twice_and_counts_for_every_seed():
    features = pd.DataFrame(np.random.default_rng(0).normal(size=(50, 2)))
    dataset = Dataset("d", features, pd.Series(["odd", "usual"] * 25), "odd")
    detectors = [Contender(name, "detector", name) for name in ("lof", "sp")]
    results, timings = evaluate_detectors(dataset, detectors, range(4), 60)
    assert timings.method.tolist() == ["lof"] * 2 + ["sp"] * 4
    assert results.seed.tolist() == [0, 1, 2, 3] * 2
    assert results.groupby("detector").auc.nunique().to_dict() == {"lof": 1, "sp": 4}


def test_one_dataset_leaves_the_combined_tables(copy, small_run):
    shutil.rmtree(copy / "results/datasets")
    outputs = planned(copy, "claims", *small_run[1:])
    assert "datasets/claims/aspects_sinne.csv" in outputs
    assert all("claims" in path and not path.startswith("tables/") for path in outputs)


def test_a_method_past_the_time_limit_shows_a_dagger_and_the_run_goes_on(copy, small_run):
    snakemake(copy, *small_run, "--cores", 2, "--config", "time_limit=0.000001")
    assert set(read_result(copy / "results/tables/aspects.csv").subspace) == {"‡"}
    assert set(read_result(copy / "results/tables/detection.csv").status) == {"‡"}
    assert set(read_result(copy / "results/tables/wins.csv").queries) == {0}


def test_the_time_limit_abandons_the_tasks_that_wait():
    started = []

    def work(task):
        started.append(task)
        time.sleep(0.1)

    result, spent = timed(lambda: list(map_tasks(work, range(500), "")), 0.25)
    assert (result, spent["status"]) == (None, "‡")
    assert len(started) < 500
    assert timed(lambda: 7, 60)[0] == 7


def test_snakemakes_flags_bring_its_log_back(copy, small_run):
    again = [*small_run, "--cores", 1, "--force"]
    assert "rule tables:" not in snakemake(copy, *again)
    assert "rule tables:" in max((copy / ".snakemake/log").iterdir()).read_text()
    assert "rule tables:" in snakemake(copy, *again, "--printshellcmds")


def test_the_demo_needs_no_download_and_ends_with_its_findings(tmp_path):
    for _ in ("first", "with nothing to do"):
        printed = snakemake(tmp_path, "--cores", 2, "demo").splitlines()
        assert len(printed) < 100
        assert printed[-1] == f"The report is {tmp_path}/results/demo/report.html"
        assert printed[-3] == (tmp_path / "results/demo/findings.txt").read_text().splitlines()[-1]
    aspects = read_result(tmp_path / "results/demo/tables/aspects.csv")
    assert aspects.quality.count() == 40
    assert tables(tmp_path / "results/demo/tables")["datasets.csv"].endswith(b"breast_cancer,569,30,212\n")
    assert (tmp_path / "results/demo/report.html").exists()
    assert not (tmp_path / "downloads").exists()


def test_a_files_own_truth_is_recovered(copy, small_run):
    (copy / "reasons.csv").write_text("row,subspace\n0,=pulse\n1,=pulse; sodium\n")
    own = ["files={clinic: {truth: reasons.csv}}", "recovery={datasets: [], methods: [sinne], max_size: 1}"]
    snakemake(copy, "recovery", *small_run[1:], "--cores", 2, "--config", *own)
    assert (copy / "results/recovery/summary.csv").read_text() == "method,clinic\nsinne,0.75\n"

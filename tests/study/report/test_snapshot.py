import platform

import pandas as pd
import pytest

from whyodd._base.errors import InputError
from whyodd._base.output import write_csv
from whyodd.study.report.beside import Supplement
from whyodd.study.report.provenance import provenance
from whyodd.study.report.snapshot import AGREEMENTS, check_snapshot, write_snapshot
from whyodd.study.report.stored import read_tables

PROVENANCE = provenance({"files": {}}, {})
RULE = {
    "dataset": "coimbra",
    "max_conditions": 2,
    "rule": "a -> b",
    "covered": 30,
    "support": 29,
    "outliers": "3 8",
}


@pytest.fixture
def files(runs, combine, tmp_path):
    results = combine(runs) | {"subgroups": pd.DataFrame([RULE])}
    for name in [*AGREEMENTS, "runtime", "published_auc"]:
        write_csv(results[name], tmp_path / f"{name}.csv")
    return sorted(tmp_path.glob("*.csv"))


@pytest.fixture
def folder(files, tmp_path):
    write_snapshot(files, [], PROVENANCE, tmp_path / "reference")
    return tmp_path / "reference"


def test_small_differences_pass(files, folder):
    run = read_tables(files)
    run["detection"]["auc"] += 0.004
    run["aspects"].loc[:9, "subspace"] = "c"
    run["wins"]["wins"] += 2
    check_snapshot(run, folder)


@pytest.mark.parametrize(
    ("table", "last", "column", "value", "message"),
    [
        ("detection", 0, "auc", 0.74, "annthyroid lof has auc 0.74, and had 0.72"),
        ("detection", 0, "auc", None, "annthyroid lof has auc nan"),
        ("aspects", 39, "subspace", "c", "40 of 640 lines differ"),
        ("aspects", 39, "quality", 0.001, "40 of 640 lines differ"),
        ("wins", 0, "wins", 60, "density_rank has wins 60"),
        ("equal_size", 0, "wins", 9, "1 0 density_rank has wins 9"),
        ("claims", 0, "verdict", "fails", "has verdict fails"),
        ("subgroups", 0, "rule", "c -> b", "a -> b is missing"),
        ("datasets", 0, "anomalies", None, "annthyroid has anomalies nan"),
    ],
)
def test_real_differences_fail(files, folder, table, last, column, value, message):
    run = read_tables(files)
    run[table].loc[:last, column] = value
    with pytest.raises(InputError, match=message):
        check_snapshot(run, folder)


def test_a_missing_snapshot_fails(files, tmp_path):
    with pytest.raises(InputError, match="snakemake reference"):
        check_snapshot(read_tables(files), tmp_path / "absent")


def test_a_refresh_replaces_everything_or_nothing(files, folder):
    (folder / "stale.txt").write_text("")
    before = {path: path.read_bytes() for path in folder.iterdir()}
    with pytest.raises(FileNotFoundError):
        write_snapshot([*files, folder.parent / "absent.csv"], [], PROVENANCE, folder)
    with pytest.raises(InputError, match="public"):
        write_snapshot(files, [], provenance({"files": {"clinic": {"path": "a.csv"}}}, {}), folder)
    assert {path: path.read_bytes() for path in folder.iterdir()} == before
    write_snapshot(files, [], PROVENANCE, folder)
    assert set(before) - set(folder.iterdir()) == {folder / "stale.txt"}


def test_the_index_gives_the_findings_and_names_no_host(folder):
    index = (folder / "README.md").read_text(encoding="utf-8")
    assert "SiBeam 112 of 160" in index
    assert platform.node() not in index.split()


def test_only_current_supplements_enter_the_snapshot(files, folder, tmp_path):
    (tmp_path / "summary.csv").write_text("method,iforest_p_at_n,queries\nsinne,0.37012,1200\nmine,0.5,3\n")
    captions = {str(tmp_path / "summary.csv"): "Jaccard."}
    beside = [
        Supplement(state, state.title(), "About.", captions, state)
        for state in ("current", "stale", "absent")
    ]
    write_snapshot(files, beside, PROVENANCE, folder)
    index = (folder / "README.md").read_text(encoding="utf-8")
    assert [path.parent.name for path in folder.glob("*/summary.csv")] == ["current"]
    assert "| method | iForest P@n | queries |" in index
    assert index.count("| SiBeam | 0.370 | 1,200 |") == 1
    assert "The target stale brings it up to date" in index
    assert "Not run. The target absent" in index
    assert str(tmp_path) not in index

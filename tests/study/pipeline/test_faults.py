import os
import signal
import subprocess
import sys
import time

import pytest
from runs import OFFLINE, command, snakemake, tables


def test_without_mirror_or_network_there_is_one_message(tmp_path):
    output = snakemake(tmp_path, "--cores", 2, succeeds=False)
    assert output.count("Could not get") == 1
    assert all(words in output for words in ["no network connection", "`mirrors`", "make demo"])
    assert "Traceback" not in output
    assert not list(tmp_path.glob("results/**/*.csv"))


def test_a_killed_run_resumes_to_the_same_tables_on_another_number_of_cores(fresh, finished, small_run):
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(
        command(*small_run, "--cores", 2),
        cwd=fresh,
        env=os.environ | OFFLINE,
        start_new_session=True,
        **quiet,
    ) as run:
        while run.poll() is None and not list(fresh.glob("results/datasets/*/aspects_*.csv")):
            time.sleep(0.005)
        os.killpg(run.pid, signal.SIGKILL)
    assert not (fresh / "results/tables/wins.csv").exists()
    snakemake(fresh, *small_run, "--unlock")
    snakemake(fresh, *small_run, "--cores", 1)
    assert tables(fresh / "results/tables") == tables(finished / "results/tables")


def test_a_corrupt_download_is_fetched_again_but_not_by_a_dry_run(tmp_path, mirror):
    (tmp_path / "downloads").mkdir()
    (tmp_path / "downloads/pima.mat").write_bytes((mirror / "pima.mat").read_bytes()[:-9])
    snakemake(tmp_path, "--dry-run", "pima", WHYODD_MIRRORS=mirror)
    assert (tmp_path / "downloads/pima.mat").read_bytes() == (mirror / "pima.mat").read_bytes()[:-9]
    output = snakemake(tmp_path, "results/datasets/pima/data.parquet", "--cores", 1, WHYODD_MIRRORS=mirror)
    assert "wrong SHA-256" in output
    assert (tmp_path / "downloads/pima.mat").read_bytes() == (mirror / "pima.mat").read_bytes()


def test_a_write_that_runs_out_of_room_leaves_the_old_file_and_no_scrap(tmp_path):
    (tmp_path / "table.csv").write_text("old")
    program = (
        "import resource; from whyodd._base.output import write_text;"
        "resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100)); write_text('new' * 999, 'table.csv')"
    )
    run = subprocess.run([sys.executable, "-c", program], cwd=tmp_path, capture_output=True, text=True)
    assert "File too large" in run.stderr
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"table.csv": "old"}


def test_a_full_disk_leaves_no_table(copy, small_run):
    if subprocess.run("unshare --mount --map-root-user true", shell=True, capture_output=True).returncode:
        pytest.skip("needs a mount namespace for a tiny disk")
    on_a_tiny_disk = 'mount -t tmpfs -o size=8k none $0; "$@"; status=$?; ls -A $0 >left; exit $status'
    before = ["unshare", "--mount", "--map-root-user", "sh", "-c", on_a_tiny_disk, "results/tables"]
    assert "No space left" in snakemake(copy, *small_run, "--cores", 1, succeeds=False, before=before)
    assert (copy / "left").read_text() == ""


@pytest.mark.parametrize("start", ["fresh", "copy"])
def test_a_failing_dataset_loses_no_other_and_leaves_no_combined_table(start, request, finished, small_run):
    folder = request.getfixturevalue(start)
    (folder / "my clinic.csv").write_text("")
    assert "file is empty" in snakemake(folder, *small_run, "--cores", 2, "--keep-going", succeeds=False)
    assert tables(folder / "results/datasets/claims") == tables(finished / "results/datasets/claims")
    assert not list(folder.glob("results/tables/*.csv"))
    if start == "copy":
        earlier = (finished / "results/tables/wins.csv").read_bytes()
        assert (folder / "results/tables/wins.csv.outdated").read_bytes() == earlier


def test_python_may_lie_in_a_path_with_spaces(fresh, small_run, monkeypatch):
    (fresh / "my env").symlink_to(sys.prefix)
    monkeypatch.setattr(sys, "executable", str(fresh / "my env/bin/python"))
    snakemake(fresh, "results/datasets/claims/data.parquet", *small_run[1:], "--cores", 1)
    assert "60 rows" in (fresh / "results/logs/claims/prepare.log").read_text()

import re
from pathlib import Path

import pytest
from partitioned import PLANTED, blamed_cells, write_partitions
from runs import ROOT, snakemake, tables

TEST_NODE = [
    *("--profile", ROOT / "workflow/profiles/slurm", "--cores", 2, "--slurm-status-command", "squeue"),
    *("--slurm-init-seconds-before-status-checks", 2, "--seconds-between-status-checks", 2),
]


@pytest.mark.slurm
def test_sbatch_gives_the_tables_of_a_local_run(tmp_path):
    targets = ["results/demo/tables/wins.csv", "results/demo/tables/subgroups.csv"]
    local, cluster = tmp_path / "local", tmp_path / "cluster"
    local.mkdir(), cluster.mkdir()
    snakemake(local, *targets, "--cores", 1)
    log = snakemake(cluster, *targets, *TEST_NODE, before=[Path(__file__).with_name("with-slurm")])
    assert len(re.findall("has been submitted with SLURM jobid", log)) == 1  # the dataset's rules are grouped
    assert tables(cluster / "results/demo/tables") == tables(local / "results/demo/tables")


@pytest.mark.slurm
def test_sbatch_checks_each_partition(tmp_path):
    arguments = write_partitions(tmp_path)
    log = snakemake(tmp_path, *arguments, *TEST_NODE, before=[Path(__file__).with_name("with-slurm")])
    assert len(re.findall("has been submitted with SLURM jobid", log)) == 3
    assert blamed_cells(tmp_path) == PLANTED

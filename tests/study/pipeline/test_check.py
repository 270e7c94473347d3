import pandas as pd
from partitioned import PLANTED, blamed_cells, visits, write_partitions
from runs import planned, snakemake


def test_each_partition_is_a_job(tmp_path):
    arguments = write_partitions(tmp_path)
    snakemake(tmp_path, *arguments, "--cores", 2)
    assert blamed_cells(tmp_path) == PLANTED
    assert pd.read_csv(tmp_path / "results/check/summary.csv").values.tolist() == [[3, 2, 2, 2]]
    visits(1, 50).to_parquet(tmp_path / "visits/late.parquet")
    again = {"check/partitions/late.parquet.csv", "check/findings.csv", "check/summary.csv"}
    assert planned(tmp_path, *arguments) == again


def test_the_target_says_what_it_needs(tmp_path):
    assert "needs `check: {model" in snakemake(tmp_path, "check", "--cores", 1, succeeds=False)

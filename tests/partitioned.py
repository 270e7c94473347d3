"""A table in three Parquet files, two of which hold a wrong cell, and a model for it."""

import numpy as np
import pandas as pd

import whyodd

PLANTED = {("year=2024/part 0.parquet", 7, "height"), ("year=2025/part 0.parquet", 11, "weight")}


def visits(seed, rows):
    random = np.random.default_rng(seed)
    height = random.uniform(150, 195, rows)
    return pd.DataFrame({"height": height, "weight": height - 100 + random.uniform(-8, 8, rows)}).round(1)


def write_partitions(folder):
    """The arguments that check them."""
    whyodd.fit(visits(0, 2000)).save(folder / "clinic.whyodd")
    for year in (2023, 2024, 2025):
        table, name = visits(year, 50), f"year={year}/part 0.parquet"
        for _, row, column in (cell for cell in PLANTED if cell[0] == name):
            table.loc[row, column] *= 10
        (folder / "visits" / name).parent.mkdir(parents=True)
        table.to_parquet(folder / "visits" / name)
    (folder / "visits/.unfinished.parquet").touch()
    (folder / "check.yaml").write_text("check: {model: clinic.whyodd, partitions: visits}")
    return ["check", "--configfile", "check.yaml"]


def blamed_cells(folder):
    findings = pd.read_csv(folder / "results/check/findings.csv")
    return set(findings[["partition", "row", "column"]].itertuples(index=False, name=None))

"""The command line and the API on generated tables, from start to exit, on all cores."""

import sys
import time
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.csv

import whyodd
from benchmarks.clock import usage

WHYODD = Path(sys.executable).with_name("whyodd")


def laboratory_table(rows: int, features: int) -> pd.DataFrame:
    """Groups of four correlated values, every other one skewed, as a laboratory would round them."""
    generator = np.random.default_rng(rows + features)
    shared = generator.normal(size=(rows, features // 4)).repeat(4, axis=1)
    values = 0.8 * shared + 0.6 * generator.normal(size=shared.shape)
    values[:, ::2] = np.exp(values[:, ::2] / 2)
    return pd.DataFrame((50 + 10 * values).round(2)).add_prefix("test_")


def write_table(rows: int, features: int, path: Path) -> None:
    pyarrow.csv.write_csv(pa.Table.from_pandas(laboratory_table(rows, features)), path)


def measure() -> Iterator[tuple[str, str]]:
    yield "`whyodd --help`", str(usage([WHYODD, "--help"]))
    with TemporaryDirectory() as scratch:
        file, report = Path(scratch, "table.csv"), ["--report", Path(scratch, "report.html")]
        write_table(1000, 20, file)
        for options in ([], ["--method", "sinne"], ["--method", "density_z"]):
            usage([WHYODD, "explain", file, *options])  # compiles
            title = " ".join(["whyodd explain", *options])
            yield f"`{title}`, 1,000 × 20", str(usage([WHYODD, "explain", file, *options]))
        for rows, features in [
            (1000, 20),
            (10_000, 20),
            (100_000, 20),
            (1_000_000, 20),
            (500, 1000),
            (5000, 1000),
        ]:
            write_table(rows, features, file)
            yield (
                f"`whyodd explain --report`, {rows:,} × {features:,}",
                str(usage([WHYODD, "explain", file, *report])),
            )
    whyodd.explain(laboratory_table(1000, 20))
    for rows in (1000, 100_000):
        table = laboratory_table(rows, 20)
        start = time.perf_counter()
        whyodd.explain(table)
        yield f"`whyodd.explain(table)`, {rows:,} × 20", f"{time.perf_counter() - start:.3g} s"

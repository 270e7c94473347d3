"""The command and the library on generated tables, on all cores, beside iForest, OutlierTree and release 0.2.0."""

import os
import sys
import time
from collections.abc import Callable, Iterator
from importlib.util import find_spec
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import pandas as pd

import whyodd
from benchmarks.clock import usage
from benchmarks.pipeline import baseline
from benchmarks.tables import laboratory_table, write_csv

WHYODD = [sys.executable, "-c", "from whyodd.cli import main; main()"]
READ = "import sys, pandas; table = pandas.read_csv(sys.argv[1], engine='pyarrow')\n"
IFOREST = READ + "from pyod.models.iforest import IForest; IForest(n_jobs=-1).fit(table.to_numpy())"
OUTLIERTREE = (
    READ
    + "from outliertree import OutlierTree; OutlierTree().fit(table, outliers_print=None, return_outliers=True)"
)


def measure() -> Iterator[tuple[str, str]]:
    yield "`whyodd --help`", str(usage([*WHYODD, "--help"]))
    with TemporaryDirectory() as temporary:
        scratch = Path(temporary)
        file, old = scratch / "table.csv", baseline(scratch)
        before = {
            "env": os.environ
            | {"PYTHONPATH": os.pathsep.join(map(str, [old / "src", scratch / "libraries"]))}
        }
        write_csv(laboratory_table(1000, 20), file)
        for options in ({}, before):  # compiles
            usage([*WHYODD, "explain", file], **options)
        rivals = {
            "iForest": ([sys.executable, "-c", IFOREST, file], {}),
            "0.2.0": ([*WHYODD, "explain", file], before),
        }
        if find_spec("outliertree"):
            rivals["OutlierTree"] = [sys.executable, "-c", OUTLIERTREE, file], {}
        for rows, features, group, rival in [
            (1000, 20, 4, "OutlierTree"),
            (100_000, 20, 4, "OutlierTree"),
            (1_000_000, 20, 4, "iForest"),
            (1_000_000, 20, 20, "iForest"),
            (5000, 1000, 4, "0.2.0"),
        ]:
            write_csv(laboratory_table(rows, features, group), file)
            theirs = usage(rivals[rival][0], **rivals[rival][1]) if rival in rivals else None
            for command in ("explain", "check"):
                ours = usage([*WHYODD, command, file])
                beside = (
                    f": {theirs.seconds / ours.seconds:.2f}× as fast as {rival}, at {theirs}"
                    if theirs
                    else ""
                )
                yield f"`whyodd {command}`, {rows:,} × {features:,} in groups of {group}", f"{ours}{beside}"
    yield from _in_a_running_process()


def _in_a_running_process() -> Iterator[tuple[str, str]]:
    for rows in (1000, 100_000):
        table = laboratory_table(rows, 20)
        ours = _seconds(whyodd.explain, table, repeats=3)
        result = f"{ours:.3g} s"
        if find_spec("outliertree"):
            from outliertree import OutlierTree

            theirs = _seconds(
                lambda table: OutlierTree().fit(table, outliers_print=None, return_outliers=True),
                table,
                1 + 2 * (rows < 10_000),
            )
            result += f": {theirs / ours:.2f}× as fast as OutlierTree, at {theirs:.3g} s"
        yield f"`whyodd.explain(table)`, {rows:,} × 20", result
    model, record = whyodd.fit(table), table.iloc[0].to_dict()
    for name, method in (("check", model.check), ("explain", model.explain)):
        yield f"`model.{name}(record)`, 20 columns", f"{1000 * _seconds(method, record, repeats=101):.2g} ms"


def _seconds(work: Callable[..., object], table: pd.DataFrame | dict, repeats: int) -> float:
    """The median."""
    spent = []
    for _ in range(repeats):
        start = time.perf_counter()
        work(table)
        spent.append(time.perf_counter() - start)
    return median(spent)

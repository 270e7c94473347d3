"""The rule miner beside pysubgroup on Coimbra, and alone on large tables, in CPU time on one thread."""

import subprocess
import venv
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd

from benchmarks.clock import ROOT, cpu_seconds, one_thread, public_features
from whyodd import find_subgroups, read_table

PEER = "pysubgroup==0.9.0"
PEER_LIMIT = 30  # seconds


def measure() -> Iterator[tuple[str, str]]:
    with one_thread(), TemporaryDirectory() as folder:
        yield from _coimbra(Path(folder))
        yield from _large_tables()


def _coimbra(folder: Path) -> Iterator[tuple[str, str]]:
    public_features("coimbra")  # fetches the file
    table = read_table(ROOT / "downloads" / "dataR2.csv").rename(columns={"Classification": "target"})
    table.to_csv(folder / "coimbra.csv", index=False)
    # pysubgroup needs NumPy 1, so it gets an environment of its own.
    venv.create(folder / "peer", with_pip=True)
    python = folder / "peer" / "bin" / "python"
    subprocess.run([python, "-m", "pip", "install", "--quiet", PEER], check=True)
    for conditions in (2, 4):
        search = partial(find_subgroups, table, "target", conditions)
        ours = cpu_seconds(search)
        what = f"Coimbra, {conditions} conditions"
        yield f"{what}, whyodd", f"{ours:.3g} CPU s; greatest support {search().support.max()}"
        command = [
            python,
            Path(__file__).with_name("subgroups_peer.py"),
            folder / "coimbra.csv",
            str(conditions),
        ]
        try:
            printed = subprocess.check_output(command, text=True, timeout=PEER_LIMIT)
        except subprocess.TimeoutExpired:
            yield f"{what}, {PEER}", f"not finished in {PEER_LIMIT} s"
        else:
            theirs, support = map(float, printed.split())
            yield (
                f"{what}, {PEER}",
                f"{theirs:.3g} CPU s ({theirs / ours:,.0f}×); greatest support {support:g}",
            )


def _large_tables() -> Iterator[tuple[str, str]]:
    random = np.random.default_rng(0)
    values, noise = random.normal(size=(100_000, 20)), random.normal(size=100_000)
    tables = {
        "no structure": (values, noise > 0),
        "no structure, 95% in one class": (values, noise > 1.645),
        "no structure, 10 classes": (values, random.integers(10, size=len(values))),
        "two columns decide": (values, values[:, 0] + values[:, 1] + 0.3 * noise > 0),
        "every column decides": (values / 2 + noise[:, None], noise > 0),
    }
    for name, (data, classes) in tables.items():
        spent = cpu_seconds(partial(find_subgroups, pd.DataFrame(data), classes), repeats=1)
        yield f"100,000 × 20, 2 conditions, {name}", f"{spent:.3g} CPU s"

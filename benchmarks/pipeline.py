"""The pipeline from empty results, with the kernels already compiled."""

import os
import sys
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from runs import tables

from benchmarks.clock import MIRRORS, ROOT, Usage, usage


def measure() -> Iterator[tuple[str, str]]:
    with TemporaryDirectory() as scratch:
        folder = Path(scratch)
        _run(folder / "compile", "--cores", 2, "demo")
        yield "`snakemake --cores 2 demo`", str(_run(folder / "demo", "--cores", 2, "demo"))
        yield "`snakemake --cores 2 pima`", str(_run(folder / "pima", "--cores", 2, "pima"))
        two = _run(folder / "two", "--cores", 2)
        yield "`snakemake --cores 2`", str(two)
        yield "The same again, with nothing to do", str(_run(folder / "two", "--cores", 2))
        one = _run(folder / "one", "--cores", 1)
        yield "`snakemake --cores 1`", f"{one}: two cores are {one.seconds / two.seconds:.2f}× as fast"
        first, second = (tables(folder / name / "results" / "tables") for name in ("one", "two"))
        differing = [name for name in first if first[name] != second[name]]
        yield "Tables that differ between one core and two", ", ".join(differing) or "none"


def _run(folder: Path, *arguments: object) -> Usage:
    folder.mkdir(exist_ok=True)
    command = [sys.executable, "-m", "snakemake", "--snakefile", ROOT / "Snakefile", *arguments]
    return usage(command, cwd=folder, env=os.environ | {"WHYODD_MIRRORS": ",".join(MIRRORS)})

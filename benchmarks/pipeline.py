"""The pipeline from empty results, in turns with release 0.2.0, and with the kernels already compiled.

WHYODD_BASELINE may name a checkout of 0.2.0. WHYODD_TARGETS picks some of `demo,pima,all,recovery`.
"""

import os
import re
import subprocess
import sys
import tomllib
from collections.abc import Iterator
from importlib.metadata import distributions
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp

from runs import tables

from benchmarks.clock import MIRRORS, ROOT, Usage, usage

BASELINE_COMMIT = "d9c53b7"
ROUNDS = {"demo": 3, "pima": 3, "all": 1, "recovery": 1}  # the quickest round counts
# Between them, these compile all the kernels of a target.
WARM_UP = {
    "recovery": [
        f"results/recovery/answers/{method}/discrete.csv"
        for method in ("density_z", "sgrid", "sinne", "ipath", "auto")
    ]
}


def measure() -> Iterator[tuple[str, str]]:
    with TemporaryDirectory() as temporary:
        scratch = Path(temporary)
        homes = [baseline(scratch), ROOT]

        def run(home: Path, *targets: str, cores: int = 2, folder: Path | None = None) -> tuple[Usage, Path]:
            folder = folder or Path(mkdtemp(dir=scratch))
            command = [
                sys.executable,
                "-m",
                "snakemake",
                "-s",
                home / "Snakefile",
                *targets,
                "--cores",
                cores,
            ]
            environment = {
                "PYTHONPATH": os.pathsep.join(map(str, [home / "src", scratch / "libraries"])),
                "WHYODD_MIRRORS": ",".join(MIRRORS),
            }
            return usage(command, cwd=folder, env=os.environ | environment), folder

        for target in os.environ.get("WHYODD_TARGETS", ",".join(ROUNDS)).split(","):
            for home in homes:
                run(home, *WARM_UP.get(target, ["demo", "pima"]))
            rounds = [[run(home, target) for home in homes] for _ in range(ROUNDS[target])]
            (old, _), (new, folder) = map(min, zip(*rounds, strict=True))
            ratio = old.seconds / new.seconds
            yield f"`snakemake --cores 2 {target}`", f"{new}: {ratio:.2f}× as fast as 0.2.0, at {old}"
            if target == "all":
                yield "The same again, with nothing to do", str(run(ROOT, folder=folder)[0])
                one, other = run(ROOT, cores=1)
                yield (
                    "`snakemake --cores 1`",
                    f"{one}: two cores are {one.seconds / new.seconds:.2f}× as fast",
                )
                first, second = (tables(each / "results/tables") for each in (folder, other))
                differing = [name for name in first if first[name] != second[name]]
                yield "Tables that differ between one core and two", ", ".join(differing) or "none"


def baseline(scratch: Path) -> Path:
    """The checkout of 0.2.0. Those of its libraries that we no longer use go to `scratch`."""
    home = Path(os.environ.get("WHYODD_BASELINE", scratch / "baseline")).resolve()
    if "WHYODD_BASELINE" not in os.environ:
        home.mkdir()
        archive = subprocess.check_output(["git", "archive", BASELINE_COMMIT], cwd=ROOT)
        subprocess.run(["tar", "-x", "-C", home], input=archive, check=True)
    needed = tomllib.loads((home / "pyproject.toml").read_text())["project"]["dependencies"]
    installed = {each.name.lower().replace("_", "-") for each in distributions()}
    if missing := [name for name in needed if re.split(r"[^\w-]", name)[0] not in installed]:
        options = ["--quiet", "--constraint", home / "requirements.lock", "--target", scratch / "libraries"]
        subprocess.run([sys.executable, "-m", "pip", "install", *options, *missing], check=True)
    return home

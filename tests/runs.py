"""Run the real Snakefile in a folder, cut off from the network and from any mirror."""

import os
import re
import socket
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[1]
_HELD = socket.socket()  # bound but not listening, so that it refuses and nothing else can take its place
_HELD.bind(("127.0.0.1", 0))
CLOSED_PORT = f"http://127.0.0.1:{_HELD.getsockname()[1]}"
OFFLINE = {"WHYODD_MIRRORS": "", "https_proxy": CLOSED_PORT, "HTTPS_PROXY": CLOSED_PORT, "no_proxy": ""}


def command(*arguments, home=ROOT):
    return [sys.executable, "-m", "snakemake", "--snakefile", str(home / "Snakefile"), *map(str, arguments)]


def snakemake(folder, *arguments, succeeds=True, before=(), home=ROOT, **environment):
    """Everything that the run printed."""
    run = subprocess.run(
        [*before, *command(*arguments, home=home)],
        cwd=folder,
        env=os.environ | OFFLINE | environment,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        timeout=1800,
    )
    assert (run.returncode == 0) == succeeds, run.stdout
    return run.stdout


def planned(folder, *arguments, **options):
    """The files that a run would write, relative to results/."""
    outputs = re.findall(
        r"^ +output: (.*)$", snakemake(folder, "--dry-run", *arguments, **options), re.MULTILINE
    )
    return {path.removeprefix("results/") for line in outputs for path in line.split(", ")}


def tables(folder):
    """The bytes of every table that holds no timing."""
    found = {path.name: path.read_bytes() for path in folder.glob("*.csv") if "runtime" not in path.name}
    assert found
    return found

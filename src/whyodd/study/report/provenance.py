"""What a run was made with. Nothing here names a person, a host or a folder."""

import os
import platform
import re
from collections.abc import Mapping
from hashlib import file_digest
from importlib.metadata import version
from pathlib import Path
from typing import Any

PACKAGES = ["whyodd", "snakemake", "numpy", "scipy", "pandas", "numba", "scikit-learn", "pyod", "matplotlib"]


def provenance(config: Mapping[str, Any], sources: Mapping[str, tuple[str, str]]) -> dict[str, Any]:
    """`sources` holds each dataset's file and credit."""
    files = {name: {**file, "path": Path(file["path"]).name} for name, file in config["files"].items()}
    return {
        "versions": {"Python": platform.python_version(), **{name: version(name) for name in PACKAGES}},
        "hardware": hardware(),
        "data": [
            {"dataset": dataset, "file": Path(path).name, "sha256": _sha256(path), "credit": credit}
            for dataset, (path, credit) in sources.items()
        ],
        "config": {**config, "files": files},
    }


def hardware() -> str:
    described = Path("/proc/cpuinfo")
    model = re.search(r"model name\s*: (.+)", described.read_text()) if described.exists() else None
    gigabytes = os.sysconf("SC_PAGE_SIZE") * os.sysconf("SC_PHYS_PAGES") / 2**30
    processor = model[1] if model else platform.machine()
    return f"{processor}, {os.cpu_count()} logical CPUs, {gigabytes:.0f} GiB, {platform.system()}"


def _sha256(path: str) -> str:
    with Path(path).open("rb") as file:
        return file_digest(file, "sha256").hexdigest()

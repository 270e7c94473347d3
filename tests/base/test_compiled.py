"""Cached code is only ever loaded for the CPU and the sources that it was compiled from."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import whyodd


def test_another_cpu_or_an_edit_to_the_vectors_gets_its_own_cache_files(tmp_path):
    package = tmp_path / "whyodd"
    shutil.copytree(Path(whyodd.__file__).parent, package, ignore=shutil.ignore_patterns("__pycache__"))
    code = "from whyodd.aspects.scorers.kernel_sums import _start_in_k; _start_in_k(1)"

    def indexes_after_a_run(**settings):
        environment = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path / "cache"), **settings}
        subprocess.run([sys.executable, "-c", code], cwd=tmp_path, env=environment, check=True)
        return len(list(tmp_path.rglob("*.nbi")))

    assert indexes_after_a_run() == indexes_after_a_run() == 1
    assert indexes_after_a_run(NUMBA_CPU_NAME="generic") == 2
    (package / "_base/vectors.py").write_text((package / "_base/vectors.py").read_text() + "# edited\n")
    assert indexes_after_a_run() == 3

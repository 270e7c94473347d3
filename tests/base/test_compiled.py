"""Cached code is only ever loaded for the CPU and the sources that it was compiled from."""

import os
import re
import shutil
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import pytest

import whyodd

SOURCES = {
    "far": """
from typing import NamedTuple
import numpy as np
from whyodd._base.compiled import kernel

BY_NAME, BY_MODULE, DERIVED, DEFAULT, DEEP, UNUSED = 1, 2, 3, 4, 5, 6
TABLE = np.array([7, 7])

class Pair(NamedTuple):
    first: int
    second: int

@kernel
def middle(extra=DEFAULT):
    return deepest() + extra

@kernel
def deepest():
    return DEEP + 10
""",
    "near": """
from whyodd._base import far
from whyodd._base.compiled import kernel
from whyodd._base.far import BY_NAME, DERIVED, TABLE, middle

@kernel
def total(pair):
    return BY_NAME + far.BY_MODULE + LATER + TABLE[1] + middle() + pair.first

LATER = DERIVED + 0
""",
}
TOTAL = 1 + 2 + 3 + 7 + (5 + 10 + 4) + 100
BASE = Path(whyodd.__file__).parent / "_base"


@pytest.fixture
def run(tmp_path, monkeypatch):
    """Import the two modules afresh, after an edit to `far`. Gives the total, and whether it was loaded."""
    monkeypatch.setattr(whyodd._base, "__path__", [str(BASE), str(tmp_path)])
    monkeypatch.setattr(sys, "dont_write_bytecode", True)

    def run(old="", new=""):
        assert old in SOURCES["far"]
        (tmp_path / "far.py").write_text(SOURCES["far"].replace(old, new))
        (tmp_path / "near.py").write_text(SOURCES["near"])
        far, near = (import_module(f"whyodd._base.{name}") for name in SOURCES)
        try:
            return near.total(far.Pair(100, 200)), bool(near.total.stats.cache_hits)
        finally:
            del sys.modules[far.__name__], sys.modules[near.__name__], whyodd._base.far, whyodd._base.near

    return run


@pytest.mark.parametrize(
    ("old", "new", "gain"),
    [
        ("= 1, 2,", "= 2, 2,", 1),
        ("= 1, 2,", "= 1, 3,", 1),
        ("3, 4, 5", "4, 4, 5", 1),
        ("3, 4, 5", "3, 5, 5", 1),
        ("3, 4, 5", "3, 4, 6", 1),
        ("[7, 7]", "[7, 8]", 1),
        ("DEEP + 10", "DEEP + 11", 1),
        ("DEEP + 10", "DEEP * 10", 35),
        ("first: int\n    second", "second: int\n    first", 100),
    ],
)
def test_an_edit_in_another_file_takes_effect(run, old, new, gain):
    assert run() == (TOTAL, False)
    assert run(old, new) == (TOTAL + gain, False)


def test_an_unrelated_edit_compiles_nothing(run):
    assert run() == (TOTAL, False)
    assert run("5, 6\n", "5, 7  # edited\n\n") == (TOTAL, True)


def test_another_cpu_or_an_edit_to_the_vectors_gets_its_own_cache_files(tmp_path):
    base = tmp_path / "whyodd/_base"
    shutil.copytree(BASE, base, ignore=shutil.ignore_patterns("__pycache__"))
    (base.parent / "__init__.py").touch()
    code = "from whyodd._base.vectors import aligned_zeros; aligned_zeros(1)"

    def indexes_after_a_run(**settings):
        environment = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path / "cache"), **settings}
        subprocess.run([sys.executable, "-c", code], cwd=tmp_path, env=environment, check=True)
        return len(list(tmp_path.rglob("*aligned_zeros*.nbi")))

    assert indexes_after_a_run() == indexes_after_a_run() == 1
    assert indexes_after_a_run(NUMBA_CPU_NAME="generic") == 2
    (base / "vectors.py").write_text((base / "vectors.py").read_text() + "# edited\n")
    assert indexes_after_a_run() == 3


def test_a_cached_kernel_runs_without_the_compiler_being_loaded(tmp_path):
    (tmp_path / "job.py").write_text("""
import sys
import numpy as np
from whyodd._base.compiled import kernel

@kernel
def needs_helpers(word):
    return np.arange(3).sum() + (hash(word) == hash(word[:])) + (np.random.random() < 1)

print(needs_helpers("odd"), "scipy.linalg" in sys.modules)
""")
    runs = [subprocess.check_output([sys.executable, "job.py"], cwd=tmp_path, text=True) for _ in range(2)]
    assert [printed.split() for printed in runs] == [["5", "True"], ["5", "False"]]


def test_only_the_base_extends_the_compiler():
    """An overload registered elsewhere could change a kernel without changing its fingerprint."""
    imports = re.compile(r"^\s*(from|import) (numba\.|llvmlite)", re.MULTILINE)
    found = {path for path in BASE.parent.rglob("*.py") if imports.search(path.read_text())}
    assert found == {BASE / "compiled.py", BASE / "vectors.py"}

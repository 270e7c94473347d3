"""The package as users get it, outside the checkout. These tests fetch its dependencies."""

import os
import subprocess
import sys

import numpy as np
import pytest
from runs import ROOT

pytestmark = pytest.mark.install


def run(*command, **options):
    return subprocess.run(
        [str(word) for word in command], check=True, stdout=subprocess.PIPE, text=True, **options
    ).stdout


@pytest.fixture(scope="module")
def venv(tmp_path_factory):
    folder = tmp_path_factory.mktemp("venv")
    run(sys.executable, "-m", "venv", folder)
    return folder


@pytest.fixture(scope="module", params=["wheel", "git"])
def whyodd(request, venv, tmp_path_factory):
    source = f"git+{ROOT.as_uri()}"
    if request.param == "wheel":
        built = tmp_path_factory.mktemp("dist")
        run(sys.executable, "-m", "build", "--outdir", built, ROOT)
        (source,) = built.glob("*.whl")
    run(venv / "bin/pip", "install", "--quiet", "--constraint", ROOT / "requirements.lock", source)
    yield venv / "bin/whyodd"
    run(venv / "bin/pip", "uninstall", "--quiet", "--yes", "whyodd")


@pytest.fixture
def explain(whyodd, tmp_path):
    data = np.random.default_rng(0).normal(100, 10, (300, 4)).round(1)
    data[17, 2] = 900
    np.savetxt(tmp_path / "patients.csv", data, "%g", ",", header="pulse,weight,glucose,sodium", comments="")
    return [whyodd, "explain", tmp_path / "patients.csv", "--top", "1", "--format", "csv"]


def test_jobs_that_start_together_in_a_read_only_install_leave_a_cache(explain, venv, tmp_path):
    if subprocess.run("unshare --mount --map-root-user true", shell=True, capture_output=True).returncode:
        pytest.skip("needs a mount namespace to make the install read-only")
    mount = 'mount --bind -o ro "$0" "$0" && exec "$@"'
    command = ["unshare", "--mount", "--map-root-user", "sh", "-c", mount, venv, *explain]
    environment = os.environ | {"XDG_CACHE_HOME": str(tmp_path / "cache")}
    jobs = [subprocess.Popen(command, env=environment, stdout=subprocess.PIPE) for _ in range(4)]
    assert len({job.communicate()[0] for job in jobs}) == 1
    assert [job.returncode for job in jobs] == [0] * 4
    trace = run(*command, env=environment | {"NUMBA_DEBUG_CACHE": "1"})
    assert f"data loaded from '{tmp_path}" in trace
    assert "data saved" not in trace


def test_explain(explain, tmp_path):
    answer = run(*explain, "--report", "odd.html", cwd=tmp_path).splitlines()[1]
    assert answer.startswith("17,")
    assert "glucose" in answer
    assert (tmp_path / "odd.html").exists()


def test_replicate(whyodd, tmp_path):
    run(whyodd, "replicate", "--cores", 2, "demo", cwd=tmp_path)
    assert "breast_cancer" in (tmp_path / "results/demo/report.html").read_text()

"""A forked job behaves as a new process would."""

import subprocess
import sys

import pytest

HOST = """
import subprocess, sys
from whyodd.study.running.forking import start_fork_server
prefix = start_fork_server()
for line in sys.stdin:
    status = subprocess.call(["bash", "-c", prefix + line], stdin=subprocess.DEVNULL, stderr=1)
    print("status", status, flush=True)
"""


@pytest.fixture(scope="module")
def job(tmp_path_factory):
    folder = tmp_path_factory.mktemp("jobs")
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, "-c", HOST], **pipes) as host:

        def run(code, before=""):
            (folder / "job.py").write_text(code)
            print(f"cd '{folder}'; {before} {sys.executable} job.py", file=host.stdin, flush=True)
            printed = ""
            while not (line := host.stdout.readline()).startswith("status"):
                printed += line
            return int(line.split()[1]), printed

        yield run


def test_a_job_starts_warm_and_leaves_no_trace_in_the_next(job):
    code = "from numpy import random\nimport numpy\nprint(hasattr(numpy, 'mark'), random.random())\nnumpy.mark = 1"
    first, second = (job(code)[1].split() for _ in range(2))
    assert first[0] == second[0] == "False"
    assert first[1] != second[1]
    assert job("import sys; print('numpy' in sys.modules)") == (0, "True\n")


def test_the_server_has_no_threads_to_lose_in_a_fork(job):
    code = "from pandas import isna\nimport os\nprint(len(os.listdir(f'/proc/{os.getppid()}/task')))"
    assert job(code) == (0, "1\n")


def test_a_job_has_its_own_environment_and_threads(job):
    code = (
        "from numpy import ones\nimport os, threadpoolctl\n"
        "print(os.environ['WORD'], {pool['num_threads'] for pool in threadpoolctl.threadpool_info()})"
    )
    assert job(code, "WORD=hello OMP_NUM_THREADS=2") == (0, "hello {2}\n")


@pytest.mark.parametrize(
    ("code", "status", "words"),
    [
        ("raise SystemExit(3)", 3, ""),
        ("raise SystemExit('why')", 1, "why"),
        ("1 / 0", 1, "ZeroDivisionError"),
        ("from absent import x", 1, "No module named 'absent'"),
        ("import os; os.kill(os.getpid(), 9)", 1, "crashed or was killed"),
    ],
)
def test_a_failure_is_reported_and_the_server_goes_on(job, code, status, words):
    ended, printed = job(code)
    assert ended == status
    assert words in printed
    assert job("print('next')") == (0, "next\n")

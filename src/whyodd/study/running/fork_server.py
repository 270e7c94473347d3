"""Import the libraries once per run, and fork a process for each job.

A job then starts in milliseconds, and is still a process of its own. The server lives as long as its stdin.
"""

import ast
import gc
import json
import os
import runpy
import select
import signal
import socket
import sys
import tempfile
import time
import traceback
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from threading import Thread
from typing import Any, NoReturn

# Imported while no job waits, the first needed first.
AHEAD = ["pandas", "snakemake.io", "whyodd.study.replication.detection", "whyodd.plots.style"]
# What these modules import only when they are called. A name that is missing here costs time, and nothing else.
LATE = {
    "pandas": [
        "pyarrow.parquet",
        "pyarrow.dataset",
        "pandas.core.arrays.arrow.extension_types",
        "pandas.io.formats.csvs",
    ],
    "whyodd.study.replication.public_files": ["scipy.io"],
    "whyodd.study.replication.detection": [
        f"pyod.models.{name}" for name in ("iforest", "lof", "inne", "sampling")
    ],
    "whyodd.plots.style": ["matplotlib.backends.backend_agg", "matplotlib.backends.backend_pdf", "pypdfium2"],
}


def serve(listener: socket.socket) -> None:
    gc.disable()  # all that is imported stays
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGCHLD, _reap)
    ahead = list(AHEAD)
    while sys.stdin not in (ready := select.select([listener, sys.stdin], [], [], 0 if ahead else None)[0]):
        if not ready:
            _preload(ahead.pop(0))
            continue
        with (
            suppress(OSError, ValueError),
            listener.accept()[0] as client,
        ):  # a client may be killed at any point
            _, streams, _, _ = socket.recv_fds(client, 1, 3)
            with client.makefile("rb") as lines:
                request = json.loads(lines.readline())
            _preload(*_imports_of(Path(request["folder"], request["script"])))
            gc.freeze()  # or a job's collector would copy every page
            if not os.fork():
                listener.close()
                _be_the_job(client, streams, request)
            for stream in streams:
                os.close(stream)


def _reap(*_: object) -> None:
    """Waiting for the jobs also counts their CPU time and memory as the run's."""
    with suppress(ChildProcessError):
        while os.waitpid(-1, os.WNOHANG)[0]:
            pass


def _imports_of(script: Path) -> list[str]:
    with suppress(SyntaxError):
        imports = [node for node in ast.parse(script.read_bytes()).body if isinstance(node, ast.ImportFrom)]
        return [f"{node.module}.{name.name}" for node in imports for name in node.names]
    return []


def _preload(*names: str) -> None:
    """What fails here fails again in the job, which reports it. A name may be a module's member."""
    for name in names:
        with suppress(Exception):
            import_module(name)
    for user in [name for name in LATE if name in sys.modules]:
        _preload(*LATE.pop(user, []))


def _be_the_job(client: socket.socket, streams: list[int], request: dict[str, Any]) -> NoReturn:
    status = 1
    try:
        Thread(target=_end_with, args=[client], daemon=True).start()
        _take_over(streams, request)
        runpy.run_path(request["script"], run_name="__main__")
        status = 0
    except SystemExit as stop:
        if isinstance(stop.code, int | None):
            status = (stop.code or 0) % 256
        else:
            print(stop.code, file=sys.stderr)
    except Exception:
        traceback.print_exc()
    finally:
        with suppress(OSError):
            sys.stdout.flush()
            sys.stderr.flush()
            client.send(bytes([status]))
        os._exit(status)


def _end_with(client: socket.socket) -> None:
    """Snakemake stops a job by killing the client."""
    with suppress(OSError):
        client.recv(1)
    time.sleep(0.5)  # after Ctrl-C, to remove a half-written file
    os._exit(1)


def _take_over(streams: list[int], request: dict[str, Any]) -> None:
    """Be as a new process in the client's place would."""
    signal.signal(signal.SIGINT, signal.default_int_handler)
    signal.signal(signal.SIGCHLD, signal.SIG_DFL)
    for number, stream in enumerate(streams):
        os.dup2(stream, number)
        os.close(stream)
    os.chdir(request["folder"])
    os.environ.clear()
    os.environ.update(request["environment"])
    sys.argv, tempfile.tempdir = [request["script"]], None
    gc.enable()
    if random := sys.modules.get("numpy.random"):
        random.seed()
    if (threads := int(os.environ.get("OMP_NUM_THREADS", 1))) > 1:
        import_module("threadpoolctl").threadpool_limits(threads)


if __name__ == "__main__":
    serve(socket.socket(fileno=int(sys.argv[1])))

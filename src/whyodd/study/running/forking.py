"""Start the fork server, and route a shell's calls of this Python through it."""

import atexit
import os
import shlex
import socket
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

# The server must have no threads when it forks, not even that of Arrow's allocator. A job raises the number for itself.
ONE_THREAD = {f"{library}_NUM_THREADS": "1" for library in ("OMP", "OPENBLAS", "MKL", "NUMEXPR")}
ONE_THREAD["JE_ARROW_MALLOC_CONF"] = "background_thread:false"


def start_fork_server() -> str:
    """A prefix for Bash commands, or nothing where forking is unsafe or WHYODD_FORK is 0."""
    if sys.platform != "linux" or os.environ.get("WHYODD_FORK") == "0":
        return ""
    folder = TemporaryDirectory(prefix="whyodd")  # only this user can enter it
    atexit.register(folder.cleanup)
    address = f"{folder.name}/jobs"
    with socket.socket(socket.AF_UNIX) as listener:
        try:
            listener.bind(address)
        except OSError:  # the path is too long, or the file system has no sockets
            return ""
        listener.listen()
        server = subprocess.Popen(
            [sys.executable, "-P", "-m", "whyodd.study.running.fork_server", str(listener.fileno())],
            stdin=subprocess.PIPE,
            pass_fds=[listener.fileno()],
            env=os.environ | ONE_THREAD,
        )
    atexit.register(server.communicate)
    atexit.register(server.kill)  # the last registered runs first
    client = [sys.executable, "-IS", str(Path(__file__).with_name("fork_client.py")), address]
    return f'function {sys.executable} {{ command {shlex.join(client)} "$@"; }}; '

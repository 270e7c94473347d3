"""`fork_client.py SOCKET SCRIPT`: have the fork server run a script as if this process did, and end as it ends.

This file is run by itself, so it imports nothing that takes time.
"""

import json
import os
import socket
import sys

if __name__ == "__main__":
    address, *arguments = sys.argv[1:]
    with socket.socket(socket.AF_UNIX) as server:
        if len(arguments) != 1 or server.connect_ex(address):
            os.execv(sys.executable, [sys.executable, *arguments])
        socket.send_fds(server, [b"\n"], [0, 1, 2])
        request = {"script": arguments[0], "folder": os.getcwd(), "environment": dict(os.environ)}  # noqa: PTH109
        server.sendall(json.dumps(request).encode() + b"\n")
        try:
            status = server.recv(1)
        except KeyboardInterrupt:
            status = b"\x82"
    sys.exit(status[0] if status else "Error: the job crashed or was killed, perhaps for want of memory.")

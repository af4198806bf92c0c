"""Starts the long-lived children of `serve`."""

import os
import subprocess
import sys


def start_module(name: str, *arguments: str, stdout: int | None = None) -> subprocess.Popen[bytes]:
    """The child's standard input closes when this process ends. Ctrl-C does not reach it."""
    return subprocess.Popen(
        [sys.executable, "-P", "-m", name, *arguments],
        stdin=subprocess.PIPE,
        stdout=stdout,
        env={**os.environ, "PYTHONPATH": os.pathsep.join(sys.path)},
        # In a session of its own, Linux would not make the worker yield to the server.
        process_group=0,
    )

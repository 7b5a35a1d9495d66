"""Where the built programs are, and waiting for what they do."""

import os
import socket
import subprocess
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parents[3]
BIN_DIR = (ROOT / os.environ.get("CAROM_BIN_DIR", "build/release/bin")).resolve()

# Generous, so that tests pass on a loaded machine. Only a failing test waits this long.
PATIENCE_S = 30


def program(name):
    return str(BIN_DIR / name)


def environment(extra=None):
    """The caller's environment without its CAROM_ settings."""
    return {name: value for name, value in os.environ.items() if not name.startswith("CAROM_")} | (extra or {})


def run(name, *arguments, env=None, timeout=PATIENCE_S):
    command = [program(name), *map(str, arguments)]
    return subprocess.run(command, env=environment(env), capture_output=True, text=True, timeout=timeout)


def wait_until(condition, timeout=PATIENCE_S, interval=0.05):
    """Polls until `condition()` gives something true, and returns that."""
    deadline = time.monotonic() + timeout
    while not (result := condition()):
        assert time.monotonic() < deadline, f"still {result!r} after {timeout} s"
        time.sleep(interval)
    return result


def free_port():
    """For a program whose address must be known before it starts."""
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]

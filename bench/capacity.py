#!/usr/bin/python3
"""Measures what duels, four-a-side football or spectators cost a server on one core, with `caromctl load` on another.

    bench/capacity.py duels|football|spectators COUNT...

Starts a fresh server on loopback for each count, and prints a Markdown row for it.
"""

import json
import os
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path

BIN_DIR = Path(os.environ.get("CAROM_BIN_DIR", Path(__file__).resolve().parents[1] / "build/release/bin"))
SECONDS = 8
# Games count down for 3 s, and the cost of play is what matters.
SETTLING_SECONDS = 3
LOADS = {"duels": ["--games"], "football": ["--arena", "football", "--players", "8", "--input-rate", "10", "--games"],
         "spectators": ["--spectators"]}


def cpu_seconds(pid: int) -> float:
    return sum(int(file.read_text().split()[0]) for file in Path(f"/proc/{pid}/task").glob("*/schedstat")) / 1e9


def start(core: int, program: str, *arguments: str) -> subprocess.Popen[str]:
    command = ["taskset", "--cpu-list", str(core), str(BIN_DIR / program), *arguments]
    return subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)


def resident_kib(pid: int) -> float:
    return int(Path(f"/proc/{pid}/statm").read_text().split()[1]) * resource.getpagesize() / 1024


def usage(server: subprocess.Popen[str], load: subprocess.Popen[str]) -> tuple[float, float]:
    """The share of a core between two of the generator's lines of progress, and the KiB in use at the last."""
    assert load.stderr
    samples = []
    for line in load.stderr:
        if line.startswith("measuring"):
            samples.append((time.monotonic(), cpu_seconds(server.pid), resident_kib(server.pid)))
        elif not line.startswith("joining"):
            print(line, end="", file=sys.stderr)
    (start_s, start_cpu_s, _), (end_s, end_cpu_s, kib) = samples[SETTLING_SECONDS - 1], samples[-1]
    return (end_cpu_s - start_cpu_s) / (end_s - start_s), kib


def measure(kind: str, count: int) -> str:
    server_core, load_core = sorted(os.sched_getaffinity(0))[:2]
    with tempfile.TemporaryDirectory() as data:
        server = start(server_core, "carom-server", "--listen", "127.0.0.1:0", "--data", data, "--threads", "1",
                       "--log-level", "error", "--no-address-limits")
        try:
            assert server.stdout
            url = server.stdout.readline().split()[-1]
            idle_kib = resident_kib(server.pid)
            load = start(load_core, "caromctl", "load", url, *LOADS[kind], str(count), "--seconds", str(SECONDS))
            share, kib = usage(server, load)
            report = json.loads(load.communicate()[0])
        finally:
            server.terminate()
            server.communicate()

    rate = report["snapshots_per_s_per_client"]
    delay = report["input_to_snapshot_ms"]
    cells = [count, report["failed"], f"{share:.0%}", f"{share * 1e6 / (rate * report['connected']):.1f}", rate,
             report["gap_ms"]["p99"], f"{delay['p50']}, {delay['p99']}" if delay else "",
             f"{(kib - idle_kib) / report['connected']:.1f}", f"{report['generator_cpu_percent']}%"]
    return "| " + " | ".join(map(str, cells)) + " |"


def main() -> None:
    if len(sys.argv) < 3 or sys.argv[1] not in LOADS:
        sys.exit(__doc__)
    print(f"| {sys.argv[1].capitalize()} | Clients lost | Server's core | µs a snapshot | Snapshots a second "
          "| Gap p99, ms | Input to snapshot p50, p99, ms | KiB a connection | Generator's core |\n" + "|---" * 9 + "|")
    for count in sys.argv[2:]:
        print(measure(sys.argv[1], int(count)), flush=True)


if __name__ == "__main__":
    main()

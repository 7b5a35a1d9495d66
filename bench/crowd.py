"""What a crowd does to its room's game, and to the server that runs the room, from real servers on loopback.

    PYTHONPATH=tests/e2e /usr/bin/python3 bench/crowd.py player COUNT...
    PYTHONPATH=tests/e2e /usr/bin/python3 bench/crowd.py relays COUNT...

The servers share one core, and everything else another. Each count of spectators gives a Markdown row.
"""

import argparse
import json
import os
import statistics
import subprocess
import tempfile
import threading
import time
from contextlib import ExitStack
from itertools import pairwise
from pathlib import Path

from capacity import cpu_seconds, resident_kib
from support.postgres import Postgres
from support.programs import free_port, program
from support.room_client import RoomClient
from support.server import Server

SERVER_CORE, OTHER_CORE = sorted(os.sched_getaffinity(0))[:2]
MEASURED_S = 5


def start_server(stack: ExitStack, database: str | None = None) -> Server:
    address = f"127.0.0.1:{free_port()}"
    flags = ["--database", database, "--public-url", f"http://{address}"] if database else []
    server = Server(Path(stack.enter_context(tempfile.TemporaryDirectory())) / "server", "--no-address-limits",
                    "--threads=1", *flags, env={"CAROM_LISTEN": address},
                    launcher=["taskset", "--cpu-list", str(SERVER_CORE)])
    stack.callback(server.dispose)
    return server


def gather(stack: ExitStack, url: str, count: int) -> subprocess.Popen[str]:
    """Returns once all have joined. The generator yields to this process, whose times are the ones that matter."""
    command = ["nice", program("caromctl"), "load", url, f"--spectators={count}", f"--seconds={MEASURED_S + 2}"]
    load = stack.enter_context(subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True))
    assert load.stderr and any(line.startswith("measuring") for line in load.stderr)
    return load


def milliseconds(spans_s: list[float], *percents: int) -> str:
    ordered = sorted(spans_s)
    return ", ".join(f"{1000 * ordered[(len(ordered) - 1) * percent // 100]:.0f}" for percent in percents)


class Player:
    """Plays a bot. It reverses its paddle, and times the first snapshot that shows it."""

    def __init__(self, url: str) -> None:
        self.arrivals: list[float] = []
        self.delays_s: list[float] = []
        self.client = RoomClient(url).join("Ada")
        self.client.send("ready")
        self.client.expect_phase("playing")
        threading.Thread(target=self.play, daemon=True).start()

    def play(self) -> None:
        direction, top, sent_at = 1, 0.0, None
        while (message := self.client.receive())["type"] != "closed":
            if message["type"] != "snapshot":
                continue
            self.arrivals.append(time.monotonic())
            moved, top = message["paddles"][0]["y"] - top, message["paddles"][0]["y"]
            if sent_at and moved * direction > 0:
                self.delays_s.append(self.arrivals[-1] - sent_at)
                sent_at = None
            if len(self.arrivals) % 4 == 0:
                direction, sent_at = -direction, time.monotonic()
                self.client.send("input", move=direction)

    def take_figures(self) -> list[str]:
        arrivals, delays_s, self.arrivals, self.delays_s = self.arrivals, self.delays_s, [], []
        return [milliseconds([later - earlier for earlier, later in pairwise(arrivals)], 100),
                milliseconds(delays_s, 50, 100)]


def player(count: int, stack: ExitStack) -> list[object]:
    """Spectators | Seconds to join | Meanwhile: longest gap, ms | Delay p50, longest, ms | After: gap | Delay"""
    room = start_server(stack).create_room(bots=1, rules={"points_to_win": 99})
    ada = Player(room["url"])
    start = time.monotonic()
    gather(stack, room["url"], count)
    joining = [f"{time.monotonic() - start - 1:.1f}", *ada.take_figures()]  # It says so a second after the last join.
    time.sleep(MEASURED_S)
    return [count, *joining, *ada.take_figures()]


def relays(count: int, stack: ExitStack) -> list[object]:
    """Spectators | Relaying servers | Owner's core | Its KiB each | µs a join | A relay's core | Snapshots a second"""
    database = stack.enter_context(Postgres()).new_database()
    owner, *others = (start_server(stack, database) for _ in range(3))
    others = others[:count]
    pids = [server.process.pid for server in (owner, *others)]
    idle_kib, idle_cpu_s, start = resident_kib(pids[0]), cpu_seconds(pids[0]), time.monotonic()
    loads = [gather(stack, f"ws{server.url[4:]}/v1/rooms/plaza/ws", count // len(others)) for server in others]
    before, joining_s = [cpu_seconds(pid) for pid in pids], time.monotonic() - start
    time.sleep(MEASURED_S / 2)
    shares = [(cpu_seconds(pid) - cpu_s) / (MEASURED_S / 2) for pid, cpu_s in zip(pids, before)]
    kib, join_s = resident_kib(pids[0]) - idle_kib, before[0] - idle_cpu_s - shares[0] * joining_s
    rates = [json.loads(load.communicate()[0])["snapshots_per_s_per_client"] for load in loads]
    of_each = [f"{kib / count:.1f}", f"{join_s * 1e6 / count:.0f}"] if count >= 1000 else ["", ""]
    return [count, len(others), f"{shares[0]:.1%}", *of_each, f"{statistics.mean(shares[1:]):.0%}", min(rates)]


def main() -> None:
    figures = {each.__name__: each for each in (player, relays)}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("figure", choices=figures)
    parser.add_argument("counts", type=int, nargs="+")
    arguments = parser.parse_args()
    os.sched_setaffinity(0, [OTHER_CORE])
    heading = str(figures[arguments.figure].__doc__)
    print(f"| {heading} |\n" + "|---" * (heading.count("|") + 1) + "|")
    for count in arguments.counts:
        with ExitStack() as stack:
            print("| " + " | ".join(map(str, figures[arguments.figure](count, stack))) + " |", flush=True)


if __name__ == "__main__":
    main()

"""Measures Carom, Colyseus and the floor with one client, which counts frames and decodes none."""

import json
import os
import resource
import select
import signal
import socket
import statistics
import struct
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, field
from itertools import pairwise
from pathlib import Path
from typing import Any
from urllib.request import Request, urlopen

from capacity import BIN_DIR, cpu_seconds, resident_kib

PEERS = Path(__file__).parent / "peers"
TEXT, BINARY, PING, PONG = 1, 2, 9, 10
INPUTS_PER_S = 30
# Carom's games count down for 3 s, and Node compiles its hot code meanwhile.
SETTLING_S = 4
# A turn holds one round of Carom's saving.
WAKING_S, TURN_S = 0.3, 0.8
CPU_ROW = "CPU a snapshot, µs"
CORES = sorted(os.sched_getaffinity(0))


@dataclass(frozen=True)
class Workload:
    arena: str
    rooms: int
    clients_per_room: int
    floor_bytes: int

    @property
    def plays(self) -> bool:
        return self.arena == "duel"


WORKLOADS = {"Duels": Workload("duel", 250, 2, 16), "Crowd": Workload("plaza", 1, 1000, 125)}


def frame(opcode: int, payload: bytes) -> bytes:
    """A short one, with a mask of zeros."""
    return bytes([0x80 | opcode, 0x80 | len(payload), 0, 0, 0, 0]) + payload


@dataclass
class Client:
    connection: socket.socket
    unread: bytes = b""
    arrivals: list[float] = field(default_factory=list)
    payload_bytes: int = 0

    def read(self, now: float) -> None:
        data = self.connection.recv(1 << 16)
        assert data, "the server closed a connection"
        data, at = self.unread + data, 0
        while len(data) - at >= 2:
            size, start = data[at + 1], at + 2
            if size >= 126:
                start += 2 if size == 126 else 8
                size = int.from_bytes(data[at + 2:start], "big")
            if start + size > len(data):
                break
            if data[at] & 0xF == BINARY:
                self.arrivals.append(now)
            elif data[at] & 0xF == PING:
                self.connection.send(frame(PONG, data[start:start + size]))
            self.payload_bytes += size
            at = start + size
        self.unread = data[at:]


class Floor:
    """How to run and join a server. This one needs no handshake."""

    def __init__(self, workload: Workload) -> None:
        self.workload = workload
        with socket.create_server(("127.0.0.1", 0)) as probe:
            self.port: int = probe.getsockname()[1]

    @staticmethod
    def is_installed() -> bool:
        return True

    def command(self, data_folder: str) -> list[str]:
        return [str(BIN_DIR.parent / "bench-bin/network_floor"), str(self.port), str(self.workload.floor_bytes)]

    def fill_room(self) -> Iterator[socket.socket]:
        return (self.connect() for _ in range(self.workload.clients_per_room))

    def input(self, direction: int) -> bytes:
        return frame(BINARY, struct.pack("<BIf", 2, 0, direction))

    def connect(self) -> socket.socket:
        connection = socket.create_connection(("127.0.0.1", self.port), timeout=30)
        connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        return connection

    def upgrade(self, path: str, headers: str = "") -> socket.socket:
        connection = self.connect()
        connection.sendall(f"GET {path} HTTP/1.1\r\nHost: localhost\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
                           f"Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: {'A' * 22}==\r\n{headers}\r\n".encode())
        answer = connection.recv(connection.recv(4096, socket.MSG_PEEK).index(b"\r\n\r\n") + 4)
        assert answer.startswith(b"HTTP/1.1 101"), answer
        return connection

    def post(self, path: str, body: object) -> Any:
        url = f"http://127.0.0.1:{self.port}{path}"
        with urlopen(Request(url, json.dumps(body).encode(), {"Content-Type": "application/json"})) as answer:
            return json.load(answer)


class Carom(Floor):
    def command(self, data_folder: str) -> list[str]:
        return [str(BIN_DIR / "carom-server"), f"--listen=127.0.0.1:{self.port}", f"--data={data_folder}",
                "--threads=1", "--no-address-limits", "--log-level=error"]

    def fill_room(self) -> Iterator[socket.socket]:
        room = self.post("/v1/rooms", {"arena": self.workload.arena})["id"]
        return (self.join(room, number) for number in range(self.workload.clients_per_room))

    def join(self, room: str, number: int) -> socket.socket:
        connection = self.upgrade(f"/v1/rooms/{room}/ws", "Sec-WebSocket-Protocol: carom.v1.bin\r\n")
        join = {"type": "join", "name": f"Guest {number}", "role": "player" if self.workload.plays else "spectator"}
        messages = [join, {"type": "ready"}] if self.workload.plays else [join]
        connection.sendall(b"".join(frame(TEXT, json.dumps(message).encode()) for message in messages))
        return connection


class Colyseus(Floor):
    JOIN_ROOM, ROOM_DATA = 10, 13

    @staticmethod
    def is_installed() -> bool:
        return (PEERS / "node_modules").exists()

    def command(self, data_folder: str) -> list[str]:
        return ["env", "NODE_ENV=production", "node", str(PEERS / "colyseus.js"), str(self.port)]

    def fill_room(self) -> Iterator[socket.socket]:
        first = self.post(f"/matchmake/create/{self.workload.arena}", {})
        yield self.join(first)
        for _ in range(self.workload.clients_per_room - 1):
            yield self.join(self.post(f"/matchmake/joinById/{first['roomId']}", {}))

    def join(self, seat: dict[str, str]) -> socket.socket:
        connection = self.upgrade(f"/{seat['processId']}/{seat['roomId']}?sessionId={seat['sessionId']}")
        connection.recv(1, socket.MSG_PEEK)  # It takes the acknowledgement only after its own offer.
        connection.sendall(frame(BINARY, bytes([self.JOIN_ROOM])))
        return connection

    def input(self, direction: int) -> bytes:
        return frame(BINARY, struct.pack("B2sb", self.ROOM_DATA, b"\xa1m", direction))  # In MessagePack.


SERVERS: dict[str, type[Floor]] = {"Carom": Carom, "Floor": Floor, "Colyseus": Colyseus}


@contextmanager
def running(server: Floor) -> Iterator[int]:
    """Gives the process's id. It has one core, and this process another."""
    with tempfile.TemporaryDirectory() as data, subprocess.Popen(
            ["taskset", "--cpu-list", str(CORES[0]), *server.command(data)], stdout=subprocess.DEVNULL) as process:
        try:
            os.sched_setaffinity(0, CORES[-1:])
            while process.poll() is None:
                time.sleep(0.3)
                with suppress(ConnectionRefusedError), socket.create_connection(("127.0.0.1", server.port)) as probe:
                    probe.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
                    break
            yield process.pid
        finally:
            process.kill()
            os.sched_setaffinity(0, CORES)


def drive(server: Floor, clients: dict[int, Client], seconds: float) -> None:
    """Polls once a millisecond. On loopback, a server would be charged for waking a client that blocks."""
    players = list(clients.values()) if server.workload.plays else []
    inputs = [server.input(direction) for direction in (1, -1)]
    with select.epoll() as readable:
        for descriptor in clients:
            readable.register(descriptor, select.EPOLLIN)
        start, sent = time.monotonic(), 0
        while (elapsed := time.monotonic() - start) < seconds:
            for descriptor, _ in readable.poll(0):
                clients[descriptor].read(time.monotonic())
            while sent < elapsed * INPUTS_PER_S * len(players):
                players[sent % len(players)].connection.send(inputs[int(2 * elapsed) % 2])
                sent += 1
            time.sleep(0.001)


class Contestant:
    """A server with its clients. It is stopped between its turns, so that each has the core and its caches alone."""

    def __init__(self, server: Floor, stack: ExitStack) -> None:
        resource.setrlimit(resource.RLIMIT_NOFILE, (resource.getrlimit(resource.RLIMIT_NOFILE)[1],) * 2)
        self.server = server
        self.pid = stack.enter_context(running(server))
        self.idle_kib = resident_kib(self.pid)
        self.clients: dict[int, Client] = {}
        for _ in range(server.workload.rooms):
            for connection in server.fill_room():
                connection.settimeout(None)
                self.clients[connection.fileno()] = Client(stack.enter_context(connection))
                if len(self.clients) % 50 == 0:
                    drive(server, self.clients, 0.01)  # Those who are in must not stall meanwhile.
        drive(server, self.clients, SETTLING_S)
        os.kill(self.pid, signal.SIGSTOP)

    def take_turn(self) -> dict[str, float]:
        os.kill(self.pid, signal.SIGCONT)
        drive(self.server, self.clients, WAKING_S)
        clients = self.clients.values()
        for client in clients:
            client.arrivals, client.payload_bytes = [], 0
        cpu_before_s = cpu_seconds(self.pid)
        drive(self.server, self.clients, TURN_S)
        os.kill(self.pid, signal.SIGSTOP)
        cpu_s = cpu_seconds(self.pid) - cpu_before_s

        snapshots = sum(len(client.arrivals) for client in clients)
        gaps = [later - earlier for client in clients for earlier, later in pairwise(client.arrivals)]
        return {CPU_ROW: cpu_s * 1e6 / snapshots,
                "Memory a connection, KiB": (resident_kib(self.pid) - self.idle_kib) / len(clients),
                "Bytes a second to a client": statistics.mean(client.payload_bytes for client in clients) / TURN_S,
                "Snapshots a second": snapshots / len(clients) / TURN_S,
                "Gap between them, p99, ms": 1000 * statistics.quantiles(gaps, n=100)[-1]}


def measure(workload: Workload, rounds: int) -> dict[str, dict[str, float]]:
    """By row and then by server: medians over rounds of short turns, between which a noisy machine changes little."""
    with ExitStack() as stack:
        contestants = {name: Contestant(server(workload), stack)
                       for name, server in SERVERS.items() if server.is_installed()}
        turns = [{name: contestant.take_turn() for name, contestant in contestants.items()} for _ in range(rounds)]
    for turn in turns:
        for figures in turn.values():
            figures["Times the floor's CPU"] = figures[CPU_ROW] / turn["Floor"][CPU_ROW]
    return {row: {name: statistics.median(turn[name][row] for turn in turns) for name in contestants}
            for row in turns[0]["Floor"]}

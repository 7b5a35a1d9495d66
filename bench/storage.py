"""The figures of docs/storage.md and docs/cluster.md, from real servers on loopback.

    PYTHONPATH=tests/e2e /usr/bin/python3 bench/storage.py FIGURE
"""

import argparse
import os
import signal
import sqlite3
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

import psycopg2

from support.duel import come_back, start_duel
from support.league import every_page
from support.postgres import Postgres, query
from support.programs import free_port, program, wait_until
from support.server import Server

ADMIN_TOKEN = "benchmark"
MILLION_RESULTS = """
    CREATE TEMPORARY TABLE numbers AS
        WITH RECURSIVE counting(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM counting WHERE n < 1000000)
        SELECT CAST(n AS BIGINT) AS n FROM counting;
    INSERT INTO matches (id, room_id, unlisted, finished_at, arena_name, outcome, winner, rated, players)
        SELECT 'match' || n, 'room' || (n % 5000), 0, n * 1000, 'duel', 1, 'Ann', 1,
        '[["Ann",7],["Bo",3]]' FROM numbers;
    INSERT INTO standings SELECT 'duel', 'key' || n, 'Player ' || n, n, 1000000000 + n * 7919 % 1000003 * 1000,
        80000000, 60000, 2 FROM numbers;
"""
HALF_A_MILLION_ROOMS = """
    INSERT INTO servers SELECT 'server' || n, %s, 9e15, 0, 1, 6000 FROM generate_series(0, 99) AS n;
    INSERT INTO rooms (id, created_at, name, arena_hash, arena_source, seed, bots, bot_level, winner_stays, unlisted,
                       arena_name, mode, phase, players, seats, spectators, owner)
        SELECT 'room' || n, n, 'duel', (SELECT MIN(hash) FROM arenas), 0, 1, 0, 0, 0, 1, 'duel', 'versus', 2, 2, 2, 0,
               'server' || n / 5000 FROM generate_series(0, 499999) AS n;
"""


class Bench(ExitStack):
    def __init__(self) -> None:
        super().__init__()
        self.folder = Path(self.enter_context(tempfile.TemporaryDirectory()))

    def server(self, database: str | None = None, *more_flags: str) -> Server:
        address = f"127.0.0.1:{free_port()}"
        flags = ["--database", database, "--public-url", f"http://{address}"] if database else []
        server = Server(self.folder / address, "--no-address-limits", *flags, *more_flags,
                        env={"CAROM_LISTEN": address, "CAROM_ADMIN_TOKEN": ADMIN_TOKEN})
        self.callback(server.dispose)
        return server

    def postgres(self) -> Postgres:
        return self.enter_context(Postgres("fsync=on"))


@contextmanager
def duels_in_play(server: Server, count: int) -> Iterator[None]:
    command = [program("caromctl"), "load", server.url, f"--duels={count}", "--seconds=60", "--input-rate=5"]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as load:
        try:
            wait_until(lambda: rooms_in(server, "countdown", "playing") >= count * 0.95, interval=0.5)
            time.sleep(5)
            yield
        finally:
            load.kill()


def rooms_in(server: Server, *phases: str) -> int:
    rooms = every_page(server.url + "/v1/admin/rooms", "rooms", token=ADMIN_TOKEN)
    return sum(room["phase"] in phases and room["id"] != "plaza" for room in rooms)


def cpu_seconds(task: Path) -> float:
    return int((task / "schedstat").read_text().split()[0]) / 1e9


def store_writer_of(server: Server) -> Path:
    tasks = Path(f"/proc/{server.process.pid}/task").iterdir()
    return next(task for task in tasks if (task / "comm").read_text() == "carom-store\n")


def print_rates(counters: dict[str, Callable[[], float]], seconds: float) -> None:
    start, before = time.monotonic(), [read() for read in counters.values()]
    time.sleep(seconds)
    elapsed, after = time.monotonic() - start, [read() for read in counters.values()]
    for name, first, last in zip(counters, before, after):
        print(f"{name} a second: {(last - first) / elapsed:.1f}")


def restart(bench: Bench) -> None:
    """From the start of a killed server until it lists its 1,000 games as paused."""
    server = bench.server()
    with duels_in_play(server, 1000):
        playing = rooms_in(server, "playing")
        server.kill()
    start = time.monotonic()
    server.start_again()
    wait_until(lambda: rooms_in(server, "paused") >= playing, interval=0.01)
    print(f"{playing} games back in {time.monotonic() - start:.2f} s")


def store_writer(bench: Bench) -> None:
    """What saving and recording 250 duels costs on SQLite, off the room threads."""
    server = bench.server()
    with duels_in_play(server, 250):
        print_rates({"writer's CPU, ms": lambda: 1000 * cpu_seconds(store_writer_of(server))}, seconds=20)


def time_pages(server: Server) -> None:
    for path in ("/v1/matches", "/v1/matches?cursor=500000000.match500000", "/v1/matches?room=room77",
                 "/v1/leaderboard?arena=duel", "/v1/leaderboard?arena=duel&cursor=1500000000.key1"):
        times_ms = []
        for _ in range(200):
            start = time.perf_counter()
            response = server.get(path)
            times_ms.append(1000 * (time.perf_counter() - start))
            assert response.json["next"], "the page is not full"
        print(f"{path}: median {statistics.median(times_ms):.1f} ms, slowest {max(times_ms):.1f} ms")


def pages(bench: Bench) -> None:
    """Pages of a hundred, from a million matches and a million ratings in SQLite."""
    server = bench.server()
    server.stop()
    with closing(sqlite3.connect(server.data / "carom.db")) as database:
        database.executescript(f"PRAGMA cache_size = -500000; BEGIN; {MILLION_RESULTS} COMMIT;")
    start = time.monotonic()
    server.start_again()
    print(f"started in {time.monotonic() - start:.2f} s")
    time_pages(server)


def postgres_pages(bench: Bench) -> None:
    """The same in PostgreSQL."""
    database = bench.postgres().new_database()
    server = bench.server(database)
    query(database, MILLION_RESULTS + "ANALYZE")
    time_pages(server)


def database_load(bench: Bench) -> None:
    """What one server with 1,000 duels asks of PostgreSQL."""
    postgres = bench.postgres()
    database = postgres.new_database()
    server = bench.server(database)

    def number(sql: str) -> float:
        return float(query(database, sql)[0][0])

    with duels_in_play(server, 1000):
        processes = [Path(f"/proc/{pid}") for pid in postgres.process_ids()]
        print_rates({
            "PostgreSQL's CPU, ms": lambda: 1000 * sum(cpu_seconds(each) for each in processes if each.exists()),
            "writer's CPU, ms": lambda: 1000 * cpu_seconds(store_writer_of(server)),
            "statements": lambda: float(server.metric("carom_store_statements_total")),
            "write-ahead log, KB": lambda: number("SELECT pg_current_wal_lsn() - '0/0'") / 1000,
            "results": lambda: number("SELECT COUNT(*) FROM matches"),
        }, seconds=30)


def time_move(bench: Bench, database: str, survivor: Server, how: signal.Signals, rooms: int) -> float:
    leaver = bench.server(database)
    made = [survivor.create_room() for _ in range(2 * rooms)]
    room = next(room for room in made if f":{leaver.port}/" in room["url"])
    players = start_duel(room)
    time.sleep(2)

    start = time.monotonic()
    os.kill(leaver.process.pid, how)
    wait_until(lambda: f":{survivor.port}/" in survivor.get(f"/v1/rooms/{room['id']}").json["url"], interval=0.01)
    come_back(survivor.get(f"/v1/rooms/{room['id']}").json, players)
    return time.monotonic() - start


def failover(bench: Bench) -> None:
    """From kill -9 until both players of a game have their seats on another server."""
    database = bench.postgres().new_database()
    survivor = bench.server(database)
    for _ in range(4):
        print(f"{time_move(bench, database, survivor, signal.SIGKILL, rooms=1):.2f} s", flush=True)


def drain(bench: Bench) -> None:
    """The same after SIGTERM, to a server with 1,000 rooms."""
    database = bench.postgres().new_database()
    print(f"{time_move(bench, database, bench.server(database), signal.SIGTERM, rooms=1000):.2f} s")


def making_rooms(bench: Bench) -> None:
    """Rooms made each second by eight callers, in a cluster that has 500,000 on 100 servers."""
    database = bench.postgres().new_database()
    servers = [bench.server(database) for _ in range(2)]
    query(database, HALF_A_MILLION_ROOMS, servers[0].url + "/other")
    presence = bench.enter_context(closing(psycopg2.connect(database)))
    presence.cursor().execute("SELECT pg_advisory_lock_shared(1128354384, hashtext(id)) FROM servers")
    query(database, "VACUUM ANALYZE")

    count, start = 400, time.monotonic()
    with ThreadPoolExecutor(8) as callers:
        for made in [callers.submit(servers[turn % 2].create_room) for turn in range(count)]:
            made.result()
    print(f"{count / (time.monotonic() - start):.0f} rooms a second")


if __name__ == "__main__":
    figures = {each.__name__: each
               for each in (restart, store_writer, pages, postgres_pages, database_load, failover, drain, making_rooms)}
    parser = argparse.ArgumentParser(epilog="\n".join(f"{name}: {each.__doc__}" for name, each in figures.items()),
                                     formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("figure", choices=figures)
    figure = figures[parser.parse_args().figure]
    with Bench() as running:
        figure(running)

"""With the default limits, nothing that one address does hurts anybody else."""

import json
import socket
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress

import pytest

from support.arenas import buried_crowd, most_of_everything, pile
from support.programs import PATIENCE_S, wait_until
from support.room_client import TEXT, frame, upgrade_request

JOIN = frame(TEXT, b'{"type":"join","name":"Eve","role":"spectator"}')


class Visitor(ExitStack):
    """Calls from an address of its own, until the `with` ends."""

    ADDRESS = "127.0.0.66"

    def __init__(self, server):
        super().__init__()
        self.server = server
        self.leaving = threading.Event()

    def post(self, path, body):
        return self.server.post(path, body, source=self.ADDRESS)

    def make_rooms(self, arena, most=32):
        """As many as it is allowed."""
        body, rooms = json.dumps({"arena": arena}), []
        while len(rooms) < most and (response := self.post("/v1/rooms", body)).status == 201:
            rooms.append(response.json)
        assert rooms, response.body
        return rooms

    def join_and_never_read(self, room):
        address = ("127.0.0.1", self.server.port)
        connection = self.enter_context(socket.create_connection(address, PATIENCE_S, (self.ADDRESS, 0)))
        connection.sendall(upgrade_request(f"ws://localhost/v1/rooms/{room['id']}/ws") + JOIN)
        return connection

    def repeat(self, action, pause_s=0.0):
        def run():
            while not self.leaving.wait(pause_s):
                with suppress(OSError):
                    action()

        threading.Thread(target=run, daemon=True).start()
        self.callback(self.leaving.set)


def watches_the_worst_arena(visitor):
    for room in visitor.make_rooms(buried_crowd()):
        visitor.join_and_never_read(room)


def fills_the_largest_rooms_with_stalled_readers(visitor):
    rooms = visitor.make_rooms(most_of_everything())
    for number in range(240):
        visitor.join_and_never_read(rooms[number % len(rooms)])


def restarts_many_middling_rooms(visitor):
    hosts = [visitor.join_and_never_read(room) for room in visitor.make_rooms(pile(400))]
    visitor.repeat(lambda: [host.sendall(frame(TEXT, b'{"type":"restart"}') * 20) for host in hosts], pause_s=2)


def starts_many_small_tangles_at_once(visitor):
    tangle = {"format": 1, "width": 800, "height": 450, "physics": {"gravity": [0, 900]},
              "spawners": [{"count": 1500, "radius": 200, "speed": 400}]}
    for room in visitor.make_rooms(tangle):
        visitor.join_and_never_read(room)


def swaps_in_the_largest_arena(visitor):
    message = frame(TEXT, json.dumps({"type": "set_arena", "arena": most_of_everything()}).encode())
    for room in visitor.make_rooms("duel", most=12):
        visitor.join_and_never_read(room).sendall(message)


def floods_rooms_with_messages(visitor):
    rooms = visitor.make_rooms("duel")
    guests = [visitor.join_and_never_read(rooms[number % len(rooms)]) for number in range(200)]
    message = frame(TEXT, json.dumps({"type": "ping", "id": 1, "padding": [1.2345678901234567e-300] * 240}).encode())
    visitor.repeat(lambda: [guest.sendall(message * 4) for guest in guests], pause_s=0.1)


def has_arenas_checked(visitor):
    for arena in [buried_crowd(), most_of_everything()] * 8:
        visitor.repeat(lambda body=json.dumps(arena): visitor.post("/v1/arenas/check", body), pause_s=0.05)


@pytest.mark.alone
@pytest.mark.release_only
@pytest.mark.parametrize("mischief", [
    watches_the_worst_arena, fills_the_largest_rooms_with_stalled_readers, restarts_many_middling_rooms,
    starts_many_small_tangles_at_once, swaps_in_the_largest_arena, floods_rooms_with_messages, has_arenas_checked])
def test_a_duel_next_door_plays_on(start_server, mischief):
    server = start_server("--threads", 1)
    player = server.join(server.create_room(), "Ada", binary=True)
    times = []
    done = threading.Event()

    def play():
        while not done.is_set():
            player.expect("binary")
            times.append(time.monotonic())

    with Visitor(server) as visitor, ThreadPoolExecutor() as pool:
        playing = pool.submit(play)
        try:
            mischief(visitor)
            time.sleep(3)
            assert server.join(server.create_room(pile(200)), "Bo", "spectator").expect("snapshot")
            assert server.get("/readyz").status == 200
        finally:
            done.set()
        playing.result()
        peak_mib = server.memory_kib("VmHWM") / 1024
        stopped_at = time.monotonic()
        assert server.stop() == 0
        stop_s = time.monotonic() - stopped_at

    gap_s = max(later - earlier for earlier, later in zip(times, times[1:]))
    rate = len(times) / (times[-1] - times[0])
    print(f"{rate:.1f} snapshots a second, longest gap {gap_s:.2f} s, {peak_mib:.0f} MiB, stopped in {stop_s:.2f} s")
    assert rate > 29 and gap_s < 0.5 and peak_mib < 512 and stop_s < 3


@pytest.mark.release_only
@pytest.mark.parametrize("arena", [most_of_everything, lambda: pile(20_000)], ids=["everything", "listed balls"])
def test_a_room_is_charged_the_memory_that_it_takes(server, arena):
    before_kib = server.memory_kib("RssAnon")
    watcher = server.join(server.create_room(arena()), "Ada", "spectator", binary=True)
    for _ in range(10):
        watcher.expect("binary")
    charged_kib = server.metric("carom_room_memory_bytes") / 1024
    wait_until(lambda: charged_kib / 5 < server.memory_kib("RssAnon") - before_kib < charged_kib)


def test_making_waking_and_changing_a_room_are_all_charged(start_server):
    server = start_server("--max-room-megabytes-per-address", 1, "--max-room-megabytes", 3, "--sleep-seconds", 1)
    flag = "--max-room-megabytes-per-address"
    sleeper = server.create_room(pile(300))
    wait_until(lambda: server.metric("carom_rooms") == 1)
    server.join(server.create_room(pile(300)), "Ada", "spectator", binary=True)

    assert flag in server.post("/v1/rooms", {"arena": pile(300)}).json["message"]
    assert flag in server.get(f"/v1/rooms/{sleeper['id']}").json["message"]
    host = server.join(server.create_room(), "Bo")
    host.send("set_arena", arena=pile(300))
    assert flag in host.expect("error")["message"]

    server.connect(sleeper, source="127.0.0.2", binary=True).join("Cy", "spectator")
    for source in (f"127.0.0.{number}" for number in range(3, 6)):
        if (response := server.post("/v1/rooms", {"arena": pile(300)}, source=source)).status != 201:
            break
        server.connect(response.json, source=source, binary=True).join("Di", "spectator")
    assert response.status == 503 and "(--max-room-megabytes)" in response.json["message"]
    assert server.post("/v1/rooms", {"arena": "duel"}, source=source).status == 201


def test_checking_arenas_is_charged_by_its_cpu_time(start_server):
    server = start_server("--max-work-per-address", 0.001)
    arena = json.dumps(pile(1000))
    wait_until(lambda: b"--max-work-per-address" in server.post("/v1/arenas/check", arena, source="127.0.0.2").body)
    assert server.post("/v1/arenas/check", arena).status == 200

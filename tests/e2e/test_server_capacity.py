"""What the server does when it is asked for too much, or for very long."""

import socket
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise

import pytest

from support.arenas import pile
from support.programs import PATIENCE_S, program, wait_until
from support.room_client import CLOSE, TEXT, frame, upgrade_request


def test_a_heavy_room_moves_aside_with_its_connections_and_comes_back_when_it_is_light(start_server):
    server = start_server("--threads", 1)
    neighbour = server.join(server.create_room(), "Ada")
    host = server.join(server.create_room(pile(20_000)), "Bob", "spectator", binary=True)
    wait_until(lambda: server.metric("carom_heavy_rooms") == 1)

    wait_until(lambda: server.post("/v1/rooms", {"arena": "duel"}).status == 201)
    neighbour.sync()
    host.send("set_arena", arena="duel")
    assert host.expect("welcome")["arena"]["name"] == "duel"
    wait_until(lambda: server.metric("carom_heavy_rooms") == 0)
    host.sync()


def test_past_its_load_a_server_refuses_new_rooms_and_keeps_the_old(start_server):
    server = start_server("--threads", 1, "--max-load", 0.001)
    watcher = server.join(server.create_room(pile(20)), "Ada", "spectator")
    for path in "/v1/rooms", "/v1/quick-match":
        wait_until(lambda: server.post(path, {"arena": "duel"}).refusal == (503, "unavailable"))
    wait_until(lambda: "--max-load" in server.get("/readyz").json.get("message", ""))
    watcher.sync()

    watcher.leave()
    wait_until(lambda: server.post("/v1/rooms", {"arena": "duel"}).status == 201)


@pytest.mark.release_only
def test_a_busy_thread_sends_every_snapshot_and_holds_an_early_input_until_its_tick(start_server):
    server = start_server("--threads", 1, "--no-address-limits", "--max-load", 1)
    room = server.create_room()
    command = [program("caromctl"), "load", server.url, "--duels=50", "--input-rate=60", "--seconds=60"]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True) as load:
        try:
            assert any(line.startswith("measuring") for line in load.stderr)
            ada = server.join(room, "Ada")
            # Such a thread is only ever seen between pairs of ticks.
            wait_until(lambda: all(ada.sync()["tick"] % 2 == 0 for _ in range(12)))
            due = ada.sync()["tick"] + 41
            ada.send("input", move=1, tick=due)
            tops = {}
            while due + 3 not in tops:
                snapshot = ada.expect("snapshot")
                tops[snapshot["tick"]] = snapshot["paddles"][0]["y"]
        finally:
            load.kill()
    assert [tops[tick] for tick in range(due - 3, due + 4, 2)] == [185, 185, 205, 225]


def join_and_go(server, room_id, politely):
    """RoomClient's thread would cost more than the server does."""
    with socket.create_connection(("127.0.0.1", server.port), PATIENCE_S) as connection:
        join = frame(TEXT, b'{"type":"join","name":"Ada","role":"spectator"}')
        url = f"ws://localhost/v1/rooms/{room_id}/ws"
        connection.sendall(upgrade_request(url, {"Sec-WebSocket-Protocol": "carom.v1.bin"}) + join)
        received = b""
        while b'"welcome"' not in received:
            assert (more := connection.recv(65536)), received
            received += more
        if politely:
            connection.sendall(frame(CLOSE, b"\x03\xe8"))


def churn(server, rooms, joins_per_room):
    def visit(_):
        room_id = server.create_room()["id"]
        for number in range(joins_per_room):
            join_and_go(server, room_id, politely=number % 2)

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(visit, range(rooms)))
    wait_until(lambda: (server.metric("carom_rooms"), server.metric("carom_connections")) == (1, 0))


@pytest.mark.release_only
def test_memory_is_what_it_was_after_thousands_of_joins_and_rooms(start_server):
    server = start_server("--no-address-limits", "--sleep-seconds", 0.5)
    churn(server, rooms=100, joins_per_room=5)
    before_kib = server.memory_kib("RssAnon")
    churn(server, rooms=500, joins_per_room=10)
    wait_until(lambda: server.memory_kib("RssAnon") - before_kib < 1024)


def test_in_a_crowd_only_players_are_pinged_and_a_spectator_that_takes_nothing_still_goes(start_server):
    server = start_server("--no-address-limits", "--silence-seconds", 2)
    room = server.create_room()
    for number in range(256):
        server.join(room, f"Fan {number}", "spectator", binary=True)
    player, fan = server.join(room, "Ada"), server.join(room, "Bob", "spectator", binary=True)
    server.connect(room, receive_buffer=2048).join("Stuck", "spectator").stall()

    player.expect("roster", lambda roster: roster["spectators"] == 258)
    player.expect("roster", lambda roster: roster["spectators"] == 257)
    fan.sync()
    assert player.pings > 0 and fan.pings == 0


def test_connections_that_have_yet_to_join_do_not_make_a_crowd_of_a_smaller_room(start_server):
    server = start_server("--no-address-limits", "--silence-seconds", 2, "--join-seconds", 60)
    room = server.create_room()
    for _ in range(70):
        server.connect(room)
    fans = [server.join(room, f"Fan {number}", "spectator", binary=True) for number in range(200)]
    wait_until(lambda: fans[-1].pings > 0)


@pytest.mark.alone
@pytest.mark.release_only
def test_a_crowd_gets_every_snapshot_in_bundles_and_a_player_each_at_once(start_server):
    def bursts(client):
        """How many of the next 150 snapshots come hard on the heels of another."""
        client.sync()
        arrivals = [(client.expect("snapshot"), time.monotonic()) for _ in range(151)]
        assert all(later[0]["tick"] == earlier[0]["tick"] + 2 for earlier, later in pairwise(arrivals))
        return sum(later[1] - earlier[1] < 0.002 for earlier, later in pairwise(arrivals))

    server = start_server("--no-address-limits")
    room = server.create_room()
    command = [program("caromctl"), "load", room["link"], "--spectators=1100", "--seconds=60"]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True) as load:
        try:
            assert any(line.startswith("measuring") for line in load.stderr)
            fan, player = server.join(room, "Bob", "spectator"), server.join(room, "Ada")
            wait_until(lambda: bursts(fan) > 100)
            wait_until(lambda: bursts(player) < 50)
            player.send("chat", text="Hello, all")
            assert fan.expect("chat")["text"] == "Hello, all"
        finally:
            load.kill()

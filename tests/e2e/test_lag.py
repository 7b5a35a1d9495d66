"""Real programs on either side of tests/lag/delaying_proxy.py."""

import subprocess
import sys
import time

import pytest

from support.programs import ROOT, free_port
from support.room_client import RoomClient


class Proxy:
    def __init__(self, server, *flags):
        self.address = f"127.0.0.1:{free_port()}"
        self._command = [sys.executable, ROOT / "tests/lag/delaying_proxy.py", "--to", str(server.port),
                         "--listen", self.address.split(":")[1], *flags]
        self.start()

    def start(self):
        self._process = subprocess.Popen(self._command, stdout=subprocess.PIPE, text=True)
        assert self._process.stdout.readline() == f"listening on http://{self.address}\n"

    def cut(self):
        self._process.kill()
        self._process.communicate()


@pytest.fixture
def proxy(server):
    proxy = Proxy(server, "--round-trip", "150", "--jitter", "20", "--stall", "200")
    yield proxy
    proxy.cut()


def paddle_top(snapshot, seat):
    return next((paddle["y"] for paddle in snapshot["paddles"] if paddle["seat"] == seat), None)


def test_the_proxy_delays_both_directions_and_keeps_their_order(proxy):
    client = RoomClient(f"ws://{proxy.address}/v1/rooms/plaza/ws", binary=True).join("Ada", "spectator")
    sent = time.monotonic()
    for ping_id in range(10):
        client.send("ping", id=ping_id)
    assert client.expect("pong")["id"] == 0
    assert time.monotonic() - sent >= 0.110
    assert [client.expect("pong")["id"] for _ in range(9)] == list(range(1, 10))
    client.leave()


def test_the_desktop_plays_over_a_bad_link_and_gets_its_seat_back_after_a_cut(server, proxy, desktop):
    room = server.create_room("duel", name="Far away")
    rival = server.join(room, "Grace")
    desktop.start(f"http://{proxy.address}/r/{room['id']}", "--name", "Ada")
    desktop.wait_for_title(room["name"])

    desktop.xdotool("keydown", "Up")
    rival.expect("snapshot", lambda snapshot: paddle_top(snapshot, 1) == 0)
    rival.send("ready")
    desktop.xdotool("keyup", "Up", "key", "space")
    rival.expect_phase("playing")

    proxy.cut()
    rival.expect_phase("paused")
    proxy.start()
    rival.expect_phase("countdown")
    desktop.xdotool("keydown", "Down")
    rival.expect("snapshot", lambda snapshot: paddle_top(snapshot, 1) == 370)

"""Past each limit the refusal is quick and names it, and real use stays below it."""

import json
import re
import select
import socket
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress

import pytest

from support.arenas import EMPTY_FIELD
from support.programs import PATIENCE_S, ROOT, run, wait_until
from support.room_client import CONTINUATION, PING, TEXT, UpgradeRefused, frame

MIB = 1 << 20


def assert_names(error, code, flag):
    assert error["code"] == code and flag in error["message"], error


def dial(server):
    return socket.create_connection(("127.0.0.1", server.port), PATIENCE_S)


def error_for(server, raw_request):
    with dial(server) as connection:
        connection.sendall(raw_request)
        return json.loads(connection.makefile("rb").read().split(b"\r\n\r\n", 1)[1])


def test_the_manual_gives_every_flag_with_its_default():
    manual = (ROOT / "docs/hosting.md").read_text()
    flags = re.findall(r"^  (--[a-z-]+)(?: N\S*?(?:=| \[)([\d.]+))?", run("carom-server", "--help").stdout, re.M)
    assert sum(bool(default) for _, default in flags) > 20
    for flag, default in flags:
        assert f"`{flag}" in manual
        if default and flag != "--threads":
            assert f"| `{flag}` | {float(default):,.10g} |" in manual


@pytest.mark.release_only
def test_oversized_requests_are_refused_and_cost_little_memory(server):
    peak_kib = server.memory_kib("VmHWM")
    start = b"POST /v1/rooms HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n"
    chunk = b"100000\r\n" + b" " * MIB + b"\r\n"
    for raw, flag in [
        (start + b"Content-Length: 1000000000\r\n\r\n", "--max-body-bytes"),
        (start + b"Transfer-Encoding: chunked\r\n\r\n" + chunk * 9, "--max-body-bytes"),
        (start + b"Cookie: " + b"x" * 20_000, "--max-header-bytes"),
        (start + b"Transfer-Encoding: chunked\r\n\r\n1;" + b"x" * MIB, "--max-header-bytes"),
    ]:
        assert_names(error_for(server, raw), "too_large", flag)
    assert_names(server.post("/v1/rooms", "[" * MIB).json, "too_large", "--max-json-depth")
    assert_names(server.post("/v1/rooms", "[" + "{}," * 2 * MIB + "{}]").json, "too_large", "--max-json-values")
    assert server.memory_kib("VmHWM") - peak_kib < 32 * 1024


def test_uploads_share_a_bounded_memory(start_server):
    server = start_server("--max-body-bytes", 100_000)
    with ExitStack() as stack:
        uploads = [stack.enter_context(dial(server)) for _ in range(3)]
        for upload in uploads:
            upload.sendall(b"POST / HTTP/1.1\r\nContent-Length: 99999\r\n\r\n" + bytes(99_000))
        [refused] = select.select(uploads, [], [], PATIENCE_S)[0]
        assert refused.recv(12) == b"HTTP/1.1 503"
        assert server.create_room()["phase"] == "waiting"
    wait_until(lambda: server.post("/v1/arenas/check", json.dumps(EMPTY_FIELD) + " " * 50_000).status == 200)


def test_oversized_messages(server):
    client = server.join("plaza", "Ada", "spectator", binary=True)
    client.send("chat", text="x" * 100_000)
    assert_names(client.expect("error"), "too_large", "--max-message-bytes")
    client.sync()
    client.send_bytes(frame(TEXT, declared_size=1 << 40))
    assert_names(client.expect("error"), "too_large", "--max-body-bytes")
    assert client.expect("closed")["code"] == 1009

    stranger = server.connect("plaza")
    stranger.send("join", name="x" * 100_000, role="spectator")
    assert_names(stranger.expect("error"), "too_large", "--max-message-bytes")


def test_a_burst_of_honest_inputs_passes_and_a_flood_is_sent_away(server):
    room = server.create_room()
    player, other = server.join(room, "Ada"), server.join(room, "Bob")
    one_input = frame(TEXT, b'{"type":"input","move":1}')
    player.send_bytes(one_input * 4 * 120)
    player.sync()

    player.send_bytes(one_input * 20_000)
    assert_names(player.expect("error"), "rate_limited", "--max-messages-per-second")
    player.expect("error", lambda error: "--max-refusals-per-second" in error["message"])
    assert player.expect("closed")["code"] == 1008
    other.sync()


@pytest.mark.parametrize("flood, flag", [
    (frame(PING) * 5000, "--max-messages-per-second"),
    (frame(TEXT, final=False) + frame(CONTINUATION, final=False) * 50_000, "--max-bytes-per-second"),
], ids=["pings", "empty fragments"])
def test_floods_that_hold_no_message_are_limited_too(start_server, flood, flag):
    client = start_server("--max-body-bytes", 50_000, "--max-bytes-per-second", 1000).join("plaza", "Ada", "spectator")
    client.send_bytes(flood)
    assert_names(client.expect("error"), "rate_limited", flag)


def test_a_peer_that_asks_but_never_reads_is_dropped(start_server):
    server = start_server("--max-queued-messages", 8, "--silence-seconds", 600)
    client = server.connect("plaza", receive_buffer=4096).join("Ada", "spectator")
    client.stall()

    def is_gone():
        with suppress(OSError):
            client.send("ping", id=1)
        return server.get("/v1/rooms/plaza").json["spectators"] == 0

    wait_until(lambda: not is_gone())
    wait_until(is_gone)


def test_dawdling_over_a_request_a_join_or_a_message(start_server):
    server = start_server("--request-seconds", 1.5, "--join-seconds", 1.5)
    member, stranger = server.join("plaza", "Ada", "spectator"), server.connect("plaza")
    member.send_bytes(frame(TEXT, b"{", final=False))
    with dial(server) as mute:
        assert_names(error_for(server, b"GET / HTTP/1.1\r\n"), "bad_message", "--request-seconds")
        assert mute.recv(1) == b""
    assert_names(stranger.expect("error"), "bad_message", "--join-seconds")
    assert_names(member.expect("error"), "bad_message", "--request-seconds")


def test_limits_for_one_address_spare_the_others(start_server):
    server = start_server("--max-connections-per-address", 4, "--max-rooms-per-address", 1,
                          "--max-requests-per-second", 1)
    for _ in range(4):
        server.connect("plaza", source="127.0.0.2")
    with pytest.raises(UpgradeRefused, match="--max-connections-per-address"):
        server.connect("plaza", source="127.0.0.2")

    first, second = (server.post("/v1/rooms", {"arena": "duel"}, source="127.0.0.3") for _ in range(2))
    assert first.status == 201
    assert_names(second.json, "rate_limited", "room")

    wait_until(lambda: b"--max-requests-per-second" in server.get("/v1/arenas", source="127.0.0.4").body, interval=0.01)
    assert server.join(server.create_room(), "Ada").welcome["seat"] == 0


def test_wrong_passwords_are_limited_but_right_ones_and_tokens_are_not(start_server):
    server = start_server("--max-wrong-passwords-per-minute", 2)
    room = server.create_room(password="sesame")
    ada = server.join(room, "Ada", password="sesame")
    for number in range(3):
        server.join(room, f"Friend {number}", "spectator", password="sesame")
    for code in "bad_password", "bad_password", "rate_limited":
        guesser = server.connect(room)
        guesser.send("join", name="Eve", role="player", password="guess")
        assert guesser.expect("error")["code"] == code
    assert server.join(room, "Ada", password="sesame", token=ada.welcome["token"]).welcome["seat"] == 0


def test_sixteen_friends_behind_one_address_all_play_and_all_reconnect_at_once(server):
    rooms = [server.create_room(password="sesame") for _ in range(8)] * 2
    with ThreadPoolExecutor(16) as pool:
        friends = list(pool.map(lambda room: server.join(room, "Friend", password="sesame"), rooms))
        tokens = [friend.welcome["token"] for friend in friends]
        again = list(pool.map(lambda room, token: server.join(room, "Friend", token=token), rooms, tokens))
    assert [it.welcome["seat"] for it in again] == [it.welcome["seat"] for it in friends]


def test_limits_for_the_whole_server(start_server):
    server = start_server("--max-rooms", 1, "--max-spectators", 1, "--max-connections", 8)
    room = server.create_room()
    assert server.post("/v1/rooms", {"arena": "duel"}).refusal == (503, "unavailable")
    server.join(room, "Ada", "spectator")
    second = server.connect(room)
    second.send("join", name="Bob", role="spectator")
    assert second.expect("error")["code"] == "room_full"
    with pytest.raises(UpgradeRefused, match="--max-connections"):
        for _ in range(8):
            server.connect(room)


def test_a_low_descriptor_limit_becomes_the_limit_on_connections(start_server):
    server = start_server(launcher=["prlimit", "--nofile=100:100"])
    with pytest.raises(UpgradeRefused, match="--max-connections"):
        for _ in range(100):
            server.connect("plaza")


@pytest.mark.release_only  # UBSan needs a descriptor to check a virtual call.
def test_running_out_of_descriptors_is_survived(server):
    player = server.join("plaza", "Ada", "spectator", binary=True)
    subprocess.run(["prlimit", "--pid", str(server.process.pid), "--nofile=64:64"], check=True)
    with ExitStack() as stack:
        for _ in range(100):
            stack.enter_context(dial(server))
        wait_until(lambda: "Too many open files" in server.log)
        player.sync()
    assert server.join(server.create_room(), "Bob").welcome["seat"] == 0

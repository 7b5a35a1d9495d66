import asyncio
import json
import math
import ssl
import subprocess
from http import HTTPStatus

import pytest
import websockets

from support.programs import ROOT, free_port, run

GOLDEN = ROOT / "tests/golden"
VECTORS = json.loads((GOLDEN / "stream-falling.json").read_text())
WELCOME = json.dumps({"type": "welcome", "room": "r", "tick": VECTORS["welcome_tick"], "arena": {}})


def snapshots_in(done):
    return [json.loads(line) for line in done.stdout.splitlines()]


@pytest.mark.parametrize("arena", ["plaza", "fountain"])
def test_a_late_watcher_decodes_what_a_json_watcher_is_sent(server, arena):
    room = server.create_room(arena, password="sesame")
    watcher = server.join(room, "Ada", "spectator", password="sesame")
    watcher.expect("snapshot", lambda snapshot: snapshot["tick"] > 20)

    done = run("caromctl", "watch", room["link"], "--seconds", 1, "--password", "sesame")
    assert done.returncode == 0, done.stderr
    assert len(snapshots_in(done)) > 1
    for decoded in snapshots_in(done):
        sent = watcher.expect("snapshot", lambda snapshot: snapshot["tick"] == decoded["tick"])
        assert [ball["id"] for ball in decoded["balls"]] == [ball["id"] for ball in sent["balls"]]
        for ours, theirs in zip(decoded["balls"], sent["balls"]):
            assert math.hypot(ours["x"] - theirs["x"], ours["y"] - theirs["y"]) <= 0.25


def test_a_bare_address_is_its_plaza(server):
    done = run("caromctl", "watch", f"127.0.0.1:{server.port}", "--seconds", 0)
    assert [len(snapshot["balls"]) for snapshot in snapshots_in(done)] == [200]


def test_each_refusal_names_its_cause(server, tmp_path):
    for source, cause in [(server.create_room(password="sesame")["link"], "bad_password"),
                          (server.url + "/r/nowhere", "not_found"),
                          (f"127.0.0.1:{free_port()}", "Connection refused"),
                          (tmp_path / "missing.carom", "No such file"),
                          (tmp_path, "Is a directory"),
                          (GOLDEN / "replay-1.json", "not a Carom replay")]:
        done = run("caromctl", "watch", source, "--seconds", 1)
        assert (done.returncode, done.stdout) == (1, "") and cause in done.stderr, done.stderr


def test_a_replay_is_printed_whole():
    expected = json.loads((GOLDEN / "replay-1.json").read_text())
    done = run("caromctl", "watch", GOLDEN / "replay-1.carom")
    snapshots = snapshots_in(done)
    assert (done.returncode, done.stderr, len(snapshots)) == (0, "", expected["frame_count"])
    assert all(snapshots[frame["frame"]] == frame["snapshot"] for frame in expected["frames"])
    assert snapshots_in(run("caromctl", "watch", GOLDEN / "replay-1.carom", "--seconds", 2)) == snapshots[:60]


def test_a_replay_that_is_cut_off_plays_as_far_as_it_goes_and_says_so(tmp_path):
    (tmp_path / "cut.carom").write_bytes((GOLDEN / "replay-1.carom").read_bytes()[:-200])
    done = run("caromctl", "watch", tmp_path / "cut.carom")
    assert done.returncode == 0 and "cut off" in done.stderr
    assert 100 < len(snapshots_in(done)) < 440


def watch_mock(play, *flags, host="127.0.0.1", tls=None, env=None):
    """Runs `caromctl watch` on a room behind a path prefix, whose server does `play` after the welcome."""
    secure = "s" if tls else ""

    async def answer(path, headers):
        if path == "/prefix/v1/rooms/r":
            room = {"id": "r", "name": "", "arena": "", "mode": "", "phase": "playing", "players": 0, "seats": 0,
                    "spectators": 0, "link": "", "url": f"ws{secure}://{headers['Host']}/ws"}
            return HTTPStatus.OK, [], json.dumps(room).encode()

    async def host_room(socket):
        await socket.recv()
        await socket.send(WELCOME)
        await play(socket)
        await socket.wait_closed()

    async def main():
        async with websockets.serve(host_room, "127.0.0.1", 0, process_request=answer, ssl=tls, close_timeout=1,
                                    subprotocols=["carom.v1.bin"], ping_interval=None) as mock:
            link = f"http{secure}://{host}:{mock.sockets[0].getsockname()[1]}/prefix/r/r"
            return await asyncio.to_thread(run, "caromctl", "watch", link, *flags, env=env)

    return asyncio.run(main())


async def play_vectors(socket):
    await socket.send('{"type": "something_new"}')
    for message in VECTORS["messages"]:
        await socket.send(bytes.fromhex(message["hex"]))
    await socket.close(1001, "bye\x1b[2J")


def test_everything_before_a_close_is_printed_and_its_reason_cannot_steer_the_terminal():
    done = watch_mock(play_vectors)
    assert snapshots_in(done) == [message["snapshot"] for message in VECTORS["messages"]]
    assert done.returncode == 1 and "bye\\x1b[2J (code 1001)" in done.stderr


def test_it_leaves_on_purpose():
    codes = []

    async def play(socket):
        await socket.send(bytes.fromhex(VECTORS["messages"][0]["hex"]))
        await socket.wait_closed()
        codes.append(socket.close_code)

    assert watch_mock(play, "--seconds", 0).returncode == 0
    assert codes == [1000]


@pytest.mark.parametrize("message, cause", [
    (b"\x01\x02", "ends too soon"), ("{", "malformed JSON"), (bytes(17 << 20), "too_large"),
], ids=["binary", "text", "oversized"])
def test_a_bad_message_from_the_server_is_an_error(message, cause):
    done = watch_mock(lambda socket: socket.send(message))
    assert done.returncode == 1 and cause in done.stderr


def test_a_server_that_goes_silent_is_noticed():
    async def stop_answering_pings(socket):
        socket.transport.pause_reading()
        await asyncio.sleep(9)
        socket.transport.resume_reading()

    done = watch_mock(stop_answering_pings)
    assert done.returncode == 1 and "gone silent" in done.stderr


@pytest.mark.parametrize("host, trusted, outcome", [
    ("localhost", True, "code 1001"), ("localhost", False, "self-signed"), ("127.0.0.1", True, "mismatch"),
])
def test_the_certificate_must_be_trusted_and_name_the_host(tmp_path, host, trusted, outcome):
    certificate, key = tmp_path / "cert.pem", tmp_path / "key.pem"
    subprocess.run(["openssl", "req", "-x509", "-newkey", "ed25519", "-nodes", "-subj", "/CN=localhost",
                    "-addext", "subjectAltName=DNS:localhost", "-out", certificate, "-keyout", key],
                   check=True, capture_output=True)
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(certificate, key)
    done = watch_mock(play_vectors, host=host, tls=tls, env={"SSL_CERT_FILE": str(certificate)} if trusted else {})
    assert outcome in done.stderr
    assert bool(done.stdout) == (outcome == "code 1001")

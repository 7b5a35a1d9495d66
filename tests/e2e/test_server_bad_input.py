"""Each kind of bad input gets its code and a message that names the cause, and nobody else notices."""

import socket

import pytest

from support.programs import PATIENCE_S
from support.room_client import BINARY, TEXT, UpgradeRefused, frame


def refusal(client):
    error = client.expect("error")
    return error["code"], error["message"]


def test_a_refused_message_leaves_the_connection_open_and_the_room_undisturbed(server):
    room = server.create_room()
    player, other = server.join(room, "Ada", binary=True), server.join(room, "Bob")
    for text, code, cause in [
        ('{"type": "chat", ', "bad_message", "JSON"),
        ("[]", "bad_message", "object"),
        ('{"type": "dance"}', "bad_message", "`type`"),
        ('{"type": "chat"}', "bad_message", "text"),
        ('{"type": "chat", "text": 5}', "bad_message", "text"),
        ('{"type": "input", "target": 1e999}', "bad_message", ""),
        ('{"type": "input", "move": 1, "tick": 99999999}', "bad_message", "tick"),
        ('{"type": "join", "name": "Eve", "role": "player"}', "bad_message", "joined already"),
        ('{"type": "spawn"}', "forbidden", ""),
        ("[" * 5000, "too_large", "--max-json-depth"),
    ]:
        player.send_text(text)
        got_code, message = refusal(player)
        assert got_code == code and cause in message, (text, got_code, message)
    for payload in b"", b"\x01\0\0\0\0\0\0\xc0\x7f", b"\x09" + bytes(8):
        player.send_bytes(frame(BINARY, payload))
        assert refusal(player)[0] == "bad_message"

    player.send("chat", text="still here")
    assert other.expect("chat")["text"] == "still here"


def test_a_message_before_join_and_input_from_a_spectator_are_forbidden(server):
    client = server.connect(server.create_room())
    client.send("ready")
    assert refusal(client) == ("forbidden", "The first message must be `join`.")
    client.join("Cy", "spectator").send("input", move=1)
    assert refusal(client)[0] == "forbidden"
    client.send_bytes(frame(BINARY, bytes(9)))
    assert "carom.v1.bin" in refusal(client)[1]


def test_a_refused_join_closes_the_connection(server):
    room = server.create_room(password="sesame", bots=1)
    server.join(room, "Ada", password="sesame")
    for fields, code in [
        ({"password": "sesame"}, "room_full"),
        ({"role": "spectator"}, "bad_password"),
        ({"role": "spectator", "password": "wrong"}, "bad_password"),
        ({"role": "spectator", "password": "sesame", "name": "\u3164"}, "bad_name"),
        ({"token": "wrong"}, "bad_token"),
        ({"name": 7}, "bad_message"),
    ]:
        client = server.connect(room)
        client.send("join", **{"name": "Bob", "role": "player"} | fields)
        assert refusal(client)[0] == code
        assert client.expect("closed")["code"] == 1008


def test_a_broken_frame_ends_only_its_own_connection(server):
    other = server.join("plaza", "Bob", "spectator")
    for raw, close_code in (frame(TEXT, b"\xff\xfe"), 1007), (frame(5), 1002), (b"\x81\x02{}", 1002):
        client = server.join("plaza", "Ada", "spectator")
        client.send_bytes(raw)
        assert refusal(client)[0] == "bad_message"
        assert client.expect("closed")["code"] == close_code
    other.sync()
    other.expect("snapshot")


def test_bad_requests(server):
    for method, path, body, status, code, cause in [
        ("GET", "/v1/rooms/nowhere", None, 404, "not_found", "room"),
        ("GET", "/v1/rooms/%ff%00", None, 404, "not_found", "room"),
        ("GET", "/v1/arenas/nothing", None, 404, "not_found", "nothing"),
        ("GET", "/%ff", None, 404, "not_found", "nothing at"),
        ("GET", "/%zz", None, 400, "bad_message", "percent"),
        ("GET", "/v1/leaderboard", None, 400, "bad_message", "arena"),
        ("GET", "/v1/rooms/plaza/ws", None, 400, "bad_message", "upgrade"),
        ("DELETE", "/v1/rooms", None, 405, "bad_message", "GET, POST"),
        ("POST", "/v1/rooms", "{", 400, "bad_message", "JSON"),
        ("POST", "/v1/rooms", b'{"arena": "\xff"}', 400, "bad_message", "JSON"),
        ("POST", "/v1/rooms", {}, 400, "bad_message", "arena"),
        ("POST", "/v1/rooms", {"arena": "duel", "bots": "two"}, 400, "bad_message", "bots"),
        ("POST", "/v1/rooms", {"arena": "nothing"}, 404, "not_found", "nothing"),
        ("POST", "/v1/rooms", {"arena": {"format": 1, "width": 10}}, 400, "bad_arena", "height"),
        ("POST", "/v1/arenas/check", {"format": 1, "width": 10}, 400, "bad_arena", "height"),
    ]:
        response = server.request(method, path, body)
        assert response.refusal == (status, code) and cause in response.json["message"], (path, body, response.body)


def test_what_is_not_http_is_refused(server):
    with socket.create_connection(("127.0.0.1", server.port), PATIENCE_S) as connection:
        connection.sendall(b"\x16\x03\x01 hello\r\n\r\n")
        assert connection.makefile("rb").read().startswith(b"HTTP/1.1 400 ")


def test_bad_upgrades(server):
    for room, headers, expected in [
        ("nowhere", {}, (404, "not_found")),
        ("plaza", {"Origin": "https://elsewhere.example"}, (403, "forbidden")),
        ("plaza", {"Sec-WebSocket-Protocol": "carom.v9"}, (400, "bad_message")),
        ("plaza", {"Sec-WebSocket-Version": "8"}, (400, "bad_message")),
    ]:
        with pytest.raises(UpgradeRefused) as refused:
            server.connect(room, headers=headers)
        assert refused.value.refusal == expected


def test_only_the_servers_own_pages_and_allowed_ones_may_use_it(start_server):
    server = start_server("--allow-origin", "HTTPS://Friend.example:443/", "--public-url", "http://carom.example")
    for origin in server.url, "https://friend.example", "http://carom.example":
        response = server.get("/v1/rooms", headers={"Origin": origin})
        assert (response.status, response.headers["Access-Control-Allow-Origin"]) == (200, origin)
    preflight = server.request("OPTIONS", "/v1/rooms", headers={"Origin": "https://friend.example"})
    assert "Authorization" in preflight.headers["Access-Control-Allow-Headers"]

    for origin in "null", "http://friend.example", "https://friend.example.evil.example", "http://127.0.0.1:1":
        response = server.post("/v1/rooms", {"arena": "duel"}, headers={"Origin": origin})
        assert response.refusal == (403, "forbidden") and "--allow-origin" in response.json["message"]
        assert "Access-Control-Allow-Origin" not in response.headers


def test_a_server_on_loopback_answers_only_to_names_that_it_knows(start_server):
    server = start_server("--public-url", "http://carom.example")
    for host in "localhost:1234", "[::1]", "CAROM.example":
        assert server.get("/healthz", headers={"Host": host}).status == 200
    response = server.get("/v1/rooms", headers={"Host": "rebound.example"})
    assert response.refusal == (403, "forbidden") and "--public-url" in response.json["message"]
    assert server.get("/v1/rooms", headers={"Host": "localhost/path"}).refusal == (400, "bad_message")

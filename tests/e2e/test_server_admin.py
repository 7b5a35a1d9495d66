"""The administrator's routes, and the OpenAPI file against the server."""

import re

import jsonschema
import pytest
import yaml

from support.arenas import EMPTY_FIELD, QUICK_DUEL
from support.programs import ROOT, wait_until
from support.tournament import Tournament

TOKEN = "let me in"
SPECIFICATION = yaml.safe_load((ROOT / "docs/openapi.yaml").read_text())
OPERATIONS = {(method.upper(), path) for path, item in SPECIFICATION["paths"].items() for method in item
              if method != "parameters"}


@pytest.fixture
def server(start_server):
    return start_server("--admin-token", TOKEN)


def admin(server, method, path, body=None):
    response = server.request(method, "/v1/admin" + path, body, token=TOKEN)
    assert response.status in (200, 201), response.body
    return response.json


def assert_sent_away(client, code):
    assert client.expect("error")["code"] == code
    assert client.expect("closed")["code"] == 1008


def test_every_admin_route_refuses_a_wrong_token_and_everyone_without_the_flag(start_server):
    guarded, without = start_server("--admin-token", TOKEN, "--no-address-limits"), start_server()
    for method, path in OPERATIONS:
        if path.startswith("/v1/admin/"):
            path = re.sub("{.*}", "plaza", path)
            for token in None, TOKEN[:-1]:
                assert guarded.request(method, path, token=token).refusal == (401, "forbidden")
            assert without.request(method, path, token=TOKEN).refusal == (403, "forbidden")


def test_moderating_a_room(server):
    room = server.create_room(unlisted=True)
    path = f"/rooms/{room['id']}"
    ada, bob = server.join(room, "Ada"), server.join(room, "Bob")
    assert room["id"] in [listed["id"] for listed in admin(server, "GET", "/rooms")["rooms"]]
    members = admin(server, "GET", path)["members"]
    assert [(it["name"], it["address"]) for it in members] == [("Ada", "127.0.0.1"), ("Bob", "127.0.0.1")]

    admin(server, "POST", path + "/mute", {"id": bob.welcome["id"], "muted": True})
    bob.send("chat", text="Hello")
    assert bob.expect("error")["code"] == "forbidden"
    admin(server, "POST", path + "/settings", {"chat": False})
    assert admin(server, "GET", path)["settings"]["chat"] is False
    admin(server, "POST", "/announce", {"text": "Back in five"})
    assert ada.expect("notice")["text"] == "Back in five"

    admin(server, "POST", path + "/kick", {"id": bob.welcome["id"]})
    assert_sent_away(bob, "kicked")
    admin(server, "DELETE", path)
    assert_sent_away(ada, "room_closed")
    assert server.get("/v1" + path).status == 404


def test_a_ban_clears_every_room_of_the_address_until_it_is_lifted(server):
    room = server.create_room()
    eve, her_other_tab = (server.connect(it, source="127.0.0.2").join("Eve", "spectator") for it in (room, "plaza"))
    ada = server.join(room, "Ada")
    terms = {"id": eve.welcome["id"], "reason": "spam", "address": True}
    ban = admin(server, "POST", f"/rooms/{room['id']}/ban", terms)
    assert admin(server, "GET", "/bans")["bans"] == [ban]

    returning = server.connect(room, source="127.0.0.2")
    returning.send("join", name="Not Eve", role="player")
    for client in eve, her_other_tab, returning:
        assert_sent_away(client, "banned")
    ada.sync()

    admin(server, "DELETE", f"/bans/{ban['id']}")
    assert server.connect(room, source="127.0.0.2").join("Eve").welcome["seat"] == 1


@pytest.mark.parametrize("key", ["the key of Eve herself", None])
def test_a_ban_spares_the_rest_of_an_office(server, key):
    room = server.create_room()
    eve, ada = server.join(room, "Eve", key=key), server.join(room, "Ada")
    ban = admin(server, "POST", f"/rooms/{room['id']}/ban", {"id": eve.welcome["id"]})
    assert ban["address"] is None
    returning = server.connect(room)
    returning.send("join", name="Not Eve" if key else "EVE", role="player", key=key)
    for client in eve, returning:
        assert_sent_away(client, "banned")
    ada.sync()
    assert server.join(server.create_room(), "Bob").welcome["seat"] == 0


def test_banning_an_absent_player_after_a_restart_unseats_nobody_else(server):
    room = server.create_room("quad")
    players = [server.connect(room, source=f"127.0.0.{2 + seat}").join(name, key=name * 8)
               for seat, name in enumerate(["Eve", "Ada", "Bob"])]
    assert server.stop() == 0
    server.start_again()
    admin(server, "POST", f"/rooms/{room['id']}/ban", {"id": players[0].welcome["id"], "address": True})
    found = admin(server, "GET", "/people")["people"]
    assert [(person["name"], person["address"]) for person in found] == [("Ada", "127.0.0.3"), ("Bob", "127.0.0.4")]


def test_people_are_found_by_name_or_address_and_a_lost_name_is_released(server):
    room = server.create_room()
    server.join(room, "Zoë Smith", key="the key that was lost").leave()
    assert server.join(room, "Zoë Smith", key="the key on her new phone").expect("notice")["code"] == "name_taken"
    server.connect("plaza", source="127.0.0.9").join("Bob", "spectator")
    for query, name in ("SMITH", "Zoë Smith"), ("127.0.0.9", "Bob"):
        assert [person["name"] for person in admin(server, "GET", f"/people?q={query}")["people"]] == [name]

    admin(server, "POST", "/names/release", {"name": "zoë smith"})
    server.join(server.create_room(), "Zoë Smith", key="the key on her new phone")
    assert server.join(room, "Zoë Smith", key="the key that was lost").expect("notice")["code"] == "name_taken"
    assert server.post("/v1/admin/names/release", {"name": "Nobody"}, token=TOKEN).refusal == (404, "not_found")


def test_draining_refuses_new_rooms_and_lets_games_go_on(server):
    player = server.join(server.create_room(), "Ada")
    assert admin(server, "POST", "/drain")["draining"] is True
    assert server.post("/v1/rooms", {"arena": "duel"}).refusal == (503, "unavailable")
    assert (server.get("/healthz").status, server.get("/readyz").status) == (200, 503)
    player.sync()
    admin(server, "POST", "/drain", {"draining": False})
    assert server.get("/readyz").status == 200


def test_rooms_lobbies_and_latecomers_are_told_of_a_drain_and_an_announcement(server):
    room = server.create_room()
    ada = server.join(room, "Ada")
    admin(server, "POST", "/announce", {"text": "Only for this room", "room": room["id"]})
    assert "notices" not in server.get("/v1/rooms").json
    admin(server, "POST", "/drain")
    admin(server, "POST", "/announce", {"text": "Back in five"})

    notices = server.get("/v1/rooms").json["notices"]
    assert "maintenance" in notices[0] and notices[1:] == ["Back in five"]
    assert [ada.expect("notice")["text"] for _ in range(3)] == ["Only for this room", *notices]
    bob = server.join(room, "Bob")
    assert [bob.expect("notice")["text"] for _ in range(2)] == notices

    admin(server, "POST", "/drain", {"draining": False})
    assert "new rooms again" in ada.expect("notice")["text"]
    assert server.get("/v1/rooms").json["notices"] == ["Back in five"]
    assert server.get("/v1/admin/status", token="guess").json["message"] == "Wrong token."


def test_bad_admin_requests(server):
    for path, body, expected, cause in [
        ("/rooms/plaza/kick", {}, (400, "bad_message"), "`id` is missing"),
        ("/rooms/plaza/mute", {"id": 1, "muted": "yes"}, (400, "bad_message"), "`muted` must be true or false"),
        ("/rooms/plaza/ban", {"id": 99}, (404, "not_found"), "99"),
        ("/rooms/nowhere/kick", {"id": 1}, (404, "not_found"), "nowhere"),
        ("/bans", {"address": "example.org"}, (400, "bad_message"), "address"),
        ("/bans", {"address": "192.0.2.1", "seconds": 0}, (400, "bad_message"), "seconds"),
        ("/announce", "[", (400, "bad_message"), "JSON"),
    ]:
        response = server.post("/v1/admin" + path, body, token=TOKEN)
        assert response.refusal == expected and cause in response.json["message"], response.body


def resolve(node):
    if "$ref" not in node:
        return node
    _, _, section, name = node["$ref"].split("/")
    return SPECIFICATION["components"][section][name]


def assert_fits(value, description):
    schema = description["content"]["application/json"]["schema"] | {"components": SPECIFICATION["components"]}
    jsonschema.Draft202012Validator(schema).validate(value)


def test_the_openapi_file_lists_the_routes_that_the_server_has():
    sources = "".join(file.read_text() for file in (ROOT / "server/api").glob("*_routes.cpp"))
    served = set(re.findall(r'"(GET|POST|DELETE)", "(/.*?)"', sources.replace("**", "*")))
    assert served == {(method, re.sub("{.*}", "*", path)) for method, path in OPERATIONS} | {("GET", "/assets/*")}


def test_every_operation_answers_as_the_openapi_file_says(server):
    room = server.create_room(QUICK_DUEL)
    ada, bob = server.join(room, "Ada", key="a" * 16), server.join(room, "Bob")
    for player in ada, bob:
        player.send("ready")
        player.send("input", move=-1)
    [match] = wait_until(lambda: server.get("/v1/matches").json["matches"])
    eve = server.connect(room, source="127.0.0.2").join("Eve", "spectator")
    ban = admin(server, "POST", "/bans", {"address": "2001:db8::1", "seconds": 60})
    assert ban["address"] == "2001:db8::/64"

    cup = Tournament(server, ["Ann", "Bo", "Cy"])

    names = {"room": room["id"], "match": match["id"], "name": "duel", "ban": ban["id"],
             "tournament": cup.created["id"], "code": server.post(f"/v1/rooms/{room['id']}/code").json["code"]}
    organiser = {"host_key": cup.created["host_key"]}
    bodies = {"check": EMPTY_FIELD, "rooms": {"arena": "duel"}, "quick-match": {"arena": "duel"},
              "drain": {"draining": False}, "announce": {"text": "Hello"}, "kick": {"id": bob.welcome["id"]},
              "mute": {"id": ada.welcome["id"], "muted": True}, "settings": {"chat": False},
              "ban": {"id": eve.welcome["id"]}, "bans": {"address": "192.0.2.1"},
              "pardon": {"id": ada.welcome["id"]}, "release": {"name": "Ada"}, "my-matches": {"key": "a" * 16},
              "haxball": {"name": "Yard", "width": 300, "height": 150, "bg": {}},
              "decompress": server.get(f"/v1/matches/{match['id']}/replay").body,
              "code": None, "tournaments": {"name": "Cup", "arena": "duel", "format": "round_robin"},
              "entrants": {"name": "Di", "key": "d" * 16}, "withdraw": {"key": "d" * 16}, "start": organiser,
              "remove": organiser | {"name": "Cy"}, "correct": organiser | {"match": 1, "winner": "Ann"},
              "replay": organiser | {"match": 1}, "cancel": organiser}

    def turn(operation):
        """What ends a thing comes last, and a tournament is read once it has matches."""
        method, path = operation
        late = ["/start", "/correct", "/replay", "{tournament}", "/remove", "/withdraw", "/cancel"]
        return method == "DELETE", [path.endswith(end) for end in reversed(late)], operation

    for method, path in sorted(OPERATIONS, key=turn):
        operation = SPECIFICATION["paths"][path][method.lower()]
        body = bodies[path.rsplit("/", 1)[1]] if method == "POST" else None
        if isinstance(body, dict):
            assert_fits(body, operation["requestBody"])
        response = server.request(method, path.format(**names) + "?arena=duel", body, token=TOKEN)
        is_socket = path.endswith(("/ws", "/relay"))
        assert response.status < 400 or is_socket, (path, response.body)
        described = resolve(operation["responses"]["default" if is_socket else str(response.status)])
        content_type = response.headers.get_content_type()
        assert content_type in described["content"], path
        if content_type == "application/json":
            assert_fits(response.json, described)

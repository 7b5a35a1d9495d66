"""Spectators whose sockets are on a thread for crowds, or on another server than their room."""

import signal
from contextlib import suppress
from itertools import pairwise

import pytest

from conftest import ADMIN
from support.duel import last_words, start_duel
from support.programs import wait_until
from support.room_client import RoomClient, UpgradeRefused

KEPT_AT_HOME = 64


class Stand:
    """A room with its host, and a server at which further spectators are relayed."""

    def __init__(self, owner, relay, arena, fillers=0, **fields):
        self.owner, self.relay, self.fillers = owner, relay, fillers
        self.room = owner.create_room(arena, **fields)
        if f":{owner.port}/" not in self.room["url"]:
            self.owner, self.relay = relay, owner
        password = {"password": fields.get("password")}
        self.host = self.owner.join(self.room, "Host", "spectator", host_key=self.room["host_key"], **password)
        for _ in range(fillers):
            self.relay.join(self.room, "Filler", "spectator", binary=True, **password)

    def watch(self, name, **fields):
        return self.relay.join(self.room, name, "spectator", **fields)

    def refusal_of(self, name, **fields):
        client = self.relay.connect(self.room)
        client.send("join", name=name, role="spectator", **fields)
        code = client.expect("error")["code"]
        assert client.expect("closed")["code"] == 1008
        return code

    def expect_spectators(self, count, client=None):
        """Beside the host and the fillers."""
        return (client or self.host).expect("roster", lambda roster: roster["spectators"] == 1 + self.fillers + count)


@pytest.fixture(params=["another thread", "another server", "another server's other thread"])
def make_stand(request, start_server):
    if request.param == "another thread":
        servers = [start_server("--no-address-limits", "--admin-token", ADMIN)] * 2
    else:
        servers = [request.getfixturevalue("start_member")() for _ in range(2)]
    fillers = 0 if request.param == "another server" else KEPT_AT_HOME
    return lambda arena, **fields: Stand(*servers, arena, fillers, **fields)


def look_up(server, room_id="plaza"):
    return server.get(f"/v1/rooms/{room_id}").json


def test_a_relayed_spectator_sees_and_does_what_any_does(make_stand):
    stand = make_stand("plaza")
    ada, bo = stand.watch("Ada"), stand.watch("Ada", binary=True)
    assert ada.welcome["arena"] == stand.host.welcome["arena"]
    stand.expect_spectators(2, ada)
    wait_until(lambda: look_up(stand.relay, stand.room["id"])["spectators"] == stand.fillers + 3)

    seen = ada.expect("snapshot")
    assert stand.host.expect("snapshot", lambda snapshot: snapshot["tick"] == seen["tick"]) == seen
    keyframe, *deltas = (bo.expect("binary")["bytes"] for _ in range(20))
    tick = int.from_bytes(keyframe[1:5], "little")
    assert keyframe[0] & 1 and [(delta[0] & 1, delta[1]) for delta in deltas] == [
        (0, (tick + 2 * step) % 256) for step in range(1, 20)]

    bo.send("chat", text="Hello")
    for client in ada, bo, stand.host:
        assert client.expect("chat") == {"type": "chat", "id": bo.welcome["id"], "name": "Ada (2)", "text": "Hello"}
    newest = max(ball["id"] for ball in seen["balls"])
    ada.send("spawn", x=300, y=100, vx=10, vy=0)
    stand.host.expect("snapshot", lambda snapshot: snapshot["balls"][-1]["id"] > newest)
    assert ada.sync()["tick"] >= seen["tick"]

    stand.host.send("set_arena", arena="football")
    for client, arena_format in (ada, stand.host.expect("welcome")["arena"].get("format")), (bo, 2):
        welcome = client.expect("welcome")
        assert (welcome["id"], welcome["arena"].get("format")) == (client.welcome["id"], arena_format)
    assert bo.expect("binary")["bytes"][0] & 1

    ada.leave()
    bo.drop()
    stand.expect_spectators(0)


def test_the_rooms_door_holds_at_a_relay(make_stand):
    stand = make_stand("duel", password="sesame")
    assert stand.refusal_of("Eve") == stand.refusal_of("Eve", password="barley") == "bad_password"
    mallory = {"password": "sesame", "key": "the secret key of Mallory"}
    first = stand.watch("Mallory", **mallory)
    stand.host.send("mute", id=first.welcome["id"], muted=True)
    stand.host.sync()
    second = stand.watch("Somebody else", **mallory)
    for client in first, second:
        client.send("chat", text="Buy now")
        assert "muted" in client.expect("error")["message"]

    stand.host.send("kick", id=first.welcome["id"])
    for client in first, second:
        assert (client.expect("error")["code"], client.expect("closed")["code"]) == ("kicked", 1008)
    assert stand.refusal_of("Mallory", **mallory) == "kicked"

    stand.host.send("pardon", id=first.welcome["id"])
    stand.host.send("settings", password="barley")
    stand.host.sync()
    eve = stand.watch("Eve", password="barley")
    assert stand.owner.request("DELETE", f"/v1/admin/rooms/{stand.room['id']}", token=ADMIN).status == 200
    assert (eve.expect("error")["code"], eve.expect("closed")["code"]) == ("room_closed", 1008)


def test_a_relayed_spectator_can_take_a_seat_and_play(make_stand):
    stand = make_stand("duel", bots=1)
    ada = stand.watch("Ada")
    ada.send("queue", queued=True)
    assert ada.expect("welcome")["id"] == ada.welcome["id"]
    ada.send("ready")
    top = ada.expect_phase("playing")["paddles"][0]["y"]
    ada.send("input", move=1, tick=ada.sync()["tick"] + 50)
    assert ada.sync()["lead"] is not None
    ada.expect("snapshot", lambda snapshot: snapshot["paddles"][0]["y"] > top)
    stand.expect_spectators(0)


def test_a_relay_skips_a_slow_spectator_and_then_gives_it_a_keyframe(make_stand):
    bo = make_stand("plaza").watch("Bo", binary=True)
    tick = int.from_bytes(bo.expect("binary")["bytes"][1:5], "little")
    bo.send("ping", id=1, seen=tick)
    with suppress(AssertionError):
        while True:
            assert not bo.expect("binary", timeout=1)["bytes"][0] & 1
            tick += 2
    bo.send("ping", id=2, seen=tick)
    resumed = bo.expect("binary")["bytes"]
    assert resumed[0] & 1 and int.from_bytes(resumed[1:5], "little") > tick + 2


def watch_after_a_lookup(server, room):
    def attempt():
        with suppress(OSError, KeyError, UpgradeRefused):
            client = RoomClient(look_up(server, room["id"])["url"])
            client.send("join", name="Ada", role="spectator")
            return client.receive()["type"] == "welcome" and client

    return wait_until(attempt)


def test_losing_a_relay_or_the_owner_costs_a_watcher_one_reconnection(start_member):
    servers = [start_member() for _ in range(4)]
    room = servers[0].create_room()
    owner = next(server for server in servers if f":{server.port}/" in room["url"])
    killed, drained, last = (server for server in servers if server is not owner)
    ann, _ = start_duel(room)
    watchers = [server.join(room, "Ada", "spectator") for server in (killed, drained, last)]
    ann.expect("roster", lambda roster: roster["spectators"] == 3)

    killed.kill()
    drained.post("/v1/admin/drain", {}, token=ADMIN)
    assert last_words(watchers[1])[0] == 1012
    ann.expect("roster", lambda roster: roster["spectators"] == 1)
    with pytest.raises(UpgradeRefused, match="another server"):
        drained.connect(room)
    assert ann.expect("snapshot")["phase"] != "paused"

    owner.kill()
    assert last_words(watchers[2])[0] == 1012
    back = watch_after_a_lookup(last, room)
    ticks = [back.expect("snapshot")["tick"] for _ in range(30)]
    assert all(later == earlier + 2 for earlier, later in pairwise(ticks))


def test_a_frozen_owners_watchers_are_sent_on(start_member):
    stand = Stand(start_member(), start_member(), "plaza")
    ada = stand.watch("Ada")
    stand.owner.process.send_signal(signal.SIGSTOP)
    assert last_words(ada)[0] == 1012
    wait_until(lambda: look_up(stand.relay, stand.room["id"]).get("url", stand.room["url"]) != stand.room["url"])
    watch_after_a_lookup(stand.relay, stand.room).expect("snapshot")


def test_lookups_share_a_crowd_out_and_an_empty_relay_ends(cluster):
    def urls():
        return {look_up(server)["url"] for server in cluster for _ in range(20)}

    def arrive(fans):
        return [RoomClient(look_up(cluster[0])["url"], binary=True).join("Fan", "spectator") for _ in range(fans)]

    wait_until(lambda: len(urls()) == 1)
    crowd = arrive(230)
    # The count that lookups go by is saved once a second, so the first may all have been sent to the owner.
    wait_until(lambda: len(urls()) == 3)
    crowd += arrive(50)
    wait_until(lambda: all(server.metric("carom_connections") > 0 for server in cluster))
    for fan in crowd:
        fan.drop()
    wait_until(lambda: sum(server.metric("carom_connections") for server in cluster) == 0)
    wait_until(lambda: len(urls()) == 1)


def test_only_a_server_of_the_cluster_may_relay(server):
    for headers in {}, {"Authorization": "Bearer " + ADMIN}:
        with pytest.raises(UpgradeRefused) as refused:
            RoomClient(f"ws{server.url[4:]}/v1/rooms/plaza/relay",
                       headers={"Sec-WebSocket-Protocol": "carom.relay.1", **headers})
        assert refused.value.refusal == (403, "forbidden")

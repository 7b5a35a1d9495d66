"""A duel between two clients, for tests that interrupt one."""

from support.programs import wait_until
from support.room_client import RoomClient

NAMES = ("Ann", "Bo")


def start_duel(room, **fields):
    """Gives both clients once the ball is in play."""
    players = [RoomClient(room["url"]).join(name, key=f"the secret key of {name}", **fields) for name in NAMES]
    for player in players:
        player.send("ready")
    players[0].expect_phase("playing")
    return players


def last_words(client, snapshot=None):
    """Reads to the end of a connection. Gives its close code, and its last snapshot or else the given one."""
    while (message := client.receive())["type"] != "closed":
        snapshot = message if message["type"] == "snapshot" else snapshot
    return message["code"], snapshot


def come_back(room, players):
    """Gives the new clients, and the snapshot that the first one saw while waiting for the second."""
    def rejoin(seat):
        client = RoomClient(room["url"]).join(NAMES[seat], token=players[seat].welcome["token"])
        assert client.welcome["seat"] == seat
        return client

    first = rejoin(0)
    waiting = first.expect("snapshot")
    assert waiting["phase"] == "paused"
    return [first, rejoin(1)], waiting


def result_of(server, room):
    (match,) = wait_until(lambda: server.get(f"/v1/matches?room={room['id']}").json.get("matches"))
    return match

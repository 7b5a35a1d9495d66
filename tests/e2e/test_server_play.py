"""Playing, watching and coming back, over real sockets."""

import json
import struct
import time

from support.arenas import QUICK_DUEL
from support.programs import wait_until
from support.room_client import BINARY, CONTINUATION, PING, TEXT, frame


def start_duel(server, arena="duel"):
    room = server.create_room(arena)
    players = server.join(room, "Ada"), server.join(room, "Bob")
    for player in players:
        player.send("ready")
    players[0].expect_phase("playing")
    return room, *players


def seat_is(connected, seat):
    return lambda roster: any(it["seat"] == seat and it["connected"] == connected for it in roster["players"])


def test_a_whole_match_is_played_watched_recorded_and_played_again(server):
    room, ada, bob = start_duel(server, QUICK_DUEL)
    watcher = server.join(room, "Cy", "spectator")
    assert [it.welcome["seat"] for it in (ada, bob, watcher)] == [0, 1, None]
    for player in ada, bob:
        player.send("input", move=-1)

    result = watcher.expect_phase("finished")
    assert sorted(result["scores"]) == [0, 1]
    [match] = wait_until(lambda: server.get(f"/v1/matches?room={room['id']}").json["matches"])
    assert match["players"] == [{"name": name, "score": score} for name, score in zip(["Ada", "Bob"], result["scores"])]
    replay = f"/v1/matches/{match['id']}/replay"
    assert 0 < len(server.get(replay).body) < len(server.get(replay + "?compression=none").body)

    for player in ada, bob:
        player.send("ready")
    assert watcher.expect_phase("countdown")["scores"] == [0, 0]


def test_two_quick_matches_in_a_row_meet_and_a_third_waits_elsewhere(server):
    first, second, third = (server.post("/v1/quick-match", {"arena": "duel"}).json for _ in range(3))
    assert first["id"] == second["id"] != third["id"]
    assert first["url"] == f"ws://127.0.0.1:{server.port}/v1/rooms/{first['id']}/ws"
    assert first["link"] == f"{server.url}/r/{first['id']}"


def test_a_binary_input_moves_the_paddle_and_binary_snapshots_come_back(server):
    room = server.create_room()
    player, watcher = server.join(room, "Ada", binary=True), server.join(room, "Cy", "spectator")
    assert player.headers["Sec-WebSocket-Protocol"] == "carom.v1.bin"
    start = watcher.expect("snapshot")["paddles"][0]
    player.send_bytes(frame(BINARY, struct.pack("<BIf", 2, 0, 1)))
    watcher.expect("snapshot", lambda snapshot: snapshot["paddles"][0] != start)
    assert player.expect("binary")["bytes"]


def test_messages_in_the_packet_of_the_upgrade_are_taken_in_order(server):
    messages = [{"type": "join", "name": "Ada", "role": "spectator"}, {"type": "chat", "text": "first"}]
    client = server.connect("plaza", with_upgrade=b"".join(frame(TEXT, json.dumps(it).encode()) for it in messages))
    assert client.expect("chat")["text"] == "first"


def test_a_fragmented_message_with_a_ping_inside_arrives_whole(server):
    client = server.join("plaza", "Ada", "spectator")
    text = json.dumps({"type": "chat", "text": "공" * 300}, ensure_ascii=False).encode()
    client.send_bytes(frame(TEXT, text[:27], final=False) + frame(PING, b"there?") + frame(CONTINUATION, text[27:]))
    assert client.expect("pong frame")["bytes"] == b"there?"
    assert client.expect("chat")["text"] == "공" * 300


def test_the_host_can_send_a_whole_arena_between_games(server):
    host = server.join(server.create_room(), "Ada")
    host.send("set_arena", arena=QUICK_DUEL, padding=" " * 100_000)
    host.send("chat", text="after")
    assert host.expect("welcome")["arena"]["name"] == "quick"
    assert host.expect("chat")["text"] == "after"


def test_a_dropped_player_gets_the_seat_back_and_a_newer_connection_wins(server):
    room, ada, bob = start_duel(server)
    ada.drop()
    bob.expect_phase("paused")

    second = server.join(room, "Ada", token=ada.welcome["token"])
    third = server.join(room, "Ada", token=second.welcome["token"])
    assert third.welcome["seat"] == 0
    assert second.expect("error")["code"] == "replaced"
    assert second.expect("closed")["code"] == 1008
    bob.expect_phase("playing")


def test_leaving_on_purpose_frees_the_seat_and_the_token(server):
    room = server.create_room()
    ada = server.join(room, "Ada")
    ada.leave()
    assert server.join(room, "Bob").welcome["seat"] == 0
    late = server.connect(room)
    late.send("join", name="Ada", role="player", token=ada.welcome["token"])
    assert late.expect("error")["code"] == "bad_token"


def test_a_silent_connection_is_kept_for_a_while_and_then_dropped_but_a_quiet_one_is_pinged(server):
    room = server.create_room()
    ada, bob = server.join(room, "Ada"), server.join(room, "Bob")
    last_heard = ada.sync()["tick"]
    ada.stall()

    bob.expect("roster", seat_is(connected=False, seat=0))
    assert 5 * 60 <= bob.expect("snapshot")["tick"] - last_heard <= 10 * 60
    assert bob.pings >= 2
    assert bob.sync()["tick"] > last_heard


def test_a_stalled_reader_is_skipped_and_soon_has_current_state_again(server):
    slow = server.connect("plaza", receive_buffer=16384).join("Slow", "spectator")
    quick = server.join("plaza", "Quick", "spectator")
    slow.stall()
    ticks = [quick.expect("snapshot")["tick"] for _ in range(60)]
    assert ticks == sorted(set(ticks))

    slow.resume()
    assert [slow.expect("snapshot") for _ in range(15)][-1]["tick"] >= ticks[-1]


def test_sigterm_closes_with_a_reason_and_exits_with_0(server):
    member, stranger = server.join("plaza", "Ada", "spectator"), server.connect("plaza")
    assert server.stop() == 0
    for client in member, stranger:
        farewell = client.expect("closed")
        assert farewell["code"] == 1001 and farewell["reason"]


def test_room_threads_stop_ticking_when_everyone_has_left(server):
    def ticks_pause():
        before = server.metric("carom_tick_duration_seconds_count")
        time.sleep(0.3)
        return server.metric("carom_tick_duration_seconds_count") == before > 0

    server.join("plaza", "Ada", "spectator").leave()
    wait_until(ticks_pause)

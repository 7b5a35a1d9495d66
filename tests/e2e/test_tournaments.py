"""Tournaments on a real server. Their draws and tie-breaks are tested in tests/server/tournaments."""

import json
import sqlite3
from contextlib import closing

from support.programs import ROOT, run, wait_until
from support.tournament import Tournament, key_of, win_by_walkout


def refusal_to_sit(server, room, name, **fields):
    client = server.connect(room)
    client.send("join", name=name, role="player", **fields)
    return client.expect("error")["code"]


def test_a_knockout_is_seeded_by_rating_and_runs_itself_through_a_crash(server):
    win_by_walkout(server.create_room(), "Cy", "Bo")
    wait_until(lambda: server.get("/v1/leaderboard?arena=duel").json["entries"])
    cup = Tournament(server, ["Ann", "Bo", "Cy"])
    assert [match["players"] for match in cup.order("start")["matches"]] == [["Ann", "Bo"], ["Cy"]]

    first_room = cup.room_of("Ann", "Bo")
    cup.play("Ann", "Bo")
    wait_until(lambda: server.get(f"/v1/matches?room={first_room['id']}").json["matches"])
    server.kill()
    server.start_again()
    final_room = cup.room_of("Ann", "Cy")
    win_by_walkout(first_room, "Bo", "Ann")
    assert cup.room_of("Ann", "Cy")["id"] == final_room["id"]
    cup.play("Ann", "Cy")

    result = cup.finished()
    assert result["winner"] == "Ann" and [match["room"] for match in result["matches"]] == [None, None]
    assert server.get(f"/v1/matches/{result['matches'][1]['match']}/replay").status == 200


def test_a_seat_goes_only_to_its_entrant_under_the_entered_name(server):
    cup = Tournament(server, ["Ann", "Bo", "Cy", "Di"], rules={"points_to_win": 2})
    assert server.post(f"{cup.path}/start", {"host_key": "a guess"}).refusal == (403, "forbidden")
    cup.order("start")
    assert cup.enter("Ed").refusal == (403, "forbidden")
    room = cup.room_of("Ann", "Di")
    assert room["tournament"] == cup.created["id"]

    assert refusal_to_sit(server, room, "Ann") == "forbidden"
    assert refusal_to_sit(server, room, "Ann", key=key_of("Bo")) == "forbidden"
    watcher = server.join(room, "Bo", "spectator", key=key_of("Bo"))
    watcher.send("queue", queued=True)
    assert watcher.expect("error")["code"] == "forbidden"

    ann = server.join(room, "Di", key=key_of("Ann"))
    assert ann.welcome["arena"]["points_to_win"] == 2
    assert [player["name"] for player in ann.expect("roster")["players"]] == ["Ann"]
    ann.send("add_bot")
    assert ann.expect("error")["code"] == "forbidden"
    second_tab = server.join(room, "Ann", "spectator", key=key_of("Ann"))
    second_tab.send("queue", queued=True)
    assert second_tab.expect("error")["code"] == "forbidden"


def test_whoever_does_not_come_forfeits(server):
    cup = Tournament(server, ["Ann", "Bo", "Cy", "Di"], no_show_seconds=5)
    cup.order("start")
    room = cup.room_of("Ann", "Di")
    di = server.join(room, "Di", key=key_of("Di"))
    matches = cup.wait_for(lambda now: len(now["matches"][2]["players"]) == 2)["matches"]
    assert [(match["winner"], match["decided"]) for match in matches[:2]] == [("Di", "forfeit"), ("Bo", "forfeit")]
    di.expect("closed")
    assert server.get(f"/v1/rooms/{room['id']}").status == 404


def test_a_team_game_is_scored_by_its_teams(server):
    """Ann starts in front of her own goal, with the ball between, and runs into it."""
    arena = {"format": 1, "mode": "goals", "width": 600, "height": 300, "points_to_win": 1,
             "balls": [{"x": 100, "y": 150, "radius": 10}],
             "teams": [{"name": "Red", "color": "#ff0000", "spawns": [[140, 150]]},
                       {"name": "Blue", "color": "#0000ff", "spawns": [[500, 150]]}],
             "goals": [{"from": [60, 0], "to": [60, 300], "team": 0}, {"from": [560, 0], "to": [560, 300], "team": 1}]}
    cup = Tournament(server, ["Ann", "Bo"], arena=arena)
    cup.order("start")
    room = cup.room_of("Ann", "Bo")
    ann, bo = (server.join(room, name, key=key_of(name)) for name in ("Ann", "Bo"))
    for player in (ann, bo):
        player.send("ready")
    ann.expect_phase("playing")
    ann.send("input", move=[-1, 0])

    (final,) = cup.finished()["matches"]
    assert (final["winner"], final["scores"]) == ("Bo", [0, 1])
    (match,) = server.get(f"/v1/matches?room={room['id']}").json["matches"]
    assert match["team_scores"] == [0, 1] and [player["score"] for player in match["players"]] == [0, 0]
    assert match["headline"].startswith("Bo won 1–0 at ")
    figures = bo.expect("roster", lambda roster: "statistics" in roster)["statistics"]
    assert [player["goals"] for player in figures["players"]] == [0, 0]


def test_a_tournament_expires_two_weeks_after_its_last_change(server):
    stale, changed = Tournament(server, ["Ann"]), Tournament(server, ["Ann"])

    def let_pass(days):
        server.stop()
        with closing(sqlite3.connect(server.data / "carom.db")) as database, database:
            database.execute("UPDATE tournaments SET expires_at = expires_at - ?", [days * 86_400_000])
        server.start_again()

    let_pass(days=13)
    assert changed.enter("Bo").status == 201
    let_pass(days=1)
    wait_until(lambda: server.get(stale.path).status == 404)
    assert len(changed.get()["entrants"]) == 2


def test_a_round_robin_on_the_organisers_own_arena(server):
    arena = {"format": 1, "mode": "versus", "width": 600, "height": 400}
    league = Tournament(server, ["Ann", "Bo", "Cy"], "round_robin", arena)
    league.order("start")
    league.play("Cy", "Bo")
    league.play("Cy", "Ann")
    league.order("remove", name="Ann")
    result = league.finished()
    assert [(row["name"], row["wins"]) for row in result["standings"]] == [("Cy", 2), ("Bo", 1), ("Ann", 0)]
    assert result["winner"] == "Cy"


def test_128_entrants_all_get_their_rooms_at_once(start_server):
    server = start_server("--max-requests-per-second", 1000)
    cup = Tournament(server, [f"Player {chr(0xAC00 + number)}" for number in range(128)])
    assert cup.enter("Late").json["code"] == "room_full"
    assert sum(bool(match["room"]) for match in cup.order("start")["matches"]) == 64


def test_a_round_can_be_asked_for_alone(server):
    league = Tournament(server, ["Ann", "Bo", "Cy", "Di"], "round_robin")
    league.order("start")

    def numbers(query):
        return [(each["number"], bool(each["room"])) for each in server.get(league.path + query).json["matches"]]

    assert numbers("?round=0") == [(1, True), (2, True)]
    assert numbers("?round=3") == [(1, True), (2, True), (5, False), (6, False)]
    assert server.get(f"{league.path}?round=last").refusal == (400, "bad_message")


def test_making_one_needs_the_password_a_contest_and_a_free_place(start_server):
    server = start_server("--server-password", "sesame", "--max-tournaments-per-address", 1)

    def create(arena="duel", token="sesame"):
        return server.post("/v1/tournaments", {"name": "Cup", "arena": arena, "format": "knockout"}, token=token)

    assert create(token=None).status == 401
    assert [create(arena).json["code"] for arena in ("breakout", "plaza")] == ["bad_arena"] * 2
    first = create().json
    assert create().refusal == (429, "rate_limited")
    assert server.post(f"/v1/tournaments/{first['id']}/cancel", {"host_key": first["host_key"]}).status == 200
    assert server.get(f"/v1/tournaments/{first['id']}").status == 404
    assert create().status == 201


def test_caromctl_does_the_organisers_work(server):
    def organise(*arguments, env=None):
        result = run("caromctl", "tournament", *arguments, env=env)
        assert result.returncode == 0, result.stderr
        return result.stdout

    arena = ROOT / "arenas/duel.json"
    made = json.loads(organise("create", "Office cup", "--server", server.url, "--arena", arena, "--json"))
    link, env = made["link"], {"CAROM_HOST_KEY": made["host_key"]}
    for name in ("Ann", "Bo", "Cy"):
        server.post(f"/v1/tournaments/{made['id']}/entrants", {"name": name, "key": key_of(name)})
    assert "match 1, round 1: Bo v Cy" in organise("start", link, env=env)
    room = json.loads(organise("show", link, "--json"))["matches"][0]["room"]
    assert "match 2, round 2: Ann v Cy" in organise("correct", link, 1, "Cy", env=env)
    assert server.get(f"/v1/rooms/{room['id']}").status == 404
    assert "match 2, round 2: Ann v ?" in organise("replay", link, 1, env=env)
    organise("remove", link, "Cy", env=env)
    assert "winner: Bo" in organise("remove", link, "Ann", env=env)

    refused = run("caromctl", "tournament", "cancel", link, "--host-key", "a guess")
    assert refused.returncode == 1 and "host key" in refused.stderr


def test_reopening_a_finished_tournament_counts_against_the_address_again(start_server):
    server = start_server("--max-tournaments-per-address", 1)
    first = Tournament(server, ["Ann", "Bo"])
    first.order("start")
    assert first.order("correct", match=1, winner="Bo")["state"] == "finished"
    second = Tournament(server, [])
    refused = server.post(f"{first.path}/replay", {"host_key": first.created["host_key"], "match": 1})
    assert refused.refusal == (429, "rate_limited") and first.get()["winner"] == "Bo"
    second.order("cancel")
    assert first.order("replay", match=1)["state"] == "running"
    assert server.post("/v1/tournaments", {"name": "Cup", "arena": "duel", "format": "knockout"}).status == 429

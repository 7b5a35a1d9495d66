"""One server on its embedded database, through restarts, crashes and a bad disk."""

import json
import random
import resource
import sqlite3
import time
from contextlib import closing, contextmanager

import pytest

from support.duel import come_back, last_words, result_of, start_duel
from support.league import League, replay_of
from support.programs import PATIENCE_S, ROOT, run, wait_until

SECOND = 60  # In ticks.


def test_a_game_survives_sigterm_and_kill_and_its_replay_covers_all_of_it(server, tmp_path):
    room = server.create_room(password="sesame", name="Final")
    players = start_duel(room, password="sesame")
    begun = players[0].expect("snapshot")["tick"]
    seen = players[0].expect("snapshot", lambda snapshot: snapshot["tick"] > begun + SECOND)

    assert server.stop() == 0
    code, before = last_words(players[0], seen)
    assert code == 1001
    server.start_again()
    assert server.get(f"/v1/rooms/{room['id']}").json.items() >= {"name": "Final", "locked": True, "players": 2}.items()
    stranger = server.connect(room)
    stranger.send("join", name="Cy", role="spectator")
    assert stranger.expect("error")["code"] == "bad_password"
    players, resumed = come_back(room, players)
    assert resumed["tick"] >= before["tick"] and resumed["scores"] == before["scores"]

    # A goal that has been checkpointed shows that the game went on, and that a crash keeps it.
    scored = players[0].expect("snapshot", lambda snapshot: sum(snapshot["scores"]) > sum(before["scores"]))
    with closing(sqlite3.connect(server.data / "carom.db")) as database:
        wait_until(lambda: database.execute("SELECT state ->> 'tick' FROM checkpoints WHERE room_id = ?",
                                            [room["id"]]).fetchone()[0] >= scored["tick"])
    server.kill()
    server.start_again()
    players, resumed = come_back(room, players)
    assert sum(resumed["scores"]) >= sum(scored["scores"])

    players[1].leave()
    (match,) = wait_until(lambda: server.post("/v1/my-matches", {"key": "the secret key of Ann"}).json["matches"])
    assert (match["winner"], match["players"][1]["left"]) == ("Ann", True)
    frames = [json.loads(line) for line in replay_of(server.url, match, tmp_path)]
    assert frames[0]["tick"] <= begun and frames[0]["scores"] == [0, 0]
    assert frames[-1]["phase"] == "finished" and sum(frames[-1]["scores"]) >= sum(scored["scores"])


def test_a_checkpoint_that_cannot_be_read_is_kept_for_a_version_that_can(server):
    room = server.create_room()
    players = start_duel(room)
    assert server.stop() == 0

    def set_format(number):
        with closing(sqlite3.connect(server.data / "carom.db")) as database, database:
            database.execute("UPDATE checkpoints SET state = json_set(state, '$.format', ?) WHERE room_id = ?",
                             [number, room["id"]])
        server.start_again()

    set_format(99)
    ann = server.connect(room)
    ann.send("join", name="Ann", role="player", token=players[0].welcome["token"])
    assert "is kept" in ann.expect("error")["message"]
    assert server.metric("carom_unreadable_checkpoints_total") == 1 and "format 99" in server.log
    assert server.stop() == 0

    set_format(2)
    players, _ = come_back(room, players)
    players[1].leave()
    assert result_of(server, room)["rated"] is True


def test_fifty_kills_under_load_lose_nothing_acknowledged_and_record_nothing_twice(start_server, receiver, tmp_path):
    seed = 7
    chance = random.Random(seed)
    server = start_server("--no-address-limits", "--webhook", receiver.url)
    with League([server.url], seed, pairs=16) as league:
        for kill in range(50):
            if kill % 17 == 0:  # Games need a countdown's peace to begin.
                finished = len(league.results)
                wait_until(lambda: len(league.results) > finished + 1 or league.ledger.faults)
            time.sleep(chance.uniform(0, 1))
            server.kill()
            server.start_again()
    league.check(server.url, tmp_path, receiver)


@contextmanager
def locked_database(server):
    with closing(sqlite3.connect(server.data / "carom.db", timeout=30)) as database:
        database.execute("BEGIN EXCLUSIVE")
        yield "database is locked"


@contextmanager
def full_disk(server):
    """The database's log is past this size already, and the server's own is not."""
    usual = resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (16_000, usual[1]))
    yield "disk I/O error"
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, usual)


def finish_a_duel_unsaved(server, players):
    players[1].leave()
    players[0].expect_phase("finished")
    server.process.terminate()
    assert last_words(players[0])[0] == 1001


def test_sigterm_waits_for_a_locked_database(start_server):
    server = start_server("--shutdown-seconds", 25)
    players = start_duel(room := server.create_room())
    with locked_database(server):
        finish_a_duel_unsaved(server, players)
        time.sleep(4)
    assert server.process.wait(PATIENCE_S) == 0
    server.start_again()
    assert result_of(server, room)["winner"] == "Ann"


def test_sigterm_fails_if_the_database_stays_locked(start_server):
    server = start_server("--shutdown-seconds", 1)
    players = start_duel(server.create_room())
    with locked_database(server):
        finish_a_duel_unsaved(server, players)
        assert server.process.wait(PATIENCE_S) == 1
    assert "unsaved" in server.log
    server.start_again()


@pytest.mark.parametrize("fault", [locked_database, full_disk])
def test_play_goes_on_while_writes_fail_and_they_resume(server, fault, tmp_path):
    room = server.create_room()
    with fault(server) as cause:
        wait_until(lambda: server.get("/readyz").status == 503)
        wait_until(lambda: cause in server.log)
        assert server.metric("carom_store_writable") == 0 and server.metric("carom_store_failures_total") > 0
        assert server.post("/v1/rooms", {"arena": "duel"}).refusal == (503, "unavailable")
        players = start_duel(room)
        players[1].leave()
        players[0].expect_phase("finished")

    assert replay_of(server.url, result_of(server, room), tmp_path)
    wait_until(lambda: server.get("/readyz").status == 200)
    server.create_room()


def test_a_second_server_or_a_damaged_database_stops_the_start(server):
    def refusal():
        started = run("carom-server", "--listen", "127.0.0.1:0", "--data", server.data)
        assert (started.returncode, started.stdout) == (1, "")
        return started.stderr

    assert "in use by another server" in refusal()
    server.stop()
    file = server.data / "carom.db"
    file.write_bytes(damaged := file.read_bytes()[:10_000])
    assert f"{file}: it is damaged" in refusal()
    assert file.read_bytes() == damaged


def test_a_running_server_is_backed_up_and_restored_elsewhere(server, start_server, tmp_path):
    kept = server.create_room(name="Kept")
    assert run("caromctl", "store", "backup", "--data", server.data, tmp_path / "backup.db").returncode == 0
    later = server.create_room()

    assert run("caromctl", "store", "restore", "--data", tmp_path / "restored", tmp_path / "backup.db").returncode == 0
    restored = start_server("--data", tmp_path / "restored")
    assert restored.get(f"/v1/rooms/{kept['id']}").json["name"] == "Kept"
    assert restored.get(f"/v1/rooms/{later['id']}").status == 404


@pytest.mark.parametrize("dump", sorted((ROOT / "tests/server/store/fixtures").glob("*.sql")), ids=lambda it: it.stem)
def test_a_released_database_opens_whole(dump, start_server, tmp_path):
    with closing(sqlite3.connect(tmp_path / "carom.db")) as database:
        database.executescript(dump.read_text())
    server = start_server("--data", tmp_path, "--admin-token", "secret", "--max-replay-days", 36_500)

    (match,) = server.get("/v1/matches").json["matches"]
    assert match["players"] == [{"name": "Ann", "score": 0}, {"name": "Bo", "score": 1}] and match["winner"] == "Ann"
    assert json.loads(replay_of(server.url, match, tmp_path)[-1])["scores"] == [0, 1]
    entries = server.get("/v1/leaderboard?arena=duel").json["entries"]
    assert [(entry["name"], round(entry["rating"])) for entry in entries] == [("Ann", 1662), ("Bo", 1338)]
    assert [ban["address"] for ban in server.get("/v1/admin/bans", token="secret").json["bans"]] == ["203.0.113.7"]

    under_way = "euxpzcc9pc4v78q32723"
    watcher = server.join(under_way, "Cy", "spectator", password="sesame")
    assert watcher.expect_phase("paused")["scores"] == [0, 1]
    for seat, token in enumerate(["-qy7nZEMETzP-t9wXe65sszm", "cMsZAnpxVjnBT3-nqyas2rbg"]):
        assert server.join(under_way, "Me", token=token).welcome["seat"] == seat
    watcher.expect_phase("countdown")


def test_a_released_tournament_still_takes_entries(start_server, tmp_path):
    with closing(sqlite3.connect(tmp_path / "carom.db")) as database:
        database.executescript((ROOT / "tests/server/store/fixtures/schema-3.sql").read_text())
        database.executescript("UPDATE tournaments SET expires_at = 9000000000000000")
    server = start_server("--data", tmp_path)
    cup = server.post("/v1/tournaments/gkm78av9qk79wvu5f8ti/entrants", {"name": "Flo", "key": "the secret key of Flo"})
    assert (cup.json["name"], [each["name"] for each in cup.json["entrants"]]) == ("Cup", ["Di", "Ed", "Flo"])

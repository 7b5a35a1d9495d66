"""Three servers that share a real PostgreSQL."""

import random
import signal
import time
from concurrent.futures import ThreadPoolExecutor

from conftest import ADMIN
from support.duel import come_back, last_words, result_of, start_duel
from support.league import League, replay_of
from support.postgres import PASSWORD, query
from support.programs import free_port, run, wait_until
from support.room_client import CLOSE, frame
from support.server import Server
from support.tournament import Tournament

LEASE_S = 5


def look_up(server, room):
    return server.get(f"/v1/rooms/{room['id']}").json


def owner_and_others(cluster, room):
    (owner,) = (server for server in cluster if f":{server.port}/" in room["url"])
    return owner, [server for server in cluster if server is not owner]


def after_move(server, room):
    return wait_until(lambda: (found := look_up(server, room)).get("url", room["url"]) != room["url"] and found)


def test_any_server_answers_for_all(cluster, tmp_path):
    first, second, third = cluster
    rooms = [first.create_room() for _ in range(6)]
    assert {owner_and_others(cluster, room)[0].port for room in rooms} == {server.port for server in cluster}
    assert rooms[0]["link"] == f"http://127.0.0.1:1/r/{rooms[0]['id']}"
    lists = [[(room["id"], room["url"]) for room in server.get("/v1/rooms").json["rooms"]] for server in cluster]
    assert lists[0] == lists[1] == lists[2] and len(lists[0]) == 7

    with ThreadPoolExecutor() as pool:
        one, other = pool.map(lambda server: server.post("/v1/quick-match", {"arena": "duel"}).json, [second, third])
    assert (one["id"], one["url"]) == (other["id"], other["url"])
    start_duel(one)[1].leave()
    for server in cluster:
        assert replay_of(server.url, result_of(server, one), tmp_path)
        assert [entry["name"] for entry in server.get("/v1/leaderboard?arena=duel").json["entries"]] == ["Ann", "Bo"]

    assert first.post("/v1/admin/bans", {"address": "127.0.0.1"}, token=ADMIN).status == 201
    assert third.post("/v1/rooms", {"arena": "duel"}).refusal == (403, "banned")


def test_a_frozen_servers_room_moves_and_on_waking_it_writes_nothing(cluster, database):
    room = cluster[0].create_room()
    owner, others = owner_and_others(cluster, room)
    players = start_duel(room)
    wait_until(lambda: query(database, "SELECT 1 FROM replay_chunks"))
    owner.process.send_signal(signal.SIGSTOP)
    players[0].send_bytes(frame(CLOSE, (1000).to_bytes(2, "big")))  # Leaves, which on waking would make Bo the winner.

    returned, _ = come_back(after_move(others[0], room), players)
    owner.process.send_signal(signal.SIGCONT)
    assert last_words(players[1])[0] == 1012
    wait_until(lambda: look_up(owner, room).get("url") == look_up(others[0], room)["url"])
    assert query(database, "SELECT id FROM matches") == []

    returned[1].leave()
    assert result_of(owner, room)["winner"] == "Ann"


def test_a_game_is_handed_over_by_drain_then_sigterm_and_outlives_a_kill(cluster, start_member, tmp_path):
    room = cluster[0].create_room()
    players = start_duel(room)

    def drain(server):
        server.post("/v1/admin/drain", {}, token=ADMIN)

    for end, expected_code in [(drain, 1012), (Server.stop, 1001)]:
        owner, cluster = owner_and_others(cluster, room)
        seen = players[0].expect("snapshot")
        end(owner)
        code, last = last_words(players[0], seen)
        assert code == expected_code
        room = after_move(cluster[0], room)
        players, resumed = come_back(room, players)
        assert resumed["tick"] >= last["tick"]

    survivor = start_member()
    cluster[0].kill()
    room = after_move(survivor, room)
    wait_until(lambda: f":{survivor.port}/" in survivor.get("/v1/rooms/plaza").json["url"])
    players, _ = come_back(room, players)
    players[1].leave()
    assert replay_of(survivor.url, result_of(survivor, room), tmp_path)


def test_a_dead_servers_game_moves_without_waiting_for_its_lease(cluster, database):
    room = cluster[0].create_room()
    owner, others = owner_and_others(cluster, room)
    players = start_duel(room)
    owner.kill()
    query(database, "UPDATE servers SET lease_until = lease_until + 3600000 WHERE url = %s", owner.url)
    come_back(after_move(others[0], room), players)


def test_a_server_that_has_only_lost_its_database_keeps_its_lease(cluster, database):
    def add_peer(name, url):
        query(database, "INSERT INTO servers VALUES (%s, %s, 9e15, 1, 0, 0)", name, url)

    add_peer("answers", cluster[0].url)
    add_peer("refuses", f"http://127.0.0.1:{free_port()}")
    wait_until(lambda: not query(database, "SELECT 1 FROM servers WHERE id = 'refuses'"))
    assert query(database, "SELECT 1 FROM servers WHERE id = 'answers'")


def test_rooms_made_at_once_on_several_servers_stop_exactly_at_the_limits(start_member):
    servers = [start_member(env={"CAROM_MAX_ROOMS": "5"}) for _ in range(2)]
    with ThreadPoolExecutor(8) as pool:
        answers = list(pool.map(lambda turn: servers[turn % 2].post("/v1/rooms", {"arena": "duel"}), range(16)))
    made = [answer.json for answer in answers if answer.status == 201]
    assert sorted(owner_and_others(servers, room)[0].port for room in made) == sorted([it.port for it in servers] * 5)


def test_games_go_on_while_postgres_restarts_and_no_room_moves(cluster, postgres, database):
    rooms = [cluster[0].create_room() for _ in range(3)]
    owners = query(database, "SELECT id, owner, epoch FROM rooms ORDER BY id")
    players = start_duel(rooms[0])

    postgres.stop(signal.SIGQUIT)
    try:
        lapsed_at = time.monotonic() + LEASE_S
        assert cluster[1].post("/v1/rooms", {"arena": "duel"}).refusal == (503, "unavailable")
        wait_until(lambda: cluster[1].get("/readyz").status == 503)
        players[0].expect("snapshot", lambda snapshot: time.monotonic() > lapsed_at)
        players[1].leave()
        players[0].expect_phase("finished")
    finally:
        postgres.start()

    assert result_of(cluster[2], rooms[0])["winner"] == "Ann"
    wait_until(lambda: all(server.get("/readyz").status == 200 for server in cluster))
    assert query(database, "SELECT id, owner, epoch FROM rooms ORDER BY id") == owners
    cluster[1].create_room()


def test_a_frozen_database_holds_up_neither_joins_nor_sigterm(start_member, postgres):
    server = start_member()
    room = server.create_room()
    postgres.freeze()
    try:
        wait_until(lambda: server.get("/readyz").status == 503)
        assert server.post("/v1/rooms", {"arena": "duel"}).refusal == (503, "unavailable")
        server.join(room, "Ann").expect("snapshot")
        assert server.stop() == 0
    finally:
        postgres.thaw()


def test_seeded_kills_freezes_and_a_database_restart_lose_nothing_and_record_nothing_twice(cluster, postgres, database,
                                                                                           receiver, tmp_path):
    def wait_for_failover(server):
        wait_until(lambda: not query(database, "SELECT 1 FROM servers WHERE url = %s", server.url))

    def kill(server):
        server.kill()
        wait_for_failover(server)
        server.start_again()

    def bounce(server):
        chance.choice([server.kill, server.stop])()
        server.start_again()

    def freeze(server):
        server.process.send_signal(signal.SIGSTOP)
        try:
            wait_for_failover(server)
        finally:
            server.process.send_signal(signal.SIGCONT)

    def restart_database(_server):
        postgres.stop(signal.SIGQUIT)
        postgres.start()

    seed = 8
    chance = random.Random(seed)
    with League([server.url for server in cluster], seed, pairs=12) as league:
        wait_until(lambda: league.results or league.ledger.faults)
        for fault in chance.sample([kill, freeze, restart_database, bounce], counts=[1, 1, 1, 3], k=6):
            victim = chance.choice(cluster)
            time.sleep(chance.uniform(0, 1))
            league.front_doors = [server.url for server in cluster if server is not victim]
            fault(victim)
        finished = len(league.results)
        wait_until(lambda: len(league.results) > finished or league.ledger.faults)
    wait_until(lambda: cluster[0].get("/readyz").status == 200)
    league.check(cluster[0].url, tmp_path, receiver)


def test_a_database_that_cannot_be_used_stops_the_start_and_the_password_never_shows(postgres):
    causes = {
        postgres.url(password="wrong-" + PASSWORD): "password authentication failed",
        postgres.url("missing"): '"missing" does not exist',
        postgres.url().replace(str(postgres.port), str(free_port())): "Connection refused",
        postgres.url(password="at@" + PASSWORD): "%40",
        postgres.url().replace("postgresql", "mysql"): "postgresql://",
    }
    for url, cause in causes.items():
        started = run("carom-server", "--listen", "127.0.0.1:0", "--public-url", "http://127.0.0.1:1",
                      "--database", url)
        assert started.returncode in (1, 2) and started.stdout == ""
        assert cause in started.stderr and PASSWORD not in started.stderr

    started = run("carom-server", "--listen", "127.0.0.1:0", "--database", postgres.url())
    assert started.returncode == 2 and "--public-url" in started.stderr and PASSWORD not in started.stderr


def test_an_embedded_database_moves_into_postgres_with_a_game_under_way(server, start_member, database, tmp_path):
    finished, running = server.create_room(), server.create_room()
    with ThreadPoolExecutor() as pool:
        done, playing = pool.map(start_duel, [finished, running])
    done[1].leave()
    match = result_of(server, finished)
    replay, board = replay_of(server.url, match, tmp_path), server.get("/v1/leaderboard?arena=duel").json
    server.stop()

    copied = run("caromctl", "store", "copy", "--data", server.data, "--database", database)
    assert copied.returncode == 0, copied.stderr
    member = start_member(database.replace(f":{PASSWORD}", ""), env={"PGPASSWORD": PASSWORD})
    assert result_of(member, finished) == match and replay_of(member.url, match, tmp_path) == replay
    assert member.get("/v1/leaderboard?arena=duel").json == board
    come_back(look_up(member, running), playing)


def test_a_tournament_outlives_its_server_and_each_result_is_announced(start_member, receiver):
    cluster = [start_member(env={"CAROM_WEBHOOK": receiver.url}) for _ in range(2)]
    cup = Tournament(cluster[0], ["Ann", "Bo", "Cy", "Di"])
    cup.order("start")
    cup.play("Di", "Ann")
    room = cup.room_of("Bo", "Cy")
    receiver.wait_for(1)
    owner, (cup.server,) = owner_and_others(cluster, room)
    owner.kill()
    after_move(cup.server, room)
    cup.play("Cy", "Bo")
    cup.play("Di", "Cy")
    assert [match["winner"] for match in cup.finished()["matches"]] == ["Di", "Cy", "Di"]
    wait_until(lambda: any(each.json["type"] == "tournament.finished" for each in receiver.deliveries))
    wait_until(lambda: len({each.headers["webhook-id"] for each in receiver.deliveries}) == 4)

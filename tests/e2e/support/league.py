"""People who play duels and tournaments through crashes as real clients do, and a ledger of what they were told."""

import http.client
import itertools
import queue
import random
import threading
import time
from collections import Counter, defaultdict
from contextlib import suppress
from typing import NamedTuple

from support.programs import PATIENCE_S, run, wait_until
from support.room_client import RoomClient, UpgradeRefused
from support.server import request
from support.tournament import key_of

OUTAGES = (OSError, http.client.HTTPException, UpgradeRefused, IndexError, queue.Empty)
STEP_S = 0.2


def call(url, body=None, token=None):
    response = request("POST" if body else "GET", url, body, token=token)
    if response.status == 503:
        raise ConnectionError(response.body)
    assert response.status in (200, 201), (url, response.body)
    return response.json


def every_page(url, key, token=None):
    page = call(url, token=token)
    items = page[key]
    while page["next"]:
        page = call(f"{url}{'&' if '?' in url else '?'}cursor={page['next']}", token=token)
        items += page[key]
    return items


class Entry(NamedTuple):
    """How many of something there are, and should be."""
    subject: str
    found: int
    wanted: int
    detail: object


class Ledger:
    def __init__(self):
        self.entries = []
        self.play_lost_s = []  # Each time that a player came back.
        self.repeated_deliveries = 0

    def count(self, subject, found, detail, wanted=1):
        self.entries.append(Entry(subject, int(found), wanted, detail))

    @property
    def faults(self):
        return [entry for entry in self.entries if entry.found != entry.wanted]


class Player:
    def __init__(self, name, ledger):
        self.name, self._ledger = name, ledger
        self.client = self.phase = self._welcome = None
        self.has_begun = False
        self._ticks_played = []

    def read(self):
        with suppress(queue.Empty):
            while self.client:
                self._hear(self.client.receive(0))

    def _hear(self, message):
        if message["type"] == "closed":
            self.client = self.phase = None
            self.has_begun = False
        elif message["type"] == "snapshot":
            self.phase = message["phase"]
            if self.phase == "playing":
                self._ticks_played.append(message["tick"])
        elif message["type"] == "roster":
            self.has_begun = "lineup" in message
            if (seats := sum(each["name"].startswith(self.name) for each in message["players"])) != 1:
                self._ledger.count("seats", seats, message)

    def join(self, room):
        client, before = RoomClient(room["url"]), self._welcome
        client.send("join", name=self.name, role="player", key=key_of(self.name), token=before and before["token"])
        answer = client.receive()
        if answer["type"] == "closed" or answer.get("code") == "unavailable":
            raise ConnectionError(answer)
        if answer["type"] != "welcome":
            self._ledger.count("seats", 0, (self.name, room["id"], answer))
            self._welcome = None
            raise ConnectionError(answer)
        if before:
            # A seat that was given just before a crash is given anew, so it may be the other one.
            is_kept = answer["seat"] == before["seat"] or answer["token"] != before["token"]
            self._ledger.count("seats", answer["seat"] is not None and is_kept, (before, answer))
            self._ledger.play_lost_s.append(sum(tick > answer["tick"] for tick in self._ticks_played) / 30)
        self.client, self._welcome, self._ticks_played = client, answer, []

    def leave(self):
        client, self.client, self._ticks_played = self.client, None, []
        with suppress(AssertionError, *OUTAGES):
            if client:
                client.leave()


class Duel:
    """One game. Unless a point ends it first, the second player gives it up a while after it begins."""

    def __init__(self, room_id, names, patience_s, ledger):
        self.room_id, self.result = room_id, None
        self._players = [Player(name, ledger) for name in names]
        self._patience_s, self._give_up_at, self._has_given_up = patience_s, float("inf"), False

    def advance(self, door, in_a_hurry):
        first, second = self._players
        for player in self._players:
            player.read()
        if shown := call(f"{door}/v1/matches?room={self.room_id}")["matches"]:
            self.result = shown[-1]
            first.leave()
            second.leave()
            return
        # If the room comes back from before the end, the game is played on.
        if first.phase == "finished" or (self._has_given_up and first.client and first.phase != "waiting"):
            return
        self._has_given_up = False
        for player in self._players:
            if not player.client:
                player.join(call(f"{door}/v1/rooms/{self.room_id}"))
            elif player.phase == "waiting":
                player.client.send("ready")
        if first.has_begun and second.has_begun:
            self._give_up_at = min(self._give_up_at, time.monotonic() + self._patience_s)
            if in_a_hurry or time.monotonic() > self._give_up_at:
                self._has_given_up = True
                second.leave()


class League:
    """Plays while it is entered. On leaving, it finishes the games and tournaments that it has begun."""

    def __init__(self, front_doors, seed, pairs, organisers=2, rooms_per_s=20):
        self.front_doors = front_doors  # Where a load balancer would send requests. The caller keeps it up to date.
        self.ledger = Ledger()
        self.results = {}  # As first shown, by room.
        self._seed, self._rooms_per_s = seed, rooms_per_s
        self._rooms = []  # The ids of those whose creation was answered.
        self._tournaments = []  # As first shown finished.
        self._ending, self._deadline = threading.Event(), float("inf")
        jobs = [self._make_spare_room, *[self._play] * pairs, *[self._organise] * organisers]
        self._threads = [threading.Thread(target=self._run, args=(job, number)) for number, job in enumerate(jobs)]

    def __enter__(self):
        for thread in self._threads:
            thread.start()
        return self

    def __exit__(self, *_):
        self._deadline = time.monotonic() + 3 * PATIENCE_S
        self._ending.set()
        for thread in self._threads:
            thread.join()

    def _run(self, job, number):
        for turn in itertools.takewhile(lambda _: not self._ending.is_set(), itertools.count()):
            try:
                job(random.Random(f"{self._seed} {number} {turn}"), number, turn)
            except Exception as fault:
                self.ledger.count("answers", 0, repr(fault))
                return

    def _doors(self):
        """One for each step of a task, which must end before the deadline."""
        while True:
            assert time.monotonic() < self._deadline, "a game or a tournament never ended"
            yield random.choice(self.front_doors)
            time.sleep(STEP_S)

    def _insist(self, path, body=None):
        for door in self._doors():
            with suppress(*OUTAGES):
                return call(door + path, body)

    def _make_room(self):
        self._rooms.append(room_id := self._insist("/v1/rooms", {"arena": "duel"})["id"])
        return room_id

    def _make_spare_room(self, *_):
        self._make_room()
        time.sleep(1 / self._rooms_per_s)

    def _advance(self, duel, door):
        """Gives whether its result has been shown."""
        if not duel.result:
            with suppress(*OUTAGES):
                duel.advance(door, self._ending.is_set())
        if duel.result:
            self.results[duel.room_id] = duel.result
        return bool(duel.result)

    def _play(self, chance, number, _turn):
        duel = Duel(self._make_room(), [f"host {number}", f"guest {number}"], chance.uniform(0, 6), self.ledger)
        next(door for door in self._doors() if self._advance(duel, door))

    def _organise(self, chance, number, turn):
        form, size = ("knockout", chance.randint(3, 6)) if (number + turn) % 2 else ("round_robin", 3)
        rules = chance.choice([{}, {"rules": {"points_to_win": 1}}])
        made = self._insist("/v1/tournaments", {"name": "Cup", "arena": "duel", "format": form} | rules)
        path = f"/v1/tournaments/{made['id']}"
        names = [f"entrant {number}.{turn}.{place}" for place in range(size)]
        for name in names:
            self._insist(f"{path}/entrants", {"name": name, "key": key_of(name)})
        self._insist(f"{path}/start", {"host_key": made["host_key"]})

        duels, decided = defaultdict(dict), {}  # By the match's number: its games by room, and its first outcome.
        for door in self._doors():
            now = self._insist(path)
            for match in now["matches"]:
                if (room := match["room"]) and room["id"] not in duels[match["number"]]:
                    sides = chance.sample(match["players"], 2)
                    duels[match["number"]][room["id"]] = Duel(room["id"], sides, chance.uniform(0, 4), self.ledger)
                if match["winner"]:
                    decided.setdefault(match["number"], match)
            are_over = [self._advance(duel, door) for games in duels.values() for duel in games.values()]
            if now["state"] == "finished" and all(are_over):
                break
        self._count_tournament(now, names, duels, decided)

    def _count_tournament(self, end, names, duels, decided):
        self._tournaments.append(end)
        for name in names:
            self.ledger.count("tournament entries", [each["name"] for each in end["entrants"]].count(name), end)
        for match in end["matches"]:
            results = [duel.result for duel in duels[match["number"]].values()]
            is_taken = match == decided.get(match["number"]) and any(
                (match.get("match"), match["winner"]) == (result["id"], result["winner"]) for result in results)
            places = end["matches"][match["next"] - 1]["players"].count(match["winner"]) if match.get("next") else 1
            self.ledger.count("tournament advances", is_taken * len(results) * places, (match, results))

    def audit(self, url, folder, receiver):
        """Call afterwards: compares what was promised with what is stored and was posted. Gives the ledger."""
        def steady_records():
            before, board, after = (every_page(url + path, key) for path, key in (
                ("/v1/matches", "matches"), ("/v1/leaderboard?arena=duel", "entries"), ("/v1/matches", "matches")))
            return before == after and (before, board)

        count = self.ledger.count
        matches, board = wait_until(steady_records)
        for room_id in self._rooms:
            count("rooms", request("GET", f"{url}/v1/rooms/{room_id}").status == 200, room_id)
        stored = Counter(match["room"] for match in matches)
        for room_id in stored | Counter(list(self.results)):
            shown = self.results.get(room_id)
            count("results", stored[room_id] * (not shown or shown in matches), room_id, wanted=int(bool(shown)))
        played = Counter(player["name"] for match in matches if match["rated"] for player in match["players"])
        rated = Counter({entry["name"]: entry["games"] for entry in board})
        for name in played | rated:
            count("changes of rating", rated[name], name, wanted=played[name])
        for match in matches:
            count("replays", bool(replay_of(url, match, folder)), match)
        for tournament in self._tournaments:
            count("tournaments", call(f"{url}/v1/tournaments/{tournament['id']}")["matches"] == tournament["matches"],
                  tournament)
        self._count_events(receiver, matches + self._tournaments)
        return self.ledger

    def _count_events(self, receiver, finished):
        def accepted():
            return [each for each in receiver.deliveries if each.status == 200]

        # An event that a killed server was posting waits 20 s for its next try.
        with suppress(AssertionError):
            wait_until(lambda: {each.json["data"]["id"] for each in accepted()} >= {each["id"] for each in finished},
                       timeout=2 * PATIENCE_S, interval=0.5)
        ids, told = defaultdict(set), {each.json["data"]["id"]: each.json["data"] for each in accepted()}
        for delivery in receiver.deliveries:
            ids[delivery.json["data"]["id"]].add(delivery.headers["webhook-id"])
        for each in finished:
            is_told = each["id"] in told and told[each["id"]]["winner"] == each["winner"]
            self.ledger.count("webhook ids", is_told * len(ids.pop(each["id"], ())), each)
        for stray in ids.items():
            self.ledger.count("webhook ids", 1, stray, wanted=0)
        self.ledger.repeated_deliveries = len(accepted()) - len(told)

    def check(self, url, folder, receiver):
        ledger = self.audit(url, folder, receiver)
        assert not ledger.faults, (self._seed, ledger.faults)
        assert {entry.subject for entry in ledger.entries} >= {"seats", "changes of rating", "tournament advances"}


def replay_of(url, match, folder):
    """The lines that `caromctl watch` prints of a match's replay, which must be whole."""
    file = folder / "fetched.replay"
    file.write_bytes(request("GET", f"{url}/v1/matches/{match['id']}/replay?pass={match.get('pass', '')}").body)
    watched = run("caromctl", "watch", file)
    assert (watched.returncode, watched.stderr) == (0, "")
    return watched.stdout.splitlines()

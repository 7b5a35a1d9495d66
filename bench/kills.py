"""Kills servers with SIGKILL under games and tournaments, and counts what was lost or doubled. It mostly waits.

    PYTHONPATH=tests/e2e /usr/bin/python3 bench/kills.py [--kills 1000] [--seed 1]

Each round of 100 kills has a fresh database and the next seed. An odd seed restarts one server on SQLite, and an even
one fails over among three on PostgreSQL. The seed fixes the pauses, the victims and the players' choices.
"""

import argparse
import random
import sys
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor

from storage import Bench
from support.league import League, Ledger
from support.programs import wait_until
from support.receiver import Receiver

KILLS_IN_A_ROUND = 100
COUNTDOWN_S = 3


def play_round(seed: int, kills: int) -> Ledger:
    chance = random.Random(seed)
    with Receiver() as receiver, Bench() as bench:
        receiver.answers = chance.choices([(200, {}), (500, {})], weights=[19, 1], k=10_000)
        database = None if seed % 2 else bench.postgres().new_database()
        servers = [bench.server(database, "--webhook", receiver.url) for _ in range(3 if database else 1)]
        with League([server.url for server in servers], seed, pairs=6, rooms_per_s=2) as league:
            for _ in range(kills):
                # Most kills land in the recovery from the one before. The others let a countdown end.
                time.sleep(chance.uniform(0, 1) if chance.random() < 0.75 else COUNTDOWN_S + chance.uniform(0.5, 3))
                victim = chance.choice(servers)
                victim.kill()
                if database:  # Long enough, more often than not, for the others to take its rooms.
                    time.sleep(chance.uniform(0, 1.5))
                victim.start_again()
        wait_until(lambda: servers[0].get("/readyz").status == 200)
        ledger = league.audit(servers[0].url, bench.folder, receiver)
        for server in servers:
            ledger.count("clean stops", not (complaint := server.dispose()), complaint)
    for fault in ledger.faults:
        print(f"seed {seed}: {fault}", file=sys.stderr)
    print(f"seed {seed}: {kills} kills, {len(ledger.faults)} faults", file=sys.stderr)
    return ledger


def report(ledgers: list[Ledger]) -> None:
    checked, lost, doubled = Counter[str](), Counter[str](), Counter[str]()
    for subject, found, wanted, _ in (entry for ledger in ledgers for entry in ledger.entries):
        checked[subject] += wanted
        lost[subject] += max(wanted - found, 0)
        doubled[subject] += max(found - wanted, 0)
    print("| | Checked | Lost | Doubled |\n|---|---|---|---|")
    for subject in sorted(checked):
        print(f"| {subject.capitalize()} | {checked[subject]:,} | {lost[subject]} | {doubled[subject]} |")
    print(f"Most play lost: {max(seconds for ledger in ledgers for seconds in [0, *ledger.play_lost_s]):.2f} s")
    print(f"Events posted again under their id: {sum(ledger.repeated_deliveries for ledger in ledgers)}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--kills", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--jobs", type=int, default=2, help="how many rounds run at once")
    options = parser.parse_args()
    sizes = [min(KILLS_IN_A_ROUND, left) for left in range(options.kills, 0, -KILLS_IN_A_ROUND)]
    with ProcessPoolExecutor(options.jobs) as pool:
        rounds = list(pool.map(play_round, range(options.seed, options.seed + len(sizes)), sizes))
    report(rounds)
    sys.exit(any(ledger.faults for ledger in rounds))

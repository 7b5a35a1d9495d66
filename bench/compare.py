#!/usr/bin/python3
"""Measures Carom beside its peers, for the tables of docs/performance.md and the README's chart.

Each table is printed as Markdown and kept in bench/results.json, from which docs/comparison.svg is drawn again.
"""

import argparse
import json
from collections.abc import Callable
from pathlib import Path

import engines
import network

ROOT = Path(__file__).resolve().parents[1]
RESULTS = ROOT / "bench/results.json"
# The table, its row and the chart's words for it.
CHARTED = [("network", "Duels: CPU a snapshot, µs", "CPU for a duel's snapshot, µs"),
           ("network", "Duels: Memory a connection, KiB", "Memory for a player, KiB"),
           ("network", "Crowd: Bytes a second to a client", "Bytes a second to a spectator of 200 balls"),
           ("physics", f"Gas of 1,000 balls: {engines.TIME}", "A step of a gas of 1,000 balls, µs"),
           ("physics", f"Pile of 10,000: {engines.TIME}", "A step of a pile of 10,000 balls, µs")]

Table = dict[str, dict[str, float]]  # By row, and then by contestant.


def measure_network(rounds: int) -> Table:
    """Each round is three short turns for each server."""
    return {f"{title}: {row}": {name: round(value, 2) for name, value in values.items()}
            for title, workload in network.WORKLOADS.items()
            for row, values in network.measure(workload, 3 * rounds).items()}


def figure(value: float) -> str:
    return f"{value:,.0f}" if value >= 100 else f"{value:.1f}"


def markdown(table: Table) -> str:
    names = list(next(iter(table.values())))
    rows = [[row, *(figure(values[name]) for name in names)] for row, values in table.items()]
    return "\n".join("| " + " | ".join(cells) + " |" for cells in [["", *names], ["---"] * (len(names) + 1), *rows])


def chart(results: dict[str, Table]) -> str:
    """Each group of bars has a linear scale of its own. The floor is no game server, so only its CPU is shown."""
    shapes, top = [], 8
    for table, row, title in CHARTED:
        if table not in results:
            continue
        values = {name: value for name, value in results[table][row].items() if name != "Floor" or "CPU" in row}
        shapes.append(f'<text x="16" y="{top + 22}" font-weight="bold">{title}</text>')
        top += 32
        for name, value in values.items():
            length = max(1, round(440 * value / max(values.values())))
            colour = "#ffb627" if name == "Carom" else "#59628f"
            shapes.append(f'<text x="16" y="{top + 13}">{name}</text>'
                          f'<rect x="110" y="{top}" width="{length}" height="16" rx="2" fill="{colour}"/>'
                          f'<text x="{118 + length}" y="{top + 13}">{figure(value)}</text>')
            top += 22
    return "\n".join([
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 640 {top + 12}" width="640" font-family="sans-serif" '
        'font-size="13" fill="#eef1ff">', '<rect width="100%" height="100%" rx="8" fill="#171b31"/>',
        '<text x="624" y="30" text-anchor="end" fill="#9aa3c7">Shorter is better</text>', *shapes, "</svg>\n"])


def main() -> None:
    tables: dict[str, Callable[[int], Table]] = {"network": measure_network, "physics": engines.measure}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("table", choices=tables)
    parser.add_argument("--rounds", type=int, default=3, help="how often the contestants take turns")
    arguments = parser.parse_args()

    table = tables[arguments.table](arguments.rounds)
    print(engines.markdown(table) if arguments.table == "physics" else markdown(table))
    results = (json.loads(RESULTS.read_text()) if RESULTS.exists() else {}) | {arguments.table: table}
    RESULTS.write_text(json.dumps(results, indent=1, ensure_ascii=False) + "\n")
    (ROOT / "docs/comparison.svg").write_text(chart(results))


if __name__ == "__main__":
    main()

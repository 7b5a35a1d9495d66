#!/usr/bin/python3
"""Measures Carom beside its peers, for the tables of docs/performance.md and the README's chart.

Each table is printed as Markdown and kept in bench/results.json, from which docs/comparison.svg is drawn again.
"""

import argparse
import json
import subprocess
from collections.abc import Callable
from pathlib import Path

import network
from capacity import BIN_DIR

ROOT = Path(__file__).resolve().parents[1]
RESULTS = ROOT / "bench/results.json"
ENGINES = {"Carom": "carom", "Chipmunk 7": "chipmunk", "Box2D 2.4": "box2d"}
SCENES = {"Gas of 1,000 balls": ("gas", "1000"), "Gas of 10,000": ("gas", "10000"),
          "200 bullets and a thin block": ("bullets", "200"),
          "Pile of 1,000": ("pile", "1000"), "Pile of 10,000": ("pile", "10000")}
# The table, its row and the chart's words for it.
CHARTED = [("network", "Duels: CPU a snapshot, µs", "CPU for a duel's snapshot, µs"),
           ("network", "Duels: Memory a connection, KiB", "Memory for a player, KiB"),
           ("network", "Crowd: Bytes a second to a client", "Bytes a second to a spectator of 200 balls"),
           ("physics", "Pile of 10,000", "A step of a pile of 10,000 balls, µs")]

Table = dict[str, dict[str, float]]  # By row, and then by contestant.


def measure_network(rounds: int) -> Table:
    """Each round is three short turns for each server."""
    return {f"{title}: {row}": {name: round(value, 2) for name, value in values.items()}
            for title, workload in network.WORKLOADS.items()
            for row, values in network.measure(workload, 3 * rounds).items()}


def measure_physics(rounds: int) -> Table:
    def step_us(engine: str, scene: tuple[str, str]) -> float:
        output = subprocess.check_output([BIN_DIR.parent / "bench-bin/engine_bench", engine, *scene])
        return float(output.split()[-1])  # Chipmunk prints a greeting first.

    table: Table = {}
    for row, scene in SCENES.items():
        runs = [{name: step_us(engine, scene) for name, engine in ENGINES.items()} for _ in range(rounds)]
        table[row] = {name: min(run[name] for run in runs) for name in ENGINES}
    return table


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
    tables: dict[str, Callable[[int], Table]] = {"network": measure_network, "physics": measure_physics}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("table", choices=tables)
    parser.add_argument("--rounds", type=int, default=3, help="the contestants take turns, and each keeps its best")
    arguments = parser.parse_args()

    table = tables[arguments.table](arguments.rounds)
    print(markdown(table))
    results = (json.loads(RESULTS.read_text()) if RESULTS.exists() else {}) | {arguments.table: table}
    RESULTS.write_text(json.dumps(results, indent=1, ensure_ascii=False) + "\n")
    (ROOT / "docs/comparison.svg").write_text(chart(results))


if __name__ == "__main__":
    main()

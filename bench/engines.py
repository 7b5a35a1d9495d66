"""The physics half of compare.py: the same scenes in Carom and in each general engine that CMake finds."""

import json
import statistics
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
BUILD = ROOT / "build/release"
ENGINES = {"Carom": "carom", "Box2D 3.1": "box2d3", "Chipmunk 7": "chipmunk", "Box2D 2.4": "box2d2"}
SCENES = {"Gas of 1,000 balls": ("gas", "1000"), "Gas of 10,000": ("gas", "10000"),
          "200 bullets and a thin block": ("bullets", "200"),
          "Pile of 1,000": ("pile", "1000"), "Pile of 10,000": ("pile", "10000")}
TIME = "A step, µs"
# By the program's key: the column, and the format of its figures.
COLUMNS = {"step_us": (TIME, ",.0f"), "times": ("Times Carom's", ".1f"), "energy_pct": ("Change in energy, %", "z.1f"),
           "overlap_pct": ("Mean overlap, % of the radius", ".1f"), "speed": ("Mean speed, px/s", ".2f"),
           "escaped": ("Balls escaped", ".0f")}
# An engine whose runs of a scene have taken this long sits out the later rounds.
ENOUGH_SECONDS = 3
STEPS = 600

Figures = dict[str, float]


def build() -> dict[str, Path]:
    for command in (["--preset", "test"], ["--build", "--preset", "test", "--target", "engine_benches"]):
        subprocess.run(["cmake", *command], cwd=ROOT, check=True, stdout=sys.stderr)
    programs = {name: BUILD / f"bench-bin/engine_{engine}" for name, engine in ENGINES.items()}
    for name in [name for name, program in programs.items() if not program.exists()]:
        print(f"{name} is not installed, and is left out.", file=sys.stderr)
        del programs[name]
    return programs


def play(programs: dict[str, Path], scene: tuple[str, str], rounds: int) -> dict[str, Figures]:
    """Each engine's median time. Its other figures are the same in every run."""
    runs: dict[str, list[Figures]] = {name: [] for name in programs}
    for _ in range(rounds):
        for name, program in programs.items():
            if sum(run["step_us"] for run in runs[name]) * STEPS / 1e6 < ENOUGH_SECONDS:
                # Chipmunk prints a greeting first.
                runs[name].append(json.loads(subprocess.check_output([program, *scene]).splitlines()[-1]))
    times = {name: statistics.median(run["step_us"] for run in runs[name]) for name in programs}
    return {name: runs[name][0] | {"step_us": time, "times": time / times["Carom"]} for name, time in times.items()}


def measure(rounds: int) -> dict[str, Figures]:
    programs = build()
    table: dict[str, Figures] = {}
    for title, scene in SCENES.items():
        print(f"{title}...", file=sys.stderr)
        for name, figures in play(programs, scene, rounds).items():
            for key, value in figures.items():
                table.setdefault(f"{title}: {COLUMNS[key][0]}", {})[name] = round(value, 2)
    return table


def markdown(table: dict[str, Figures]) -> str:
    rows = [["Scene", "Engine", *(column for column, _ in COLUMNS.values())], ["---"] * (len(COLUMNS) + 2)]
    for title in SCENES:
        for name in table[f"{title}: {TIME}"]:
            cells = [format(table[row][name], form) if (row := f"{title}: {column}") in table else ""
                     for column, form in COLUMNS.values()]
            rows.append([title if name == "Carom" else "", name, *cells])
    return "\n".join("| " + " | ".join(cells) + " |" for cells in rows)

"""Arenas that make a test short, or a server work hard."""

import random

QUICK_DUEL = {"format": 1, "name": "quick", "mode": "versus", "width": 400, "height": 900, "points_to_win": 1}
EMPTY_FIELD = {"format": 1, "width": 100, "height": 100}


def pile(count):
    """Balls of radius 2 that fall into a deep heap."""
    draw = random.Random(count)
    balls = [{"x": 4 + index % 100 * 5 + draw.random(), "y": 4 + index // 100 * 5 + draw.random(),
              "vx": draw.uniform(-50, 50), "vy": draw.uniform(-50, 50), "radius": 2, "mass": 2, "color": "#e4572e"}
             for index in range(count)]
    physics = {"gravity": [0, 900], "wall_restitution": 0.5, "ball_restitution": 0.5}
    return {"format": 1, "width": 510, "height": count // 20 + 20, "physics": physics, "balls": balls}

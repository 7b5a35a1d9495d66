"""The desktop client in a team game, and the host's dialogs."""

import pytest

from support.desktop import player
from support.programs import wait_until

TOP_OF_MENU = 500, 132
NAME_AND_PASSWORD = 737, 308
RULES = 640, 354
BALANCE_TEAMS = 543, 400
SHUFFLE_TEAMS = 737, 400
SWITCH_TEAM = 905, 686
SECOND_NAME = 1037, 146


@pytest.fixture
def football(server, desktop):
    room = server.create_room("football", name="Evening")
    desktop.visit(room)
    return room


def teams(roster):
    return {each["name"]: each["team"] for each in roster["players"]}


@pytest.mark.parametrize("steer, kick", [
    (["keydown", "d"], ["keydown", "space"]),
    (["mousemove", 900, 387], ["mousedown", 1]),
], ids=["keys", "mouse"])
def test_a_disc_is_steered_to_the_ball_and_kicks_it(server, desktop, football, steer, kick):
    rival = server.join(football, "Grace")
    rival.send("ready")
    desktop.xdotool("key", "space")
    rival.expect_phase("playing")

    desktop.xdotool(*steer, *kick)
    snapshot = rival.expect("snapshot", lambda now: now["balls"][0]["vx"] > 0)
    # A disc that only ran into the ball would send it at less than twice its own speed.
    assert snapshot["balls"][0]["vx"] > 250 > 2 * snapshot["discs"][0]["vx"]


@pytest.mark.parametrize("button, sides", [(BALANCE_TEAMS, [0, 1, 1]), (SHUFFLE_TEAMS, [0, 0, 1])],
                         ids=["balance", "shuffle"])
def test_the_host_moves_a_player_switches_sides_and_evens_the_teams(server, desktop, football, button, sides):
    watcher = server.join(football, "Grace")
    server.join(football, "Hal")
    watcher.expect("roster", lambda roster: teams(roster) == {"Ada": 0, "Grace": 1, "Hal": 0})

    desktop.choose_from_popup(SECOND_NAME, 0)
    watcher.expect("roster", lambda roster: teams(roster) == {"Ada": 0, "Grace": 1, "Hal": 1})
    desktop.click(*SWITCH_TEAM)
    watcher.expect("roster", lambda roster: teams(roster) == {"Ada": 1, "Grace": 1, "Hal": 1})

    desktop.open_menu(TOP_OF_MENU)
    desktop.click(*button)
    watcher.expect("roster", lambda roster: sorted(teams(roster).values()) == sides)


def test_the_host_changes_the_rules(server, desktop, football):
    watcher = server.join(football, "Grace", "spectator")
    desktop.open_menu(TOP_OF_MENU)
    desktop.click(*RULES)
    desktop.wait_for_button(660, 423)
    desktop.click(790, 295)
    desktop.xdotool("key", "ctrl+a", "type", "7")
    desktop.click(737, 423)
    watcher.expect("roster", lambda roster: roster["rules"] == {"points_to_win": 7, "seconds": 180})


def test_the_host_changes_the_name_and_the_password(server, desktop, football):
    desktop.open_menu(TOP_OF_MENU)
    desktop.click(*NAME_AND_PASSWORD)
    desktop.wait_for_button(660, 437)
    desktop.click(700, 310)
    desktop.xdotool("type", " cup")
    desktop.click(700, 383)
    desktop.enter("sesame")
    desktop.wait_for_title("Evening cup")
    wait_until(lambda: server.get(f"/v1/rooms/{football['id']}").json["locked"])
    assert player(server.join(football, "Hal", password="sesame").expect("roster"), "Hal")

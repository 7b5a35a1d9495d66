"""The desktop client on a wall, at a shared keyboard and in a tournament."""

import json
import socket
import subprocess
from pathlib import Path
from urllib.parse import urlsplit

import pytest

from support.arenas import QUICK_DUEL
from support.desktop import BUTTON_COLOR, paddle_centre, player
from support.programs import free_port, wait_until
from support.server import request
from support.tournament import Tournament, key_of

TOP_OF_MENU = 500, 314
TWO_PLAYERS_HERE = 740, 406
CODE_BOX = 800, 662
ENTER_THE_TOURNAMENT = 865, 50
LOBBY = 1190, 50
WATCH_THE_PLAZA = 790, 50
PLAY_ON_THIS_COMPUTER = 640, 330
OPEN_TO_THE_LOCAL_NETWORK = 860, 388


def test_a_wall_screen_shows_a_qr_code_of_the_invitation(server, desktop, tmp_path):
    room = server.create_room("duel", name="Wall")
    desktop.visit(room, "--display")

    def scan():
        desktop.screenshot().save(tmp_path / "wall.png")
        return subprocess.run(["zbarimg", "-q", "--raw", "--nodbus", tmp_path / "wall.png"], capture_output=True).stdout

    wait_until(lambda: scan().decode().strip() == room["link"])


@pytest.mark.skipif(len(Path("/proc/net/route").read_text().splitlines()) < 2, reason="this computer is on no network")
@pytest.mark.parametrize("is_open", [False, True])
def test_one_switch_opens_the_local_server_to_the_network(desktop, is_open):
    port = free_port()
    desktop.start("--name", "Ada", env={"CAROM_LISTEN": f"127.0.0.1:{port}"})
    desktop.wait_for_title("Choose a server")
    if is_open:
        desktop.click(*OPEN_TO_THE_LOCAL_NETWORK)
    desktop.click(*PLAY_ON_THIS_COMPUTER)
    desktop.wait_for_title("Lobby")

    invitation = urlsplit(request("GET", f"http://127.0.0.1:{port}/v1/rooms/plaza").json["link"])
    assert invitation.port == port and invitation.hostname.startswith("127.") != is_open
    with socket.socket() as own, socket.socket() as caller:
        own.bind((invitation.hostname, 0))  # Only an address of this computer can be bound.
        # A server that answers at a second loopback address listens on all of them.
        assert (caller.connect_ex(("127.0.0.2", port)) == 0) == is_open


def test_the_lobby_takes_a_short_code(server, desktop):
    room = server.create_room("duel", name="Evening", unlisted=True)
    desktop.start(server.url, "--name", "Ada")
    desktop.wait_for_title("Lobby")
    desktop.click(*CODE_BOX)
    desktop.enter(server.post(f"/v1/rooms/{room['id']}/code").json["code"].lower())
    desktop.wait_for_title("Evening")


def test_two_people_share_the_keyboard(server, desktop):
    room = server.create_room("duel", name="Evening")
    watcher = server.join(room, "Grace", "spectator")
    desktop.visit(room)
    desktop.open_menu(TOP_OF_MENU)
    desktop.click(*TWO_PLAYERS_HERE)
    watcher.expect("roster", lambda roster: player(roster, "Player 2"))

    desktop.xdotool("keydown", "w", "keydown", "Down")
    watcher.expect("snapshot", lambda now: paddle_centre(now, 0)[1] < 100 and paddle_centre(now, 1)[1] > 350)
    desktop.xdotool("key", "space")
    watcher.expect_phase("countdown")


def test_a_key_link_makes_this_computer_the_same_player(server, desktop):
    desktop.start(f"{server.url}/#key=0123456789abcdef&name=Zo%C3%A9+B")
    desktop.wait_for_title("Use this key?")
    desktop.xdotool("key", "Return")
    desktop.wait_for_title("Lobby")
    wait_until(lambda: desktop.settings.get("player_keys") == {server.url: "0123456789abcdef"})
    assert desktop.settings["name"] == "Zoé B"


def test_an_entrant_is_taken_to_their_match_and_back(server, desktop):
    cup = server.post("/v1/tournaments", {"name": "Office cup", "arena": QUICK_DUEL, "format": "knockout"}).json
    route, key = f"/v1/tournaments/{cup['id']}", "the key that Grace has"
    desktop.visit(cup)
    desktop.click(*ENTER_THE_TOURNAMENT)
    wait_until(lambda: server.get(route).json["entrants"])
    server.post(f"{route}/entrants", {"name": "Grace", "key": key})
    server.post(f"{route}/start", {"host_key": cup["host_key"]})

    rival = server.join(wait_until(lambda: server.get(route).json["matches"][0]["room"]), "Grace", key=key)
    rival.expect("roster", lambda roster: player(roster, "Ada").get("connected"))
    rival.send("ready")
    desktop.xdotool("key", "space", "keydown", "Up")
    rival.send("input", move=-1)
    rival.expect_phase("finished")
    wait_until(lambda: desktop.title() == "Office cup - Carom")


def test_an_entrant_who_watches_another_match_is_called_to_their_own(server, desktop):
    cup = Tournament(server, [f"Entrant {number}" for number in range(8)])
    first, second, unplayed = (match["players"] for match in cup.order("start")["matches"][:3])
    cup.play(*first)
    desktop.settings_file.write_text(json.dumps(desktop.settings | {"player_keys": {server.url: key_of(first[0])}}))
    watched = cup.room_of(*unplayed)
    desktop.start(watched["link"], "--name", first[0], "--spectate")
    desktop.wait_for_title(watched["name"])

    cup.play(*second)
    semi_final = server.join(cup.room_of(first[0], second[0]), "Onlooker", "spectator")
    semi_final.expect("roster", lambda roster: player(roster, first[0]).get("connected"))


def test_an_entrant_who_waits_in_the_plaza_is_called_at_the_start(server, desktop):
    cup = Tournament(server, ["Grace"])
    desktop.visit(cup.created)
    desktop.click(*ENTER_THE_TOURNAMENT)
    desktop.xdotool("mousemove", *LOBBY)
    wait_until(lambda: desktop.screenshot().getpixel((ENTER_THE_TOURNAMENT[0] - 50, 50)) == BUTTON_COLOR)
    desktop.click(*LOBBY)
    desktop.wait_for_title("Lobby")
    desktop.click(*WATCH_THE_PLAZA)
    desktop.wait_for_title("laza")

    cup.order("start")
    match = server.join(cup.room_of("Ada", "Grace"), "Onlooker", "spectator")
    match.expect("roster", lambda roster: player(roster, "Ada").get("connected"))

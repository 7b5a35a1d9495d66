"""What a person keeps, and what a host can do, in the real desktop client."""

from support.arenas import QUICK_DUEL
from support.desktop import player
from support.programs import wait_until

LEAVE = 58, 34
LEAVE_ANYWAY = 740, 400
MATCHES_TAB = 1135, 124
FIRST_REPLAY = 1160, 228
FIRST_CHAT_NAME = 1024, 339
KICKED_NAME = 1040, 201
LOCK_THE_ROOM = 640, 518
TOP_OF_MENU = 500, 177
QUIT = 1198, 50


def test_the_key_takes_seat_and_hosting_back_after_a_crash_and_leaving_asks_first(server, desktop):
    room = server.create_room("duel", name="Evening")
    desktop.visit(room)
    rival = server.join(room, "Grace")
    rival.send("ready")
    desktop.xdotool("key", "space")
    rival.expect_phase("playing")
    desktop.process.kill()
    rival.expect("roster", lambda roster: not player(roster, "Ada")["connected"])

    desktop.visit(room)
    roster = rival.expect("roster", lambda roster: player(roster, "Ada")["connected"])
    assert (roster["host"], roster["spectators"]) == (player(roster, "Ada")["id"], 0)

    desktop.click(*LEAVE)
    desktop.wait_for_title("Leave?")
    desktop.click(*LEAVE_ANYWAY)
    rival.expect_phase("finished")


def test_an_unlisted_game_against_a_bot_is_under_matches_with_its_replay(server, desktop):
    room = server.create_room(QUICK_DUEL, name="Practice", bots=1, unlisted=True)
    watcher = server.join(room, "Grace", "spectator")
    desktop.visit(room)
    desktop.xdotool("key", "space", "keydown", "Up")
    watcher.expect_phase("finished")
    desktop.xdotool("keyup", "Up")
    wait_until(lambda: server.get(f"/v1/matches?room={room['id']}").json["matches"])

    desktop.click(*LEAVE)
    desktop.wait_for_title("Lobby")
    desktop.click(*MATCHES_TAB)
    wait_until(lambda: desktop.click(*FIRST_REPLAY) or "Replay" in desktop.title())


def test_the_host_kicks_from_the_chat_pardons_and_locks(server, desktop):
    room = server.create_room("duel", name="Evening")
    desktop.visit(room)
    witness = server.join(room, "Grace")
    heckler = server.join(room, "Linus", "spectator", key="the heckler's own key")
    heckler.send("chat", text="boo")
    witness.expect("chat")

    desktop.choose_from_popup(FIRST_CHAT_NAME, 1)
    witness.expect("roster", lambda roster: roster.get("sanctions"))
    heckler.expect("error")
    desktop.choose_from_popup(KICKED_NAME, 0)
    witness.expect("roster", lambda roster: not roster.get("sanctions"))

    desktop.open_menu(TOP_OF_MENU)
    desktop.click(*LOCK_THE_ROOM)
    witness.expect("roster", lambda roster: roster["settings"].get("locked"))


def test_a_wall_screen_is_no_person_and_shows_an_announcement(start_server, desktop):
    server = start_server("--admin-token", "a-long-admin-token")
    room = server.create_room({"format": 1, "width": 640, "height": 360}, name="Wall")
    desktop.visit(room, "--display")
    ada = server.join(room, "Grace", "spectator")
    roster = ada.expect("roster")
    assert (roster["host"], roster["spectators"]) == (ada.welcome["id"], 1)

    before = desktop.screenshot()
    server.post("/v1/admin/announce", {"text": "Back in five minutes"}, token="a-long-admin-token")
    wait_until(lambda: desktop.screenshot().getpixel((640, 660)) != before.getpixel((640, 660)))


def test_the_menu_pauses_a_game_played_alone(server, desktop):
    room = server.create_room("breakout", name="Bricks")
    desktop.visit(room)
    wall = server.join(room, "Wall", "display")
    desktop.xdotool("key", "space")
    wall.expect_phase("playing")

    desktop.xdotool("key", "Escape")
    wall.expect_phase("paused")
    desktop.xdotool("key", "Escape")
    wall.expect_phase("playing")


def test_keys_work_by_their_place_on_a_russian_keyboard(server, desktop):
    d_key, p_key = 40, 33
    desktop.use_layout("ru")
    room = server.create_room("breakout", name="Bricks")
    watcher = server.join(room, "Grace", "spectator")
    desktop.visit(room)
    desktop.xdotool("keydown", d_key)
    watcher.expect("snapshot", lambda snapshot: snapshot["paddles"] and snapshot["paddles"][0]["x"] > 380)
    desktop.xdotool("keyup", d_key, "key", "space")
    watcher.expect_phase("playing")
    desktop.xdotool("key", p_key)
    watcher.expect_phase("paused")


def test_quit_in_the_lobby_ends_the_program(server, desktop):
    desktop.start(server.url, "--name", "Ada")
    desktop.wait_for_title("Lobby")
    desktop.click(*QUIT)
    assert wait_until(lambda: desktop.process.poll() is not None)

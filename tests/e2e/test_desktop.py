import json
import re
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from support.arenas import QUICK_DUEL
from support.desktop import paddle_centre, player
from support.programs import ROOT, free_port, run, wait_until

COPY_INVITATION = 1080, 34
QUICK_MATCH = 300, 556
FOOTBALL_FRAME = 275, 244
PLAY_WITH_A_BOT = 500, 556
PLAY_ON_THIS_COMPUTER = 640, 330
FOOTBALL_TILE = 275, 290
SETTINGS = 1090, 50
THIRD_PAUSE_KEY = 1030, 409
SETTINGS_DONE = 960, 614
COPY_MY_KEY_LINK = 825, 614
REPEAT_DELAY_S = 1  # By then X repeats a held key.
# X's numbers for the places where a US keyboard has these letters.
KEY_B, KEY_T, KEY_V, KEY_W = 56, 28, 55, 25


def test_keys_and_mouse_move_the_paddle_and_space_starts_the_duel(server, desktop):
    room = server.create_room("duel", name="Evening")
    rival = server.join(room, "Grace")
    desktop.settings_file.unlink()
    desktop.visit(room)

    desktop.xdotool("keydown", "Up")
    rival.expect("snapshot", lambda snapshot: len(snapshot["paddles"]) == 2 and paddle_centre(snapshot, 1)[1] < 100)
    desktop.xdotool("keyup", "Up", "mousemove", 500, 700)
    rival.expect("snapshot", lambda snapshot: paddle_centre(snapshot, 1)[1] > 350)
    desktop.xdotool("key", "Up")
    rival.expect("snapshot", lambda snapshot: paddle_centre(snapshot, 1)[1] < 380)

    rival.send("ready")
    desktop.xdotool("key", "space")
    rival.expect_phase("playing")
    desktop.xdotool("key", "p")
    rival.expect_phase("paused")

    assert desktop.quit() == 0
    rival.expect("roster", lambda roster: not player(roster, "Ada"))


def test_a_flick_out_of_the_window_takes_the_paddle_to_the_end(server, desktop):
    room = server.create_room("duel", name="Evening")
    watcher = server.join(room, "Grace", "spectator")
    desktop.visit(room)
    desktop.xdotool("search", "--name", "Carom", "windowsize", 1280, 600, "mousemove", 500, 200)
    watcher.expect("snapshot", lambda snapshot: snapshot["paddles"] and paddle_centre(snapshot, 0)[1] < 150)

    desktop.xdotool("mousemove", 500, 700)
    watcher.expect("snapshot", lambda snapshot: paddle_centre(snapshot, 0)[1] > 380)


def test_a_floor_paddle_slides_sideways_and_typing_in_chat_leaves_it_alone(server, desktop):
    room = server.create_room("breakout", name="Bricks")
    watcher = server.join(room, "Grace", "spectator")
    desktop.visit(room)
    desktop.xdotool("keydown", "Right")
    watcher.expect("snapshot", lambda snapshot: snapshot["paddles"] and paddle_centre(snapshot, 0)[0] > 440)

    before = desktop.screenshot()
    desktop.xdotool("keyup", "Right", "key", "Return")
    chat_box = 1000, 650, 1260, 700
    wait_until(lambda: desktop.screenshot().crop(chat_box) != before.crop(chat_box))
    desktop.enter("a %s ##x")
    assert watcher.expect("chat")["text"] == "a %s ##x"
    snapshot = watcher.expect("snapshot")
    assert snapshot["phase"] == "waiting" and paddle_centre(snapshot, 0)[0] > 440

    desktop.click(*COPY_INVITATION)
    wait_until(lambda: desktop.clipboard() == room["link"])


@pytest.mark.parametrize("layout, letter", [("us", "b"), ("ru", "и")])
def test_the_key_that_opens_the_chat_is_not_typed_into_it(server, desktop, layout, letter):
    room = server.create_room("duel", name="Evening")
    watcher = server.join(room, "Grace", "spectator")
    desktop.use_layout(layout)
    desktop.visit(room)
    # In one frame, so that its letter waits in line behind the arrow.
    desktop.xdotool("key", "--delay", 0, "Up", KEY_T, KEY_B, "sleep", 0.5, "key", "Return")
    assert watcher.expect("chat")["text"] == letter

    desktop.xdotool("sleep", 0.5, "keydown", KEY_T, "sleep", REPEAT_DELAY_S, "keyup", KEY_T)
    desktop.xdotool("keydown", KEY_B, "sleep", REPEAT_DELAY_S, "keyup", KEY_B, "key", "Return")
    assert re.fullmatch(letter + "{2,}", watcher.expect("chat")["text"])


def test_a_steering_key_just_before_the_chat_key_is_not_typed(server, desktop):
    room = server.create_room("duel", name="Evening")
    watcher = server.join(room, "Grace", "spectator")
    desktop.visit(room)
    desktop.xdotool("key", "--delay", 0, "Up", KEY_W, KEY_T, KEY_B, KEY_T, "sleep", 0.5, "key", "Return")
    assert watcher.expect("chat")["text"] == "bt"


def test_a_click_in_the_lobby_counts_while_an_arrow_is_held(server, desktop):
    desktop.start(server.url, "--name", "Ada")
    desktop.wait_for_title("Lobby")
    desktop.xdotool("mousemove", *QUICK_MATCH, "keydown", "Right", "sleep", REPEAT_DELAY_S)
    desktop.xdotool("mousedown", 1, "sleep", 0.3, "mouseup", 1)
    desktop.wait_for_title("duel")


def test_a_visitor_flings_a_ball_by_dragging(server, desktop):
    arena = {"format": 1, "width": 800, "height": 450, "spawners": [{}], "visitors": {"fling": True}}
    room = server.create_room(arena, name="Empty field")
    watcher = server.join(room, "Grace", "spectator")
    desktop.visit(room)

    # The field is 960 px wide, and a drag across 15% of it throws at 600 px/s.
    desktop.xdotool("mousemove", 200, 360, "mousedown", 1, "mousemove", 272, 360, "mouseup", 1)
    ball = watcher.expect("snapshot", lambda snapshot: snapshot["balls"])["balls"][0]
    assert (ball["vx"], ball["vy"]) == pytest.approx((300, 0), abs=1)


def test_it_asks_once_for_a_name_and_for_a_password_and_says_when_it_is_kicked(server, desktop):
    room = server.create_room("duel", name="Locked", password="sesame")
    host = server.join(room, "Grace", password="sesame")
    desktop.start(room["link"])
    for title, answer in ("call you", "Ada"), ("is locked", "guess"), ("Wrong password", "sesame"):
        desktop.wait_for_title(title)
        desktop.enter(answer)

    ada = player(host.expect("roster", lambda roster: player(roster, "Ada")), "Ada")
    host.send("kick", id=ada["id"])
    desktop.wait_for_title("kicked")
    assert desktop.settings["name"] == "Ada"
    assert desktop.settings["recent_servers"] == [server.url]


def test_after_a_crash_its_key_takes_back_a_seat_in_a_locked_room(server, desktop):
    room = server.create_room("duel", name="Evening", password="sesame")
    rival = server.join(room, "Grace", password="sesame")
    desktop.start(room["link"], "--name", "Ada")
    desktop.wait_for_title("is locked")
    desktop.enter("sesame")
    desktop.wait_for_title("Evening")
    desktop.process.kill()
    rival.expect("roster", lambda roster: player(roster, "Ada").get("connected") is False)

    desktop.visit(room)
    rival.expect("roster", lambda roster: player(roster, "Ada").get("connected"))


def test_on_a_russian_layout_a_key_is_rebound_and_a_link_is_pasted(server, desktop):
    room = server.create_room("breakout", name="Bricks")
    watcher = server.join(room, "Grace", "spectator")
    desktop.use_layout("ru")
    desktop.start(server.url, "--name", "Ada")
    desktop.wait_for_title("Lobby")
    desktop.click(*SETTINGS)
    desktop.wait_for_button(*SETTINGS_DONE)
    desktop.click(*THIRD_PAUSE_KEY)
    wait_until(lambda: desktop.screenshot().getpixel(THIRD_PAUSE_KEY)[0] > 100)
    desktop.xdotool("key", KEY_B)
    wait_until(lambda: desktop.settings["keys"]["pause"] == ["P", "Pause", "B"])
    desktop.click(*SETTINGS_DONE)
    desktop.wait_for_button(*QUICK_MATCH)

    desktop.copy(room["link"])
    desktop.xdotool("key", f"ctrl+{KEY_V}")
    desktop.wait_for_title("Bricks")
    desktop.xdotool("key", "space")
    watcher.expect_phase("playing")
    desktop.xdotool("key", KEY_B)
    watcher.expect_phase("paused")

    chat_box = 1000, 650, 1260, 700
    before = desktop.screenshot().crop(chat_box)
    desktop.xdotool("key", "Return")
    wait_until(lambda: desktop.screenshot().crop(chat_box) != before)
    desktop.xdotool("key", f"ctrl+{KEY_V}", KEY_B, "Return")
    assert watcher.expect("chat")["text"] == room["link"] + "и"


def test_the_lobby_remembers_the_chosen_arena_in_the_next_run(server, desktop):
    desktop.start(server.url, "--name", "Ada")
    desktop.wait_for_title("Lobby")
    wait_until(lambda: desktop.click(*FOOTBALL_TILE) or desktop.settings.get("chosen_arenas"))
    assert desktop.quit() == 0

    desktop.start(server.url)
    desktop.wait_for_button(*FOOTBALL_FRAME)
    desktop.click(*PLAY_WITH_A_BOT)
    desktop.wait_for_title("football")


def test_someone_with_games_is_reminded_to_keep_their_key(server, desktop):
    key = "the-key-that-Ada-has"
    room = server.create_room(QUICK_DUEL)
    for each in server.join(room, "Ada", key=key), server.join(room, "Grace"):
        each.send("ready")
        each.send("input", move=-1)
    wait_until(lambda: server.post("/v1/my-matches", {"key": key}).json["matches"])

    desktop.settings_file.write_text(json.dumps(desktop.settings | {"player_keys": {server.url: key}}))
    desktop.start(server.url, "--name", "Ada")
    desktop.wait_for_title("Lobby")
    wait_until(lambda: desktop.click(*COPY_MY_KEY_LINK) or desktop.settings.get("kept_keys") == {server.url: True})
    assert desktop.clipboard() == f"{server.url}/#key={key}&name=Ada"


def test_an_unreachable_server_gives_a_message(desktop):
    address = f"127.0.0.1:{free_port()}"
    desktop.start(address, "--name", "Ada")
    desktop.wait_for_title("Cannot reach the server")
    assert address in desktop.log

    desktop.xdotool("key", "Escape")
    desktop.wait_for_title("Choose a server")


def test_a_server_that_vanishes_gives_a_message_and_is_rejoined_when_it_is_back(server, desktop):
    room = server.create_room("duel", name="Evening")
    desktop.visit(room)
    server.kill()
    desktop.wait_for_title("Reconnecting")

    server.start_again()
    desktop.wait_for_title("Evening")
    assert player(server.join(room, "Grace", "spectator").expect("roster"), "Ada")["connected"]


def test_a_damaged_settings_file_is_reported_and_kept_and_play_goes_on(server, desktop):
    damaged = '{"format": 1,\n "name": "Ada",}'
    desktop.settings_file.write_text(damaged)
    room = server.create_room("duel", name="Evening")
    watcher = server.join(room, "Grace", "spectator")
    desktop.visit(room)
    desktop.xdotool("key", "space")
    watcher.expect("roster", lambda roster: player(roster, "Ada").get("ready"))

    assert desktop.quit() == 0
    assert re.search(r"settings\.json is damaged: .*line 2", desktop.log)
    assert desktop.settings_file.read_text() == damaged


def test_a_wall_screen_shows_only_the_field_and_waits_for_its_server(server, desktop):
    arena = {"format": 1, "width": 640, "height": 360, "look": {"background": "#204060"},
             "balls": [{"x": 320, "y": 180, "radius": 40, "color": "#ff8000"}]}
    room = server.create_room(arena, name="Wall")
    server.stop()
    desktop.start(room["link"], "--display")
    desktop.wait_for_title("Connecting")
    server.start_again()
    desktop.wait_for_title("Wall")

    points = (5, 5), (1275, 715), (640, 360), (715, 360), (725, 360)
    field, ball = (0x20, 0x40, 0x60), (0xFF, 0x80, 0x00)
    wait_until(lambda: list(map(desktop.screenshot().getpixel, points)) == [field, field, ball, ball, field])


def test_a_private_server_asks_for_its_password_and_the_lobby_starts_a_game(start_server, desktop):
    server = start_server("--server-password", "friends")
    desktop.start(server.url, "--name", "Ada")
    desktop.wait_for_title("private")
    desktop.enter("friends")
    desktop.wait_for_title("Lobby")

    desktop.click(*QUICK_MATCH)
    wait_until(lambda: any(room["players"] for room in server.get("/v1/rooms", token="friends").json["rooms"]))


def test_it_starts_a_local_server_that_ends_with_it(desktop):
    port = free_port()
    desktop.start("--name", "Ada", env={"CAROM_LISTEN": f"127.0.0.1:{port}"})
    desktop.wait_for_title("Choose a server")
    desktop.click(*PLAY_ON_THIS_COMPUTER)
    desktop.wait_for_title("Lobby")

    assert desktop.quit() == 0
    assert desktop.settings["recent_servers"] == [f"http://127.0.0.1:{port}"]
    assert run("caromctl", "watch", f"127.0.0.1:{port}/r/plaza", "--seconds", 1).returncode == 1


def test_a_cut_off_replay_plays_and_says_so(desktop, tmp_path):
    whole = (ROOT / "tests/golden/replay-1.uncompressed").read_bytes()
    replay = tmp_path / "어제 game.carom"
    replay.write_bytes(whole[:len(whole) * 3 // 4])
    desktop.start(replay)
    desktop.wait_for_title("Replay (cut off)")


def test_nonsense_from_a_server_gives_an_error_screen(desktop):
    class Nonsense(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(200)
            self.end_headers()
            self.wfile.write(json.dumps({"id": ["\x1b[2J"]}).encode())

    with HTTPServer(("127.0.0.1", 0), Nonsense) as impostor:
        threading.Thread(target=impostor.handle_request, daemon=True).start()
        desktop.start(f"127.0.0.1:{impostor.server_port}/r/abc", "--name", "Ada")
        desktop.wait_for_title("The server cannot be understood")


@pytest.mark.parametrize("arguments, status, words", [
    (["localhost"], 1, "no X display"),
    (["--frobnicate"], 2, "--frobnicate"),
    (["--display"], 2, "need a LINK"),
    (["ftp://localhost"], 2, "http"),
    (["./missing.carom"], 1, "No such file"),
    ([ROOT / "CMakeLists.txt"], 1, "replay"),
])
def test_a_call_that_cannot_work_says_why(arguments, status, words):
    result = run("carom", *arguments, env={"DISPLAY": ""})
    assert (result.returncode, result.stdout) == (status, "")
    assert words in result.stderr

import subprocess
import sys

from support.arenas import QUICK_DUEL
from support.programs import PATIENCE_S, ROOT

BOT = [sys.executable, ROOT / "examples" / "bot.py"]


def test_the_example_bot_moves_its_paddle_and_plays_a_game_to_the_end(server):
    room = server.create_room(QUICK_DUEL)
    opponent = server.join(room, "Ann")
    with subprocess.Popen([*BOT, room["url"]], stdout=subprocess.PIPE, text=True) as bot:
        try:
            opponent.send("input", move=-1)
            opponent.send("ready")
            start_y = opponent.expect_phase("countdown")["paddles"][1]["y"]
            opponent.expect("snapshot", lambda snapshot: snapshot["paddles"][1]["y"] != start_y)
            scores = opponent.expect_phase("finished")["scores"]
            assert bot.communicate(timeout=PATIENCE_S)[0] == f"Final scores: {scores}\n"
            assert bot.returncode == 0
        finally:
            bot.kill()


def test_the_example_bot_says_why_it_was_refused(server):
    url = server.create_room("duel", bots=2)["url"]
    refused = subprocess.run([*BOT, url], capture_output=True, text=True, timeout=PATIENCE_S)
    assert refused.returncode == 1
    assert refused.stderr.startswith("room_full: ")

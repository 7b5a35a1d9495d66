"""The zip that scripts/package-windows makes, run by Wine. Only scripts/test-windows runs these."""

import hashlib
import shutil
import ssl
import struct
import subprocess
import zipfile

import pytest

from support.desktop import Desktop, player
from support.programs import ROOT, environment, wait_until
from test_desktop import PLAY_WITH_A_BOT
from test_server_hosting import make_certificate

PLAY_ON_THIS_COMPUTER = 640, 350
TWO_PLAYERS = 300, 556
RIGHT_HALF = 800, 200, 980, 600
TOP_RIGHT = 800, 130, 980, 190
BOTTOM_LEFT = 30, 590, 200, 640
PEOPLE = 1200, 300, 1250, 500
FIRST_SEAT, SECOND_SEAT, PANEL = (0x56, 0xB4, 0xE9), (0xE6, 0x9F, 0x00), (0x17, 0x1B, 0x31)


class Wine:
    def __init__(self, folder):
        self.prefix = folder / "prefix"
        self.program = folder / "내 게임" / "carom.exe"
        self.variables = {"WINEPREFIX": str(self.prefix), "WINEDLLOVERRIDES": "mscoree,mshtml=", "WINEDEBUG": "-all",
                          "LC_ALL": "C.UTF-8", "USER": "민준"}
        zipfile.ZipFile(ROOT / "build/windows/carom-windows-x64.zip").extractall(self.program.parent)
        self.run("wine", "wineboot", "--init")
        self.run("wineserver", "--wait")
        [roaming] = self.prefix.glob("drive_c/users/민준/AppData/Roaming")
        self.settings_file = roaming / "carom" / "settings.json"

    def run(self, *command):
        variables = environment(self.variables | {"DISPLAY": ""})
        return subprocess.run(command, env=variables, capture_output=True, text=True)

    def trust(self, certificate):
        """Adds it to the roots in the registry, where Windows keeps those that an administrator installs."""
        der = ssl.PEM_cert_to_DER_cert(certificate.read_text())
        key = rf"HKLM\Software\Microsoft\SystemCertificates\Root\Certificates\{hashlib.sha1(der).hexdigest().upper()}"
        blob = struct.pack("<III", 32, 1, len(der)) + der
        assert self.run("wine", "reg", "add", key, "/v", "Blob", "/t", "REG_BINARY", "/d", blob.hex()).returncode == 0

    def stop(self):
        self.run("wineserver", "--kill")
        self.run("wineserver", "--wait")


@pytest.fixture(scope="module")
def wine(tmp_path_factory):
    return Wine(tmp_path_factory.mktemp("wine"))


@pytest.fixture
def start_windows(wine, tmp_path):
    """Gives a client that has not been started yet, on a screen of that size."""
    desktops = []

    def start(size="1280x800"):
        desktops.append(desktop := Desktop(tmp_path, size, command=["wine", wine.program], variables=wine.variables))
        wine.settings_file.parent.mkdir(exist_ok=True)
        desktop.settings_file = shutil.copyfile(desktop.settings_file, wine.settings_file)
        return desktop

    yield start
    wine.stop()
    for desktop in desktops:
        desktop.dispose()


@pytest.fixture
def windows(start_windows):
    return start_windows()


def take_window(desktop, title):
    """Wine leaves room for a title bar, and gives the window no keys until it is clicked."""
    desktop.wait_for_title(title)
    desktop.xdotool("search", "--name", "Carom", "windowmove", "--sync", 0, 0)
    desktop.click(3, 3)


def has_color(desktop, box, color):
    return color in set(desktop.screenshot().crop(box).getdata())


def test_it_joins_a_room_and_returns_a_ball(server, windows):
    # The ball falls far to the right of where the paddle starts.
    arena = {"format": 1, "mode": "breakout", "width": 480, "height": 320, "scoring": "returns", "lives": None,
             "balls": [{"x": 450, "y": 250, "vy": 100, "radius": 8}],
             "paddles": [{"x": 0, "y": 300, "width": 120, "height": 10}]}
    room = server.create_room(arena, name="Evening")
    watcher = server.join(room, "Grace", "spectator")
    windows.start(room["link"], "--name", "민준")
    take_window(windows, "Evening")
    watcher.expect("roster", lambda roster: player(roster, "민준"))

    windows.xdotool("keydown", "d")
    watcher.expect("snapshot", lambda snapshot: snapshot["paddles"] and snapshot["paddles"][0]["x"] > 350)
    windows.xdotool("key", "space")
    watcher.expect("snapshot", lambda snapshot: snapshot["scores"] == [1])
    assert windows.settings["name"] == "민준"


def test_it_trusts_the_certificates_that_windows_does(start_server, wine, windows, tmp_path):
    chain, key = make_certificate(tmp_path)
    server = start_server("--tls-cert", chain, "--tls-key", key, tls=ssl.create_default_context(cafile=chain))
    windows.start(server.url, "--name", "Ada")
    wait_until(lambda: "cannot be trusted" in windows.log)

    wine.stop()
    wine.trust(chain)
    wine.stop()
    windows.start(f"https://localhost:{server.port}", "--name", "Ada")
    wait_until(lambda: "hostname mismatch" in windows.log)
    wine.stop()
    windows.visit(server.create_room("duel", name="Secure"))


def play_on_this_computer(desktop, button):
    desktop.start("--name", "Ada")
    take_window(desktop, "Choose a server")
    desktop.click(*PLAY_ON_THIS_COMPUTER)
    desktop.wait_for_title("Lobby")
    desktop.click(*button)
    desktop.wait_for_title("duel")


def test_it_plays_a_bot_with_no_server(windows):
    play_on_this_computer(windows, PLAY_WITH_A_BOT)
    wait_until(lambda: has_color(windows, RIGHT_HALF, SECOND_SEAT) and has_color(windows, PEOPLE, PANEL))
    windows.xdotool("key", "space")
    # The people and the chat fold away once the game is on.
    wait_until(lambda: not has_color(windows, PEOPLE, PANEL))
    assert windows.settings["recent_servers"] == []


def test_two_people_share_the_keyboard_with_no_server(windows):
    play_on_this_computer(windows, TWO_PLAYERS)
    wait_until(lambda: has_color(windows, RIGHT_HALF, SECOND_SEAT))
    windows.xdotool("keydown", "s", "keydown", "Up")
    wait_until(lambda: has_color(windows, BOTTOM_LEFT, FIRST_SEAT) and has_color(windows, TOP_RIGHT, SECOND_SEAT))


def test_its_window_grows_with_a_dense_screen(start_windows):
    windows = start_windows("2560x1440")
    windows.start("--name", "Ada")
    windows.wait_for_title("Choose a server")
    assert "1706x960" in windows.xdotool("search", "--name", "Carom", "getwindowgeometry")


def test_it_plays_a_replay_whose_path_is_not_ascii(windows, tmp_path):
    replay = shutil.copyfile(ROOT / "tests/golden/replay-1.uncompressed", tmp_path / "어제 game.carom")
    windows.start("Z:" + str(replay).replace("/", "\\"))
    windows.wait_for_title("Replay")


def test_it_opens_no_console_and_prints_to_one_that_is_there(wine):
    headers = subprocess.run(["x86_64-w64-mingw32-objdump", "-p", wine.program], capture_output=True, text=True).stdout
    assert "(Windows GUI)" in headers
    assert wine.run("wine", wine.program, "--version").stdout.startswith("carom ")

"""The real desktop client on an X server of its own, with no window manager."""

import json
import subprocess

from PIL import ImageGrab

from support.programs import PATIENCE_S, environment, program, wait_until

BUTTON_COLOR = 0x23, 0x29, 0x46


def player(roster, name):
    return next((each for each in roster["players"] if each["name"] == name), {})


def paddle_centre(snapshot, seat):
    paddle = next(each for each in snapshot["paddles"] if each["seat"] == seat)
    return paddle["x"] + paddle["width"] / 2, paddle["y"] + paddle["height"] / 2


class Desktop:
    def __init__(self, folder, size="1280x720", command=None, variables=None):
        self._command = command or [program("carom")]
        self._x_server = subprocess.Popen(
            ["Xvfb", "-displayfd", "1", "-screen", "0", f"{size}x24", "-nolisten", "tcp", "-noreset"],
            stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True)
        self.display = ":" + self._x_server.stdout.readline().strip()
        self.settings_file = folder / "config" / "carom" / "settings.json"
        self.settings_file.parent.mkdir(parents=True)
        # Drawing in software is slow, and a test needs few frames.
        self.settings_file.write_text(json.dumps({"format": 1, "frame_limit": 20}))
        self._log_file = folder / "desktop.log"
        self._environment = environment({
            "DISPLAY": self.display, "XDG_CONFIG_HOME": str(folder / "config"), "XDG_DATA_HOME": str(folder / "data"),
            "ALSOFT_DRIVERS": "null", "LC_ALL": "C.UTF-8",
            "ASAN_OPTIONS": "detect_leaks=0"})  # Mesa's driver leaks when it is unloaded.
        self._environment |= variables or {}
        self.process = None

    def start(self, *arguments, env=None):
        with open(self._log_file, "ab") as log:
            self.process = subprocess.Popen(
                [*self._command, *map(str, arguments)], env=self._environment | (env or {}), stderr=log)

    def visit(self, room, *flags):
        self.start(room["link"], "--name", "Ada", *flags)
        self.wait_for_title(room["name"])

    def use_layout(self, name):
        self._run("setxkbmap", name)

    def _run(self, *command):
        return subprocess.run(command, env=self._environment, capture_output=True, text=True, timeout=PATIENCE_S).stdout

    def xdotool(self, *arguments):
        return self._run("xdotool", *map(str, arguments)).strip()

    def click(self, x, y):
        self.xdotool("mousemove", x, y, "click", 1)

    def open_menu(self, first_button):
        self.xdotool("key", "Escape")
        self.wait_for_button(*first_button)

    def wait_for_button(self, x, y):
        """Waits for the colour of a primary button."""
        wait_until(lambda: self.screenshot().getpixel((x, y)) == (0xFF, 0xB6, 0x27))

    def choose_from_popup(self, place, index):
        """Clicks a name, once it is drawn there. A popup opens where the pointer is."""
        x, y = place
        wait_until(lambda: self.screenshot().crop((x - 8, y - 8, x + 8, y + 8)).convert("L").getextrema()[1] > 128)
        self.click(x, y)
        wait_until(lambda: self.screenshot().getpixel((x + 30, y + 32)) == BUTTON_COLOR)
        self.click(x + 60, y + 30 + 46 * index)

    def enter(self, words):
        self.xdotool("type", words)
        self.xdotool("key", "Return")

    def clipboard(self):
        return self._run("xclip", "-out", "-selection", "clipboard")

    def copy(self, words):
        subprocess.run(["xclip", "-in", "-selection", "clipboard"], input=words.encode(), env=self._environment,
                       stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, check=True)

    def screenshot(self):
        return ImageGrab.grab(xdisplay=self.display)

    def title(self):
        assert self.process.poll() is None, self.log
        return self.xdotool("search", "--name", "Carom", "getwindowname")

    def wait_for_title(self, words):
        wait_until(lambda: words in self.title())

    @property
    def log(self):
        return self._log_file.read_text()

    @property
    def settings(self):
        return json.loads(self.settings_file.read_text())

    def quit(self):
        """Sends SIGTERM, and gives the exit code."""
        self.process.terminate()
        return self.process.wait(PATIENCE_S)

    def dispose(self):
        """Gives the client's exit code."""
        try:
            return self.quit() if self.process else 0
        finally:
            if self.process:
                self.process.kill()
            self._x_server.terminate()
            self._x_server.communicate()

"""A real carom-server in a child process."""

import http.client
import json
import re
import select
import signal
import subprocess
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urlsplit

from support.programs import PATIENCE_S, environment, program
from support.room_client import RoomClient


@dataclass
class Response:
    status: int
    headers: http.client.HTTPMessage
    body: bytes

    @property
    def json(self):
        return json.loads(self.body)

    @property
    def refusal(self):
        """The status and the error's code."""
        return self.status, self.json.get("code")


def request(method, url, body=None, headers=None, token=None, tls=None, source=None):
    """`body` is sent as JSON unless it is text or bytes. `source` is the loopback address to call from."""
    parts = urlsplit(url)
    options = {"timeout": PATIENCE_S, "source_address": source and (source, 0)}
    if parts.scheme == "https":
        connection = http.client.HTTPSConnection(parts.netloc, context=tls, **options)
    else:
        connection = http.client.HTTPConnection(parts.netloc, **options)
    if isinstance(body, (dict, list)):
        body = json.dumps(body)
    headers = (headers or {}) | ({"Authorization": f"Bearer {token}"} if token else {})
    try:
        target = url.split(parts.netloc, 1)[1]
        connection.request(method, target, body.encode() if isinstance(body, str) else body, headers)
        answer = connection.getresponse()
        return Response(answer.status, answer.headers, answer.read())
    finally:
        connection.close()


class Server:
    def __init__(self, folder, *flags, env=None, tls=None, launcher=()):
        """`tls` is the ssl.SSLContext that trusts it. `launcher` is a command to run it under, such as prlimit."""
        folder.mkdir(parents=True)
        self.flags = [str(flag) for flag in flags]
        self.data = Path(self.flags[self.flags.index("--data") + 1]) if "--data" in self.flags else folder / "data"
        self.tls = tls
        self._command = [*launcher, program("carom-server"), "--data", str(self.data), "--threads", "2", *self.flags]
        self._environment = environment({"CAROM_LISTEN": "127.0.0.1:0"} | (env or {}))
        self._log_file = folder / "log"
        self._clients = []
        self._launch()

    def _launch(self, *more_flags):
        with open(self._log_file, "ab") as log:
            self.process = subprocess.Popen(
                [*self._command, *more_flags], env=self._environment, stdout=subprocess.PIPE, stderr=log, text=True)
        has_spoken = select.select([self.process.stdout], [], [], PATIENCE_S)[0]
        ready = has_spoken and re.fullmatch(r"listening on (https?://\S+:(\d+))\n", self.process.stdout.readline())
        if not ready:
            self.kill()
            raise AssertionError(f"carom-server did not start:\n{self.log}")
        self.url, self.port = ready[1], int(ready[2])

    @property
    def log(self):
        return self._log_file.read_text()

    def stop(self):
        """Sends SIGTERM, and gives the exit code."""
        self.process.terminate()
        return self.process.wait(PATIENCE_S)

    def kill(self):
        self.process.kill()
        self.process.wait()

    def start_again(self):
        """After `stop` or `kill`: on the same port and data."""
        self.process.stdout.close()
        self._launch("--listen", urlsplit(self.url).netloc)

    def dispose(self):
        """Ends the server and its clients. Gives the log if it crashed, or a sanitizer spoke up."""
        for client in self._clients:
            client.drop()
        try:
            self.process.send_signal(signal.SIGCONT)
            self.stop()
        except subprocess.TimeoutExpired:
            self.kill()
            return f"carom-server ignored SIGTERM:\n{self.log}"
        finally:
            self.process.stdout.close()
        code = self.process.returncode
        if code not in (0, -signal.SIGKILL) or re.search("Sanitizer|runtime error:", self.log):
            return f"carom-server ended with {code}:\n{self.log}"
        return None

    def request(self, method, path, body=None, **options):
        return request(method, self.url + path, body, tls=self.tls, **options)

    def get(self, path, **options):
        return self.request("GET", path, **options)

    def post(self, path, body=None, **options):
        return self.request("POST", path, body, **options)

    def create_room(self, arena="duel", **fields):
        """Gives the ROOM."""
        response = self.post("/v1/rooms", {"arena": arena, **fields})
        assert response.status == 201, response.body
        return response.json

    def connect(self, room, **options):
        """Opens a WebSocket to a ROOM or a room's id on this server, without joining."""
        room_id = room if isinstance(room, str) else room["id"]
        client = RoomClient(f"ws{self.url[4:]}/v1/rooms/{room_id}/ws", tls=self.tls, **options)
        self._clients.append(client)
        return client

    def join(self, room, name, role="player", binary=False, **fields):
        """Gives a RoomClient that has had its `welcome`."""
        return self.connect(room, binary=binary).join(name, role, **fields)

    def metric(self, series):
        return float(re.search(rf"^{re.escape(series)} (\S+)$", self.get("/metrics").body.decode(), re.M)[1])

    def memory_kib(self, field="VmRSS"):
        return int(re.search(rf"{field}:\s+(\d+)", Path(f"/proc/{self.process.pid}/status").read_text())[1])

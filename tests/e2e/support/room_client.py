"""A blocking WebSocket client that can also misbehave: stall, vanish, or send any frame."""

import http.client
import json
import queue
import socket
import struct
import threading
import time
from contextlib import suppress
from urllib.parse import urlsplit

from support.programs import PATIENCE_S

CONTINUATION, TEXT, BINARY, CLOSE, PING, PONG = 0, 1, 2, 8, 9, 10


class UpgradeRefused(Exception):
    def __init__(self, status, error):
        super().__init__(f"{status}: {error}")
        self.refusal = status, error["code"]


def frame(opcode, payload=b"", final=True, declared_size=None):
    """A client's frame. Its mask is all zeros, which leaves the payload as it is."""
    size = len(payload) if declared_size is None else declared_size
    if size < 126:
        length = bytes([0x80 | size])
    else:
        length = struct.pack("!BH", 0x80 | 126, size) if size < 1 << 16 else struct.pack("!BQ", 0x80 | 127, size)
    return bytes([final << 7 | opcode]) + length + bytes(4) + payload


def upgrade_request(url, headers=None):
    parts = urlsplit(url)
    fields = {"Host": parts.netloc, "Upgrade": "websocket", "Connection": "Upgrade", "Sec-WebSocket-Version": "13",
              "Sec-WebSocket-Key": "Y2Fyb20gdGVzdCBub25jZQ==", **(headers or {})}
    lines = [f"GET {parts.path} HTTP/1.1", *(f"{name}: {value}" for name, value in fields.items()), "", ""]
    return "\r\n".join(lines).encode()


class RoomClient:
    """A thread reads and answers pings. Messages come as dicts, with two made-up types:
    {"type": "binary", "bytes"} and, last of all, {"type": "closed", "code" (None without a close frame), "reason"}.
    """

    def __init__(self, url, binary=False, headers=None, tls=None, source=None, with_upgrade=b"", receive_buffer=None):
        parts = urlsplit(url)
        self._socket = socket.socket()
        self._socket.settimeout(PATIENCE_S)
        self._socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        if receive_buffer:
            self._socket.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, receive_buffer)
        if source:
            self._socket.bind((source, 0))
        self._socket.connect((parts.hostname, parts.port))
        if parts.scheme == "wss":
            self._socket = tls.wrap_socket(self._socket, server_hostname=parts.hostname)
        self._stream = self._socket.makefile("rb")
        offer = {"Sec-WebSocket-Protocol": "carom.v1.bin"} if binary else {}
        self._socket.sendall(upgrade_request(url, offer | (headers or {})) + with_upgrade)
        self._read_upgrade()

        self.welcome = None
        self.pings = 0
        self._frames = queue.SimpleQueue()
        self._sending = threading.Lock()
        self._reading = threading.Event()
        self._reading.set()
        self._socket.settimeout(None)
        threading.Thread(target=self._read_frames, daemon=True).start()

    def _read_upgrade(self):
        status = int(self._stream.readline().split()[1])
        self.headers = http.client.parse_headers(self._stream)
        if status != 101:
            with self._stream, self._socket:
                raise UpgradeRefused(status, json.loads(self._stream.read(int(self.headers["Content-Length"]))))

    def _read_frames(self):
        opcode, payload = None, b""
        with suppress(OSError, struct.error):
            while opcode != CLOSE and self._reading.wait():
                first, size = struct.unpack("BB", self._stream.read(2))
                if size >= 126:
                    size = int.from_bytes(self._stream.read(2 if size == 126 else 8), "big")
                if len(payload := self._stream.read(size)) < size:
                    break
                opcode = first & 0x0F
                if opcode == PING:
                    self.pings += 1
                    self.send_bytes(frame(PONG, payload))
                else:
                    self._frames.put((opcode, payload))
            self.send_bytes(frame(CLOSE, payload[:2]))
        if opcode != CLOSE:
            self._frames.put((CLOSE, b""))
        self._stream.close()
        self._socket.close()

    def send_bytes(self, raw):
        with self._sending:
            self._socket.sendall(raw)

    def send_text(self, text):
        self.send_bytes(frame(TEXT, text.encode()))

    def send(self, message_type, **fields):
        self.send_text(json.dumps({"type": message_type, **fields}))

    def join(self, name, role="player", **fields):
        self.send("join", name=name, role=role, **fields)
        self.welcome = self.expect("welcome")
        return self

    def receive(self, timeout=PATIENCE_S):
        opcode, payload = self._frames.get(timeout=max(timeout, 0))
        if opcode == CLOSE:
            code = int.from_bytes(payload[:2], "big") or None
            return {"type": "closed", "code": code, "reason": payload[2:].decode()}
        if opcode == TEXT:
            return json.loads(payload)
        return {"type": "binary" if opcode == BINARY else "pong frame", "bytes": payload}

    def expect(self, message_type, condition=lambda message: True, timeout=PATIENCE_S):
        """Skips to the next message of that type that meets the condition. An error or a close on the way fails."""
        deadline = time.monotonic() + timeout
        while time.monotonic() < deadline:
            with suppress(queue.Empty):
                message = self.receive(deadline - time.monotonic())
                if message["type"] == message_type and condition(message):
                    return message
                assert message["type"] == message_type or message["type"] not in ("error", "closed"), message
        raise AssertionError(f"no such {message_type} came within {timeout} s")

    def expect_phase(self, phase):
        return self.expect("snapshot", lambda snapshot: snapshot["phase"] == phase)

    def sync(self):
        """Skips everything that the server sent before it read this far, and gives the `pong`."""
        ping_id = time.monotonic_ns() % (1 << 30)
        self.send("ping", id=ping_id)
        return self.expect("pong", lambda pong: pong["id"] == ping_id)

    def stall(self):
        """Stops reading, and so answering pings, after the next frame."""
        self._reading.clear()

    def resume(self):
        self._reading.set()

    def leave(self):
        """Closes with code 1000: leaving on purpose."""
        self.send_bytes(frame(CLOSE, struct.pack("!H", 1000)))
        self.expect("closed")

    def drop(self):
        """Ends the connection without a close frame."""
        with suppress(OSError):
            socket.socket.shutdown(self._socket, socket.SHUT_RDWR)
        self.resume()

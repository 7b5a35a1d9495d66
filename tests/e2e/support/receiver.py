"""A stand-in for whatever receives webhooks."""

import json
import threading
import time
from dataclasses import dataclass
from email.message import Message
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from support.programs import wait_until


@dataclass
class Delivery:
    path: str
    headers: Message
    body: bytes
    at: float
    status: int  # Of the answer.

    @property
    def json(self):
        return json.loads(self.body)


class Receiver(ThreadingHTTPServer):
    """Gives the (status, headers) of `answers` in turn, and then 200. It answers only while `open` is set."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/hook"
        self.deliveries = []
        self.answers = []
        self.open = threading.Event()
        self.open.set()
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def __exit__(self, *_):
        self.open.set()
        self.shutdown()
        self.server_close()

    def wait_for(self, count):
        return wait_until(lambda: len(self.deliveries) >= count and self.deliveries, timeout=60)

    def handle_error(self, request, client_address):
        """A server that was killed does not read its answer."""


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        size = int(self.headers["Content-Length"])
        if len(body := self.rfile.read(size)) < size:
            return
        status, headers = self.server.answers.pop(0) if self.server.answers else (200, {})
        self.server.deliveries.append(Delivery(self.path, self.headers, body, time.monotonic(), status))
        self.server.open.wait()
        self.send_response(status)
        for name, value in (headers | {"Content-Length": "0"}).items():
            self.send_header(name, value)
        self.end_headers()

    def log_message(self, *arguments):
        pass

#!/usr/bin/env python3
"""A TCP proxy from one loopback port to another that delays, jitters and stalls what passes through."""

import argparse
import asyncio
import contextlib
import random
import time
from dataclasses import dataclass

LOOPBACK = "127.0.0.1"
CHUNK_BYTES = 16384
MAX_HELD_CHUNKS = 1024  # In each direction. Past it the proxy stops reading, as a full network would.


@dataclass(frozen=True)
class Link:
    round_trip_s: float
    jitter_s: float
    stall_s: float
    stall_period_s: float

    def arrival(self, now: float) -> float:
        due = now + self.round_trip_s / 2 + random.uniform(-self.jitter_s, self.jitter_s)
        until_period_end = -due % self.stall_period_s
        return due + until_period_end if until_period_end < self.stall_s else due


async def carry(link: Link, source: asyncio.StreamReader, sink: asyncio.StreamWriter) -> None:
    """Carries one direction, in order, until it ends. The end of the stream is delayed like the bytes before it."""
    held: asyncio.Queue[tuple[float, bytes]] = asyncio.Queue(MAX_HELD_CHUNKS)

    async def take() -> None:
        with contextlib.suppress(ConnectionError):
            while chunk := await source.read(CHUNK_BYTES):
                await held.put((link.arrival(time.monotonic()), chunk))
        await held.put((link.arrival(time.monotonic()), b""))

    taking = asyncio.create_task(take())
    with contextlib.suppress(ConnectionError), contextlib.closing(sink):
        while True:
            due, chunk = await held.get()
            await asyncio.sleep(due - time.monotonic())
            if not chunk:
                break
            sink.write(chunk)
            await sink.drain()
    taking.cancel()


async def serve(link: Link, listen_port: int, server_port: int) -> None:
    async def connect(client_reader: asyncio.StreamReader, client_writer: asyncio.StreamWriter) -> None:
        with contextlib.suppress(ConnectionError), contextlib.closing(client_writer):
            server_reader, server_writer = await asyncio.open_connection(LOOPBACK, server_port)
            await asyncio.gather(carry(link, client_reader, server_writer), carry(link, server_reader, client_writer))

    proxy = await asyncio.start_server(connect, LOOPBACK, listen_port)
    print(f"listening on http://{LOOPBACK}:{proxy.sockets[0].getsockname()[1]}", flush=True)
    await proxy.serve_forever()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.ArgumentDefaultsHelpFormatter)
    parser.add_argument("--to", type=int, default=7340, metavar="PORT", help="the server's port")
    parser.add_argument("--listen", type=int, default=7341, metavar="PORT", help="0 picks a free one")
    parser.add_argument("--round-trip", type=float, default=150, metavar="MS", help="half of it in each direction")
    parser.add_argument("--jitter", type=float, default=20, metavar="MS", help="more or less, in each direction")
    parser.add_argument("--stall", type=float, default=0, metavar="MS", help="nothing passes for this long")
    parser.add_argument("--stall-every", type=float, default=5000, metavar="MS", help="the time between stalls")
    args = parser.parse_args()
    if min(args.round_trip, args.jitter, args.stall) < 0 or args.stall_every <= args.stall:
        parser.error("no time may be negative, and --stall-every must be longer than --stall")
    link = Link(args.round_trip / 1000, args.jitter / 1000, args.stall / 1000, args.stall_every / 1000)
    with contextlib.suppress(KeyboardInterrupt):
        asyncio.run(serve(link, args.listen, args.to))


if __name__ == "__main__":
    main()

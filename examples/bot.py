#!/usr/bin/python3
"""Plays one game by following the ball.  Usage: bot.py ws://HOST:PORT/v1/rooms/ID/ws [NAME]"""
import asyncio
import json
import sys

from websockets.client import connect


async def play(url: str, name: str = "example bot") -> None:
    async with connect(url) as socket:
        await socket.send(json.dumps({"type": "join", "name": name, "role": "player"}))
        await socket.send(json.dumps({"type": "ready"}))
        seat, played = None, False
        async for text in socket:
            message = json.loads(text)
            if message["type"] == "error":
                sys.exit(f"{message['code']}: {message['message']}")
            elif message["type"] == "welcome":
                seat = message["seat"]
            elif message["type"] == "snapshot" and message["phase"] == "finished" and played:
                print("Final scores:", message["scores"])
                return
            elif message["type"] == "snapshot" and message["balls"] and seat is not None:
                played = played or message["phase"] == "playing"
                paddle = next(paddle for paddle in message["paddles"] if paddle["seat"] == seat)
                rail = "x" if paddle["width"] > paddle["height"] else "y"
                await socket.send(json.dumps({"type": "input", "target": message["balls"][0][rail]}))


if __name__ == "__main__":
    if len(sys.argv) not in (2, 3):
        sys.exit(__doc__)
    asyncio.run(play(*sys.argv[1:]))

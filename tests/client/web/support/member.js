import WebSocket from "ws";
import { eventually } from "./browser.js";

/** Joins a room over JSON, to play beside the browser or to see what the server makes of its input. */
export async function joinRoom(test, room, join = {}, socketOptions = {}) {
  const socket = new WebSocket(room.url, socketOptions);
  const member = {
    chat: [],
    send: (message) => socket.send(JSON.stringify(message)),
    leave: () => socket.close(1000),
    player: (name) => member.roster.players.find((player) => player.name === name),
    paddleCentre(seat) {
      const { x, y, width, height } = member.snapshot.paddles.find((paddle) => paddle.seat === seat) ?? {};
      return { x: x + width / 2, y: y + height / 2 };
    },
  };
  socket.on("open", () => member.send({ type: "join", name: "Witness", role: "spectator", ...join }));
  socket.on("message", (text) => {
    const message = JSON.parse(text);
    if (message.type === "chat") member.chat.push(message);
    else member[message.type] = message;
  });
  test.after(() => socket.terminate());
  await eventually(() => member.snapshot && member.roster);
  return member;
}

/** A duel that ends within seconds: one point wins, and the paddles are too small to stop a ball. */
export const suddenDeath = {
  format: 1,
  name: "sudden-death",
  mode: "versus",
  width: 400,
  height: 300,
  points_to_win: 1,
  serve: { delay: 0.1 },
  balls: [{ x: 200, y: 150, vx: 400, vy: 100, radius: 4 }],
  paddles: [
    { side: "left", x: 10, y: 0, width: 4, height: 8 },
    { side: "right", x: 386, y: 0, width: 4, height: 8 },
  ],
};

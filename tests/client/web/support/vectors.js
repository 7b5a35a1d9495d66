import { readFileSync } from "node:fs";

export const readJson = (path) => JSON.parse(readFileSync(path, "utf8"));
export const fromHex = (hex) => Uint8Array.from(Buffer.from(hex, "hex"));

/** A JSON snapshot as the decoder gives it, with the fields that JSON leaves out when they have their usual value. */
export function whole(json) {
  const snapshot = { countdown: 0, outcome: "none", winner: null, drops: [], shots: [], effects: [], ...json };
  delete snapshot.type;
  for (const key of ["paddles", "bricks"]) snapshot[key] = json[key].map((box) => ({ hidden: false, ...box }));
  return snapshot;
}

/** Arenas, each with stretches of play as the C++ rules run them. The first is a duel. */
export const trajectories = readJson("tests/client/core/trajectories.json");

function varint(value) {
  return value < 128 ? [value] : [(value % 128) + 128, ...varint(Math.floor(value / 128))];
}

const signed = (value) => varint(Math.round(value < 0 ? -2 * value - 1 : 2 * value));

/** A keyframe of a duel in play, whose ball moves right at 60 px/s and is at x = 400 + tick. */
export function duelKeyframe(tick, scores = [0, 0]) {
  const head = [1 + 2 + 4 + 16, ...new Uint8Array(Uint32Array.of(tick).buffer), 0, 0, 0, 0];
  const status = [2, 0, 0, 0, 0, 2, ...scores.flatMap(signed)];
  const paddle = (x, seat) => [seat, ...[x, 185, 12, 80].flatMap((pixels) => signed(16 * pixels)), 0];
  const ball = [(400 + tick) * 1920, 60 * 64, 225 * 1920, 0, 8 * 1920].flatMap(signed);
  return Uint8Array.from([...head, ...status, 2, ...[24, 764].flatMap(paddle), 0, 1, ...ball, 255, 255, 255, 0]);
}

export function replayRecord(kind, body = []) {
  const bytes = Buffer.from(body);
  return [...varint(bytes.length * 8 + kind), ...bytes];
}

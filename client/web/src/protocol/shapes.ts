// Checks JSON from a server against the types that the page relies on. Unknown keys are let through.
import type { Arena } from "./arena.ts";
import type { ServerMessage } from "./messages.ts";

type Shape = (value: unknown) => boolean;

const number: Shape = Number.isFinite;
const positive: Shape = (value) => number(value) && (value as number) > 0;
const text: Shape = (value) => typeof value === "string";
const flag: Shape = (value) => typeof value === "boolean";
const pair: Shape = (value) => Array.isArray(value) && value.length === 2 && value.every(number);

function orNull(shape: Shape): Shape {
  return (value) => value === null || shape(value);
}

function list(shape: Shape): Shape {
  return (value) => Array.isArray(value) && value.every(shape);
}

function record(fields: Record<string, Shape>): Shape {
  return (value) =>
    value instanceof Object &&
    Object.entries(fields).every(([key, shape]) => shape((value as Record<string, unknown>)[key]));
}

const box = { x: number, y: number, width: number, height: number, color: text };

const arena = record({
  name: text,
  title: text,
  author: text,
  mode: text,
  width: positive,
  height: positive,
  physics: record({
    gravity: pair,
    drag: number,
    horizontal_drag: number,
    wall_restitution: number,
    side_restitution: orNull(number),
    max_speed: number,
    min_axis_speed: number,
  }),
  look: record({
    background: text,
    text,
    frame: orNull(text),
    ball_shape: text,
    ball_outline: orNull(text),
    brick_outline: orNull(text),
    outline_width: number,
    trail_half_life: number,
    cleared_text: text,
    lost_text: text,
  }),
  balls: list(record({ x: number, y: number, vx: number, vy: number, radius: number, color: text })),
  blocks: list(record({ ...box, slab: orNull(record({ offset: pair, underside: text, end: text })) })),
  bricks: list(record({ ...box, hits: number, bonus: orNull(text) })),
  spawners: list(record({ count: number, x: orNull(pair), y: orNull(pair), radius: pair, colors: list(text) })),
  visitors: orNull(record({ button: orNull(text), fling: flag, max_speed: number, per_second: number })),
  seats: number,
  paddles: list(record({ ...box, side: text, rail: pair, speed: number })),
  returns: orNull(record({ keep: number, steer: number, carry: number, speedup: orNull(number) })),
  lives: orNull(number),
  points_to_win: number,
  bonuses: list(record({ name: text, label: text, effect: text, kind: text, color: text })),
});

const member = { id: number, name: text };
const player = { ...member, seat: number, connected: flag, ready: flag, bot: flag, pauses_left: orNull(number) };

const messages: Record<ServerMessage["type"], Shape> = {
  welcome: record({
    room: text,
    room_name: text,
    id: number,
    seat: orNull(number),
    token: orNull(text),
    tick: Number.isSafeInteger,
    arena,
  }),
  roster: record({
    players: list(record(player)),
    spectators: number,
    watchers: list(record(member)),
    queue: list(record(member)),
    host: orNull(number),
    settings: record({ chat: flag, spawn: flag, winner_stays: flag }),
    pause: orNull(record({ reason: text, name: text, until_tick: orNull(number) })),
    level: orNull(record({ number, count: number, skip_votes: number, skip_needed: number })),
  }),
  chat: record({ ...member, text }),
  pong: record({ id: number, tick: number, lead: orNull(number) }),
  notice: record({ code: text, text }),
  error: record({ code: text, message: text }),
};

/** Null for a type of message that only a newer server sends. Throws if it is malformed. */
export function readServerMessage(json: string): ServerMessage | null {
  const value: unknown = JSON.parse(json);
  if (!record({ type: text })(value)) throw new Error("it has no type");
  const message = value as ServerMessage;
  if (!Object.hasOwn(messages, message.type)) return null;
  if (!messages[message.type](message)) throw new Error(`its ${message.type} has a missing or wrong field`);
  return message;
}

/** Throws if `value` is not a whole arena. */
export function readArena(value: unknown): Arena {
  if (!arena(value)) throw new Error("the arena has a missing or wrong field");
  return value as Arena;
}

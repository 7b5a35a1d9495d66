import type { Arena } from "../protocol/arena.ts";
import type { Ball, Point, Snapshot } from "../protocol/snapshot.ts";
import type { GameEvent } from "./frame.ts";
import { centre, distance, inward, nearestPoint, overlaps } from "./geometry.ts";
import { findById } from "./snapshot_queries.ts";

/** More in one frame would be neither seen nor heard. */
const maxFrameEvents = 64;
/** A smaller turn is the top of an arc, or a ball settling. */
const minBounceSpeed = 30;
/** How long after a hit the ball may first be drawn. */
const longestFrameSeconds = 0.05;
const dropHeight = 16;

function least<Item>(items: Item[], cost: (item: Item) => number): Item | undefined {
  return items.length ? items.reduce((best, item) => (cost(item) < cost(best) ? item : best)) : undefined;
}

function reversed(before: number, after: number): boolean {
  return before * after < 0 && Math.abs(after - before) > minBounceSpeed;
}

function returnedBy(arena: Arena, state: Snapshot, was: Ball, ball: Ball): number | undefined {
  const reach = ball.radius + Math.hypot(ball.vx, ball.vy) * longestFrameSeconds;
  return state.paddles.find((paddle) => {
    const side = arena.paddles[paddle.seat]?.side;
    const sentBack = side && inward(side, was.vx, was.vy) < 0 && inward(side, ball.vx, ball.vy) > 0;
    return sentBack && overlaps(paddle, ball, reach);
  })?.seat;
}

function* ballEvents(arena: Arena, before: Snapshot, after: Snapshot): Iterable<GameEvent> {
  for (const ball of after.balls) {
    const was = findById(before.balls, ball.id);
    if (!was || !(reversed(was.vx, ball.vx) || reversed(was.vy, ball.vy))) continue;
    const seat = returnedBy(arena, after, was, ball);
    yield { kind: seat === undefined ? "bounce" : "paddle_hit", x: ball.x, y: ball.y, seat, color: ball.color };
  }
}

function* brickEvents(before: Snapshot, after: Snapshot): Iterable<GameEvent> {
  if (before.bricks === after.bricks) return;
  for (const was of before.bricks) {
    const brick = findById(after.bricks, was.id);
    if (brick && brick.hits >= was.hits) continue;
    yield { kind: brick ? "brick_hit" : "brick_broken", ...centre(was), color: was.color };
  }
}

/** A drop that vanishes at a paddle's line was caught there; a missed one falls on out of the field. */
function* catches(before: Snapshot, after: Snapshot): Iterable<GameEvent> {
  for (const drop of before.drops) {
    if (findById(after.drops, drop.id)) continue;
    const paddle = least(after.paddles, (each) => distance(centre(each), drop));
    if (!paddle || drop.y > centre(paddle).y || drop.y < paddle.y - dropHeight) continue;
    yield { kind: "bonus_caught", x: drop.x, y: drop.y, seat: paddle.seat, bonus: drop.bonus };
  }
}

/** Where the ball that is furthest from the middle left the field. */
function exitPlace({ width, height }: Arena, state: Snapshot): Point {
  const field = { x: 0, y: 0, width, height };
  const ball = least(state.balls, ({ x, y }) => -Math.max(Math.abs(x / width - 0.5), Math.abs(y / height - 0.5)));
  return ball ? nearestPoint(field, ball) : centre(field);
}

function* scoreEvents(arena: Arena, before: Snapshot, after: Snapshot): Iterable<GameEvent> {
  if ((after.lives ?? Infinity) < (before.lives ?? 0)) yield { kind: "life_lost", ...exitPlace(arena, before) };
  if (arena.paddles.every(({ side }) => side === arena.paddles[0]?.side)) return;
  for (const [seat, score] of after.scores.entries()) {
    if (score > (before.scores[seat] ?? score)) yield { kind: "goal", ...exitPlace(arena, before), seat };
  }
}

function* phaseEvents(arena: Arena, before: Snapshot, after: Snapshot): Iterable<GameEvent> {
  const middle = { x: arena.width / 2, y: arena.height / 2 };
  if (after.phase === "countdown" && after.countdown !== before.countdown) yield { kind: "countdown", ...middle };
  if (after.phase === "playing" && before.phase === "countdown") yield { kind: "started", ...middle };
  if (after.phase === "finished" && before.phase !== "finished") yield { kind: "finished", ...middle };
}

/** What must have happened between two states drawn one after the other. */
export function findEvents(arena: Arena, before: Snapshot, after: Snapshot): GameEvent[] {
  if (!arena.paddles.length) return [];
  const events = [...phaseEvents(arena, before, after)];
  // A restart changes balls, bricks and scores too, but nothing has happened to them.
  if (before.phase !== "playing" || after.phase === "waiting" || after.phase === "countdown") return events;
  return [
    ...events,
    ...scoreEvents(arena, before, after),
    ...ballEvents(arena, before, after),
    ...catches(before, after),
    ...brickEvents(before, after),
  ].slice(0, maxFrameEvents);
}

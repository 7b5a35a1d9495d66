import { ticksPerSecond } from "../protocol/snapshot.ts";
import type { Ball, Point, Snapshot } from "../protocol/snapshot.ts";
import { mix } from "./geometry.ts";
import { findById, findPaddle } from "./snapshot_queries.ts";

/** A ball that moved further than twice what its speed explains, plus this, was put somewhere else. */
const teleportSlackPixels = 32;

export function coasted(ball: Ball, seconds: number): Ball {
  return { ...ball, x: ball.x + ball.vx * seconds, y: ball.y + ball.vy * seconds };
}

/** Follows the first velocity until it meets the line that leads to the second state, if it does so within the span. */
function moveAlong(axis: "x" | "y", speed: "vx" | "vy", ball: Ball, to: Ball, span: number, share: number): void {
  const change = ball[speed] - to[speed];
  const turn = change ? (to[axis] - ball[axis] - to[speed] * span) / change : -1;
  const elapsed = span * share;
  if (turn < 0 || turn > span) ball[axis] = mix(ball[axis], to[axis], share);
  else if (elapsed < turn) ball[axis] += ball[speed] * elapsed;
  else ball[axis] = to[axis] - to[speed] * (span - elapsed);
  if (elapsed >= turn) ball[speed] = to[speed];
}

/**
 * A ball `share` of the way between two states that are `span` seconds apart. If it bounced in between, it is taken to
 * the point of the bounce and not across the corner.
 */
export function ballBetween(from: Ball, to: Ball | undefined, span: number, share: number): Ball {
  if (!to) return coasted(from, span * share);
  const speed = Math.max(Math.abs(from.vx) + Math.abs(from.vy), Math.abs(to.vx) + Math.abs(to.vy));
  const moved = Math.abs(to.x - from.x) + Math.abs(to.y - from.y);
  if (moved > 2 * speed * span + teleportSlackPixels) return coasted(from, span * share);
  const ball = { ...from };
  moveAlong("x", "vx", ball, to, span, share);
  moveAlong("y", "vy", ball, to, span, share);
  return ball;
}

/** Outside play a ball keeps its velocity but stands still. */
export function ballsFly(from: Snapshot, to: Snapshot): boolean {
  return from.phase === "playing" || to.phase === "playing";
}

/** Whatever does not move is as in `from`. */
export function interpolate(from: Snapshot, to: Snapshot, share: number): Snapshot {
  const span = (to.tick - from.tick) / ticksPerSecond;
  const slide = <Item extends Point>(item: Item, next: Point = item): Item => ({
    ...item,
    x: mix(item.x, next.x, share),
    y: mix(item.y, next.y, share),
  });
  const fly = (ball: Ball, place: number) => {
    const samePlace = to.balls[place];
    return ballBetween(ball, samePlace?.id === ball.id ? samePlace : findById(to.balls, ball.id), span, share);
  };
  return {
    ...from,
    balls: ballsFly(from, to) ? from.balls.map(fly) : from.balls,
    paddles: from.paddles.map((paddle) => slide(paddle, findPaddle(to, paddle.seat))),
    drops: from.drops.map((drop) => slide(drop, findById(to.drops, drop.id))),
    shots: from.shots.map((shot) => slide(shot, findById(to.shots, shot.id))),
  };
}

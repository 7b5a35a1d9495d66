// The three steps of shared/game/paddle.cpp that prediction needs. Tests hold them to trajectories written by the C++.
import { slidesHorizontally } from "../protocol/arena.ts";
import type { ArenaPaddle, Physics, Returns, Side } from "../protocol/arena.ts";
import type { Command } from "../protocol/messages.ts";
import { ticksPerSecond } from "../protocol/snapshot.ts";
import { clamp, inward } from "./geometry.ts";

type Velocity = [vx: number, vy: number];

const sinMinAngle = 0.34284;
const cosMinAngle = Math.sqrt(1 - sinMinAngle ** 2);

/** The paddle's centre along its rail one tick later. */
export function stepPaddle({ speed, rail }: ArenaPaddle, centre: number, length: number, command: Command): number {
  const reach = speed / ticksPerSecond;
  const wanted = command.kind === "target" ? command.value - centre : command.value * reach;
  return clamp(centre + clamp(wanted, -reach, reach), rail[0] + length / 2, rail[1] - length / 2);
}

function withSign(size: number, of: number): number {
  return of < 0 ? -size : size;
}

/** Turns a velocity away from a rail, keeping its speed and both signs. */
function steepen(along: number, across: number): [along: number, across: number] {
  if (Math.abs(across) * cosMinAngle >= Math.abs(along) * sinMinAngle) return [along, across];
  const speed = Math.hypot(along, across);
  return [withSign(speed * cosMinAngle, along), withSign(speed * sinMinAngle, across)];
}

/** Keeps a ball brisk on each axis, steep to the rails on the `guarded` sides, and under the arena's speed. */
export function keepInPlay(physics: Physics, guarded: Side[], [vx, vy]: Velocity): Velocity {
  const { gravity, min_axis_speed: least, max_speed: fastest } = physics;
  vx = withSign(Math.max(Math.abs(vx), least), vx);
  vy = withSign(Math.max(Math.abs(vy), least), vy);
  if (guarded.some(slidesHorizontally) && !gravity[1]) [vx, vy] = steepen(vx, vy);
  if (!guarded.every(slidesHorizontally) && !gravity[0]) [vy, vx] = steepen(vy, vx);
  const speed = Math.hypot(vx, vy);
  if (speed <= fastest) return [vx, vy];
  const most = Math.sqrt(fastest ** 2 - least ** 2);
  const capped = (part: number) => withSign(clamp((Math.abs(part) * fastest) / speed, least, most), part);
  return [capped(vx), capped(vy)];
}

export interface PaddleHit {
  side: Side;
  velocity: Velocity;
  /** From the paddle's centre, in half lengths. */
  offset: number;
  paddleSpeed: number;
}

export function returnVelocity(physics: Physics, rule: Returns, hit: PaddleHit): Velocity {
  const horizontal = slidesHorizontally(hit.side);
  const [vx, vy] = hit.velocity;
  const along =
    rule.keep * (horizontal ? vx : vy) + rule.steer * clamp(hit.offset, -1, 1) + rule.carry * hit.paddleSpeed;
  const across = Math.abs(horizontal ? vy : vx) * inward(hit.side, 1, 1);
  const speed = Math.hypot(along, across);
  const scale = rule.speedup !== null && speed ? (rule.speedup * Math.hypot(vx, vy)) / speed : 1;
  return keepInPlay(
    physics,
    [hit.side],
    horizontal ? [along * scale, across * scale] : [across * scale, along * scale],
  );
}

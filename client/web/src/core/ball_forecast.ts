import type { Arena } from "../protocol/arena.ts";
import { ticksPerSecond } from "../protocol/snapshot.ts";
import type { Ball, Paddle, Snapshot } from "../protocol/snapshot.ts";
import { overlaps } from "./geometry.ts";
import { ballBetween } from "./interpolation.ts";
import type { PaddlePath } from "./own_paddle.ts";
import { Rehearsal } from "./rehearsal.ts";
import { findById, isStill } from "./snapshot_queries.ts";

const touchingPixels = 1;

/** Whether the ball waits on the paddle, and so moves with it. */
export function rides(ball: Ball, paddle: Paddle): boolean {
  return isStill(ball) && overlaps(paddle, ball, ball.radius + touchingPixels);
}

/** Where balls will be from the newest snapshot until the end of one's own paddle's path, if nobody else moves. */
export class BallForecast {
  private readonly rehearsal: Rehearsal;
  /** Each ball at each tick, as far as it has been asked for. */
  private readonly paths = new Map<number, Ball[]>();

  constructor(
    arena: Arena,
    private readonly newest: Snapshot,
    private readonly own: PaddlePath,
  ) {
    this.rehearsal = new Rehearsal(arena, newest, own);
  }

  /** Nothing for a ball that is not in the snapshot. */
  ball(id: number, tick: number): Ball | undefined {
    const first = findById(this.newest.balls, id);
    if (!first || this.newest.phase !== "playing") return first;
    if (rides(first, this.own.start)) {
      const { x, y } = this.own.paddle(tick);
      return { ...first, x: first.x + x - this.own.start.x, y: first.y + y - this.own.start.y };
    }
    const ticks = Math.min(tick, this.own.lastTick) - this.newest.tick;
    const path = this.paths.get(id) ?? [first];
    this.paths.set(id, path);
    while (path.length < ticks + 1)
      path.push(this.rehearsal.step(path.at(-1) ?? first, this.newest.tick + path.length));
    const [from = first, to = from] = path.slice(ticks, ticks + 2);
    return ballBetween(from, to, 1 / ticksPerSecond, ticks % 1);
  }
}

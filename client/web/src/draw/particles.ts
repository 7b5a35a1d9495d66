import type { GameEvent } from "../core/frame.ts";
import type { Arena } from "../protocol/arena.ts";
import type { Ball, Motion, Point } from "../protocol/snapshot.ts";
import { fillRect, rectAround, strokeLine, withAlpha, type Pen } from "./shapes.ts";

const maxSparks = 600;
const sparkDragPerSecond = 3.5;
const sparksByEvent: Partial<Record<GameEvent["kind"], { count: number; force: number }>> = {
  paddle_hit: { count: 8, force: 0.5 },
  brick_hit: { count: 5, force: 0.4 },
  brick_broken: { count: 16, force: 0.7 },
  bonus_caught: { count: 18, force: 0.7 },
  goal: { count: 70, force: 1.8 },
  life_lost: { count: 40, force: 1.2 },
};

interface Spark extends Motion {
  color: string;
  size: number;
  secondsLeft: number;
}

export class Sparks {
  private sparks: Spark[] = [];

  burst(event: GameEvent, arena: Arena): void {
    const { count = 0, force = 0 } = sparksByEvent[event.kind] ?? {};
    const unit = Math.min(arena.width, arena.height);
    const bonus = event.kind === "bonus_caught" ? arena.bonuses[event.bonus ?? -1] : undefined;
    const color = bonus?.color ?? arena.paddles[event.seat ?? -1]?.color ?? event.color ?? arena.look.text;
    for (let made = 0; made < count && this.sparks.length < maxSparks; made++) {
      const angle = Math.random() * 2 * Math.PI;
      const speed = unit * force * (0.2 + Math.random());
      const velocity = { vx: Math.cos(angle) * speed, vy: Math.sin(angle) * speed };
      const size = unit * (0.006 + Math.random() * 0.01);
      this.sparks.push({ x: event.x, y: event.y, ...velocity, color, size, secondsLeft: 0.3 + Math.random() * 0.4 });
    }
  }

  draw(pen: Pen, elapsedSeconds: number): void {
    const slowing = Math.exp(-sparkDragPerSecond * elapsedSeconds);
    this.sparks = this.sparks.filter((spark) => (spark.secondsLeft -= elapsedSeconds) > 0);
    for (const spark of this.sparks) {
      spark.x += (spark.vx *= slowing) * elapsedSeconds;
      spark.y += (spark.vy *= slowing) * elapsedSeconds;
      const square = rectAround(spark, spark.size, spark.size);
      withAlpha(pen, Math.min(1, spark.secondsLeft * 4), () => fillRect(pen, square, spark.color));
    }
  }
}

const streakSeconds = 0.12;
const maxStreaks = 12;

/** A faint wake behind each ball of a game, which makes a fast one easier to follow. */
export class Streaks {
  private paths = new Map<number, (Point & { time: number })[]>();

  draw(pen: Pen, balls: Ball[], now: number): void {
    const before = this.paths;
    this.paths = new Map();
    if (balls.length > maxStreaks) return;
    pen.lineCap = pen.lineJoin = "round";
    for (const { id, x, y, vx, vy, radius, color } of balls) {
      // A point that the ball cannot have come from is from before a serve or a seek.
      const reach = 2 * Math.hypot(vx, vy) * streakSeconds;
      const recent = before
        .get(id)
        ?.filter((at) => now - at.time < streakSeconds && Math.hypot(at.x - x, at.y - y) < reach);
      const path = [...(recent ?? []), { x, y, time: now }];
      this.paths.set(id, path);
      for (const share of [1, 0.65, 0.35]) {
        const part = path.slice(-Math.ceil(path.length * share));
        withAlpha(pen, 0.08, () => strokeLine(pen, part, color, radius * (2.2 - 1.2 * share)));
      }
    }
    pen.lineCap = "butt";
    pen.lineJoin = "miter";
  }
}

import { slidesHorizontally } from "../protocol/arena.ts";
import type { Arena, Side } from "../protocol/arena.ts";
import { ticksPerSecond } from "../protocol/snapshot.ts";
import type { Ball, Point, Rect, Snapshot } from "../protocol/snapshot.ts";
import { centre, inward } from "./geometry.ts";
import type { PaddlePath } from "./own_paddle.ts";
import { keepInPlay, returnVelocity } from "./paddle_motion.ts";
import { effectRuns, isStill } from "./snapshot_queries.ts";
import { earlier, sweep } from "./sweep.ts";
import type { Touch } from "./sweep.ts";
import { easedOut, hasComeOver } from "./way_out.ts";

const tickSeconds = 1 / ticksPerSecond;
const maxBouncesPerTick = 8;
const still: Point = { x: 0, y: 0 };

interface Obstacle {
  rect: Rect;
  restitution: number;
  velocity: Point;
  /** For a paddle. */
  side?: Side;
  sticky?: boolean;
}

type Contact = Touch & { obstacle: Obstacle };

function solid(rect: Rect, restitution: number): Obstacle {
  return { rect, restitution, velocity: still };
}

/** The closed sides of the field, as slabs that reach far past its corners. */
function walls({ width, height, physics }: Arena, open: Side[]): Obstacle[] {
  const far = width + height;
  const slabs: [Side, Rect][] = [
    ["left", { x: -far, y: -far, width: far, height: 3 * far }],
    ["right", { x: width, y: -far, width: far, height: 3 * far }],
    ["top", { x: -far, y: -far, width: 3 * far, height: far }],
    ["bottom", { x: -far, y: height, width: 3 * far, height: far }],
  ];
  const restitution = (side: Side) =>
    (slidesHorizontally(side) ? null : physics.side_restitution) ?? physics.wall_restitution;
  return slabs.filter(([side]) => !open.includes(side)).map(([side, rect]) => solid(rect, restitution(side)));
}

/** One axis of free flight, in closed form. */
function drift(velocity: number, gravity: number, drag: number, seconds: number): [move: number, velocity: number] {
  if (!drag) return [(velocity + (gravity * seconds) / 2) * seconds, velocity + gravity * seconds];
  const coast = -Math.expm1(-drag * seconds) / drag;
  return [velocity * coast + (gravity * (seconds - coast)) / drag, velocity + (gravity - drag * velocity) * coast];
}

/** Flies balls on from the newest snapshot, off walls, blocks, bricks and paddles. Nothing breaks and nobody scores. */
export class Rehearsal {
  private readonly guarded: Side[] = [];
  private readonly fixed: Obstacle[] = [];
  private readonly sticky: boolean;
  /** The balls that one's own paddle has pushed and may still be over. */
  private readonly squeezed = new Set<number>();

  constructor(
    private readonly arena: Arena,
    newest: Snapshot,
    private readonly own: PaddlePath,
  ) {
    for (const paddle of newest.paddles) {
      const side = arena.paddles[paddle.seat]?.side;
      if (side) this.guarded.push(side);
      if (side && !paddle.hidden && paddle.seat !== own.start.seat) this.fixed.push({ ...solid(paddle, 1), side });
    }
    this.fixed = this.fixed.concat(
      walls(arena, effectRuns(arena, newest, "floor") ? [] : this.guarded),
      arena.blocks.map((block) => solid(block, arena.physics.wall_restitution)),
      effectRuns(arena, newest, "energy_ball") ? [] : newest.bricks.map((brick) => solid(brick, 1)),
    );
    this.sticky = effectRuns(arena, newest, "sticky_paddle", own.start.seat);
  }

  /** The ball at `tick`, from where it was a tick before. */
  step(ball: Ball, tick: number): Ball {
    if (this.squeezed.has(ball.id)) {
      const stood = this.own.paddle(tick - 1);
      if (hasComeOver(stood, ball)) ball = easedOut(this.arena, stood, ball);
      else this.squeezed.delete(ball.id);
    }
    // As on the server, a paddle pushes once in a tick and then passes over a ball that has nowhere to go.
    let [pushed, passed] = [false, false];
    for (let bounces = 0, left = tickSeconds; bounces < maxBouncesPerTick && !isStill(ball); bounces++) {
      const end = this.flown(ball, left);
      const own = passed ? undefined : this.ownPaddle(tick, left);
      const over = own !== undefined && hasComeOver(own.rect, ball);
      if (own && over) own.velocity = { x: 0, y: 0 };
      const contact = this.firstContact(ball, end, left, own);
      if (!contact) {
        [end.vx, end.vy] = keepInPlay(this.arena.physics, this.guarded, [end.vx, end.vy]);
        return end;
      }
      ball = this.flown(ball, left * contact.share);
      [ball.vx, ball.vy] = this.rebound(ball, contact, left * contact.share, pushed);
      if (contact.obstacle === own) {
        const parting = (ball.vx - own.velocity.x) * contact.normal.x + (ball.vy - own.velocity.y) * contact.normal.y;
        [pushed, passed] = [true, over || parting < -1e-7];
        this.squeezed.add(ball.id);
      }
      left *= 1 - contact.share;
    }
    return ball;
  }

  /** As it stands `left` seconds before `tick`. */
  private ownPaddle(tick: number, left: number): Obstacle | undefined {
    const [from, to] = [this.own.paddle(tick - 1), this.own.paddle(tick)];
    // A ghost paddle is there again once it moves.
    if (to.hidden && this.own.place(tick) === this.own.place(this.own.firstTick)) return undefined;
    const velocity = { x: (to.x - from.x) * ticksPerSecond, y: (to.y - from.y) * ticksPerSecond };
    const rect = { ...to, x: to.x - velocity.x * left, y: to.y - velocity.y * left };
    return { rect, restitution: 1, velocity, side: this.own.rules.side, sticky: this.sticky };
  }

  private flown(ball: Ball, seconds: number): Ball {
    const { gravity, drag, horizontal_drag } = this.arena.physics;
    const [across, vx] = drift(ball.vx, gravity[0], drag + horizontal_drag, seconds);
    const [down, vy] = drift(ball.vy, gravity[1], drag, seconds);
    return { ...ball, x: ball.x + across, y: ball.y + down, vx, vy };
  }

  private firstContact(ball: Ball, end: Point, seconds: number, ownPaddle?: Obstacle): Contact | undefined {
    const meet = (obstacle: Obstacle): Contact | undefined => {
      // A ball on its way back passes through a paddle.
      if (obstacle.side && inward(obstacle.side, ball.vx, ball.vy) > 0) return undefined;
      const { x, y } = obstacle.velocity;
      const move = { x: end.x - ball.x - x * seconds, y: end.y - ball.y - y * seconds };
      const touch = sweep(ball, move, ball.radius, obstacle.rect);
      return touch && { ...touch, obstacle };
    };
    return this.fixed.reduce((first, obstacle) => earlier(first, meet(obstacle)), ownPaddle && meet(ownPaddle));
  }

  /** `seconds` is how long the obstacle has been moving from its `rect`. */
  private rebound(ball: Ball, { normal, obstacle }: Contact, seconds: number, pushed: boolean): [number, number] {
    const { side, rect, velocity } = obstacle;
    const { physics, returns } = this.arena;
    if (!side || !returns || inward(side, normal.x, normal.y) <= 0) {
      const speed = velocity.x * normal.x + velocity.y * normal.y;
      const approach = (pushed ? Math.min(speed, 0) : speed) - ball.vx * normal.x - ball.vy * normal.y;
      const push = (1 + obstacle.restitution) * Math.max(approach, 0);
      const [vx, vy] = [ball.vx + push * normal.x, ball.vy + push * normal.y];
      const scale = Math.min(physics.max_speed / Math.hypot(vx, vy), 1);
      return [vx * scale, vy * scale];
    }
    if (obstacle.sticky) return [0, 0];
    const [axis, length] = slidesHorizontally(side) ? (["x", rect.width] as const) : (["y", rect.height] as const);
    const offset = (ball[axis] - centre(rect)[axis] - velocity[axis] * seconds) / (length / 2);
    return returnVelocity(physics, returns, {
      side,
      velocity: [ball.vx, ball.vy],
      offset,
      paddleSpeed: velocity[axis],
    });
  }
}

import type { Arena } from "../protocol/arena.ts";
import type { Motion, Paddle, Snapshot } from "../protocol/snapshot.ts";

/** `items` must be in id order. */
export function findById<Item extends { id: number }>(items: readonly Item[], id: number): Item | undefined {
  let low = 0;
  for (let high = items.length; low < high;) {
    const middle = (low + high) >> 1;
    if ((items[middle]?.id ?? id) < id) low = middle + 1;
    else high = middle;
  }
  return items[low]?.id === id ? items[low] : undefined;
}

export function findPaddle(snapshot: Snapshot, seat: number): Paddle | undefined {
  return snapshot.paddles.find((paddle) => paddle.seat === seat);
}

/** On that seat's paddle or, with no seat, on the whole game. */
export function effectRuns(arena: Arena, snapshot: Snapshot, effect: string, seat: number | null = null): boolean {
  return snapshot.effects.some((running) => running.seat === seat && arena.bonuses[running.bonus]?.effect === effect);
}

export function isStill(ball: Motion): boolean {
  return !ball.vx && !ball.vy;
}

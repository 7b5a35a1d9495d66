import type { Point, Snapshot } from "../protocol/snapshot.ts";

export type EventKind =
  | "paddle_hit"
  | "bounce"
  | "brick_hit"
  | "brick_broken"
  | "goal"
  | "life_lost"
  | "bonus_caught"
  | "countdown"
  | "started"
  | "finished";

/** Something worth a sound or a few particles, and where on the field it happened. */
export interface GameEvent extends Point {
  kind: EventKind;
  /** Who returned the ball, scored the goal or caught the bonus. */
  seat?: number;
  /** Of the brick or the ball. */
  color?: string;
  bonus?: number;
}

/** What to draw now. Each event is in one frame only. */
export interface Frame {
  state: Snapshot;
  events: GameEvent[];
}

export const ticksPerSecond = 60;
export const ticksPerSnapshot = 2;

export const phases = ["waiting", "countdown", "playing", "paused", "finished"] as const;
export const outcomes = ["none", "won", "cleared", "lost", "abandoned"] as const;
export type Phase = (typeof phases)[number];
export type Outcome = (typeof outcomes)[number];

export interface Point {
  x: number;
  y: number;
}

/** Placed by its top-left corner. */
export interface Rect extends Point {
  width: number;
  height: number;
}

/** A ball's centre and velocity. */
export interface Motion extends Point {
  vx: number;
  vy: number;
}

export interface Ball extends Motion {
  id: number;
  radius: number;
  /** `#rrggbb`, as every colour is. */
  color: string;
}

export interface Paddle extends Rect {
  seat: number;
  hidden: boolean;
}

/** Its other properties are those of the arena's brick with the same id; one with a higher id grew, and is plain. */
export interface Brick extends Rect {
  id: number;
  hits: number;
  color: string;
  hidden: boolean;
}

/** The centre of a bullet. */
export interface Shot extends Point {
  id: number;
}

/** The centre of a falling bonus; `bonus` is its place in the arena's list. */
export interface Drop extends Shot {
  bonus: number;
}

export interface Effect {
  bonus: number;
  seat: number | null;
  seconds_left: number;
}

/** Balls, bricks, drops and shots are in id order. Snapshots share their parts, so treat them as read-only. */
export interface Snapshot {
  tick: number;
  phase: Phase;
  balls: Ball[];
  paddles: Paddle[];
  bricks: Brick[];
  scores: number[];
  lives: number | null;
  countdown: number;
  outcome: Outcome;
  winner: number | null;
  drops: Drop[];
  shots: Shot[];
  effects: Effect[];
}

// The whole arena of a `welcome` or a replay, as far as a client draws and predicts from it. See docs/arenas.md.
import type { Ball, Rect } from "./snapshot.ts";

export type Pair = [number, number];
export type Side = "left" | "right" | "top" | "bottom";

export interface Physics {
  gravity: Pair;
  drag: number;
  horizontal_drag: number;
  wall_restitution: number;
  side_restitution: number | null;
  max_speed: number;
  min_axis_speed: number;
}

export interface Look {
  background: string;
  text: string;
  frame: string | null;
  ball_shape: "circle" | "square";
  ball_outline: string | null;
  brick_outline: string | null;
  outline_width: number;
  trail_half_life: number;
  cleared_text: string;
  lost_text: string;
}

export interface Block extends Rect {
  color: string;
  slab: { offset: Pair; underside: string; end: string } | null;
}

export interface ArenaBrick extends Rect {
  hits: number;
  points: number;
  color: string;
  invisible: boolean;
  armored: boolean;
  chaotic: boolean;
  explosive: boolean;
  grows: boolean;
  heal_every: number;
  heal_to: number;
  bonus: string | null;
}

export interface Spawner {
  count: number;
  every: number;
  keep: number;
  x: Pair | null;
  y: Pair | null;
  radius: Pair;
  colors: string[];
}

export interface ArenaPaddle extends Rect {
  side: Side;
  rail: Pair;
  speed: number;
  color: string;
}

export interface Returns {
  keep: number;
  steer: number;
  carry: number;
  speedup: number | null;
}

export interface Bonus {
  name: string;
  label: string;
  effect: string;
  kind: "helpful" | "harmful" | "neutral";
  color: string;
  amount: number;
  seconds: number;
}

export interface Arena {
  name: string;
  title: string;
  author: string;
  mode: string;
  width: number;
  height: number;
  physics: Physics;
  look: Look;
  balls: Omit<Ball, "id">[];
  blocks: Block[];
  bricks: ArenaBrick[];
  spawners: Spawner[];
  visitors: { button: string | null; fling: boolean; max_speed: number; per_second: number } | null;
  seats: number;
  paddles: ArenaPaddle[];
  returns: Returns | null;
  lives: number | null;
  points_to_win: number;
  scoring: "bricks" | "returns";
  bonuses: Bonus[];
}

export function slidesHorizontally(side: Side): boolean {
  return side === "top" || side === "bottom";
}

import type { Point, Rect, Size } from "../draw/shapes.ts";

export type { Point, Rect, Size };
export type Pair = [number, number];

export function centreOf({ x, y, width, height }: Rect): Point {
  return { x: x + width / 2, y: y + height / 2 };
}

export interface Brick extends Rect {
  [key: string]: unknown;
  bonus?: string | null;
}

export interface Ball extends Point {
  vx?: number;
  vy?: number;
  radius?: number;
  color?: string;
  invisible?: boolean;
}

/** Or a goal. */
export interface Wall {
  from: Pair;
  to: Pair;
  curve?: number;
  thickness?: number;
  invisible?: boolean;
}

export interface Joint {
  ball: number;
  to_ball?: number | null;
}

export interface Paddle extends Rect {
  side?: string;
  rail?: Pair | null;
  speed?: number;
}

/**
 * An arena file as its author wrote it, faults included. Keys that the editor has no control for pass through
 * untouched. A draft is never changed in place.
 */
export interface Draft extends Size {
  [key: string]: unknown;
  bricks?: Brick[];
  blocks?: Rect[];
  balls?: Ball[];
  paddles?: Paddle[];
  walls?: Wall[];
  goals?: Wall[];
  bumpers?: Ball[];
  half_planes?: Point[];
  joints?: Joint[];
  teams?: { spawns?: Pair[] }[];
  spawners?: Record<string, unknown>[];
  buried_bonuses?: (Point & { bonus: string })[];
}

export interface Bonus {
  name: string;
  label: string;
  kind: "helpful" | "harmful" | "neutral";
  color: string;
}

/** A draft as the server has read it, with every default filled in. */
export interface WholeArena extends Draft {
  mode: string;
  seats: number;
  look: { text: string; background: string };
  bonuses: Bonus[];
}

export const blankDraft: Draft = { format: 1, name: "my-arena", mode: "breakout", width: 640, height: 480 };

export const lists = [
  "bricks",
  "blocks",
  "balls",
  "paddles",
  "spawners",
  "buried_bonuses",
  "walls",
  "goals",
  "bumpers",
  "half_planes",
  "joints",
  "teams",
] as const;

export function isPair(value: unknown): value is Pair {
  return Array.isArray(value) && value.length === 2 && value.every((part) => typeof part === "number");
}

/** Drops the noise of binary fractions, which would clutter the file. */
export function tidy(value: number): number {
  return Number(value.toPrecision(12));
}

/** Whether the editor can show it. It may still have faults. */
export function isDraft(value: unknown): value is Draft {
  const draft = value as Draft | null;
  const isLength = (length: unknown): boolean => typeof length === "number" && length > 0;
  const isList = (list: unknown): boolean =>
    Array.isArray(list) && list.every((item) => typeof item === "object" && item);
  return isLength(draft?.width) && isLength(draft?.height) && lists.every((name) => isList(draft?.[name] ?? []));
}

export function nameOf({ name }: Draft): string {
  return typeof name === "string" && name !== "" ? name : "arena";
}

export type Path = readonly (string | number)[];

export function valueAt(root: unknown, path: Path): unknown {
  return path.reduce((value, key) => (value as Record<string, unknown> | undefined)?.[key], root);
}

/** A copy with one value changed. Undefined removes the key, which brings back its default. */
export function withValue<Root>(root: Root, [key, ...rest]: Path, value: unknown): Root {
  if (key === undefined) return value as Root;
  const changed = withValue(valueAt(root, [key]), rest, value);
  // An array that is missing can only be a pair of numbers.
  if (typeof key === "number")
    return Object.assign([], Array.isArray(root) ? root : [0, 0], { [key]: changed ?? 0 }) as Root;
  const copy: Record<string, unknown> = { ...(typeof root === "object" && root), [key]: changed };
  if (changed === undefined) delete copy[key];
  return copy as Root;
}

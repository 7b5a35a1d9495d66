import { slidesHorizontally } from "../protocol/arena.ts";
import type { Side } from "../protocol/arena.ts";
import type { Point, Rect } from "../protocol/snapshot.ts";

export function clamp(value: number, low: number, high: number): number {
  return Math.min(Math.max(value, low), high);
}

export function mix(from: number, to: number, share: number): number {
  return from + (to - from) * share;
}

export function centre(rect: Rect): Point {
  return { x: rect.x + rect.width / 2, y: rect.y + rect.height / 2 };
}

export function nearestPoint(rect: Rect, to: Point): Point {
  return { x: clamp(to.x, rect.x, rect.x + rect.width), y: clamp(to.y, rect.y, rect.y + rect.height) };
}

export function distance(a: Point, b: Point): number {
  return Math.hypot(a.x - b.x, a.y - b.y);
}

export function overlaps(rect: Rect, point: Point, radius: number): boolean {
  return distance(point, nearestPoint(rect, point)) < radius;
}

/** The part of the vector (x, y) that points from `side` into the field. */
export function inward(side: Side, x: number, y: number): number {
  return (slidesHorizontally(side) ? y : x) * (side === "left" || side === "top" ? 1 : -1);
}

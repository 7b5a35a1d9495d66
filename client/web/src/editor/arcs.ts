import { clamp } from "../draw/shapes.ts";
import type { Pair, Point, Wall } from "./draft.ts";

const radiansPerDegree = Math.PI / 180;
const degreesPerStep = 10;

export const toPoint = ([x, y]: Pair): Point => ({ x, y });
export const distance = (a: Point, b: Point): number => Math.hypot(a.x - b.x, a.y - b.y);

/** The point a share of the way along a wall. */
export function pointAlong({ from, to, curve }: Wall, share: number): Point {
  const half = ((curve ?? 0) * radiansPerDegree) / 2;
  const length = half === 0 ? share : Math.sin(half * share) / Math.sin(half);
  const [cos, sin] = [Math.cos(half * (1 - share)), Math.sin(half * (1 - share))];
  const [dx, dy] = [to[0] - from[0], to[1] - from[1]];
  return { x: from[0] + length * (dx * cos + dy * sin), y: from[1] + length * (dy * cos - dx * sin) };
}

export function pointsAlong(wall: Wall): Point[] {
  const steps = Math.ceil(Math.min(Math.abs(wall.curve ?? 0), 360) / degreesPerStep) || 1;
  return Array.from({ length: steps + 1 }, (_, step) => pointAlong(wall, step / steps));
}

/** The curve that makes a wall bulge as far as a point, in degrees. */
export function curveTowards({ from, to }: Wall, { x, y }: Point): number {
  const [dx, dy] = [to[0] - from[0], to[1] - from[1]];
  const leftOfChord = (x - from[0]) * dy - (y - from[1]) * dx;
  return (4 * Math.atan2(2 * leftOfChord, dx * dx + dy * dy)) / radiansPerDegree;
}

export function distanceToLine(points: Point[], at: Point): number {
  const distances = points.map((start, index) => {
    const end = points[index + 1] ?? start;
    const [dx, dy] = [end.x - start.x, end.y - start.y];
    const along = ((at.x - start.x) * dx + (at.y - start.y) * dy) / (dx * dx + dy * dy) || 0;
    const share = clamp(along, 0, 1);
    return distance(at, { x: start.x + share * dx, y: start.y + share * dy });
  });
  return Math.min(...distances);
}

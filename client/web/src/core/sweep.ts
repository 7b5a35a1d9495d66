import type { Point, Rect } from "../protocol/snapshot.ts";
import { nearestPoint } from "./geometry.ts";

export interface Touch {
  /** Of the move. */
  share: number;
  /** Of unit length, from the surface to the ball. */
  normal: Point;
}

function sweepFace(axis: "x" | "y", from: Point, move: Point, radius: number, rect: Rect): Touch | undefined {
  const other = axis === "x" ? "y" : "x";
  const [size, breadth] = axis === "x" ? [rect.width, rect.height] : [rect.height, rect.width];
  const share = (rect[axis] + (move[axis] > 0 ? -radius : size + radius) - from[axis]) / move[axis];
  const place = from[other] + move[other] * share - rect[other];
  const meets = share >= 0 && share <= 1 && place >= 0 && place <= breadth;
  return meets ? { share, normal: { x: 0, y: 0, [axis]: -Math.sign(move[axis]) } } : undefined;
}

/** `x` and `y` lead from the corner to the ball. */
function sweepCorner(x: number, y: number, move: Point, radius: number): Touch | undefined {
  const closing = -(x * move.x + y * move.y);
  const squaredMove = move.x ** 2 + move.y ** 2;
  const share = (closing - Math.sqrt(closing ** 2 - squaredMove * (x * x + y * y - radius ** 2))) / squaredMove;
  if (!(share >= 0 && share <= 1)) return undefined;
  return { share, normal: { x: (x + move.x * share) / radius, y: (y + move.y * share) / radius } };
}

export function earlier<Found extends Touch>(a: Found | undefined, b: Found | undefined): Found | undefined {
  return a && (!b || a.share <= b.share) ? a : b;
}

/** Where a ball that makes `move` first touches a rectangle that stands still. */
export function sweep(from: Point, move: Point, radius: number, rect: Rect): Touch | undefined {
  const nearest = nearestPoint(rect, from);
  const x = from.x - nearest.x;
  const y = from.y - nearest.y;
  if (Math.abs(x) > radius + Math.abs(move.x) || Math.abs(y) > radius + Math.abs(move.y)) return undefined;
  const gap = Math.hypot(x, y);
  if (gap < radius) return x * move.x + y * move.y < 0 ? { share: 0, normal: { x: x / gap, y: y / gap } } : undefined;

  let first = sweepFace("x", from, move, radius, rect) ?? sweepFace("y", from, move, radius, rect);
  for (const cornerX of [rect.x, rect.x + rect.width]) {
    for (const cornerY of [rect.y, rect.y + rect.height]) {
      first = earlier(first, sweepCorner(from.x - cornerX, from.y - cornerY, move, radius));
    }
  }
  return first;
}

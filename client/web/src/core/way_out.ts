import type { Arena } from "../protocol/arena.ts";
import type { Ball, Rect } from "../protocol/snapshot.ts";
import { nearestPoint } from "./geometry.ts";

const roundingPixels = 1e-4;

export function hasComeOver(rect: Rect, ball: Ball): boolean {
  const { x, y } = nearestPoint(rect, ball);
  return Math.hypot(ball.x - x, ball.y - y) < ball.radius - roundingPixels;
}

/** One tick of a ball's way out from under a paddle: the shortest that stays in the field, as the server takes it. */
export function easedOut({ width, height }: Arena, rect: Rect, ball: Ball): Ball {
  const { x, y, radius } = ball;
  const nearest = nearestPoint(rect, ball);
  const stretch = radius / Math.hypot(x - nearest.x, y - nearest.y) - 1;
  const fits = (place: number, size: number) => Math.abs(place - size / 2) <= size / 2 - radius + roundingPixels;
  const [way] = [
    { x: (x - nearest.x) * stretch, y: (y - nearest.y) * stretch },
    { x: 0, y: rect.y - radius - y },
    { x: rect.x - radius - x, y: 0 },
    { x: rect.x + rect.width + radius - x, y: 0 },
    { x: 0, y: rect.y + rect.height + radius - y },
  ]
    .filter((shift) => (shift.x === 0 || fits(x + shift.x, width)) && (shift.y === 0 || fits(y + shift.y, height)))
    .sort((a, b) => Math.hypot(a.x, a.y) - Math.hypot(b.x, b.y));
  if (!way) return ball;
  const share = Math.min(Math.max(radius / 2 / Math.hypot(way.x, way.y), 0.25), 1);
  return { ...ball, x: x + way.x * share, y: y + way.y * share };
}

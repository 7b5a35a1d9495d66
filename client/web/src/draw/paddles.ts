import { slidesHorizontally, type Arena, type Side } from "../protocol/arena.ts";
import type { Paddle, Point, Rect, Snapshot } from "../protocol/snapshot.ts";
import { runningEffects } from "./bonuses.ts";
import {
  centreOf,
  fillRect,
  fillRounded,
  label,
  outline,
  rectAround,
  strokeLine,
  withAlpha,
  type Pen,
} from "./shapes.ts";

const inward: Record<Side, Point> = {
  left: { x: 1, y: 0 },
  right: { x: -1, y: 0 },
  top: { x: 0, y: 1 },
  bottom: { x: 0, y: -1 },
};

function towardsField(from: Point, side: Side, distance: number): Point {
  return { x: from.x + inward[side].x * distance, y: from.y + inward[side].y * distance };
}

/** Whether the seats guard different sides, and so play against each other. */
export function hasSides(arena: Arena): boolean {
  return new Set(arena.paddles.map(({ side }) => side)).size > 1;
}

function edge({ width, height }: Arena, side: Side, depth: number): Rect {
  if (slidesHorizontally(side)) return { x: 0, y: side === "top" ? 0 : height - depth, width, height: depth };
  return { x: side === "left" ? 0 : width - depth, y: 0, width: depth, height };
}

/** The markings of a game with sides: a centre circle, each goal in its player's colour, and walls where nobody sits. */
export function drawCourt(pen: Pen, arena: Arena, state: Snapshot): void {
  const { width, height, look } = arena;
  const unit = Math.min(width, height);
  const middle = { x: width / 2, y: height / 2 };
  withAlpha(pen, 0.12, () => {
    pen.beginPath();
    pen.arc(middle.x, middle.y, unit / 9, 0, 2 * Math.PI);
    outline(pen, look.text, unit / 220);
    pen.setLineDash([unit / 45, unit / 45]);
    const across = arena.paddles.map(({ side }) => slidesHorizontally(side));
    if (!across.includes(true))
      strokeLine(
        pen,
        [
          { x: middle.x, y: 0 },
          { x: middle.x, y: height },
        ],
        look.text,
        unit / 220,
      );
    if (!across.includes(false))
      strokeLine(
        pen,
        [
          { x: 0, y: middle.y },
          { x: width, y: middle.y },
        ],
        look.text,
        unit / 220,
      );
    pen.setLineDash([]);
  });
  arena.paddles.forEach(({ side, color }, seat) => {
    if (!state.paddles.some((paddle) => paddle.seat === seat)) {
      withAlpha(pen, 0.3, () => fillRect(pen, edge(arena, side, unit / 120), look.text));
      return;
    }
    withAlpha(pen, 0.07, () => fillRect(pen, edge(arena, side, unit / 14), color));
    const scoreAt = towardsField(middle, side, -(slidesHorizontally(side) ? height : width) / 4);
    withAlpha(pen, 0.22, () => label(pen, String(state.scores[seat] ?? 0), scoreAt, unit / 4.5, color));
  });
}

export function drawFloors(pen: Pen, arena: Arena): void {
  for (const { side } of arena.paddles) fillRect(pen, edge(arena, side, 4), "#3ddc97");
}

function drawAttachments(pen: Pen, paddle: Paddle, side: Side, effects: Set<string | undefined>): void {
  const thickness = Math.min(paddle.width, paddle.height);
  const face = towardsField(centreOf(paddle), side, thickness / 2);
  if (effects.has("sticky_paddle")) {
    const [width, height] = slidesHorizontally(side) ? [paddle.width * 0.9, 3] : [3, paddle.height * 0.9];
    fillRounded(pen, rectAround(face, width, height), 1.5, "#3ddc97");
  }
  if (effects.has("gun")) fillRounded(pen, rectAround(face, thickness * 0.8, thickness * 0.8), 1, "#ffb627");
}

export function drawPaddle(pen: Pen, arena: Arena, state: Snapshot, paddle: Paddle, isOwn: boolean): void {
  const seat = arena.paddles[paddle.seat];
  if (!seat || paddle.hidden) return;
  const effects = runningEffects(arena, state, paddle.seat);
  const thickness = Math.min(paddle.width, paddle.height);
  fillRounded(pen, paddle, thickness / 3, effects.has("frozen_paddle") ? "#cdf1ff" : seat.color);
  const marked = isOwn && (state.paddles.length > 1 || hasSides(arena));
  if (marked) outline(pen, arena.look.text, thickness / 7);
  drawAttachments(pen, paddle, seat.side, effects);
  if (marked && state.phase !== "playing") {
    const size = Math.min(arena.width, arena.height) / 28;
    const gap = thickness / 2 + size * (slidesHorizontally(seat.side) ? 0.9 : 1.7);
    label(pen, "YOU", towardsField(centreOf(paddle), seat.side, gap), size, arena.look.text);
  }
}

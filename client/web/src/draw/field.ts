import type { Arena, Look } from "../protocol/arena.ts";
import type { Ball, Snapshot } from "../protocol/snapshot.ts";
import { drawDropsAndShots, runningEffects } from "./bonuses.ts";
import { drawBlock, drawBrick } from "./obstacles.ts";
import { drawCourt, drawFloors, drawPaddle, hasSides } from "./paddles.ts";
import { fillRect, outline, withAlpha, type Pen } from "./shapes.ts";

const haloColors = { energy_ball: "#56b4e9", explosive_ball: "#ff6b3d", weak_ball: "#9aa3c7", chaos: "#cc79a7" };

function traceBall(pen: Pen, look: Look, { x, y }: Omit<Ball, "id">, radius: number): void {
  pen.beginPath();
  if (look.ball_shape === "square") pen.rect(x - radius, y - radius, 2 * radius, 2 * radius);
  else pen.arc(x, y, radius, 0, 2 * Math.PI);
}

function drawBalls(pen: Pen, look: Look, balls: Ball[]): void {
  let color = "";
  for (const ball of balls) {
    // An outline lies inside the radius, so that a ball is seen to touch what it bounces off.
    const outlineWidth = look.ball_outline ? Math.min(look.outline_width, ball.radius) : 0;
    traceBall(pen, look, ball, ball.radius - outlineWidth / 2);
    if (ball.color !== color) pen.fillStyle = color = ball.color;
    pen.fill();
    if (look.ball_outline && outlineWidth > 0) outline(pen, look.ball_outline, outlineWidth);
  }
}

function drawHalos(pen: Pen, look: Look, balls: Ball[], effects: Set<string | undefined>): void {
  const color = Object.entries(haloColors).find(([effect]) => effects.has(effect))?.[1];
  if (!color) return;
  for (const ball of balls) {
    traceBall(pen, look, ball, ball.radius * 1.5);
    outline(pen, color, ball.radius / 3);
  }
}

export interface FieldView {
  ownSeat?: number | null;
  /** How much of the last picture the background covers; under 1, moving things leave trails. */
  fade?: number;
  /** Drawn over the background and under everything else. */
  underlay?: () => void;
}

/** Draws one moment of any arena, in field coordinates. */
export function drawField(
  pen: Pen,
  arena: Arena,
  state: Snapshot,
  { ownSeat, fade = 1, underlay }: FieldView = {},
): void {
  const { look, width, height } = arena;
  const effects = runningEffects(arena, state, null);
  const dark = effects.has("darkness");
  withAlpha(pen, fade, () => {
    fillRect(pen, { x: 0, y: 0, width, height }, dark ? "#000000" : look.background);
    if (hasSides(arena)) drawCourt(pen, arena, state);
  });
  underlay?.();
  if (!dark) {
    for (const block of arena.blocks) drawBlock(pen, block);
    for (const brick of state.bricks) if (!brick.hidden) drawBrick(pen, look, brick, arena.bricks[brick.id]);
  }
  if (effects.has("floor")) drawFloors(pen, arena);
  drawDropsAndShots(pen, arena, state);
  // One's own goes on top, since team-mates share a rail.
  for (const own of [false, true]) {
    for (const paddle of state.paddles) if ((paddle.seat === ownSeat) === own) drawPaddle(pen, arena, state, paddle, own);
  }
  drawHalos(pen, look, state.balls, effects);
  drawBalls(pen, look, state.balls);
}

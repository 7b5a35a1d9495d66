// What the editor draws over the field, and players do not see. The pen comes with a hairline as its line width.
import type { Pen } from "../draw/shapes.ts";
import { centreOf, type Bonus, type Draft, type Point, type Rect, type Size } from "./draft.ts";
import { arrowSeconds, piecesOf, type Piece } from "./pieces.ts";

const maxGridLines = 200;
const accent = "#ffb627";
const labelSize: Size = { width: 32, height: 14 };

function stroke(pen: Pen, color: string, alpha: number, hairlines: number, trace: () => void): void {
  pen.save();
  Object.assign(pen, { strokeStyle: color, globalAlpha: alpha, lineWidth: pen.lineWidth * hairlines });
  pen.beginPath();
  trace();
  pen.stroke();
  pen.restore();
}

function traceLine(pen: Pen, from: Point, to: Point): void {
  pen.moveTo(from.x, from.y);
  pen.lineTo(to.x, to.y);
}

export function drawGrid(pen: Pen, { width, height }: Size, cell: Size, color: string): void {
  if (width / cell.width > maxGridLines || height / cell.height > maxGridLines) return;
  stroke(pen, color, 0.08, 1, () => {
    for (let x = cell.width; x < width; x += cell.width) traceLine(pen, { x, y: 0 }, { x, y: height });
    for (let y = cell.height; y < height; y += cell.height) traceLine(pen, { x: 0, y }, { x: width, y });
  });
}

export function drawAims(pen: Pen, { balls }: Draft): void {
  stroke(pen, accent, 0.6, 2, () => {
    for (const { x, y, vx = 0, vy = 0 } of balls ?? []) {
      traceLine(pen, { x, y }, { x: x + vx * arrowSeconds, y: y + vy * arrowSeconds });
    }
  });
}

function traceOutline(pen: Pen, { outline }: Piece): void {
  outline.forEach(({ x, y }, index) => (index === 0 ? pen.moveTo(x, y) : pen.lineTo(x, y)));
}

/** Dashes the outlines of the pieces that players do not see. */
export function drawUnseen(pen: Pen, draft: Draft, color: string): void {
  stroke(pen, color, 0.5, 1, () => {
    pen.setLineDash([4 * pen.lineWidth, 4 * pen.lineWidth]);
    for (const piece of piecesOf(draft)) if (!piece.isDrawn) traceOutline(pen, piece);
  });
}

export function drawSelection(pen: Pen, piece: Piece, handleSize: number): void {
  stroke(pen, accent, 1, 2, () => traceOutline(pen, piece));
  pen.fillStyle = accent;
  for (const { at } of piece.handles)
    pen.fillRect(at.x - handleSize / 2, at.y - handleSize / 2, handleSize, handleSize);
}

export function drawCursor(pen: Pen, { x, y, width, height }: Rect): void {
  stroke(pen, accent, 1, 1.5, () => pen.rect(x, y, width, height));
}

/** Veils the invisible bricks, and labels the places of bonuses. */
export function drawSecrets(pen: Pen, draft: Draft, bonuses: Bonus[], background: string): void {
  const label = (name: string, { x, y }: Point): void => {
    const bonus = bonuses.find((known) => known.name.toLowerCase() === name.toLowerCase());
    pen.fillStyle = "#000000b0";
    pen.fillRect(x - labelSize.width / 2, y - labelSize.height / 2, labelSize.width, labelSize.height);
    pen.fillStyle = "#ffffff";
    pen.fillText(bonus?.label ?? name, x, y, labelSize.width - 2);
  };
  pen.save();
  Object.assign(pen, { font: "bold 10px system-ui, sans-serif", textAlign: "center", textBaseline: "middle" });
  for (const brick of draft.bricks ?? []) {
    pen.fillStyle = `${background}b0`;
    if (brick.invisible) pen.fillRect(brick.x, brick.y, brick.width, brick.height);
    if (brick.bonus) label(String(brick.bonus), centreOf(brick));
  }
  pen.globalAlpha = 0.5;
  for (const buried of draft.buried_bonuses ?? []) label(String(buried.bonus), buried);
  pen.restore();
}

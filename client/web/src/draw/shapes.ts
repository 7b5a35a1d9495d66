import type { Point, Rect } from "../protocol/snapshot.ts";

export type Pen = CanvasRenderingContext2D;

export function centreOf({ x, y, width, height }: Rect): Point {
  return { x: x + width / 2, y: y + height / 2 };
}

export function rectAround({ x, y }: Point, width: number, height: number): Rect {
  return { x: x - width / 2, y: y - height / 2, width, height };
}

export function fillRect(pen: Pen, { x, y, width, height }: Rect, color: string): void {
  pen.fillStyle = color;
  pen.fillRect(x, y, width, height);
}

export function fillRounded(pen: Pen, { x, y, width, height }: Rect, radius: number, color: string): void {
  pen.beginPath();
  pen.roundRect(x, y, width, height, radius);
  pen.fillStyle = color;
  pen.fill();
}

export function fillPolygon(pen: Pen, corners: Point[], color: string): void {
  pen.beginPath();
  for (const { x, y } of corners) pen.lineTo(x, y);
  pen.fillStyle = color;
  pen.fill();
}

/** Strokes the path that was last filled. */
export function outline(pen: Pen, color: string, width: number): void {
  pen.strokeStyle = color;
  pen.lineWidth = width;
  pen.stroke();
}

export function strokeLine(pen: Pen, points: Point[], color: string, width: number): void {
  pen.beginPath();
  for (const { x, y } of points) pen.lineTo(x, y);
  outline(pen, color, width);
}

export function label(pen: Pen, text: string, at: Point, sizePx: number, color: string, maxWidth?: number): void {
  pen.font = `700 ${sizePx}px system-ui, "Liberation Sans", sans-serif`;
  pen.textAlign = "center";
  pen.textBaseline = "middle";
  pen.fillStyle = color;
  pen.fillText(text, at.x, at.y + sizePx * 0.05, maxWidth);
}

export function withAlpha(pen: Pen, alpha: number, draw: () => void): void {
  const before = pen.globalAlpha;
  pen.globalAlpha = before * alpha;
  draw();
  pen.globalAlpha = before;
}

/** Near-black or white, whichever reads better on a `#rrggbb` colour. */
export function inkOn(color: string): string {
  const channel = (at: number): number => parseInt(color.slice(at, at + 2), 16);
  return 0.3 * channel(1) + 0.59 * channel(3) + 0.11 * channel(5) > 140 ? "#11131f" : "#ffffff";
}

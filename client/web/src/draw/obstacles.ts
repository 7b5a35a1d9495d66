import type { ArenaBrick, Block, Look } from "../protocol/arena.ts";
import type { Brick, Point, Rect } from "../protocol/snapshot.ts";
import { centreOf, fillPolygon, fillRect, fillRounded, inkOn, label, outline, withAlpha, type Pen } from "./shapes.ts";

export function drawBlock(pen: Pen, block: Block): void {
  if (block.slab) {
    const [dx, dy] = block.slab.offset;
    const swept = (a: Point, b: Point): Point[] => [a, b, { x: b.x + dx, y: b.y + dy }, { x: a.x + dx, y: a.y + dy }];
    const edgeY = dy < 0 ? block.y : block.y + block.height;
    const edgeX = dx < 0 ? block.x : block.x + block.width;
    fillPolygon(pen, swept({ x: block.x, y: edgeY }, { x: block.x + block.width, y: edgeY }), block.slab.underside);
    fillPolygon(pen, swept({ x: edgeX, y: block.y }, { x: edgeX, y: block.y + block.height }), block.slab.end);
  }
  fillRect(pen, block, block.color);
}

/** What sets a brick apart is written on it, so that it does not depend on telling colours apart. */
function markOf(hits: number, kind: Partial<ArenaBrick>): string {
  const signs = [kind.explosive && "✱", kind.chaotic && "≈", kind.grows && "+", kind.heal_every && "↻"].filter(Boolean);
  return (hits > 1 && !kind.armored ? [...signs, hits] : signs).join(" ");
}

function drawRivets(pen: Pen, { x, y, width, height }: Rect, color: string): void {
  const size = Math.min(width, height) / 7;
  for (const left of [x + size * 1.5, x + width - size * 2.5]) {
    for (const top of [y + size * 1.5, y + height - size * 2.5]) {
      fillRect(pen, { x: left, y: top, width: size, height: size }, color);
    }
  }
}

function inset({ x, y, width, height }: Rect, by: number): Rect {
  return { x: x + by, y: y + by, width: width - 2 * by, height: height - 2 * by };
}

export function drawBrick(
  pen: Pen,
  look: Look,
  brick: Omit<Brick, "id" | "hidden">,
  kind: Partial<ArenaBrick> = {},
): void {
  const thickness = Math.min(brick.width, brick.height);
  if (look.brick_outline) {
    const width = Math.min(look.outline_width, thickness / 2);
    fillRounded(pen, inset(brick, width / 2), 0, brick.color);
    if (width > 0) outline(pen, look.brick_outline, width);
  } else {
    // The gap keeps neighbours of one colour apart.
    fillRounded(pen, inset(brick, thickness / 32), thickness / 8, brick.color);
  }
  const mark = markOf(brick.hits, kind);
  if (kind.armored) withAlpha(pen, 0.6, () => drawRivets(pen, brick, inkOn(brick.color)));
  if (mark) label(pen, mark, centreOf(brick), thickness * 0.62, inkOn(brick.color), brick.width * 0.9);
}

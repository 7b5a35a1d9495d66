// What one press, drag and release does with each tool.
import { clamp } from "../draw/shapes.ts";
import { distance, toPoint } from "./arcs.ts";
import type { Brush } from "./brush.ts";
import { isPair, tidy, type Draft, type Path, type Point } from "./draft.ts";
import { paint } from "./painting.ts";
import { pieceAt, pieceWith } from "./pieces.ts";
import { place, placers, type PlacingTool } from "./placing.ts";
import { adopt } from "./supplied.ts";

const maxCellsInOneMove = 200;

export interface Press {
  draft: Draft;
  supplied: Partial<Draft>;
  selected: Path | null;
  brush: Brush;
  at: Point;
  /** How near the pointer must be to take hold of something, in the field's pixels. */
  reach: number;
}

/** Gives the draft, and the piece to select, for each place that the pointer comes to. */
export type Stroke = (to: Point) => { draft: Draft; path: Path | null };

/** To the nearest half of a cell. */
function onGrid({ x, y }: Point, { snap, cell }: Brush): Point {
  const round = (value: number, step: number): number => tidy(Math.round(value / step) * step);
  return { x: round(x, snap ? cell.width / 2 : 1), y: round(y, snap ? cell.height / 2 : 1) };
}

/** Inside the field, and on a wall's end if one is within reach, so that walls join without a gap. */
function snapped(at: Point, { draft, brush, reach }: Press): Point {
  const ends = draft.walls?.flatMap(({ from, to }) => [from, to].filter(isPair).map(toPoint)) ?? [];
  const { x, y } = ends.find((end) => distance(end, at) < reach) ?? onGrid(at, brush);
  return { x: clamp(x, 0, draft.width), y: clamp(y, 0, draft.height) };
}

function painting({ draft, brush, at, reach }: Press): Stroke {
  return (to) => {
    // A quick hand skips cells between two events.
    const cells = Math.abs(to.x - at.x) / brush.cell.width + Math.abs(to.y - at.y) / brush.cell.height;
    const steps = Math.min(2 * Math.ceil(cells) + 1, maxCellsInOneMove);
    for (let step = 1; step <= steps; step++) {
      const share = step / steps;
      draft = paint(draft, { x: at.x + (to.x - at.x) * share, y: at.y + (to.y - at.y) * share }, brush, reach);
    }
    at = to;
    return { draft, path: null };
  };
}

function placing(press: Press, tool: PlacingTool): Stroke {
  const { supplied, brush, at } = press;
  // A first ball takes the place of the supplied one.
  const others = Object.fromEntries(Object.entries(supplied).filter(([list]) => list !== "balls"));
  const draft = adopt(press.draft, placers[tool].list, others);
  const snap = (point: Point): Point => (tool === "Ball" ? point : snapped(point, press));
  return (to) => place(draft, tool, snap(at), snap(to), brush) ?? { draft: press.draft, path: null };
}

function moving(press: Press): Stroke {
  const { supplied, brush, at, reach } = press;
  const selected = pieceWith(press.draft, press.selected);
  // The middle of a small piece moves it, though a handle is within reach too.
  const handle = selected?.handles.find(
    (each) => distance(each.at, at) < (selected.distanceTo(at) > 0 ? reach : reach / 2),
  );
  const path = (handle ? selected : pieceAt({ ...press.draft, ...supplied }, at, reach))?.path ?? null;
  const draft = adopt(press.draft, path?.[0], supplied);
  const piece = pieceWith(draft, path);
  let isDragging = false;
  return (to) => {
    isDragging ||= distance(to, at) > reach / 3;
    if (!piece || !isDragging) return { draft, path };
    const by = onGrid({ x: to.x - at.x, y: to.y - at.y }, brush);
    return { draft: handle?.draggedTo(snapped(to, press)) ?? piece.movedBy(by), path };
  };
}

export function beginStroke(press: Press): Stroke {
  const { tool } = press.brush;
  if (tool === "Move") return moving(press);
  return tool in placers ? placing(press, tool as PlacingTool) : painting(press);
}

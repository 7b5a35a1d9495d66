// The things in a draft that can be picked up, each with its outline and the ways in which it can be dragged.
import { clamp } from "../draw/shapes.ts";
import { curveTowards, distance, distanceToLine, pointAlong, pointsAlong, toPoint } from "./arcs.ts";
import { isPair, tidy, withValue } from "./draft.ts";
import type { Ball, Draft, Paddle, Pair, Path, Point, Rect, Wall } from "./draft.ts";
import { slidesAlong } from "./reshaping.ts";

export type Kind = "wall" | "goal" | "bumper" | "ball" | "paddle" | "block" | "brick" | "spawn";

export interface Handle {
  at: Point;
  draggedTo(to: Point): Draft;
}

export interface Piece {
  kind: Kind;
  path: Path;
  outline: Point[];
  /** Whether players see it. */
  isDrawn: boolean;
  distanceTo(at: Point): number;
  movedBy(by: Point): Draft;
  handles: Handle[];
}

/** A ball's arrow reaches as far as it flies in this time. */
export const arrowSeconds = 0.3;

const maxCurve = 355;
const curveStep = 5;
const defaultRadii = { ball: 10, bumper: 20, spawn: 15 };

const shifted = ([x, y]: Pair, by: Point): Pair => [tidy(x + by.x), tidy(y + by.y)];

/** Moves every wall's end that is at one point, so that a corner stays closed. */
function withCornerAt(draft: Draft, corner: Pair, { x, y }: Point): Draft {
  const follow = (end: Pair): Pair => (String(end) === String(corner) ? [x, y] : end);
  return { ...draft, walls: draft.walls?.map((wall) => ({ ...wall, from: follow(wall.from), to: follow(wall.to) })) };
}

function line(draft: Draft, kind: "wall" | "goal", path: Path, wall: Wall): Piece {
  const outline = pointsAlong(wall);
  const handles = (["from", "to"] as const).map((end) => ({
    at: toPoint(wall[end]),
    draggedTo: (to: Point) =>
      kind === "wall" ? withCornerAt(draft, wall[end], to) : withValue(draft, [...path, end], [to.x, to.y]),
  }));
  const bent = (to: Point): Draft => {
    const curve = clamp(Math.round(curveTowards(wall, to) / curveStep) * curveStep, -maxCurve, maxCurve);
    return withValue(draft, [...path, "curve"], curve || undefined);
  };
  if (kind === "wall") handles.push({ at: pointAlong(wall, 0.5), draggedTo: bent });
  return {
    kind,
    path,
    outline,
    isDrawn: !wall.invisible,
    distanceTo: (at) => Math.max(0, distanceToLine(outline, at) - (wall.thickness ?? 0) / 2),
    movedBy: (by) => withValue(draft, path, { ...wall, from: shifted(wall.from, by), to: shifted(wall.to, by) }),
    handles,
  };
}

function circle(draft: Draft, kind: keyof typeof defaultRadii, path: Path, item: Ball): Piece {
  const { x, y, vx = 0, vy = 0, radius = defaultRadii[kind] } = item;
  const set = (changes: object): Draft => withValue(draft, path, { ...item, ...changes });
  const speed = (length: number): number => Math.round(length / arrowSeconds);
  const rim = {
    at: { x: x + radius, y },
    draggedTo: (to: Point) => set({ radius: Math.round(distance(item, to)) || 1 }),
  };
  const aim = {
    at: { x: x + vx * arrowSeconds, y: y + vy * arrowSeconds },
    draggedTo: (to: Point) => set({ vx: speed(to.x - x), vy: speed(to.y - y) }),
  };
  return {
    kind,
    path,
    outline: [180, -180].flatMap((curve) => {
      const half = pointsAlong({ from: [x - radius, y], to: [x + radius, y], curve });
      return curve > 0 ? half : half.reverse();
    }),
    isDrawn: kind !== "spawn" && !item.invisible,
    distanceTo: (at) => Math.max(0, distance(item, at) - radius),
    movedBy: (by) => {
      const to = { x: clamp(tidy(x + by.x), 0, draft.width), y: clamp(tidy(y + by.y), 0, draft.height) };
      return kind === "spawn" ? withValue(draft, path, [to.x, to.y]) : set(to);
    },
    handles: kind === "spawn" ? [] : distance(aim.at, item) > radius ? [rim, aim] : [rim],
  };
}

/** The paddle, moved and shortened as little as puts it inside the field and on its rail. */
export function onItsRail(paddle: Paddle, draft: Draft): Paddle {
  const fit = (axis: "x" | "y", dimension: "width" | "height") => {
    const [start, end] = slidesAlong(paddle) === dimension && isPair(paddle.rail) ? paddle.rail : [0, draft[dimension]];
    const length = Math.min(paddle[dimension], end - start);
    return { [axis]: tidy(clamp(paddle[axis], start, end - length)), [dimension]: length };
  };
  return { ...paddle, ...fit("x", "width"), ...fit("y", "height") };
}

function rectangle(draft: Draft, kind: "paddle" | "block" | "brick", path: Path, item: Rect): Piece {
  const { x, y, width, height } = item;
  const corner = { x: x + width, y: y + height };
  const set = (changes: Partial<Rect>): Draft =>
    withValue(draft, path, kind === "paddle" ? onItsRail({ ...item, ...changes }, draft) : { ...item, ...changes });
  const stretched = (to: Point): Draft =>
    set({ width: Math.max(1, tidy(to.x - x)), height: Math.max(1, tidy(to.y - y)) });
  return {
    kind,
    path,
    outline: [{ x, y }, { x: corner.x, y }, corner, { x, y: corner.y }, { x, y }],
    // Of several paddles on one side, the picture has only the first.
    isDrawn: kind !== "paddle",
    distanceTo: (at) => distance(at, { x: clamp(at.x, x, corner.x), y: clamp(at.y, y, corner.y) }),
    movedBy: (by) => set({ x: tidy(x + by.x), y: tidy(y + by.y) }),
    handles: [{ at: corner, draggedTo: stretched }],
  };
}

const found = new WeakMap<Draft, Piece[]>();

/** Small things first, since they lie on top. What is too faulty to have a place is left out. */
export function piecesOf(draft: Draft): Piece[] {
  const lines = (kind: "wall" | "goal") =>
    (draft[`${kind}s`] ?? []).flatMap((wall, index) =>
      isPair(wall.from) && isPair(wall.to) ? line(draft, kind, [`${kind}s`, index], wall) : [],
    );
  const circles = (kind: "ball" | "bumper") =>
    (draft[`${kind}s`] ?? []).map((item, index) => circle(draft, kind, [`${kind}s`, index], item));
  const rectangles = (kind: "paddle" | "block" | "brick") =>
    (draft[`${kind}s`] ?? []).map((item, index) => rectangle(draft, kind, [`${kind}s`, index], item));
  const spawns = () =>
    (draft.teams ?? []).flatMap(({ spawns: places }, team) =>
      (Array.isArray(places) ? places : []).flatMap((place, index) =>
        isPair(place) ? circle(draft, "spawn", ["teams", team, "spawns", index], toPoint(place)) : [],
      ),
    );
  const pieces =
    found.get(draft) ??
    [
      circles("ball"),
      spawns(),
      circles("bumper"),
      rectangles("paddle"),
      lines("goal"),
      lines("wall"),
      rectangles("brick"),
      rectangles("block"),
    ].flat();
  found.set(draft, pieces);
  return pieces;
}

export function pieceAt(draft: Draft, at: Point, reach: number): Piece | null {
  let nearest: Piece | null = null;
  for (const piece of piecesOf(draft)) {
    if (piece.distanceTo(at) < (nearest?.distanceTo(at) ?? reach)) nearest = piece;
  }
  return nearest;
}

export function pieceWith(draft: Draft, path: Path | null): Piece | null {
  return (path && piecesOf(draft).find((piece) => piece.path.every((key, index) => key === path[index]))) ?? null;
}

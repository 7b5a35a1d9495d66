// The tools that place one thing with a click or a drag.
import { clamp } from "../draw/shapes.ts";
import { distance } from "./arcs.ts";
import { tidy, withValue, type Draft, type Paddle, type Pair, type Path, type Point } from "./draft.ts";
import type { Brush } from "./brush.ts";
import { arrowSeconds, onItsRail } from "./pieces.ts";
import { slidesAlong } from "./reshaping.ts";

export interface Placed {
  draft: Draft;
  path: Path;
}

interface Drag {
  from: Point;
  to: Point;
  /** Whether this is the copy that the mirror makes. */
  isImage: boolean;
}

type Placer = (draft: Draft, drag: Drag, brush: Brush) => Placed | null;

const arcDegrees = 90;
const bumperRadius = 20;
const bumperRestitution = 1.5;

const toPair = ({ x, y }: Point): Pair => [x, y];
const teamFor = ({ isImage }: Drag, { team }: Brush): number => (isImage ? 1 - team : team);

function appended(draft: Draft, list: "walls" | "goals" | "bumpers" | "balls", item: object): Placed {
  const items = draft[list] ?? [];
  return { draft: { ...draft, [list]: [...items, item] }, path: [list, items.length] };
}

function placeLine(draft: Draft, list: "walls" | "goals", { from, to, isImage }: Drag, rest: object): Placed | null {
  if (distance(from, to) === 0) return null;
  // A mirror turns left into right, and a wall bulges to its left.
  const [start, end] = isImage ? [to, from] : [from, to];
  return appended(draft, list, { from: toPair(start), to: toPair(end), ...rest });
}

const placeBumper: Placer = (draft, { from, to }, { color }) => {
  const radius = Math.round(distance(from, to)) || bumperRadius;
  return appended(draft, "bumpers", { ...from, radius, restitution: bumperRestitution, color });
};

/** Without an aim, a ball gets a speed that suits the field; on a pitch it waits for the kick-off. */
const placeBall: Placer = (draft, { from, to, isImage }, { radius, color }) => {
  if (isImage) return null;
  const inside = (value: number, size: number): number => Math.round(clamp(value, radius, size - radius));
  const speed = draft.mode === "goals" ? 0 : Math.round(Math.min(draft.width, draft.height) / 2.5);
  const [vx, vy] =
    distance(from, to) > radius
      ? [to.x - from.x, to.y - from.y].map((length) => Math.round(length / arrowSeconds))
      : [speed, -speed];
  const place = { x: inside(from.x, draft.width), y: inside(from.y, draft.height) };
  return appended(draft, "balls", { ...place, vx, vy, radius, color });
};

const placeSpawn: Placer = (draft, drag, brush) => {
  const team = teamFor(drag, brush);
  if (!draft.teams?.[team]) return null;
  const spawns = draft.teams[team].spawns ?? [];
  const list = ["teams", team, "spawns"];
  return { draft: withValue(draft, list, [...spawns, toPair(drag.to)]), path: [...list, spawns.length] };
};

/** On the nearest side, in place of the paddles there unless they are a team's. */
const placePaddle: Placer = (draft, { to: { x, y } }) => {
  const gaps = { left: x, right: draft.width - x, top: y, bottom: draft.height - y };
  const [side] = Object.entries(gaps).reduce((nearest, gap) => (gap[1] < nearest[1] ? gap : nearest));
  const along = slidesAlong({ side });
  const size = { width: 12, height: 12, [along]: Math.round(draft[along] / 6) || 1 };
  const paddles = draft.paddles ?? [];
  const isReplaced = (other: Paddle): boolean => !draft.teams?.length && (other.side ?? "bottom") === side;
  const replaced = paddles.find(isReplaced);
  const { width, height } = replaced ?? size;
  const paddle = onItsRail({ ...replaced, side, x: x - width / 2, y: y - height / 2, width, height }, draft);
  const kept = paddles.filter((other) => other === replaced || !isReplaced(other));
  const seat = replaced ? kept.indexOf(replaced) : kept.length;
  const seated = withValue({ ...draft, paddles: kept }, ["paddles", seat], paddle);
  return { draft: withValue(seated, ["seats"], undefined), path: ["paddles", seat] };
};

export const placers = {
  Ball: { list: "balls", place: placeBall },
  Wall: { list: "walls", place: (draft, drag, { color }) => placeLine(draft, "walls", drag, { color }) },
  Arc: {
    list: "walls",
    place: (draft, drag, { color }) => placeLine(draft, "walls", drag, { curve: arcDegrees, color }),
  },
  Bumper: { list: "bumpers", place: placeBumper },
  Goal: {
    list: "goals",
    place: (draft, drag, brush) => placeLine(draft, "goals", drag, { team: teamFor(drag, brush) }),
  },
  Spawn: { list: "teams", place: placeSpawn },
  Paddle: { list: "paddles", place: placePaddle },
} satisfies Record<string, { list: string; place: Placer }>;

export type PlacingTool = keyof typeof placers;

export function place(draft: Draft, tool: PlacingTool, from: Point, to: Point, brush: Brush): Placed | null {
  const placed = placers[tool].place(draft, { from, to, isImage: false }, brush);
  const image = ({ x, y }: Point): Point => ({ x: tidy(draft.width - x), y });
  const isItsOwnImage = [from, to].some((end) => distance(image(from), end) === 0);
  if (!placed || !brush.mirror || isItsOwnImage) return placed;
  const both = placers[tool].place(placed.draft, { from: image(from), to: image(to), isImage: true }, brush);
  return both ? { ...placed, draft: both.draft } : placed;
}

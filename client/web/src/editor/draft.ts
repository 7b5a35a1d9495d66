import type { Arena, ArenaBrick, Block } from "../protocol/arena.ts";
import type { Ball, Point, Rect } from "../protocol/snapshot.ts";

/**
 * An arena file as its author wrote it, without the defaults. Keys that the editor has no control for pass through
 * untouched. Drafts are never changed in place, so that the history can share their parts.
 */
export interface Draft {
  [key: string]: unknown;
  width: number;
  height: number;
  bricks?: (Rect & Partial<ArenaBrick>)[];
  blocks?: (Rect & Partial<Block>)[];
  balls?: (Point & Partial<Ball>)[];
  buried_bonuses?: (Point & { bonus: string })[];
}

export const blankDraft: Draft = { format: 1, name: "my-arena", mode: "breakout", width: 640, height: 480 };

export function isDraft(value: unknown): value is Draft {
  const draft = value as Draft | null;
  if (typeof draft?.width !== "number" || typeof draft.height !== "number") return false;
  const isList = (list: unknown): boolean =>
    Array.isArray(list) && list.every((item) => typeof item === "object" && item);
  return [draft.bricks, draft.blocks, draft.balls, draft.buried_bonuses].every((list) => isList(list ?? []));
}

export type Path = readonly (string | number)[];

export function valueAt(root: unknown, path: Path): unknown {
  return path.reduce((value, key) => (value as Record<string, unknown> | undefined)?.[key], root);
}

/** A copy with one value changed. Undefined removes the key, which brings back its default. */
export function withValue<Root>(root: Root, [key, ...rest]: Path, value: unknown): Root {
  if (key === undefined) return value as Root;
  const changed = withValue(valueAt(root, [key]), rest, value);
  // The format's only arrays of numbers are pairs.
  if (typeof key === "number") return Object.assign([0, 0], root, { [key]: changed ?? 0 });
  const copy: Record<string, unknown> = { ...root, [key]: changed };
  if (changed === undefined) delete copy[key];
  return copy as Root;
}

/** The draft as it is drawn: its own shapes at once, on the rest as the server last read it. */
export function pictureOf(draft: Draft, lastRead: Arena): Arena {
  const balls = draft.balls?.map((ball) => ({ vx: 0, vy: 0, radius: 10, color: "#f5f5f5", ...ball })) ?? [];
  return {
    ...lastRead,
    width: draft.width,
    height: draft.height,
    bricks: draft.bricks?.map((brick) => ({ hits: 1, color: "#e4572e", ...brick }) as ArenaBrick) ?? [],
    blocks: draft.blocks?.map((block) => ({ color: "#7c7e97", slab: null, ...block })) ?? [],
    balls: balls.length === 0 && lastRead.seats > 0 ? lastRead.balls : balls,
  };
}

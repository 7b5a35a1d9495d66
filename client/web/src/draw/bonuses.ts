import type { Arena, Bonus } from "../protocol/arena.ts";
import type { Point, Snapshot } from "../protocol/snapshot.ts";
import { fillRounded, inkOn, label, outline, rectAround, type Pen } from "./shapes.ts";

// As in shared/arena/bonus.hpp.
const dropWidthPx = 36;
const dropHeightPx = 16;
const shotSizePx = 6;

/** Harmful bonuses are square and the others round, for those who cannot tell red from green. */
export function drawBonus(pen: Pen, bonus: Pick<Bonus, "kind" | "color" | "label">, at: Point): void {
  fillRounded(
    pen,
    rectAround(at, dropWidthPx, dropHeightPx),
    bonus.kind === "harmful" ? 0 : dropHeightPx / 2,
    bonus.color,
  );
  outline(pen, "#ffffffcc", 1);
  label(pen, bonus.label, at, 10.5, inkOn(bonus.color), dropWidthPx - 6);
}

export function drawDropsAndShots(pen: Pen, arena: Arena, state: Snapshot): void {
  for (const drop of state.drops) {
    const bonus = arena.bonuses[drop.bonus];
    if (bonus) drawBonus(pen, bonus, drop);
  }
  for (const shot of state.shots) fillRounded(pen, rectAround(shot, shotSizePx, shotSizePx), 2, "#ffb627");
}

/** The effects that run on the whole game, or with a seat, on its paddle. */
export function runningEffects(arena: Arena, state: Snapshot, seat: number | null): Set<string | undefined> {
  return new Set(
    state.effects.filter((effect) => effect.seat === seat).map(({ bonus }) => arena.bonuses[bonus]?.effect),
  );
}

import type { Arena, Pair } from "../protocol/arena.ts";
import type { Ball, Snapshot } from "../protocol/snapshot.ts";

const maxSampleBalls = 200;
const anyColors = ["#56b4e9", "#e69f00", "#2fc79b", "#cc79a7", "#f0e442", "#ff6b6b"];

/** Balls that suggest what the spawners will make. The real ones depend on a room's seed. */
function sampleBalls({ spawners, width, height }: Arena): Omit<Ball, "id">[] {
  let seed = 7;
  const draw = ([min, max]: Pair): number => {
    seed = (seed * 48271) % 0x7fffffff;
    return min + ((max - min) * (seed % 1000)) / 1000;
  };
  const spread = (range: Pair | null, size: number, radius: number): number => {
    const [min, max] = range ?? [0, size];
    // Balls from a single point would hide each other.
    const scatter = min === max ? draw([-1, 1]) * draw([0, size * 0.45]) : 0;
    return Math.min(Math.max(draw([min, max]) + scatter, radius), size - radius);
  };
  return spawners.flatMap((spawner) => {
    const count = Math.min(spawner.every > 0 ? spawner.keep : spawner.count, maxSampleBalls);
    const colors = spawner.colors.length > 0 ? spawner.colors : anyColors;
    return Array.from({ length: count }, (_, index) => {
      const radius = draw(spawner.radius);
      const place = { x: spread(spawner.x, width, radius), y: spread(spawner.y, height, radius) };
      return { ...place, vx: 0, vy: 0, radius, color: colors[index % colors.length] ?? "#ffffff" };
    });
  });
}

/** Roughly how an arena looks as it starts, for previews and the editor. */
export function openingState(arena: Arena): Snapshot {
  return {
    tick: 0,
    phase: "playing",
    balls: [...arena.balls, ...sampleBalls(arena)].map((ball, id) => ({ ...ball, id })),
    bricks: arena.bricks.map((brick, id) => ({ ...brick, id, hidden: brick.invisible })),
    paddles: arena.paddles
      .map((paddle, seat) => ({ ...paddle, seat, hidden: false }))
      .filter(({ side }, seat) => arena.paddles.findIndex((other) => other.side === side) === seat),
    scores: [],
    lives: null,
    countdown: 0,
    outcome: "none",
    winner: null,
    drops: [],
    shots: [],
    effects: [],
  };
}

import assert from "node:assert/strict";
import { test } from "node:test";
import { loadModule } from "./support/load_module.js";
import { trajectories, whole } from "./support/vectors.js";

const { PaddlePath } = await loadModule("core/own_paddle.ts");
const { BallForecast } = await loadModule("core/ball_forecast.ts");
const { ballBetween } = await loadModule("core/interpolation.ts");
const { findEvents } = await loadModule("core/events.ts");

// Less than the 1/8 px by which the stream itself may misplace a ball.
const tolerancePixels = 0.1;

for (const { arena, stretches } of trajectories) {
  test(`the predicted paddle and ball follow the C++ rules in "${arena.name}"`, () => {
    assert.ok(stretches.length > 0);
    for (const { start, steps } of stretches) {
      const newest = whole(start);
      const inputs = steps.map(([kind, value], index) => ({ kind, value, tick: start.tick + index + 1 }));
      const path = new PaddlePath(arena, arena.paddles[0], newest, newest.paddles[0], inputs, inputs.at(-1).tick);
      const forecast = new BallForecast(arena, newest, path);
      for (const [index, [, , ...expected]] of steps.entries()) {
        const { tick } = inputs[index];
        const found = [path.paddle(tick), forecast.ball(start.balls[0].id, tick)].flatMap(({ x, y }) => [x, y]);
        const error = Math.hypot(...found.map((value, place) => value - expected[place]));
        assert.ok(error < tolerancePixels, `tick ${tick}: ${found} is not ${expected}`);
      }
    }
  });
}

test("a ball that bounced between two snapshots is drawn touching the wall", () => {
  const ball = ballBetween({ x: 20, y: 0, vx: -600, vy: 300 }, { x: 16, y: 10, vx: 600, vy: 300 }, 1 / 30, 0.6);
  assert.ok(Math.hypot(ball.x - 8, ball.y - 6) < 1e-9);
});

test("hits, goals and broken bricks are found between frames, but not in a restart", () => {
  const { arena, stretches } = trajectories[0];
  const ball = { id: 0, x: 45, y: 225, vx: -300, vy: 0, radius: 8 };
  const paddles = [{ seat: 0, x: 24, y: 185, width: 12, height: 80 }];
  const brick = { id: 0, x: 0, y: 0, width: 10, height: 10, hits: 2 };
  const before = { ...whole(stretches[0].start), balls: [ball], paddles, bricks: [brick], scores: [0, 0], lives: 3 };
  const found = (changes) =>
    findEvents(arena, before, { ...before, ...changes }).map(({ kind, seat }) => `${kind} ${seat ?? ""}`.trim());

  assert.deepEqual(found({}), []);
  assert.deepEqual(found({ balls: [{ ...ball, vx: 300 }] }), ["paddle_hit 0"]);
  assert.deepEqual(found({ balls: [{ ...ball, x: 400, vx: 300 }] }), ["bounce"]);
  assert.deepEqual(found({ scores: [0, 1], phase: "finished" }), ["finished", "goal 1"]);
  assert.deepEqual(found({ lives: 2, bricks: [{ ...brick, hits: 1 }] }), ["life_lost", "brick_hit"]);
  assert.deepEqual(found({ bricks: [] }), ["brick_broken"]);
  assert.deepEqual(found({ bricks: [], phase: "waiting" }), []);
});

import { slidesHorizontally } from "../protocol/arena.ts";
import type { Arena, ArenaPaddle } from "../protocol/arena.ts";
import type { Command } from "../protocol/messages.ts";
import type { Paddle, Snapshot } from "../protocol/snapshot.ts";
import { Correction } from "./correction.ts";
import { clamp, mix } from "./geometry.ts";
import { stepPaddle } from "./paddle_motion.ts";
import { effectRuns, findPaddle } from "./snapshot_queries.ts";

const stillPixels = 0.01;

export interface Input extends Command {
  tick: number;
}

/** Where one's own paddle stands at each tick from a snapshot's on, on the inputs that the server has yet to show. */
export class PaddlePath {
  readonly firstTick: number;
  private readonly axis: "x" | "y";
  private readonly places: number[];

  constructor(
    arena: Arena,
    readonly rules: ArenaPaddle,
    newest: Snapshot,
    readonly start: Paddle,
    inputs: readonly Input[],
    readonly lastTick: number,
  ) {
    this.firstTick = newest.tick;
    this.axis = slidesHorizontally(rules.side) ? "x" : "y";
    const length = this.axis === "x" ? start.width : start.height;
    const held = newest.phase === "paused" || effectRuns(arena, newest, "frozen_paddle", start.seat);
    let centre = start[this.axis] + length / 2;
    let command: Command = { kind: "move", value: 0 };
    this.places = [start[this.axis]];
    for (let tick = newest.tick + 1, next = 0; tick <= lastTick; tick++) {
      for (let input; (input = inputs[next]) && input.tick <= tick; next++) command = input;
      if (!held) centre = stepPaddle(rules, centre, length, command);
      this.places.push(centre - length / 2);
    }
  }

  /** Along the rail. */
  place(tick: number): number {
    const ticks = clamp(tick, this.firstTick, this.lastTick) - this.firstTick;
    const [from = 0, to = from] = this.places.slice(ticks, ticks + 2);
    return mix(from, to, ticks % 1);
  }

  paddle(tick: number, shift = 0): Paddle {
    return { ...this.start, [this.axis]: this.place(tick) + shift };
  }
}

/** The player's own paddle, run ahead of the newest snapshot. */
export class OwnPaddle {
  /** The one in force at the newest snapshot, and all after it. */
  private inputs: Input[] = [];
  private path: PaddlePath | undefined;
  private drawnTick = 0;
  private readonly correction = new Correction();

  constructor(
    private readonly arena: Arena,
    private readonly seat: number,
  ) {}

  /** Runs the paddle to `futureTick`, if there is one. There is an `input` to send when the steering has changed. */
  advance(
    newest: Snapshot,
    futureTick: number,
    steering: Command | null,
    elapsed: number,
  ): { drawn: Paddle; path: PaddlePath; input: Input | null } | null {
    const rules = this.arena.paddles[this.seat];
    const start = findPaddle(newest, this.seat);
    if (!rules || !start) return null;
    const runningTick = Math.floor(futureTick) + 1;
    const run = () => new PaddlePath(this.arena, rules, newest, start, this.inputs, runningTick);

    while ((this.inputs[1]?.tick ?? Infinity) <= newest.tick) this.inputs.shift();
    if (futureTick < this.drawnTick - 1) {
      // The clock has jumped back, and steering must not wait for it to pass the old stamps again.
      this.inputs = [];
      this.path = undefined;
      this.drawnTick = 0;
    }
    if (this.path && this.path.firstTick !== newest.tick) this.correct(this.path, run());

    const input = steering && this.stamp(steering, runningTick);
    const path = (this.path = run());
    this.drawnTick = futureTick;
    return { drawn: path.paddle(futureTick, this.correction.fade(elapsed).x), path, input };
  }

  private correct(shown: PaddlePath, right: PaddlePath): void {
    const tick = Math.max(this.drawnTick, right.firstTick);
    if (tick <= shown.lastTick) this.correction.add(shown.place(tick) - right.place(tick), 0);
    this.path = right;
  }

  /**
   * A tick that has been partly drawn keeps its input, or the paddle would twitch and a drawn hit could become a miss.
   * The exception is a paddle at rest, so that the first move shows at once even with several frames to a tick.
   */
  private stamp(steering: Command, runningTick: number): Input | null {
    const last = this.inputs.at(-1);
    if (last?.kind === steering.kind && last.value === steering.value) return null;
    const undrawn = Math.floor(this.drawnTick) + 2;
    const atRest = !this.path || Math.abs(this.path.place(undrawn - 1) - this.path.place(undrawn - 2)) < stillPixels;
    // After a slow frame the input reaches back one tick, and no further: it would come too late for those.
    const tick = Math.max(atRest ? Math.min(undrawn, runningTick) : undrawn, runningTick - 1);
    if (tick > runningTick || (last && tick <= last.tick)) return null;
    const input = { ...steering, tick };
    this.inputs.push(input);
    return input;
  }
}

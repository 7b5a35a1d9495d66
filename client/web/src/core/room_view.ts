import type { Arena } from "../protocol/arena.ts";
import type { Command } from "../protocol/messages.ts";
import { ticksPerSecond } from "../protocol/snapshot.ts";
import type { Snapshot } from "../protocol/snapshot.ts";
import { BallBlend } from "./ball_blend.ts";
import type { Moment } from "./ball_blend.ts";
import { findEvents } from "./events.ts";
import type { Frame } from "./frame.ts";
import { clamp } from "./geometry.ts";
import { OwnPaddle } from "./own_paddle.ts";
import type { Input } from "./own_paddle.ts";
import { Timeline } from "./timeline.ts";

/** Bounds the work of one frame, and the inputs kept, whatever the server says about the time. */
const maxPredictionTicks = 10 * ticksPerSecond;
/** After a longer gap between frames, as in a hidden tab, what happened meanwhile is no longer news. */
const longestEventfulFrameSeconds = 0.5;

/** Turns one arena's snapshots into frames, for a player or a spectator. */
export class RoomView {
  readonly timeline: Timeline;
  /** As last drawn. */
  state: Snapshot;

  private paddle: OwnPaddle | null = null;
  private readonly blend = new BallBlend();
  private pastTick: number | null = null;

  constructor(
    readonly arena: Arena,
    first: Snapshot,
    private readonly predictsBalls: boolean,
  ) {
    this.timeline = new Timeline((this.state = first));
  }

  setSeat(seat: number | null): void {
    this.paddle = seat === null ? null : new OwnPaddle(this.arena, seat);
    this.blend.forget();
  }

  /** The frame, and the input to send if there is one. While `frozen`, only one's own paddle moves. */
  advance(clocks: Moment, steering: Command | null, frozen: boolean): Frame & { input?: Input | null } {
    const { arena, timeline, state: before } = this;
    const { newest } = timeline;
    const { elapsed } = clocks;
    const futureTick = clamp(clocks.futureTick, newest.tick, newest.tick + maxPredictionTicks);
    const pastTick = clamp(clocks.pastTick, this.pastTick ?? 0, futureTick);
    const own = this.paddle?.advance(newest, futureTick, steering, elapsed);

    const followsOn = this.pastTick !== null;
    const redraws = !frozen || !followsOn;
    const state = (this.state = { ...(redraws ? timeline.read(pastTick) : before) });
    if (redraws) this.pastTick = pastTick;
    if (redraws && own && this.predictsBalls && state.phase === "playing") {
      state.balls = this.blend.apply(arena, timeline, own.path, { pastTick, futureTick, elapsed }, state.balls);
    } else {
      this.blend.forget();
    }
    state.paddles = state.paddles.map((paddle) => (paddle.seat === own?.drawn.seat ? own.drawn : paddle));
    timeline.forgetBefore(pastTick);

    const eventful = redraws && followsOn && elapsed < longestEventfulFrameSeconds;
    return { state, events: eventful ? findEvents(arena, before, state) : [], input: own?.input };
  }
}

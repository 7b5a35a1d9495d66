import { slidesHorizontally } from "../protocol/arena.ts";
import type { Arena, Side } from "../protocol/arena.ts";
import { ticksPerSecond } from "../protocol/snapshot.ts";
import type { Ball } from "../protocol/snapshot.ts";
import { BallForecast, rides } from "./ball_forecast.ts";
import { Correction } from "./correction.ts";
import { clamp, mix } from "./geometry.ts";
import { coasted } from "./interpolation.ts";
import type { PaddlePath } from "./own_paddle.ts";
import { isStill } from "./snapshot_queries.ts";
import type { Timeline } from "./timeline.ts";

// docs/lag.md explains these numbers, which client/core/ball_blend.cpp shares.
const maxBalls = 32;
const nearShare = 0.15;
const farShare = 0.9;
const easingTicks = 4;
const minExtraPace = -0.6;
const maxExtraPace = 1.5;
const maxPaceChangePerTick = 0.1;

/** One frame's place on the room's clock. */
export interface Moment {
  pastTick: number;
  futureTick: number;
  /** Seconds since the frame before. */
  elapsed: number;
}

interface Track {
  weight: number;
  /** How much faster than the clock the ball's own time runs. */
  extraPace: number;
  tick: number;
  /** At `tick`, as was then believed. */
  ball: Ball;
  correction: Correction;
}

/** 0 at the guarded side of the field and 1 at the opposite one. */
function shareAcross(arena: Arena, side: Side, ball: Ball): number {
  const share = slidesHorizontally(side) ? ball.y / arena.height : ball.x / arena.width;
  return side === "left" || side === "top" ? share : 1 - share;
}

function wantedWeight(arena: Arena, own: PaddlePath, ball: Ball, futureTick: number): number {
  // Only the server knows when a waiting ball will start, so it waits in the past.
  if (isStill(ball)) return rides(ball, own.paddle(futureTick)) || rides(ball, own.start) ? 1 : 0;
  // Looking ahead makes up for the time that easing takes.
  const share = shareAcross(arena, own.rules.side, coasted(ball, easingTicks / ticksPerSecond));
  return clamp((farShare - share) / (farShare - nearShare), 0, 1);
}

function easeWeight(track: Track, wanted: number, moment: Moment): void {
  const span = Math.max(moment.futureTick - moment.pastTick, 1);
  const ticks = moment.elapsed * ticksPerSecond;
  const pace = clamp(((wanted - track.weight) * span) / Math.max(easingTicks, ticks), minExtraPace, maxExtraPace);
  track.extraPace += clamp(pace - track.extraPace, -maxPaceChangePerTick * ticks, maxPaceChangePerTick * ticks);
  track.weight = clamp(track.weight + (track.extraPace * ticks) / span, 0, 1);
}

/**
 * Draws each ball at its own moment, `past + weight × (future − past)`: in the past at the far side, where other
 * people's paddles are drawn, and in the future at one's own paddle. A hit that is drawn is then a hit that is scored.
 */
export class BallBlend {
  private tracks = new Map<number, Track>();

  forget(): void {
    this.tracks.clear();
  }

  /** `balls` were read from `timeline` at the past tick. In a crowd, only those nearest to one's own side are moved. */
  apply(arena: Arena, timeline: Timeline, own: PaddlePath, moment: Moment, balls: Ball[]): Ball[] {
    const across = (ball: Ball) => shareAcross(arena, own.rules.side, ball);
    const nearest = new Set([...balls].sort((a, b) => across(a) - across(b)).slice(0, maxBalls));
    const forecast = new BallForecast(arena, timeline.newest, own);
    const known = this.tracks;
    this.tracks = new Map();

    return balls.map((ball) => {
      if (!nearest.has(ball)) return ball;
      const believedAt = (tick: number) =>
        (tick >= timeline.newest.tick ? forecast.ball(ball.id, tick) : null) ?? timeline.ball(ball.id, tick) ?? ball;

      let track = known.get(ball.id);
      if (track) {
        const right = believedAt(track.tick);
        track.correction.add(track.ball.x - right.x, track.ball.y - right.y);
        easeWeight(track, wantedWeight(arena, own, track.ball, moment.futureTick), moment);
      } else {
        // A new track starts in the past, where its ball has been drawn so far.
        track = { weight: 0, extraPace: 0, tick: 0, ball, correction: new Correction() };
      }
      this.tracks.set(ball.id, track);
      track.tick = mix(moment.pastTick, moment.futureTick, track.weight);
      track.ball = believedAt(track.tick);
      const offset = track.correction.fade(moment.elapsed);
      return { ...track.ball, x: track.ball.x + offset.x, y: track.ball.y + offset.y };
    });
  }
}

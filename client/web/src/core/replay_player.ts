import type { Arena } from "../protocol/arena.ts";
import type { Roster } from "../protocol/messages.ts";
import { ReplayReader } from "../protocol/replay_reader.ts";
import type { ReplayFrame } from "../protocol/replay_reader.ts";
import { readArena } from "../protocol/shapes.ts";
import { ticksPerSecond, ticksPerSnapshot } from "../protocol/snapshot.ts";
import type { Snapshot } from "../protocol/snapshot.ts";
import { findEvents } from "./events.ts";
import type { Frame } from "./frame.ts";
import { clamp } from "./geometry.ts";
import { interpolate } from "./interpolation.ts";

const framesPerSecond = ticksPerSecond / ticksPerSnapshot;
const minSpeed = 0.125;
const maxSpeed = 16;

interface Loaded extends ReplayFrame {
  index: number;
  arena: Arena;
  /** The next snapshot, or the same one if the game does not run on into that. */
  to: Snapshot;
}

/** Plays an uncompressed replay on the caller's clock, in seconds. It starts playing, and pauses at the end. */
export class ReplayPlayer {
  paused = false;
  speed = 1;
  position = 0;
  /** Whether the file stops before its game did. */
  cutOff: boolean;
  readonly goalMarks: number[];

  private readonly reader: ReplayReader;
  private lastIndex: number;
  private loaded: Loaded;
  private drawn: { at: number; state: Snapshot; arena: Arena } | null = null;

  /** Throws an Error that says why, if there is nothing to play. */
  constructor(bytes: Uint8Array) {
    this.reader = new ReplayReader(bytes);
    this.cutOff = this.reader.cutOff;
    this.lastIndex = this.reader.frameCount - 1;
    this.goalMarks = this.reader.marks
      .filter(({ kind, frame }) => kind !== "level" && frame <= this.lastIndex)
      .map(({ frame }) => frame / framesPerSecond);
    this.loaded = this.load(0);
  }

  get duration(): number {
    return this.lastIndex / framesPerSecond;
  }

  /** As of the last frame. */
  get arena(): Arena {
    return this.loaded.arena;
  }

  get roster(): Roster {
    const present = { connected: true, ready: false, muted: false, pauses_left: null };
    const players = this.loaded.players.map((player) => ({ id: player.seat, ...player, ...present }));
    const settings = { chat: false, spawn: false, winner_stays: false };
    const nobodyElse = { spectators: 0, watchers: [], queue: [], host: null };
    return { type: "roster", players, ...nobodyElse, settings, pause: null, level: null };
  }

  /** Playing on from the end starts again. */
  setPaused(paused: boolean): void {
    if (!paused && this.position >= this.duration) this.seek(0);
    this.paused = paused;
  }

  setSpeed(speed: number): void {
    this.speed = clamp(speed, minSpeed, maxSpeed);
  }

  seek(position: number): void {
    this.position = clamp(position, 0, this.duration);
    this.drawn = null;
  }

  frame(now: number): Frame {
    const before = this.drawn;
    if (before && !this.paused) this.position = clamp(this.position + (now - before.at) * this.speed, 0, this.duration);
    // The nudge keeps the time of a whole frame from rounding down to the frame before.
    const frames = this.position * framesPerSecond + 1e-6;
    try {
      if (Math.floor(frames) !== this.loaded.index) this.loaded = this.load(Math.floor(frames), this.loaded);
    } catch {
      // A damaged replay ends, like one that was cut off, at the last frame that could be shown.
      this.cutOff = true;
      this.lastIndex = this.loaded.index;
      this.position = this.duration;
    }
    if (this.position >= this.duration) this.paused = true;

    const { snapshot, to, arena } = this.loaded;
    const state = interpolate(snapshot, to, frames % 1);
    this.drawn = { at: now, state, arena };
    return { state, events: before?.arena === arena ? findEvents(arena, before.state, state) : [] };
  }

  private load(index: number, last?: Loaded): Loaded {
    const from = this.reader.read(index);
    const arena = last?.arenaJson === from.arenaJson ? last.arena : readArena(JSON.parse(from.arenaJson));
    return { ...from, index, arena, to: this.following(from, index) ?? from.snapshot };
  }

  private following(from: ReplayFrame, index: number): Snapshot | null {
    try {
      const { arenaJson, snapshot } = this.reader.read(Math.min(index + 1, this.lastIndex));
      return arenaJson === from.arenaJson && snapshot.tick === from.snapshot.tick + ticksPerSnapshot ? snapshot : null;
    } catch {
      return null; // The damage is dealt with when that frame's turn comes.
    }
  }
}

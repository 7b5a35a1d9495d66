// Two readings of the room's clock, in fractional ticks: the past that there are snapshots for, and the future in which
// an input sent now will act. docs/lag.md explains the numbers, which client/core/clocks.cpp shares.
import type { Pong } from "../protocol/messages.ts";
import { ticksPerSecond, ticksPerSnapshot } from "../protocol/snapshot.ts";
import { clamp } from "./geometry.ts";

const slewTimeTicks = 30;
const maxSlew = 0.15;
const jumpErrorTicks = 30;
const coveredSnapshots = 0.9;
const coveredPongs = 0.75;
const pastMarginTicks = 0.75;
const wantedLeadTicks = 2;
const burstGapSeconds = 0.002;
const maxUnansweredPings = 64;

class RecentSamples {
  private readonly samples: number[] = [];

  constructor(private readonly capacity: number) {}

  /** Adds a sample, and returns the one that `share` of the recent ones do not exceed. */
  add(sample: number, share: number): number {
    if (this.samples.push(sample) > this.capacity) this.samples.shift();
    return Float64Array.from(this.samples).sort()[Math.floor(share * (this.samples.length - 1))] ?? sample;
  }
}

/** The local clock plus an offset. It reaches a new offset by running a little fast or slow, unless that is far off. */
class SlewedClock {
  protected aim = 0;
  private reached: number | undefined;
  private advancedAt = 0;

  protected get offset(): number {
    return this.reached ?? this.aim;
  }

  advance(now: number): number {
    const error = this.aim - this.offset;
    const elapsedTicks = Math.max(now - this.advancedAt, 0) * ticksPerSecond;
    const reach = Math.min(Math.abs(error) / slewTimeTicks, maxSlew) * elapsedTicks;
    this.reached = Math.abs(error) > jumpErrorTicks ? this.aim : this.offset + clamp(error, -reach, reach);
    this.advancedAt = now;
    return now * ticksPerSecond + this.reached;
  }
}

/** Runs just late enough that the next snapshot is nearly always there when it is needed. */
export class PastClock extends SlewedClock {
  private readonly neededDelays = new RecentSamples(64);
  private newestTick: number | undefined;
  private newestArrived = -Infinity;

  noteSnapshot(tick: number, arrived: number): void {
    // Snapshots that were held up together come in a burst, which is one piece of news about the link.
    if (arrived - this.newestArrived >= burstGapSeconds) {
      const delay = arrived * ticksPerSecond - (this.newestTick ?? tick - ticksPerSnapshot);
      this.aim = -this.neededDelays.add(delay, coveredSnapshots) - pastMarginTicks;
    }
    this.newestTick = tick;
    this.newestArrived = arrived;
  }
}

/** The offset at which something sent at `sent`, which reached the server at `tick`, would have had the wanted lead. */
function offsetToReach(tick: number, sent: number): number {
  return tick - sent * ticksPerSecond + wantedLeadTicks;
}

/** Runs just early enough that inputs nearly always reach the server before their tick. */
export class FutureClock extends SlewedClock {
  roundTrip: number | null = null;

  private readonly neededOffsets = new RecentSamples(16);
  private readonly roundTrips = new RecentSamples(7);
  private unanswered: { id: number; sent: number; offset: number }[] = [];
  private nextPingId = 0;
  private offsetAtLastPing: number;

  /** `tick` is the server's at a moment when something sent at `sent` reached it. */
  constructor(tick: number, sent: number) {
    super();
    this.offsetAtLastPing = this.aim = this.neededOffsets.add(offsetToReach(tick, sent), coveredPongs);
  }

  /** Returns the id to send. */
  notePing(now: number): number {
    const ping = { id: this.nextPingId++, sent: now, offset: Math.min(this.offsetAtLastPing, this.offset) };
    if (this.unanswered.push(ping) > maxUnansweredPings) this.unanswered.shift();
    this.offsetAtLastPing = this.offset;
    return ping.id;
  }

  notePong({ id, tick, lead }: Pong, arrived: number): void {
    const ping = this.unanswered.find((each) => each.id === id);
    if (!ping) return;
    this.unanswered = this.unanswered.filter((each) => each.id > id);
    this.roundTrip = this.roundTrips.add(arrived - ping.sent, 0.5);
    // The lead is taken from the offset that its inputs were stamped with, so corrections cannot make it oscillate.
    const forInputs = lead === null ? -Infinity : ping.offset + wantedLeadTicks - lead;
    this.aim = this.neededOffsets.add(Math.max(offsetToReach(tick, ping.sent), forInputs), coveredPongs);
  }
}

import { ticksPerSecond } from "../protocol/snapshot.ts";
import type { Ball, Snapshot } from "../protocol/snapshot.ts";
import { ballBetween, ballsFly, coasted, interpolate } from "./interpolation.ts";
import { findById } from "./snapshot_queries.ts";

const maxSnapshots = 32;

/** The latest snapshots, which can be read at any moment between them. */
export class Timeline {
  private readonly snapshots: Snapshot[];

  constructor(public newest: Snapshot) {
    this.snapshots = [newest];
  }

  /** Its tick must be past the newest one's. */
  add(snapshot: Snapshot): void {
    if (this.snapshots.push((this.newest = snapshot)) > maxSnapshots) this.snapshots.shift();
  }

  /** Lets go of the snapshots that no reading from `tick` on needs. */
  forgetBefore(tick: number): void {
    this.snapshots.splice(0, this.indexAt(tick));
  }

  /** Outside the snapshots held, gives the nearest of them. */
  read(tick: number): Snapshot {
    const [from, to] = this.snapshots.slice(this.indexAt(tick));
    if (!from || !to) return this.newest;
    return interpolate(from, to, Math.max(tick - from.tick, 0) / (to.tick - from.tick));
  }

  /** A ball that is gone by `tick` flies on from where it was last seen. */
  ball(id: number, tick: number): Ball | undefined {
    for (let index = this.indexAt(tick); index >= 0; index--) {
      const [from, to] = this.snapshots.slice(index);
      const seen = from && findById(from.balls, id);
      if (!seen) continue;
      const ticks = Math.max(tick - from.tick, 0);
      const next = to && findById(to.balls, id);
      if (!next) return coasted(seen, ticks / ticksPerSecond);
      const span = to.tick - from.tick;
      return ballsFly(from, to) ? ballBetween(seen, next, span / ticksPerSecond, ticks / span) : seen;
    }
    return undefined;
  }

  private indexAt(tick: number): number {
    return Math.max(this.snapshots.filter((snapshot) => snapshot.tick <= tick).length - 1, 0);
  }
}

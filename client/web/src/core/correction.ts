import type { Point } from "../protocol/snapshot.ts";

const fadeSeconds = 0.1;
/** The wire's rounding is smaller than this, and must not keep a fade from ending. */
const unseenPixels = 0.5;

/** Hides a prediction's error: what is drawn starts from where it was wrongly shown, and slides to the right place. */
export class Correction {
  private offset: Point = { x: 0, y: 0 };
  private secondsLeft = 0;

  /** Takes the place that was shown less the right one. */
  add(x: number, y: number): void {
    if (Math.hypot(x, y) < unseenPixels) return;
    this.offset = { x: this.offset.x + x, y: this.offset.y + y };
    this.secondsLeft = fadeSeconds;
  }

  /** Returns what to add to the right position, `elapsed` seconds after the last call. */
  fade(elapsed: number): Point {
    const kept = elapsed < this.secondsLeft ? 1 - elapsed / this.secondsLeft : 0;
    this.secondsLeft *= kept;
    return (this.offset = { x: this.offset.x * kept, y: this.offset.y * kept });
  }
}

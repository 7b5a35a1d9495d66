import type { FieldCanvas } from "../draw/field_canvas.ts";
import { outline, strokeLine, withAlpha } from "../draw/shapes.ts";
import type { Arena } from "../protocol/arena.ts";
import type { Motion, Point } from "../protocol/snapshot.ts";

// A drag across this share of the field's width throws at the arena's top speed.
const fullSpeedDrag = 0.15;

/** Throws a ball from where a drag began, in its direction, and faster the longer it was. */
export class Fling {
  /** Null while flinging is not allowed. */
  arena: Arena | null = null;
  private drag: { from: Point; to: Point } | null = null;

  constructor(
    private readonly field: FieldCanvas,
    private readonly spawn: (ball: Motion) => void,
  ) {
    const { canvas } = field;
    canvas.addEventListener("pointerdown", (event) => {
      if (!this.arena || !event.isPrimary || event.button !== 0) return;
      canvas.setPointerCapture(event.pointerId);
      this.drag = { from: field.pointOf(event), to: field.pointOf(event) };
    });
    canvas.addEventListener("pointermove", (event) => {
      if (this.drag && event.isPrimary) this.drag.to = field.pointOf(event);
    });
    canvas.addEventListener("pointerup", (event) => {
      if (!event.isPrimary) return;
      if (this.drag) this.throwBall(this.drag.from, field.pointOf(event));
      this.drag = null;
    });
    canvas.addEventListener("pointercancel", () => (this.drag = null));
  }

  /** For those without a pointer. */
  throwAtRandom(): void {
    if (!this.arena) return;
    const { width, height } = this.arena;
    this.throwBall({ x: width / 2, y: height / 2 }, { x: Math.random() * width, y: Math.random() * height });
  }

  drawAim(): void {
    if (!this.drag || !this.arena) return;
    const { pen } = this.field;
    const { from, to } = this.drag;
    const { look, width } = this.arena;
    const size = width / 120;
    const angle = Math.atan2(to.y - from.y, to.x - from.x);
    const barb = (turn: number): Point => ({
      x: to.x - 2 * size * Math.cos(angle + turn),
      y: to.y - 2 * size * Math.sin(angle + turn),
    });
    withAlpha(pen, 0.85, () => {
      pen.beginPath();
      pen.arc(from.x, from.y, size, 0, 2 * Math.PI);
      outline(pen, look.text, size / 4);
      strokeLine(pen, [from, to], look.text, size / 4);
      strokeLine(pen, [barb(0.5), to, barb(-0.5)], look.text, size / 4);
    });
  }

  private throwBall(from: Point, to: Point): void {
    if (!this.arena?.visitors) return;
    const [dx, dy] = [to.x - from.x, to.y - from.y];
    // Just under the cap, which rounding could otherwise cross.
    const scale =
      (0.999 * this.arena.visitors.max_speed) / Math.max(Math.hypot(dx, dy), this.arena.width * fullSpeedDrag);
    this.spawn({ ...from, vx: dx * scale, vy: dy * scale });
  }
}

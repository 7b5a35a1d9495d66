import { drawBonus } from "../draw/bonuses.ts";
import { drawField } from "../draw/field.ts";
import { FieldCanvas } from "../draw/field_canvas.ts";
import { drawBrick } from "../draw/obstacles.ts";
import { openingState } from "../draw/opening_state.ts";
import { centreOf, fillRounded, outline, strokeLine, withAlpha } from "../draw/shapes.ts";
import type { Arena } from "../protocol/arena.ts";
import type { Point } from "../protocol/snapshot.ts";
import { pictureOf, type Draft } from "./draft.ts";
import type { History } from "./history.ts";
import { addBall, arrowSeconds, cellAt, paint, type Brush } from "./painting.ts";

const maxGridLines = 200;
const cursorSteps: Record<string, Point> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};

interface Stroke {
  brush: Brush;
  before: Draft;
  start: Point;
  last: Point;
}

/** The canvas that a draft is painted on, by pointer or by keyboard. */
export class Easel {
  readonly field = new FieldCanvas("The arena. Arrow keys move the cursor, Space paints and Delete erases.", () =>
    this.redraw(),
  );
  private cursor: Point | null = null;
  private stroke: Stroke | null = null;
  private drawPending = false;

  constructor(
    private readonly history: History,
    private readonly brush: Brush,
    private readonly lastRead: () => Arena,
  ) {
    const { canvas } = this.field;
    canvas.tabIndex = 0;
    canvas.setAttribute("role", "application");
    canvas.addEventListener("pointerdown", (event) => {
      canvas.setPointerCapture(event.pointerId);
      this.beginStroke(this.field.pointOf(event), event.button === 2);
    });
    canvas.addEventListener("pointermove", (event) => this.moveTo(this.field.pointOf(event)));
    canvas.addEventListener("lostpointercapture", () => (this.stroke = null));
    canvas.addEventListener("pointerleave", () => this.moveTo(null));
    canvas.addEventListener("contextmenu", (event) => event.preventDefault());
    canvas.addEventListener("keydown", (event) => this.press(event));
  }

  redraw(): void {
    if (this.drawPending) return;
    this.drawPending = true;
    requestAnimationFrame(() => {
      this.drawPending = false;
      this.draw();
    });
  }

  private beginStroke(at: Point, erasing: boolean): void {
    const brush: Brush = erasing ? { ...this.brush, tool: "Erase" } : this.brush;
    this.stroke = { brush, before: this.history.draft, start: at, last: at };
    this.moveTo(at);
  }

  private moveTo(at: Point | null): void {
    this.cursor = at;
    if (this.stroke && at) this.history.change(this.extend(this.stroke, at), this.stroke);
    this.redraw();
  }

  private extend(stroke: Stroke, to: Point): Draft {
    const { brush, last } = stroke;
    if (brush.tool === "Ball") return addBall(stroke.before, stroke.start, to, brush);
    // A quick hand skips cells between two events.
    const cells = Math.abs(to.x - last.x) / brush.cell.width + Math.abs(to.y - last.y) / brush.cell.height;
    const steps = Math.min(Math.ceil(cells) + 1, maxGridLines);
    let { draft } = this.history;
    for (let step = 1; step <= steps; step++) {
      draft = paint(
        draft,
        { x: last.x + ((to.x - last.x) * step) / steps, y: last.y + ((to.y - last.y) * step) / steps },
        brush,
      );
    }
    stroke.last = to;
    return draft;
  }

  private press(event: KeyboardEvent): void {
    const { draft } = this.history;
    const at = centreOf(cellAt(this.cursor ?? { x: 0, y: 0 }, this.brush, draft));
    const step = cursorSteps[event.key];
    if (step) {
      const inside = (value: number, size: number): number => Math.min(Math.max(value, 0), size - 0.5);
      const { width, height } = this.brush.cell;
      this.moveTo({ x: inside(at.x + step.x * width, draft.width), y: inside(at.y + step.y * height, draft.height) });
    } else if ([" ", "Enter", "Delete", "Backspace"].includes(event.key)) {
      this.beginStroke(at, ["Delete", "Backspace"].includes(event.key));
      this.stroke = null;
    } else {
      return;
    }
    event.preventDefault();
  }

  private draw(): void {
    const { draft } = this.history;
    const { pen } = this.field;
    const arena = pictureOf(draft, this.lastRead());
    const hairline = Math.max(draft.width, draft.height) / 800;
    this.field.fit(arena);
    drawField(pen, arena, openingState(arena), {
      underlay: () => withAlpha(pen, 0.08, () => this.drawGrid(arena, hairline)),
    });
    this.drawSecrets(draft, arena);
    for (const { x, y, vx, vy, color } of arena.balls) {
      withAlpha(pen, 0.6, () =>
        strokeLine(
          pen,
          [
            { x, y },
            { x: x + vx * arrowSeconds, y: y + vy * arrowSeconds },
          ],
          color,
          2 * hairline,
        ),
      );
    }
    if (!this.cursor) return;
    fillRounded(pen, cellAt(this.cursor, this.brush, draft), 0, "#ffb62722");
    outline(pen, "#ffb627", 1.5 * hairline);
  }

  private drawGrid({ width, height, look }: Arena, lineWidth: number): void {
    const { pen } = this.field;
    const { cell } = this.brush;
    if (width / cell.width > maxGridLines || height / cell.height > maxGridLines) return;
    for (let x = cell.width; x < width; x += cell.width)
      strokeLine(
        pen,
        [
          { x, y: 0 },
          { x, y: height },
        ],
        look.text,
        lineWidth,
      );
    for (let y = cell.height; y < height; y += cell.height)
      strokeLine(
        pen,
        [
          { x: 0, y },
          { x: width, y },
        ],
        look.text,
        lineWidth,
      );
  }

  /** What players do not see: invisible bricks, and where the bonuses are. */
  private drawSecrets(draft: Draft, arena: Arena): void {
    const { pen } = this.field;
    const showBonus = (name: string, at: Point): void => {
      const bonus = arena.bonuses.find((known) => known.name.toLowerCase() === name.toLowerCase());
      drawBonus(pen, bonus ?? { kind: "neutral", color: "#8a63d2", label: name }, at);
    };
    for (const brick of arena.bricks) {
      if (brick.invisible) withAlpha(pen, 0.3, () => drawBrick(pen, arena.look, brick, brick));
      if (brick.bonus) showBonus(brick.bonus, centreOf(brick));
    }
    for (const buried of draft.buried_bonuses ?? []) withAlpha(pen, 0.4, () => showBonus(buried.bonus, buried));
  }
}

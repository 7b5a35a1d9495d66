import { clamp } from "../draw/shapes.ts";
import type { Brush, Tool } from "./brush.ts";
import { centreOf, type Path, type Point, type WholeArena } from "./draft.ts";
import { FieldPicture } from "./field_picture.ts";
import type { History } from "./history.ts";
import { drawAims, drawCursor, drawGrid, drawSecrets, drawSelection, drawUnseen } from "./overlays.ts";
import { cellAt } from "./painting.ts";
import { pieceWith, type Piece } from "./pieces.ts";
import { beginStroke, type Stroke } from "./strokes.ts";
import { suppliedFor } from "./supplied.ts";

const description =
  "The arena. Arrow keys move the cursor, Space uses the tool and Delete erases. To drag, press Space at both ends.";
const cursorSteps: Record<string, Point> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};
const toolsThatDrag: Tool[] = ["Move", "Wall", "Arc", "Goal"];
const toolsOnCells: Tool[] = ["Brick", "Block", "Bonus", "Erase"];
// On the screen, in CSS pixels.
const mouseReach = 9;
const fingerReach = 20;

/** The canvas that a draft is edited on, by pointer or by keyboard. */
export class DraftCanvas {
  readonly field = new FieldPicture(description, () => this.redraw());
  private cursor: { at: Point; byKeyboard: boolean } | null = null;
  private stroke: Stroke | null = null;
  private selected: Path | null = null;
  private drawPending = false;

  constructor(
    private readonly history: () => History,
    private readonly brush: Brush,
    private readonly lastRead: () => WholeArena,
    private readonly onSelect: () => void,
  ) {
    const { canvas } = this.field;
    canvas.tabIndex = 0;
    canvas.setAttribute("role", "application");
    canvas.addEventListener("pointerdown", (event) => {
      canvas.setPointerCapture(event.pointerId);
      this.begin(
        this.field.pointOf(event),
        event.button === 2,
        event.pointerType === "touch" ? fingerReach : mouseReach,
      );
      this.moveTo(this.field.pointOf(event), false);
    });
    canvas.addEventListener("pointermove", (event) => this.moveTo(this.field.pointOf(event), false));
    for (const end of ["lostpointercapture", "blur"]) canvas.addEventListener(end, () => (this.stroke = null));
    canvas.addEventListener("pointerleave", () => {
      this.cursor = null;
      this.redraw();
    });
    canvas.addEventListener("contextmenu", (event) => event.preventDefault());
    canvas.addEventListener("keydown", (event) => this.press(event));
  }

  selection(): Piece | null {
    return pieceWith(this.history().draft, this.selected);
  }

  deselect(): void {
    this.selected = this.stroke = null;
  }

  redraw(): void {
    if (this.drawPending) return;
    this.drawPending = true;
    requestAnimationFrame(() => {
      this.drawPending = false;
      this.draw();
    });
  }

  private inField(screenPixels: number): number {
    return (screenPixels * this.history().draft.width) / this.field.canvas.clientWidth;
  }

  private begin(at: Point, erasing: boolean, reachOnScreen: number): void {
    const { draft } = this.history();
    this.stroke = beginStroke({
      draft,
      supplied: suppliedFor(draft, this.lastRead()),
      selected: this.selected,
      brush: { ...this.brush, ...(erasing && { tool: "Erase" }) },
      at,
      reach: this.inField(reachOnScreen),
    });
  }

  private moveTo(at: Point, byKeyboard: boolean): void {
    this.cursor = { at, byKeyboard };
    if (this.stroke) {
      const { draft, path } = this.stroke(at);
      this.selected = path;
      this.history().change(draft, this.stroke);
      this.onSelect();
    }
    this.redraw();
  }

  private press(event: KeyboardEvent): void {
    const { draft } = this.history();
    const at = centreOf(cellAt(this.cursor?.at ?? { x: 0, y: 0 }, this.brush, draft));
    const step = cursorSteps[event.key];
    const erasing = ["Delete", "Backspace"].includes(event.key);
    if (step) {
      const { width, height } = this.brush.cell;
      const x = clamp(at.x + step.x * width, 0, draft.width - 0.5);
      this.moveTo({ x, y: clamp(at.y + step.y * height, 0, draft.height - 0.5) }, true);
    } else if (!erasing && ![" ", "Enter"].includes(event.key)) {
      return;
    } else if (this.stroke) {
      this.stroke = null;
    } else {
      this.begin(at, erasing, fingerReach);
      this.moveTo(at, true);
      if (erasing || !toolsThatDrag.includes(this.brush.tool)) this.stroke = null;
    }
    event.preventDefault();
  }

  private draw(): void {
    const { draft } = this.history();
    const arena = this.lastRead();
    const { pen } = this.field;
    const supplied = suppliedFor(draft, arena);
    const shown = { ...draft, ...supplied };
    const selection = this.selection();
    this.field.paint(shown);
    pen.lineWidth = this.inField(1);
    drawGrid(pen, draft, this.brush.cell, arena.look.text);
    drawSecrets(pen, draft, arena.bonuses, arena.look.background);
    drawUnseen(
      pen,
      { ...shown, bricks: [], blocks: [], balls: shown.balls?.filter((ball) => ball.invisible) },
      arena.look.text,
    );
    drawAims(pen, draft);
    if (selection) drawSelection(pen, selection, this.inField(mouseReach));
    if (this.cursor && (this.cursor.byKeyboard || toolsOnCells.includes(this.brush.tool))) {
      drawCursor(pen, cellAt(this.cursor.at, this.brush, draft));
    }
  }
}

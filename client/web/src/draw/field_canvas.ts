import { el } from "../ui/dom.ts";
import type { Pen, Point, Rect, Size } from "./shapes.ts";

// Phones with three device pixels to the pixel look no sharper for it, and fill twice as many.
const maxPixelRatio = 2;

/** A canvas of the field's shape, as large as fits its holder. `frame` hugs it, for what is laid over the field. */
export class FieldCanvas {
  readonly canvas: HTMLCanvasElement;
  readonly frame: HTMLElement;
  readonly holder: HTMLElement;
  readonly pen: Pen;
  /** What the canvas may take up, in CSS pixels. */
  space: Size = { width: 0, height: 0 };
  private visible: Rect = { x: 0, y: 0, width: 1, height: 1 };
  private layout = "";

  constructor(description: string, onResize?: () => void) {
    this.canvas = el("canvas", { role: "img", "aria-label": description });
    this.frame = el("div", { class: "field-frame" }, this.canvas);
    this.holder = el("div", { class: "field-holder" }, this.frame);
    this.pen = this.canvas.getContext("2d", { alpha: false }) as Pen;
    new ResizeObserver(([entry]) => {
      if (entry) this.space = entry.contentRect;
      onResize?.();
    }).observe(this.holder);
  }

  /** Shows a field, or a part of one, and sets the pen to its coordinates. */
  fit(field: Size & Partial<Point>): void {
    const { x = 0, y = 0 } = field;
    this.visible = { x, y, width: field.width, height: field.height };
    const scale = Math.min(this.space.width / field.width, this.space.height / field.height);
    // The nudge keeps rounding errors from resizing the canvas while the picture zooms.
    const width = Math.max(1, Math.floor(field.width * scale + 0.01));
    const height = Math.max(1, Math.floor(field.height * scale + 0.01));
    const ratio = Math.min(devicePixelRatio, maxPixelRatio);
    const layout = [width, height, ratio].join();
    if (layout !== this.layout) {
      this.layout = layout;
      this.canvas.width = Math.ceil(width * ratio);
      this.canvas.height = Math.ceil(height * ratio);
      this.frame.style.width = `${width}px`;
      this.frame.style.height = `${height}px`;
      this.frame.style.setProperty("--unit", `${Math.min(width, height * 1.6) / 100}px`);
    }
    this.pen.setTransform(this.canvas.width / field.width, 0, 0, this.canvas.height / field.height, 0, 0);
    this.pen.translate(-x, -y);
  }

  /** Where a pointer is, in shares of the canvas's width and height. It may be outside the canvas. */
  shareOf({ clientX, clientY }: MouseEvent): Point {
    const box = this.canvas.getBoundingClientRect();
    return { x: (clientX - box.left) / box.width, y: (clientY - box.top) / box.height };
  }

  /** The point of the field that is shown there now. */
  pointAt(share: Point): Point {
    const { x, y, width, height } = this.visible;
    return { x: x + share.x * width, y: y + share.y * height };
  }

  pointOf(event: MouseEvent): Point {
    return this.pointAt(this.shareOf(event));
  }
}

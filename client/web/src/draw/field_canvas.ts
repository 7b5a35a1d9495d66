import type { Point } from "../protocol/snapshot.ts";
import { el } from "../ui/dom.ts";
import type { Pen } from "./shapes.ts";

export interface Size {
  width: number;
  height: number;
}

// Phones with three device pixels to the pixel look no sharper for it, and fill twice as many.
const maxPixelRatio = 2;

/** A canvas of the field's shape, as large as fits its holder. `frame` hugs it, for what is laid over the field. */
export class FieldCanvas {
  readonly canvas: HTMLCanvasElement;
  readonly frame: HTMLElement;
  readonly holder: HTMLElement;
  readonly pen: Pen;
  private room: Size = { width: 0, height: 0 };
  private field: Size = { width: 1, height: 1 };
  private layout = "";

  constructor(description: string, onResize?: () => void) {
    this.canvas = el("canvas", { role: "img", "aria-label": description });
    this.frame = el("div", { class: "field-frame" }, this.canvas);
    this.holder = el("div", { class: "field-holder" }, this.frame);
    this.pen = this.canvas.getContext("2d", { alpha: false }) as Pen;
    new ResizeObserver(([entry]) => {
      if (entry) this.room = entry.contentRect;
      onResize?.();
    }).observe(this.holder);
  }

  /** Sets the pen to the field's coordinates. True if the last picture was lost to a change of size. */
  fit(field: Size): boolean {
    this.field = field;
    const scale = Math.min(this.room.width / field.width, this.room.height / field.height);
    const width = Math.max(1, Math.floor(field.width * scale));
    const height = Math.max(1, Math.floor(field.height * scale));
    const ratio = Math.min(devicePixelRatio, maxPixelRatio);
    const layout = [width, height, ratio].join();
    const changed = layout !== this.layout;
    if (changed) {
      this.layout = layout;
      this.canvas.width = Math.ceil(width * ratio);
      this.canvas.height = Math.ceil(height * ratio);
      this.frame.style.width = `${width}px`;
      this.frame.style.height = `${height}px`;
      this.frame.style.setProperty("--unit", `${Math.min(width, height * 1.6) / 100}px`);
    }
    this.pen.setTransform(this.canvas.width / field.width, 0, 0, this.canvas.height / field.height, 0, 0);
    return changed;
  }

  /** Where a pointer is, in field coordinates; it may be outside the field. */
  pointOf({ clientX, clientY }: MouseEvent): Point {
    const box = this.canvas.getBoundingClientRect();
    return {
      x: ((clientX - box.left) / box.width) * this.field.width,
      y: ((clientY - box.top) / box.height) * this.field.height,
    };
  }
}

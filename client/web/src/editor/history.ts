import type { Draft } from "./draft.ts";

const maxSteps = 200;

export class History {
  private readonly past: Draft[] = [];
  private future: Draft[] = [];
  private gesture: unknown;

  constructor(
    private present: Draft,
    private readonly onChange: () => void,
  ) {}

  get draft(): Draft {
    return this.present;
  }

  get canUndo(): boolean {
    return this.past.length > 0;
  }

  get canRedo(): boolean {
    return this.future.length > 0;
  }

  /** Changes in a row that name the same gesture, such as one stroke of the brush, are undone together. */
  change(draft: Draft, gesture: unknown = {}): void {
    if (draft === this.present) return;
    if (gesture !== this.gesture) this.past.push(this.present);
    if (this.past.length > maxSteps) this.past.shift();
    this.gesture = gesture;
    this.future = [];
    this.present = draft;
    this.onChange();
  }

  undo(): void {
    this.move(this.past, this.future);
  }

  redo(): void {
    this.move(this.future, this.past);
  }

  private move(from: Draft[], to: Draft[]): void {
    const draft = from.pop();
    if (!draft) return;
    to.push(this.present);
    this.present = draft;
    this.gesture = undefined;
    this.onChange();
  }
}

import type { KeyAction } from "../app/preferences.ts";
import type { RoomSession } from "../core/room_session.ts";
import type { FieldCanvas } from "../draw/field_canvas.ts";
import { centreOf } from "../draw/shapes.ts";
import { slidesHorizontally } from "../protocol/arena.ts";
import type { Moment } from "../stage/captions.ts";
import { Gamepads } from "./gamepad.ts";
import { Keyboard } from "./keyboard.ts";

interface Rail {
  axis: "x" | "y";
  fieldLength: number;
  paddleCentre: number;
}

const onButton = (event: Event): boolean => (event.target as Element).closest("button") !== null;

/** Turns mouse, touch, keys and gamepad into the paddle's commands. Whichever was used last steers. */
export class Steering {
  private readonly keyboard: Keyboard;
  private readonly gamepads: Gamepads;
  private rail: Rail | null = null;
  private keyDirection = 0;
  private padDirection = 0;
  private finger: { id: number; offset: number } | null = null;

  constructor(
    private readonly session: RoomSession,
    private readonly field: FieldCanvas,
    onPress: (action: KeyAction) => void,
  ) {
    this.keyboard = new Keyboard(onPress, () => this.followKeys());
    this.gamepads = new Gamepads(onPress);
    field.holder.addEventListener("pointerdown", (event) => this.putFingerDown(event));
    // Chromium would take a quick drag for a fling, and the next tap for stopping it.
    field.holder.addEventListener("touchmove", (event) => onButton(event) || event.preventDefault(), { passive: false });
    addEventListener("pointermove", (event) => this.followPointer(event));
  }

  update({ arena, state, seat }: Moment): void {
    const side = arena.paddles[seat ?? -1]?.side;
    const paddle = state.paddles.find((candidate) => candidate.seat === seat);
    const axis = side && slidesHorizontally(side) ? "x" : "y";
    this.rail = paddle
      ? { axis, fieldLength: axis === "x" ? arena.width : arena.height, paddleCentre: centreOf(paddle)[axis] }
      : null;
    this.followKeys();
    const padDirection = this.gamepads.poll(axis === "x");
    if (this.rail && padDirection !== this.padDirection) this.session.steerBy(padDirection);
    this.padDirection = padDirection;
  }

  private followKeys(): void {
    const direction = this.rail ? this.keyboard.direction(this.rail.axis === "x") : 0;
    if (direction !== this.keyDirection) this.session.steerBy(direction);
    this.keyDirection = direction;
  }

  /** Level with the field, the paddle comes to the finger. Beyond its ends, the finger drags it as on a touchpad. */
  private putFingerDown(event: PointerEvent): void {
    if (!this.rail || event.pointerType === "mouse" || onButton(event)) return;
    const along = this.field.pointOf(event)[this.rail.axis];
    const level = along >= 0 && along <= this.rail.fieldLength;
    this.finger = { id: event.pointerId, offset: level ? 0 : this.rail.paddleCentre - along };
    this.followPointer(event);
  }

  private followPointer(event: PointerEvent): void {
    const offset = event.pointerType === "mouse" ? 0 : event.pointerId === this.finger?.id ? this.finger.offset : null;
    if (!this.rail || offset === null) return;
    const along = this.field.pointOf(event)[this.rail.axis] + offset;
    this.session.steerTo(Math.min(Math.max(along, 0), this.rail.fieldLength));
  }
}

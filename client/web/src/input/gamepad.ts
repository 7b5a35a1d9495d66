import type { KeyAction } from "../app/preferences.ts";

const deadZone = 0.2;
// Places in the standard gamepad layout.
const buttons = { ready: 0, pause: 9, up: 12, down: 13, left: 14, right: 15 } as const;

/** The first connected gamepad. It has no events, so it is polled every frame. */
export class Gamepads {
  private pressed = new Set<KeyAction>();

  constructor(private readonly onPress: (action: KeyAction) => void) {}

  /** How far the stick or the pad is pushed along one axis, from -1 to 1. */
  poll(horizontal: boolean): number {
    // Some browsers offer gamepads only over https.
    const pad = "getGamepads" in navigator ? navigator.getGamepads().find(Boolean) : null;
    const before = this.pressed;
    const down = Object.entries(buttons).filter(([, index]) => pad?.buttons[index]?.pressed);
    this.pressed = new Set(down.map(([action]) => action as KeyAction));
    for (const action of this.pressed) if (!before.has(action)) this.onPress(action);
    const stick = pad?.axes[horizontal ? 0 : 1] ?? 0;
    if (Math.abs(stick) > deadZone) return Math.round(stick * 20) / 20;
    return (
      Number(this.pressed.has(horizontal ? "right" : "down")) - Number(this.pressed.has(horizontal ? "left" : "up"))
    );
  }
}

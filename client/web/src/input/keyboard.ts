import { preferences, type KeyAction } from "../app/preferences.ts";
import { isTyping } from "../ui/dom.ts";

const arrowKeys: Record<string, KeyAction> = {
  ArrowLeft: "left",
  ArrowRight: "right",
  ArrowUp: "up",
  ArrowDown: "down",
};

function actionOf(code: string): KeyAction | undefined {
  const bound = Object.entries(preferences.keys).find(([, boundCode]) => boundCode === code);
  return (bound?.[0] as KeyAction | undefined) ?? arrowKeys[code];
}

function pressesFocusedControl({ code, target }: KeyboardEvent): boolean {
  return (
    ["Space", "Enter"].includes(code) && target instanceof Element && target.closest("button, a, summary") !== null
  );
}

/** The game's keys, as actions. Keys that belong to a focused control are left to it. */
export class Keyboard {
  private readonly held = new Map<string, KeyAction>();

  constructor(onPress: (action: KeyAction) => void, onChange?: () => void) {
    addEventListener("keydown", (event) => {
      const action = actionOf(event.code);
      if (!action || event.ctrlKey || event.metaKey || event.altKey || isTyping(event) || pressesFocusedControl(event))
        return;
      event.preventDefault();
      if (event.repeat) return;
      this.held.set(event.code, action);
      onPress(action);
      onChange?.();
    });
    addEventListener("keyup", (event) => {
      if (this.held.delete(event.code)) onChange?.();
    });
    // A key released in another window sends no keyup here.
    addEventListener("blur", () => {
      this.held.clear();
      onChange?.();
    });
  }

  /** -1, 0 or 1. Of two opposite keys, the one pressed last counts. */
  direction(horizontal: boolean): number {
    const [back, forth] = horizontal ? ["left", "right"] : ["up", "down"];
    const latest = [...this.held.values()].reverse().find((action) => action === back || action === forth);
    return latest === undefined ? 0 : latest === forth ? 1 : -1;
  }
}

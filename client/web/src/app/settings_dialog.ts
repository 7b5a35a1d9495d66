import { button, el, fill, type Child } from "../ui/dom.ts";
import { checkbox, field, form, openDialog } from "../ui/forms.ts";
import { attempt } from "../ui/notices.ts";
import { keyLabel } from "./key_labels.ts";
import { copyKeyLink } from "./key_link.ts";
import { defaultKeys, preferences, setPreferences, type KeyAction } from "./preferences.ts";

const actionNames: Record<KeyAction, string> = {
  left: "Left",
  right: "Right",
  up: "Up",
  down: "Down",
  ready: "Begin",
  pause: "Pause",
  chat: "Chat",
};

/** A key that another action has is swapped with it, so that no action is left without one. */
function bind(action: KeyAction, code: string): void {
  const keys = { ...preferences.keys };
  for (const other of Object.keys(keys) as KeyAction[]) if (keys[other] === code) keys[other] = keys[action];
  setPreferences({ keys: { ...keys, [action]: code } });
}

function keyBindings(): HTMLElement {
  const list = el("div", { class: "columns" });
  let awaited: KeyAction | null = null;
  const show = (next: KeyAction | null): void => {
    awaited = next;
    const buttons = (Object.keys(actionNames) as KeyAction[]).map((action) => {
      const label = action === awaited ? "Press a key" : `${actionNames[action]}: ${keyLabel(action)}`;
      return button(label, () => show(action), {
        class: "small",
        "data-key": action,
        "aria-pressed": String(action === awaited),
      });
    });
    const reset = (): void => {
      setPreferences({ keys: defaultKeys });
      show(null);
    };
    fill(list, ...buttons, button("Reset keys", reset, { class: "small quiet" }));
    // Safari does not focus a button that is clicked, and the key must come to this list.
    buttons.find(({ dataset }) => dataset.key === awaited)?.focus();
  };
  list.addEventListener("keydown", (event) => {
    if (!awaited || event.code === "Tab") return;
    event.preventDefault();
    if (event.code !== "Escape") bind(awaited, event.code);
    show(null);
  });
  show(null);
  return el("div", { class: "field" }, el("h3", {}, "Keys"), list, el("small", {}, "The arrow keys steer too."));
}

export function openSettings(): void {
  const volume = el("input", { type: "range", min: 0, max: 1, step: 0.05, value: preferences.volume });
  volume.addEventListener("input", () => setPreferences({ volume: volume.valueAsNumber }));
  const motion = checkbox("Reduce motion", preferences.reducedMotion, (reducedMotion) =>
    setPreferences({ reducedMotion }),
  );
  const name = el("input", { value: preferences.name, autocomplete: "nickname" });
  const key = el("input", {
    value: preferences.playerKey,
    required: true,
    pattern: "\\s*\\S{16,128}\\s*",
    spellcheck: "false",
  });
  const keyField = field(
    "Your secret key",
    key,
    "It makes your name and ratings yours. Paste it on another device to take them along.",
  );
  const save = (): void => {
    // A field that was left alone must not undo what another tab has saved since this dialog opened.
    if (name.value !== name.defaultValue) setPreferences({ name: name.value.trim() });
    if (key.value !== key.defaultValue) setPreferences({ playerKey: key.value.trim() });
    dialog.close();
  };
  const identity = [
    field("Your name", name, "For the next room that you join."),
    button("Move to another device", copyKeyLink),
    el("details", {}, el("summary", {}, "Player key"), keyField),
  ];
  const dialog = openDialog(
    "Settings",
    field("Volume", volume),
    motion,
    keyBindings(),
    form("Save", save, ...identity),
  );
}

export function fullScreenButton(): Child {
  const toggle = () =>
    document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen();
  return document.fullscreenEnabled && button("Full screen", () => attempt(toggle), { class: "small" });
}

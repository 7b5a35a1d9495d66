import { Stored } from "../ui/storage.ts";

/** Keys are `KeyboardEvent.code`s, places on the keyboard, so the default WASD is ZQSD on AZERTY. */
export const defaultKeys = {
  left: "KeyA",
  right: "KeyD",
  up: "KeyW",
  down: "KeyS",
  ready: "Space",
  pause: "KeyP",
  chat: "KeyT",
};
export type KeyAction = keyof typeof defaultKeys;

function newPlayerKey(): string {
  // Unlike crypto.subtle and randomUUID, getRandomValues also exists on plain http.
  return Array.from(crypto.getRandomValues(new Uint8Array(24)), (byte) => byte.toString(16).padStart(2, "0")).join("");
}

const defaults = {
  name: "",
  playerKey: newPlayerKey(),
  volume: 0.6,
  reducedMotion: matchMedia("(prefers-reduced-motion: reduce)").matches,
  keys: defaultKeys,
};
export type Preferences = typeof defaults;

function hasShapeOf(model: unknown, value: unknown): boolean {
  if (typeof model !== "object") return typeof value === typeof model;
  if (typeof value !== "object" || value === null) return false;
  return Object.entries(model as object).every(([key, part]) =>
    hasShapeOf(part, (value as Record<string, unknown>)[key]),
  );
}

const stored = new Stored("carom.settings", "your saved settings", (value): value is Preferences =>
  hasShapeOf(defaults, value),
);
const current = stored.load() ?? defaults;

export const preferences: Readonly<Preferences> = current;

export function setPreferences(changes: Partial<Preferences>): void {
  // Another tab may have saved since this one loaded, and its player key must not be lost.
  Object.assign(current, stored.load(), changes);
  stored.save(current);
}

// As much of a room's JSON messages as the panels read and write; the core has the rest. See docs/protocol.md.

export const subprotocol = "carom.v1.bin";

export interface Join {
  name: string;
  role: "player" | "spectator" | "display";
  password?: string;
  host_key?: string;
  token?: string;
  key?: string;
  /** The name is made up, so the key does not claim it. */
  guest?: boolean;
}

export interface Rules {
  points_to_win?: number;
  seconds?: number;
  lives?: number;
}

/** Those that the page makes or looks at. The others come whole in the core's offers, and are only passed on. */
export type ClientMessage =
  | { type: "ready" | "spawn" }
  | { type: "chat"; text: string }
  | { type: "kick"; id: number }
  | { type: "queue"; queued: boolean }
  | { type: "set_arena"; arena: string | object }
  | { type: "mute"; id: number; muted: boolean }
  | { type: "settings"; name?: string; password?: string }
  | ({ type: "rules" } & Rules)
  | { type: "add_bot"; level: string };

export interface Welcome {
  type: "welcome";
  room: string;
  /** The arena or campaign whose leaderboard the room plays for. */
  arena_name: string | null;
  id: number;
  seat: number | null;
  token: string | null;
}

export interface Member {
  id: number;
  name: string;
}

export interface Roster {
  type: "roster";
  rules?: Rules;
  /** Opens the results of a room that has a password. */
  pass?: string;
}

export interface ChatLine extends Member {
  type: "chat";
  text: string;
}

export interface Notice {
  type: "notice";
  code: string;
  text: string;
}

export interface Failure {
  code: string;
  message: string;
}

export type ServerMessage = Welcome | Roster | ChatLine | Notice | ({ type: "error" } & Failure);

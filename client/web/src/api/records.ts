// The bodies of the HTTP routes, as docs/openapi.yaml describes them.

import type { Rules } from "../protocol/messages.ts";

export interface RoomListing {
  id: string;
  name: string;
  arena: string;
  mode: string;
  phase: string;
  players: number;
  seats: number;
  spectators: number;
  locked: boolean;
  url: string;
  link: string;
  tournament?: string;
  /** Of the first few players. */
  names?: string[];
}

export interface NewRoom {
  arena: string | object;
  name?: string;
  password?: string;
  bots?: number;
  bot_level?: string;
  unlisted?: boolean;
  winner_stays?: boolean;
  rules?: Rules;
  /** Where a campaign starts, from 1. */
  level?: number;
}

export interface ArenaListing {
  name: string;
  title?: string;
  rules?: Rules;
  mode: string;
  seats: number;
  levels: number;
}

export interface Match {
  id: string;
  headline: string;
  players: { name: string; score: number; left?: boolean; team?: number }[];
  finished_at: number;
  rated: boolean;
  replay: boolean;
  /** Opens the replay of a game in a room with a password. */
  pass?: string;
}

/** A room or a match, with what opens it if it is private. */
export interface Reference {
  id: string;
  pass?: string | null;
}

export interface LeaderboardEntry {
  name: string;
  rating?: number;
  deviation?: number;
  games?: number;
  score?: number;
}

export interface Page<Item> {
  items: Item[];
  next: string | null;
}

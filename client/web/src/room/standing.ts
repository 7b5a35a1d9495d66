import type { Arena } from "../protocol/arena.ts";
import type { ClientMessage, Player, Roster } from "../protocol/messages.ts";
import type { Phase } from "../protocol/snapshot.ts";

/** The room as one member stands in it, which decides the controls on offer. */
export interface Standing {
  id: number;
  arena: Arena;
  phase: Phase;
  roster: Roster;
  /** Undefined for a spectator. */
  player: Player | undefined;
  isHost: boolean;
  send: (message: ClientMessage) => void;
}

export function isBetweenGames({ phase }: Standing): boolean {
  return phase === "waiting" || phase === "finished";
}

export function hasFreeSeat({ arena, roster }: Standing): boolean {
  return roster.players.length < arena.seats;
}

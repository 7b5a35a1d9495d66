import { preferences } from "../app/preferences.ts";
import { goToRoom, ticketFor } from "../room/ticket.ts";
import { fetchTournament, type Tournament } from "./api.ts";
import { partIn } from "./part.ts";

const whileWatchingMs = 5000;

/** The name under which this browser entered. Someone who has since moved their key here is known by theirs. */
export function ownName({ id, state }: Tournament): string | undefined {
  return partIn(id).entrant ?? (state === "open" ? undefined : preferences.name);
}

export function ownRoom(tournament: Tournament): string | undefined {
  const name = ownName(tournament);
  return tournament.matches.find(({ room, players }) => room && players.some((each) => each === name))?.room?.id;
}

/** Takes an entrant to each of their matches, once. */
export function summon(tournament: Tournament): void {
  const room = ownRoom(tournament);
  if (room && !ticketFor(room).summoned) void goToRoom(room, { summoned: true });
}

/** Entrants watch other games while they wait, and must not forfeit for that. */
export function summonWhileWatching(id: string): void {
  setInterval(() => void fetchTournament(id, 0).then(summon, () => undefined), whileWatchingMs);
}

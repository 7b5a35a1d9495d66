import { siteUrl } from "../api/http.ts";
import { Stored } from "../ui/storage.ts";

/** What this tab holds for one room, so that a reload takes the same seat back. */
export interface Ticket {
  role?: "player" | "spectator";
  password?: string;
  host_key?: string;
  token?: string;
  /** The page that Leave goes to, if not the lobby. */
  origin?: "editor";
}

function stored(roomId: string): Stored<Ticket> {
  const isTicket = (value: unknown): value is Ticket => typeof value === "object" && value !== null;
  return new Stored(`carom.room.${roomId}`, "this tab's records of the room", isTicket, "sessionStorage");
}

export function ticketFor(roomId: string): Ticket {
  return stored(roomId).load() ?? {};
}

export function amendTicket(roomId: string, changes: Ticket): void {
  stored(roomId).save({ ...ticketFor(roomId), ...changes });
}

export function goToRoom(roomId: string, ticket: Ticket = {}): void {
  amendTicket(roomId, ticket);
  location.assign(siteUrl(`r/${encodeURIComponent(roomId)}`));
}

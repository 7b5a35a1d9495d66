import { request, withQuery } from "../api/http.ts";
import { pageOf } from "../api/lobby.ts";
import type { Page, RoomListing } from "../api/records.ts";

export interface Status {
  version: string;
  draining: boolean;
  rooms: number;
  connections: number;
  load: number;
}

export interface Person {
  room: string;
  room_name: string;
  id: number;
  name: string;
  seat: number | null;
  connected: boolean;
  bot: boolean;
  muted: boolean;
  /** Empty if it is unknown, as after a restart. */
  address: string;
  has_key: boolean;
}

export interface Sanction {
  id: number;
  name: string;
  kind: "mute" | "kick";
}

export interface RoomDetails extends RoomListing {
  members: Person[];
  sanctions: Sanction[];
  settings: Record<string, boolean>;
}

export interface Ban {
  id: string;
  address: string | null;
  name: string;
  reason: string;
  expires_at: number | null;
}

export const refreshMs = 3000;

export function roomPath(id: string): string {
  return `rooms/${encodeURIComponent(id)}`;
}

let bearer = "";

/** The token lives only as long as the page. */
export function useToken(token: string): void {
  bearer = token;
}

// The routes under /v1/admin.
export const get = <Answer>(path: string) => request<Answer>(`v1/admin/${path}`, { bearer });
export const post = (path: string, body: object) => request<unknown>(`v1/admin/${path}`, { bearer, body });
export const remove = (path: string) => request<unknown>(`v1/admin/${path}`, { bearer, method: "DELETE" });
export const findPeople = (q: string) => get<{ people: Person[]; more: boolean }>(withQuery("people", { q }));

export async function page<Item>(list: "rooms" | "bans", cursor: string | null): Promise<Page<Item>> {
  return pageOf(await get(withQuery(list, { cursor })), list);
}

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

export interface Member {
  id: number;
  name: string;
  seat: number | null;
  connected: boolean;
  bot: boolean;
  muted: boolean;
  address: string;
}

export interface RoomDetails extends RoomListing {
  members: Member[];
  settings: { chat: boolean; spawn: boolean; winner_stays: boolean };
}

export interface Ban {
  id: string;
  address: string;
  name: string;
  reason: string;
  expires_at: number | null;
}

/** The routes under /v1/admin. The token lives only as long as the page. */
export class AdminApi {
  constructor(private readonly token: string) {}

  get<Answer>(path: string): Promise<Answer> {
    return request(`v1/admin/${path}`, { bearer: this.token });
  }

  async page<Item>(list: "rooms" | "bans", cursor: string | null): Promise<Page<Item>> {
    return pageOf(await this.get(withQuery(list, { cursor })), list);
  }

  async post(path: string, body: object): Promise<void> {
    await request(`v1/admin/${path}`, { bearer: this.token, body });
  }

  async remove(path: string): Promise<void> {
    await request(`v1/admin/${path}`, { bearer: this.token, method: "DELETE" });
  }
}

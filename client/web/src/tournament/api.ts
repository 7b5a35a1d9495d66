// The routes of a tournament, as docs/openapi.yaml describes them.
import { request, siteUrl } from "../api/http.ts";
import { call } from "../api/lobby.ts";
import type { RoomListing } from "../api/records.ts";
import type { Rules } from "../protocol/messages.ts";

export interface Fixture {
  number: number;
  round: number;
  players: string[];
  room: RoomListing | null;
  winner: string | null;
  decided?: "played" | "forfeit" | "organiser";
  scores?: number[];
  /** The id of the match, for its replay. */
  match?: string;
  seconds_left?: number;
}

export interface Tournament {
  id: string;
  name: string;
  link: string;
  state: "open" | "running" | "finished";
  arena: string;
  format: "knockout" | "round_robin";
  entrants: { name: string; removed?: boolean }[];
  matches: Fixture[];
  standings?: { name: string; played: number; wins: number; points_for: number; points_against: number }[];
  winner: string | null;
}

export interface NewTournament {
  name: string;
  arena: string;
  format: string;
  rules?: Rules;
  no_show_seconds: number;
}

export type Verb = "entrants" | "withdraw" | "start" | "remove" | "correct" | "replay" | "cancel";

const route = (id: string) => `v1/tournaments/${encodeURIComponent(id)}`;

export const tournamentUrl = (id: string) => siteUrl(`t/${encodeURIComponent(id)}`);
export const createTournament = (body: NewTournament) => call<Tournament & { host_key: string }>("v1/tournaments", body);
/** With a round, it lists only that round's matches and those that can be played now. No match has round 0. */
export const fetchTournament = (id: string, round?: number) =>
  request<Tournament>(route(id) + (round === undefined ? "" : `?round=${round}`));
export const tellTournament = (id: string, verb: Verb, body: object) =>
  request<Tournament>(`${route(id)}/${verb}`, { body });

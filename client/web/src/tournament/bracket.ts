import { replayUrl } from "../lobby/results.ts";
import { roomUrl } from "../room/ticket.ts";
import { button, chosenName, el, table, type Child } from "../ui/dom.ts";
import type { Fixture, Tournament } from "./api.ts";

/** What the person who looks at the page is to the tournament. A wall screen has no viewer. */
export interface Viewer {
  entrant?: string;
  /** Only for the organiser. */
  amend?: (fixture: Fixture) => void;
}

function statusOf({ room, decided, seconds_left }: Fixture): string {
  if (decided) return { played: "", forfeit: "forfeit", organiser: "set by the organiser" }[decided];
  if (!room) return "";
  return seconds_left === undefined ? "playing" : `${seconds_left} s to turn up`;
}

function fixtureLinks(fixture: Fixture, { amend }: Viewer): Child[] {
  const { room, match, players, number } = fixture;
  const small = { class: "button small quiet" };
  return [
    room && el("a", { ...small, href: `${roomUrl(room.id)}?watch` }, "Watch"),
    match && el("a", { ...small, href: replayUrl({ id: match }) }, "Replay"),
    amend && players.length === 2 && button("Amend", () => amend(fixture), { ...small, "aria-label": `Amend match ${number}` }),
  ];
}

function fixtureCard(fixture: Fixture, viewer: Viewer | null): HTMLElement {
  const { number, players, winner, scores, room } = fixture;
  const sides = [0, 1].map((side) => {
    const name = players[side];
    const look = name === undefined ? "muted" : name === winner ? "won" : name === viewer?.entrant && "own";
    const score = el("span", {}, String(scores?.[side] ?? ""));
    return el("p", { class: look }, el("span", { class: "grow clip" }, name === undefined ? "…" : chosenName(name)), score);
  });
  const links = viewer ? fixtureLinks(fixture, viewer) : [];
  const footer = el("footer", { class: "row" }, el("small", { class: "grow" }, statusOf(fixture)), ...links);
  return el("li", { class: room ? "live" : undefined, "data-key": number }, ...sides, footer);
}

function roundTitle({ format }: Tournament, round: number, lastRound: number): string {
  const named = format === "knockout" && ["Final", "Semi-finals", "Quarter-finals"][lastRound - round];
  return named || `Round ${round}`;
}

/** A column for each round. */
export function rounds(tournament: Tournament, viewer: Viewer | null): HTMLElement {
  const lastRound = tournament.matches.reduce((last, { round }) => Math.max(last, round), 0);
  const columns = Array.from({ length: lastRound }, (_, place) => {
    const title = roundTitle(tournament, place + 1, lastRound);
    const cards = tournament.matches.filter(({ round }) => round === place + 1).map((each) => fixtureCard(each, viewer));
    return el("section", {}, el("h3", {}, title), el("ul", { "aria-label": title }, ...cards));
  });
  return el("div", { class: `rounds ${tournament.format}` }, ...columns);
}

/** For a tournament with too many matches to draw: those that can be played now, or else those of one round. */
export function someMatches({ matches }: Tournament, viewer: Viewer | null, round: number): Child {
  const shown = matches.filter((each) => (round === 0 ? each.room : each.round === round));
  const cards = shown.map((each) => fixtureCard(each, viewer));
  return cards.length > 0 && el("div", { class: "rounds" }, el("ul", { class: "grid", "aria-label": "Matches" }, ...cards));
}

export function standings({ standings = [] }: Tournament): Child {
  const rows = standings.map(({ name, played, wins, points_for, points_against }, place) => [
    String(place + 1),
    chosenName(name),
    String(played),
    String(wins),
    `${points_for} – ${points_against}`,
  ]);
  const ties = "Ties go by wins among those tied, then point difference, points scored and seeding.";
  const heads = ["#", "Player", "Played", "Won", "Points"];
  return rows.length > 0 && el("section", { class: "standings" }, table(heads, rows), el("small", {}, ties));
}

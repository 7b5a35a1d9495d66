import { siteUrl, withQuery } from "../api/http.ts";
import { listLeaders, listMatches, listOwnMatches } from "../api/lobby.ts";
import type { LeaderboardEntry, Match, Page, Reference } from "../api/records.ts";
import { preferences } from "../app/preferences.ts";
import { chosenName, el, table } from "../ui/dom.ts";
import { openDialog, select } from "../ui/forms.ts";
import { PagedList } from "../ui/paged_list.ts";

function leaderTable(entries: LeaderboardEntry[]): HTMLElement {
  const rated = entries.some(({ rating }) => typeof rating === "number");
  const rows = entries.map(({ name, rating = 0, deviation = 0, games, score }, place) => [
    String(place + 1),
    chosenName(name),
    ...(rated
      ? [el("span", {}, String(Math.round(rating)), el("small", {}, ` ±${Math.round(deviation)}`)), String(games)]
      : [String(score)]),
  ]);
  return table(["#", "Player", ...(rated ? ["Rating", "Games"] : ["Score"])], rows);
}

export function leaderboard(arena: () => string): PagedList<LeaderboardEntry> {
  return new PagedList((cursor) => listLeaders(arena(), cursor), leaderTable, "Nobody is on this board yet.");
}

export function replayUrl({ id, pass }: Reference): string {
  return siteUrl(withQuery("", { replay: id, pass }));
}

function matchLine(match: Match): HTMLElement {
  const { id, headline, players, finished_at, rated, replay } = match;
  const byTeam = [...players].sort((a, b) => (a.team ?? 0) - (b.team ?? 0));
  const scores = byTeam.flatMap(({ name, score, left, team }, place) => [
    place > 0 && team !== byTeam[place - 1]?.team && el("small", {}, "against"),
    el("span", {}, chosenName(name), `: ${score}`, left && el("span", { class: "tag bad" }, "left")),
  ]);
  const when = new Date(finished_at * 1000).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  return el(
    "li",
    { "data-key": id },
    el(
      "div",
      { class: "grow" },
      el("div", { class: "scores" }, ...scores),
      el("small", {}, el("bdi", { dir: "ltr" }, headline), ` · ${when}`, rated && " · rated"),
    ),
    replay && el("a", { class: "button small", href: replayUrl(match) }, "Replay"),
  );
}

function matchList(fetchPage: (cursor: string | null) => Promise<Page<Match>>): PagedList<Match> {
  const render = (matches: Match[]) => el("ul", { class: "listing" }, ...matches.map(matchLine));
  return new PagedList(fetchPage, render, "No game has finished yet.");
}

/** The player's own games, unlisted and private ones too, or everybody's public ones. */
export function lobbyMatches(onOwnGames: () => unknown): { choice: HTMLElement; list: PagedList<Match> } {
  const choice = select([
    ["own", "Your games"],
    ["all", "Everybody's games"],
  ]);
  let chosen = false;
  const list = matchList(async (cursor) => {
    if (chosen && choice.value === "all") return listMatches(null, cursor);
    // Until the player chooses, their own games are asked for each time: the first may be stored at any moment.
    const own = await listOwnMatches(preferences.playerKey, cursor);
    if (own.items.length > 0) onOwnGames();
    if (!chosen) choice.value = own.items.length > 0 ? "own" : "all";
    return choice.value === "own" ? own : listMatches(null, cursor);
  });
  choice.addEventListener("change", () => {
    chosen = true;
    void list.reset();
  });
  return { choice, list };
}

/** A room's own games, and the leaderboard that it plays for, if there is one. */
export function openResults(room: Reference, arenaName: string | null): void {
  const matches = matchList((cursor) => listMatches(room, cursor));
  const leaders = arenaName === null ? null : leaderboard(() => arenaName);
  const heading = leaders && el("h3", {}, "Leaderboard");
  openDialog("Results", el("h3", {}, "In this room"), matches.element, heading, leaders?.element);
  // Following a link here would drop the player from the room.
  matches.element.addEventListener("click", ({ target }) => {
    if (target instanceof HTMLAnchorElement) target.target = "_blank";
  });
  void matches.refresh();
  void leaders?.refresh();
}

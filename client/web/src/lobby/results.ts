import { siteUrl } from "../api/http.ts";
import { listLeaders, listMatches } from "../api/lobby.ts";
import type { LeaderboardEntry, Match } from "../api/records.ts";
import { chosenName, el, table } from "../ui/dom.ts";
import { openDialog } from "../ui/forms.ts";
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

function matchLine({ id, arena, players, winner, finished_at, rated, replay }: Match): HTMLElement {
  const scores = players.flatMap(({ name, score }, index) => [
    index > 0 && " · ",
    el(name === winner ? "b" : "span", {}, chosenName(name), `: ${score}`),
  ]);
  const when = new Date(finished_at * 1000).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  const facts = el("small", {}, chosenName(arena), ` · ${when}${rated ? " · rated" : ""}`);
  const link =
    replay &&
    el("a", { class: "button small", href: siteUrl(`?replay=${encodeURIComponent(id)}`), "data-key": id }, "Replay");
  return el("li", {}, el("div", { class: "grow" }, el("div", { class: "clip" }, ...scores), facts), link);
}

export function matchList(roomId: string | null): PagedList<Match> {
  const render = (matches: Match[]) => el("ul", { class: "listing" }, ...matches.map(matchLine));
  return new PagedList((cursor) => listMatches(roomId, cursor), render, "No game has finished yet.");
}

/** A room's own games, which the lobby leaves out if the room is unlisted, and its arena's leaderboard. */
export function openResults(roomId: string, arena: string): void {
  const lists = [matchList(roomId), leaderboard(() => arena)] as const;
  openDialog("Results", el("h3", {}, "In this room"), lists[0].element, el("h3", {}, "Leaderboard"), lists[1].element);
  // Following a link here would drop the player from the room.
  lists[0].element.addEventListener("click", ({ target }) => {
    if (target instanceof HTMLAnchorElement) target.target = "_blank";
  });
  for (const list of lists) void list.refresh();
}

import { siteUrl } from "../api/http.ts";
import { listArenas } from "../api/lobby.ts";
import { keyReminder, offerLinkedKey } from "../app/key_link.ts";
import { openSettings } from "../app/settings_dialog.ts";
import { goToRoom } from "../room/ticket.ts";
import { showReplayFile } from "../replay/replay_screen.ts";
import { pageHeader } from "../ui/brand.ts";
import { button, card, el, fill } from "../ui/dom.ts";
import { field, fileButton, optionsFor, select } from "../ui/forms.ts";
import { attempt, showScreen } from "../ui/notices.ts";
import { keepFresh } from "../ui/paged_list.ts";
import { arenaGallery } from "./arena_gallery.ts";
import { openCreateDialog } from "./create_dialog.ts";
import { codeForm, firstGame, PlayCard } from "./play_card.ts";
import { leaderboard, lobbyMatches } from "./results.ts";
import { roomList } from "./room_list.ts";

const roomsRefreshMs = 2000;

export function showLobby(): void {
  const play = new PlayCard();
  const boardGame = select([firstGame.name]);
  const notices = el("div", { class: "notices", role: "status" });
  const reminder = el("div", { class: "reminder" });
  const rooms = roomList(notices);
  const { choice: whose, list: matches } = lobbyMatches(() => reminder.firstChild ?? fill(reminder, keyReminder()));
  const gallery = arenaGallery(openCreateDialog);
  const leaders = leaderboard(() => boardGame.value);
  boardGame.addEventListener("change", () => void leaders.reset());
  for (const list of [rooms, matches, leaders]) list.element.classList.add("scrolling");

  const header = pageHeader(
    el("h1", { class: "grow tagline" }, "Ball-and-paddle games to play together"),
    button("Watch the plaza", () => goToRoom("plaza"), { class: "quiet" }),
    el("a", { class: "button quiet", href: siteUrl("editor") }, "Arena editor"),
    button("Settings", openSettings, { class: "quiet" }),
  );
  const top = el("div", { class: "lobby-top" }, play.element, card("Rooms", codeForm(), rooms.element));
  const openReplay = fileButton("Open a replay file…", ".carom", (file) => attempt(() => showReplayFile(file)));
  const results = el(
    "div",
    { class: "lobby-results" },
    card("Leaderboard", field("Leaderboard for", boardGame), leaders.element),
    card("Matches", field("Show", whose), matches.element, openReplay),
  );
  showScreen(el("main", { class: "page" }, header, notices, reminder, top, results, card("Arenas", gallery.element)));
  offerLinkedKey();
  addEventListener("hashchange", offerLinkedKey);

  const offerGames = async (): Promise<void> => {
    const games = (await listArenas("", null)).items.filter(({ seats }) => seats > 0);
    fill(boardGame, ...optionsFor(games.map(({ name }) => name), boardGame.value));
    play.offer(games);
  };
  const refreshResults = () => Promise.all([matches.refresh(), leaders.refresh()]);
  // The list of rooms tells when the server answers again, and all that failed meanwhile is then loaded afresh.
  let reachable = false;
  const refreshRooms = async (): Promise<void> => {
    const wasReachable = reachable;
    reachable = (await rooms.refresh()) === null;
    if (reachable && !wasReachable) await Promise.allSettled([offerGames(), gallery.refresh(), refreshResults()]);
  };
  keepFresh(refreshRooms, roomsRefreshMs);
  keepFresh(refreshResults, 5 * roomsRefreshMs);
  // A game that the player has just left is stored within a second.
  setTimeout(() => void refreshResults(), roomsRefreshMs);
}

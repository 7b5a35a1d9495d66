import type { RoomListing } from "../api/records.ts";
import { centredCard, pageHeader } from "../ui/brand.ts";
import { button, card, chosenName, el, fill, setText } from "../ui/dom.ts";
import { actionOn, entries, entry } from "../ui/entries.ts";
import { field, form, problemLine, reportTo } from "../ui/forms.ts";
import { attempt, showScreen } from "../ui/notices.ts";
import { keepFresh, PagedList } from "../ui/paged_list.ts";
import { get, page, post, refreshMs, useToken, type Status } from "./admin_api.ts";
import { announcementForm } from "./announcement.ts";
import { bansCard } from "./bans.ts";
import { namesCard, peopleCard } from "./people.ts";
import { openRoomDialog } from "./room_dialog.ts";

function figure(label: string, value: string): HTMLElement {
  return el("div", { class: "figure" }, el("h3", {}, label), el("strong", {}, value));
}

function serverCard(): HTMLElement {
  const figures = el("div", { class: "columns" });
  const problem = problemLine();
  let draining = false;
  const drain = button("Drain", () => attempt(() => post("drain", { draining: !draining }).then(refresh)));
  const show = (status: Status): void => {
    draining = status.draining;
    setText(drain, draining ? "Stop draining" : "Drain");
    fill(
      figures,
      figure("State", draining ? "Draining" : "Open"),
      figure("Rooms", String(status.rooms)),
      figure("Connections", String(status.connections)),
      figure("Load", `${Math.round(status.load * 100)}%`),
      figure("Version", status.version),
    );
  };
  const refresh = () => reportTo(problem, async () => show(await get("status")));
  keepFresh(refresh, refreshMs);
  const hint = el("small", { class: "grow" }, "Draining refuses new rooms and lets games finish.");
  return card("Server", problem, figures, announcementForm(), el("div", { class: "row" }, drain, hint));
}

function roomsCard(): HTMLElement {
  const toEntry = (room: RoomListing) =>
    entry(
      el("a", { href: room.link, "data-key": room.id }, chosenName(room.name)),
      [chosenName(room.arena), room.phase, `${room.players}/${room.seats} playing`, `${room.spectators} watching`],
      actionOn(room.name, "Manage", () => openRoomDialog(room)),
    );
  const list = new PagedList(
    (cursor) => page<RoomListing>("rooms", cursor),
    (rooms) => entries(rooms, toEntry),
    "No room is running.",
  );
  keepFresh(() => list.refresh(), refreshMs);
  return card("Rooms", list.element);
}

const token = el("input", { type: "password", required: true, autocomplete: "current-password" });

async function signIn(): Promise<void> {
  useToken(token.value.trim());
  await get("status");
  const header = pageHeader(
    el("h1", { class: "grow muted" }, "Admin"),
    button("Sign out", () => location.reload()),
  );
  const cards = [serverCard(), peopleCard(), roomsCard(), bansCard(), namesCard()];
  showScreen(el("main", { class: "page" }, header, ...cards));
}

const tokenField = field("Admin token", token, "The value of the server's --admin-token.");
showScreen(centredCard("Administration", form("Sign in", signIn, tokenField)));
token.focus();

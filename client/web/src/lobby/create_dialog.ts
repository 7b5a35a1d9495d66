import { createRoom } from "../api/lobby.ts";
import type { ArenaListing, NewRoom } from "../api/records.ts";
import { goToRoom } from "../room/ticket.ts";
import { button, chosenName, el, fill } from "../ui/dom.ts";
import { checkbox, field, form, openDialog, openWideDialog, optionsFor, select } from "../ui/forms.ts";
import { arenaGallery, arenaFileButton, describeArena } from "./arena_gallery.ts";
import { arenaPreview } from "./arena_preview.ts";
import { levelReached } from "./progress.ts";
import { RuleFields } from "./rule_fields.ts";

const botLevels = { easy: "Easy", medium: "Medium", hard: "Hard" };

export function botLevelSelect(): HTMLSelectElement {
  return select(Object.entries(botLevels), "medium");
}

export async function createAndEnter(room: NewRoom): Promise<void> {
  const { id, host_key } = await createRoom(room);
  await goToRoom(id, { host_key, password: room.password });
}

export function openArenaChoice(title: string, choose: (arena: string | object, listing: ArenaListing) => void): void {
  const accept: typeof choose = (arena, listing) => {
    choose(arena, listing);
    dialog.close();
  };
  const gallery = arenaGallery((listing) => accept(listing.name, listing));
  const dialog = openWideDialog(title, gallery.element, arenaFileButton(accept));
}

export function openCreateDialog(first: ArenaListing): void {
  const room: NewRoom = { arena: first.name };
  const chosen = el("div", { class: "chosen-arena" });
  const name = el("input", { autocomplete: "off", placeholder: "Optional" });
  const password = el("input", { type: "password", autocomplete: "new-password", placeholder: "Optional" });
  const bots = select([]);
  const level = botLevelSelect();
  const botFields = el("div", { class: "columns" }, field("Bots", bots), field("Bot strength", level));
  const firstLevel = select([]);
  const levelField = field("Start at", firstLevel, "The levels that you have reached.");
  const rulesHolder = el("div");
  let rules = new RuleFields();
  const winnerStays = checkbox("Winner stays on", false, (on) => (room.winner_stays = on));
  const unlisted = checkbox("Unlisted: only for those with the link", false, (on) => (room.unlisted = on));

  const choose = (arena: string | object, listing: ArenaListing): void => {
    room.arena = arena;
    const words = el(
      "div",
      { class: "grow" },
      el("h2", { class: "clip" }, chosenName(listing.name)),
      el("small", {}, describeArena(listing)),
    );
    fill(
      chosen,
      typeof arena === "string" && arenaPreview(arena),
      words,
      button("Change", () => openArenaChoice("Choose an arena", choose)),
    );
    const counts = Array.from({ length: listing.seats }, (_, at) => String(at + 1));
    fill(bots, ...optionsFor([["0", "None"], ...counts]));
    const reached = Math.min(levelReached(listing.name), listing.levels);
    const levels = Array.from({ length: reached }, (_, at) => at + 1);
    fill(firstLevel, ...levels.map((value) => el("option", { value, selected: value === reached }, `Level ${value}`)));
    levelField.hidden = reached < 2;
    rules = new RuleFields(listing.rules);
    fill(rulesHolder, rules.element);
    botFields.hidden = listing.seats === 0;
    winnerStays.hidden = listing.seats < 2;
  };
  choose(first.name, first);

  const create = () =>
    createAndEnter({
      ...room,
      name: name.value.trim() || undefined,
      password: password.value || undefined,
      bots: Number(bots.value),
      bot_level: level.value,
      rules: rules.changes(),
      level: levelField.hidden ? undefined : Number(firstLevel.value),
    });
  const door = el("div", { class: "columns" }, field("Room name", name), field("Password", password));
  const fields = [door, botFields, rulesHolder, levelField, winnerStays, unlisted];
  openDialog("Create a room", chosen, form("Create", create, ...fields));
  name.focus();
}

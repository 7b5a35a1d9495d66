import { ArenaGallery, arenaFileButton } from "../lobby/arena_gallery.ts";
import { botLevelSelect, type BotLevel } from "../lobby/create_dialog.ts";
import type { Settings } from "../protocol/messages.ts";
import { button, el, type Child } from "../ui/dom.ts";
import { checkbox, field, form, openDialog } from "../ui/forms.ts";
import { hasFreeSeat, isBetweenGames, type Standing } from "./standing.ts";

function openArenaChange({ send }: Standing): void {
  const choose = (arena: string | object): void => {
    send({ type: "set_arena", arena });
    dialog.close();
  };
  const gallery = new ArenaGallery(({ name }) => choose(name));
  const dialog = openDialog("Change the arena", gallery.element, arenaFileButton(choose));
  dialog.classList.add("wide");
}

function openBotChoice({ send }: Standing): void {
  const level = botLevelSelect();
  const add = (): void => {
    send({ type: "add_bot", level: level.value as BotLevel });
    dialog.close();
  };
  const dialog = openDialog("Add a bot", form("Add", add, field("Bot strength", level)));
}

export function hostControls(standing: Standing): Child {
  if (!standing.isHost) return null;
  const { arena, roster, send } = standing;
  const setting = (label: string, key: keyof Settings) =>
    checkbox(label, roster.settings[key], (on) => send({ type: "settings", [key]: on }));
  const small = { class: "small" };
  const buttons = [
    (isBetweenGames(standing) || arena.seats === 0) && button("Change arena", () => openArenaChange(standing), small),
    hasFreeSeat(standing) && button("Add a bot", () => openBotChoice(standing), small),
    !isBetweenGames(standing) && button("Restart", () => send({ type: "restart" }), small),
  ];
  const settings = [
    setting("Allow chat", "chat"),
    arena.visitors && setting("Allow new balls", "spawn"),
    arena.seats > 1 && setting("Winner stays", "winner_stays"),
  ];
  return el(
    "section",
    { class: "host" },
    el("h3", {}, "Host"),
    el("div", { class: "row" }, ...buttons),
    el("div", { class: "row" }, ...settings),
  );
}

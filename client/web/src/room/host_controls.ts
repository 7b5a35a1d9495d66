import { botLevelSelect, openArenaChoice } from "../lobby/create_dialog.ts";
import { RuleFields } from "../lobby/rule_fields.ts";
import type { Member, Rules } from "../protocol/messages.ts";
import { button, el, type Child } from "../ui/dom.ts";
import { answerButton, checkbox, field, openDialog, openFormDialog } from "../ui/forms.ts";
import { offerButton, type RoomControls, type Send } from "./controls.ts";

function openBotChoice(send: Send): void {
  const level = botLevelSelect();
  const add = () => send({ type: "add_bot", level: level.value });
  openFormDialog("Add a bot", "Add", add, field("Bot strength", level));
}

function openNameAndPassword(roomName: string, hasPassword: boolean, send: Send): void {
  const name = el("input", { value: roomName, required: true, autocomplete: "off" });
  const placeholder = hasPassword ? "Unchanged" : "None";
  const password = el("input", { type: "password", autocomplete: "new-password", placeholder });
  const remove = hasPassword && checkbox("Remove the password", false, (on) => (password.disabled = on));
  const save = () =>
    send({ type: "settings", name: name.value, password: password.disabled ? "" : password.value || undefined });
  const fields = [field("Room name", name), field("New password", password, "Those who are here stay."), remove];
  openFormDialog("Name and password", "Save", save, ...fields);
}

function openRules(present: Rules | undefined, send: Send): void {
  const fields = new RuleFields(present);
  const save = (): void => {
    const changes = fields.changes();
    if (changes) send({ type: "rules", ...changes });
  };
  const note = el("small", {}, "A game with changed rules is not ranked.");
  openFormDialog("Rules", "Save", save, fields.element, note);
}

/** For a name in the chat, whose owner may be in no list, or gone. */
export function openModeration({ id, name }: Member, send: Send): void {
  const mute = answerButton("Mute", () => send({ type: "mute", id, muted: true }));
  openDialog(name, mute, answerButton("Kick", () => send({ type: "kick", id })));
}

export function hostControls({ host, room_name }: RoomControls, rules: Rules | undefined, send: Send): Child {
  if (!host) return null;
  const small = { class: "small" };
  const setArena = (arena: string | object) => send({ type: "set_arena", arena });
  const buttons = [
    host.may_change_arena && button("Change arena", () => openArenaChoice("Change the arena", setArena), small),
    host.may_change_rules && button("Rules", () => openRules(rules, send), small),
    host.may_add_bot && button("Add a bot", () => openBotChoice(send), small),
    ...host.offers.map((offer) => offerButton(offer, send, { ...small, "data-key": offer.label })),
    button("Name and password", () => openNameAndPassword(room_name, host.has_password, send), small),
  ];
  const switches = host.switches.map(({ label, on, flip }) => checkbox(label, on, () => send(flip)));
  return el(
    "section",
    { class: "host", "data-key": "host" },
    el("h3", {}, "Host"),
    el("div", { class: "row" }, ...buttons),
    el("div", { class: "row" }, ...switches),
  );
}

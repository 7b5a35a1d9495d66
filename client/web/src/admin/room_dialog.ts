import type { RoomListing } from "../api/records.ts";
import { button, chosenName, el } from "../ui/dom.ts";
import { actionOn, entries, entry } from "../ui/entries.ts";
import { checkbox, openFormDialog, openWideDialog, problemLine, reportTo } from "../ui/forms.ts";
import { keepFresh } from "../ui/paged_list.ts";
import { patch } from "../ui/patch.ts";
import { get, post, refreshMs, remove, roomPath, type RoomDetails, type Sanction } from "./admin_api.ts";
import { announcementForm } from "./announcement.ts";
import { personEntry } from "./people.ts";

const settingLabels = { chat: "Chat", spawn: "Adding balls", winner_stays: "Winner stays", locked: "Locked" };

/** One room's members and settings, with all that an administrator can do to them. */
export function openRoomDialog(room: RoomListing): void {
  const path = roomPath(room.id);
  const details = el("div", { class: "stack" });
  const [trouble, refusal] = [problemLine(), problemLine()];

  const act = (action: string, body: object) => reportTo(refusal, () => post(`${path}/${action}`, body)).then(refresh);
  const sanctionEntry = ({ id, name, kind }: Sanction): HTMLElement => {
    const lift = actionOn(`the ${kind} of ${name}`, "Lift", () => act("pardon", { id }));
    return entry(chosenName(name), [kind === "kick" ? "Kicked" : "Muted"], lift);
  };
  const show = ({ members, sanctions, settings }: RoomDetails): void => {
    const switches = Object.entries(settingLabels).map(([key, label]) =>
      checkbox(label, settings[key] === true, (on) => act("settings", { [key]: on })),
    );
    patch(
      details,
      members.length === 0
        ? el("p", { class: "empty" }, "Nobody is here.")
        : entries(members, (member) => personEntry(member, act)),
      sanctions.length > 0 && el("h3", {}, "Mutes and kicks"),
      sanctions.length > 0 && entries(sanctions, sanctionEntry),
      el("div", { class: "columns" }, ...switches),
    );
  };
  const refresh = (): Promise<void> => reportTo(trouble, async () => show(await get(path)));

  const confirmClosing = (): void => {
    const warning = el("p", {}, "Everyone in ", chosenName(room.name), " is sent out, and its link stops working.");
    openFormDialog("Close the room?", "Close it for good", () => remove(path).then(() => dialog.close()), warning);
  };
  const close = el("div", {}, button("Close the room", confirmClosing, { class: "danger" }));
  const dialog = openWideDialog(room.name, trouble, refusal, details, announcementForm(room.id), close);
  const open = new AbortController();
  dialog.addEventListener("close", () => open.abort());
  keepFresh(refresh, refreshMs, open.signal);
}

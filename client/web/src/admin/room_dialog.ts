import type { RoomListing } from "../api/records.ts";
import { button, chosenName, el, fill, setText, table, type Child } from "../ui/dom.ts";
import { checkbox, form, openDialog } from "../ui/forms.ts";
import { messageOf } from "../ui/notices.ts";
import { keepFresh } from "../ui/paged_list.ts";
import type { AdminApi, Member, RoomDetails } from "./admin_api.ts";
import { announcementForm } from "./announcement.ts";
import { openBanDialog } from "./bans.ts";

const refreshMs = 2000;

/** One room's members and settings, with all that an administrator can do to them. */
export class RoomDialog {
  private readonly path: string;
  private readonly details = el("div", { class: "stack" });
  private readonly problem = el("p", { class: "problem", role: "alert" });
  private readonly dialog: HTMLDialogElement;
  private shown = "";

  constructor(
    private readonly api: AdminApi,
    private readonly room: RoomListing,
  ) {
    this.path = `rooms/${encodeURIComponent(room.id)}`;
    const close = el(
      "div",
      {},
      button("Close the room", () => this.confirmClosing(), { class: "danger" }),
    );
    this.dialog = openDialog(room.name, this.problem, this.details, announcementForm(api, room.id), close);
    this.dialog.classList.add("wide");
    const open = new AbortController();
    this.dialog.addEventListener("close", () => open.abort());
    keepFresh(() => this.refresh(), refreshMs, open.signal);
  }

  private async refresh(): Promise<void> {
    try {
      const { members, settings } = await this.api.get<RoomDetails>(this.path);
      const contents = JSON.stringify([members, settings]);
      if (contents === this.shown) return;
      this.shown = contents;
      const setting = (label: string, key: keyof typeof settings) =>
        checkbox(label, settings[key], (on) => this.act("settings", { [key]: on }));
      fill(
        this.details,
        members.length === 0
          ? el("p", { class: "empty" }, "Nobody is here.")
          : table(
              ["Name", "Role", "Address", ""],
              members.map((member) => this.memberRow(member)),
            ),
        el(
          "div",
          { class: "columns" },
          setting("Chat", "chat"),
          setting("Adding balls", "spawn"),
          setting("Winner stays", "winner_stays"),
        ),
      );
    } catch (error) {
      setText(this.problem, messageOf(error));
    }
  }

  private async act(action: string, body: object): Promise<void> {
    try {
      await this.api.post(`${this.path}/${action}`, body);
      setText(this.problem, "");
    } catch (error) {
      setText(this.problem, messageOf(error));
      this.shown = "";
    }
    await this.refresh();
  }

  private memberRow({ id, name, seat, connected, bot, muted, address }: Member): Child[] {
    const action = (label: string, run: () => unknown) =>
      button(label, run, { class: "small", "aria-label": `${label} ${name}` });
    const ban = (terms: object) => this.api.post(`${this.path}/ban`, { id, ...terms });
    const actions = el(
      "div",
      { class: "row" },
      !bot && action(muted ? "Unmute" : "Mute", () => this.act("mute", { id, muted: !muted })),
      action("Kick", () => this.act("kick", { id })),
      !bot && action("Ban", () => openBanDialog(`Ban ${name}`, ban)),
    );
    const role = seat === null ? "Spectator" : `${bot ? "Bot" : "Player"} in seat ${seat + 1}`;
    return [chosenName(name), connected ? role : `${role}, away`, address, actions];
  }

  private confirmClosing(): void {
    const close = async (): Promise<void> => {
      await this.api.remove(this.path);
      confirmation.close();
      this.dialog.close();
    };
    const warning = el(
      "p",
      {},
      "Everyone in ",
      chosenName(this.room.name),
      " is sent out, and its link stops working.",
    );
    const confirmation = openDialog("Close the room?", form("Close it for good", close, warning));
  }
}

import type { RoomListing } from "../api/records.ts";
import { button, chosenName, el, fill, setText } from "../ui/dom.ts";
import { checkbox, openDialog, openFormDialog } from "../ui/forms.ts";
import { messageOf } from "../ui/notices.ts";
import { keepFresh } from "../ui/paged_list.ts";
import { refreshMs, roomPath, type AdminApi, type RoomDetails, type Sanction } from "./admin_api.ts";
import { announcementForm } from "./announcement.ts";
import { actionOn, entries, entry } from "./entries.ts";
import { personEntry } from "./people.ts";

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
    this.path = roomPath(room.id);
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
      const { members, sanctions, settings } = await this.api.get<RoomDetails>(this.path);
      const contents = JSON.stringify([members, sanctions, settings]);
      if (contents === this.shown) return;
      this.shown = contents;
      const setting = (label: string, key: keyof typeof settings) =>
        checkbox(label, settings[key], (on) => this.act("settings", { [key]: on }));
      fill(
        this.details,
        members.length === 0
          ? el("p", { class: "empty" }, "Nobody is here.")
          : entries(members, (member) => personEntry(this.api, member, (route, body) => this.act(route, body))),
        sanctions.length > 0 && el("h3", {}, "Mutes and kicks"),
        sanctions.length > 0 && entries(sanctions, (sanction) => this.sanctionEntry(sanction)),
        el(
          "div",
          { class: "columns" },
          setting("Chat", "chat"),
          setting("Adding balls", "spawn"),
          setting("Winner stays", "winner_stays"),
          setting("Locked", "locked"),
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

  private sanctionEntry({ id, name, kind }: Sanction): HTMLElement {
    const lift = actionOn(`the ${kind} of ${name}`, "Lift", () => this.act("pardon", { id }));
    return entry(chosenName(name), [kind === "kick" ? "Kicked" : "Muted"], lift);
  }

  private confirmClosing(): void {
    const close = async (): Promise<void> => {
      await this.api.remove(this.path);
      this.dialog.close();
    };
    const warning = el(
      "p",
      {},
      "Everyone in ",
      chosenName(this.room.name),
      " is sent out, and its link stops working.",
    );
    openFormDialog("Close the room?", "Close it for good", close, warning);
  }
}

import type { RoomSession } from "../core/room_session.ts";
import { el, setText } from "../ui/dom.ts";

const troubles: Partial<Record<RoomSession["link"], string>> = {
  connecting: "Connecting…",
  poor: "Bad connection",
  stalled: "No news from the server…",
  dead: "The connection is lost. Reconnecting…",
  reconnecting: "The connection is lost. Reconnecting…",
};

/** The ping, and a line over the field when the picture cannot be trusted. */
export class LinkStatus {
  readonly ping = el("span", { class: "ping", title: "Round trip to the server" });
  readonly trouble = el("p", { class: "trouble", role: "status" });

  show({ link, ping }: RoomSession): void {
    setText(this.trouble, troubles[link] ?? "");
    this.trouble.classList.toggle("mild", link === "poor");
    const measured = ping !== null && (link === "good" || link === "poor");
    setText(this.ping, measured ? `${Math.round(ping * 1000)} ms` : "– ms");
    this.ping.classList.toggle("poor", link !== "good");
  }
}

import type { RoomListing } from "../api/records.ts";
import type { KeyAction } from "../app/preferences.ts";
import { fullScreenButton, openSettings } from "../app/settings_dialog.ts";
import type { GameView } from "../game_view/game_view.ts";
import { noteLevel } from "../lobby/progress.ts";
import { openResults, replayUrl } from "../lobby/results.ts";
import type { ServerMessage } from "../protocol/messages.ts";
import { button, chosenName, el, setText, type Child } from "../ui/dom.ts";
import { confirmFirst } from "../ui/forms.ts";
import { toast } from "../ui/notices.ts";
import { patch } from "../ui/patch.ts";
import { actionButtons } from "./actions.ts";
import { Chat } from "./chat.ts";
import type { Connection } from "./connection.ts";
import { offerButton, type RoomControls, type Send } from "./controls.ts";
import { hostControls, openModeration } from "./host_controls.ts";
import { copyInvitation } from "./invitation.ts";
import { peopleLists } from "./people.ts";
import { amendTicket, hadSeat, roomUrl, ticketFor } from "./ticket.ts";

interface RoomScreenOptions {
  room: RoomListing;
  ping: HTMLElement;
  leave: () => void;
  flingAtRandom: () => void;
  shareScreen: (on: boolean) => void;
  onReady: () => void;
}

const roomyWindow = matchMedia("(min-width: 60rem) and (min-height: 31rem) and (pointer: fine)");

/** All that surrounds the field in a room: the bars and the side panel. */
export class RoomScreen {
  readonly element: HTMLElement;
  private readonly actions = el("div", { class: "offers" });
  private readonly barStart = el("div", { class: "bar-start" });
  private readonly footer = el("footer", { class: "actions row" });
  private readonly people = el("div", { class: "people" });
  private readonly panelButton = button(
    "People",
    () => this.showPanel(!this.element.classList.contains("panel-open")),
    { class: "panel-button", "aria-expanded": "false" },
  );
  private readonly controllerButton = button(
    "Controller",
    () => this.useAsController(!this.element.classList.contains("controller")),
    { class: "controller-button" },
  );
  private readonly name = chosenName("");
  private readonly send: Send = (message) => {
    this.connection.send(message);
    if (message.type === "ready") this.options.onReady();
  };
  private sharing = false;
  private readonly shareButton = button("Two players here", () => this.options.shareScreen(!this.sharing), {
    class: "small share",
  });
  private readonly chat = new Chat(
    (text) => this.send({ type: "chat", text }),
    (speaker) => openModeration(speaker, this.send),
    (unread) => this.element.classList.toggle("unread", unread),
  );
  private controls: RoomControls | null = null;

  constructor(
    private readonly connection: Connection,
    private readonly view: GameView,
    private readonly options: RoomScreenOptions,
  ) {
    const { room, ping, leave } = options;
    const invite = button("Copy invitation", () => copyInvitation(room.link), { class: "invite" });
    this.barStart.append(
      button("Leave", () => confirmFirst(this.leaveWarning(), "Leave", leave), { class: "quiet" }),
      el("h1", { class: "clip" }, this.name),
    );
    const barEnd = el("div", { class: "bar-end" }, ping, invite, this.panelButton);
    const header = el("header", { class: "bar" }, this.barStart, view.scoreboard, barEnd);
    const showResults = () =>
      openResults({ id: room.id, pass: connection.roster?.pass }, connection.welcome?.arena_name ?? null);
    const tools = el(
      "div",
      { class: "row tools" },
      button("Settings", openSettings, { class: "small" }),
      button("Results", showResults, { class: "small" }),
      el("a", { class: "button small", href: `${roomUrl(room.id)}?display`, target: "_blank" }, "Wall screen"),
      fullScreenButton(),
      this.shareButton,
    );
    const panel = el(
      "aside",
      { class: "panel stack", "aria-label": "People in the room" },
      tools,
      this.people,
      this.chat.element,
    );
    this.footer.append(this.actions, this.controllerButton);
    this.element = el("main", { class: "room" }, header, view.field.holder, this.footer, panel);
    this.useAsController(ticketFor(room.id).controller ?? new URLSearchParams(location.search).has("controller"));
    // A button that was clicked must not keep the focus, or Space would press it again instead of saying ready.
    this.element.addEventListener("click", ({ target, detail }) => {
      if (detail > 0 && target instanceof HTMLElement && target.matches("button, [type=checkbox]")) target.blur();
    });
    view.field.holder.addEventListener("pointerdown", () => this.showPanel(false));
    document.addEventListener("visibilitychange", () => this.showTitle());
    roomyWindow.addEventListener("change", () => this.placeActions());
  }

  showControls(controls: RoomControls): void {
    const { send } = this;
    if (controls.in_play && !this.controls?.in_play) {
      this.chat.releaseKeyboard();
      this.showPanel(false);
    }
    this.controls = controls;
    setText(this.name, controls.room_name);
    this.showTitle();
    const campaign = this.connection.welcome?.arena_name;
    if (campaign && controls.level) noteLevel(campaign, controls.level);
    patch(this.view.prompts, ...controls.prompts.map((offer) => offerButton(offer, send)), this.replayLink(controls));
    patch(this.actions, ...actionButtons(controls, send, this.options.flingAtRandom));
    this.shareButton.hidden = !controls.may_share_screen || Boolean(this.options.room.tournament);
    this.controllerButton.hidden = controls.steering === "none";
    this.element.classList.toggle("seated", controls.steering !== "none");
    const own = controls.people.flatMap(({ rows }) => rows).find((row) => row.own);
    this.element.style.setProperty("--own", own?.color ?? null);
    patch(this.people, ...peopleLists(controls.people, send), hostControls(controls, this.connection.roster?.rules, send));
    this.chat.setRights(controls.chat_blocked, controls.host !== null);
    this.element.classList.toggle("flingable", controls.may_fling);
    this.element.classList.toggle("steering", controls.in_play);
    this.element.classList.toggle("folded", controls.in_play && controls.alone);
    this.placeActions();
  }

  showSharing(on: boolean): void {
    this.sharing = on;
    this.shareButton.setAttribute("aria-pressed", String(on));
    if (on) toast("The second player has the arrows and Enter, or the last gamepad.");
  }

  receive(message: ServerMessage): void {
    if (message.type === "chat") {
      this.chat.addLine(message, message.id === this.connection.welcome?.id);
    } else if (message.type === "notice") {
      this.chat.addNotice(message.text);
      toast(message.text);
    } else if (message.type === "error" && this.connection.ending === null) {
      this.chat.restoreUnsent();
      toast(message.message, "bad");
    }
  }

  act(action: KeyAction): void {
    const offer = action === "ready" ? this.controls?.ready_key : action === "pause" && this.controls?.pause_key;
    if (offer) this.send(offer.message);
    if (action === "chat") {
      this.showPanel(true);
      this.chat.focus();
    }
  }

  /** During play the buttons move up into the bar, if they fit there, and the field takes their place. */
  private placeActions(): void {
    const inBar = Boolean(this.controls?.in_play) && roomyWindow.matches && !this.element.classList.contains("controller");
    if (this.footer.hidden === inBar) return;
    this.footer.hidden = inBar;
    if (inBar) this.barStart.append(this.actions);
    else this.footer.prepend(this.actions);
  }

  private leaveWarning(): string {
    const unknown = hadSeat(this.options.room.id) ? "Your game may still be under way. Leaving gives up your seat." : "";
    return this.controls?.leave_warning ?? unknown;
  }

  /** It opens in another tab, so that the seat is kept. */
  private replayLink({ replay }: RoomControls): Child {
    const href = replay && replayUrl({ id: replay, pass: this.connection.roster?.pass });
    return href && el("a", { class: "button", href, target: "_blank" }, "Watch the replay");
  }

  /** A phone in front of a wall screen needs no picture: all of it steers. */
  private useAsController(on: boolean): void {
    this.element.classList.toggle("controller", on);
    this.controllerButton.setAttribute("aria-pressed", String(on));
    amendTicket(this.options.room.id, { controller: on });
  }

  /** The title is all that can be seen of a hidden tab. */
  private showTitle(): void {
    if (!this.controls || !this.element.isConnected) return;
    const { attention, room_name } = this.controls;
    document.title = `${document.hidden && attention ? `▶ ${attention}` : room_name} · Carom`;
  }

  /** On a small screen, and for someone who plays alone, the panel is opened with a button and covers the field. */
  private showPanel(open: boolean): void {
    this.element.classList.toggle("panel-open", open);
    this.panelButton.setAttribute("aria-expanded", String(open));
  }
}

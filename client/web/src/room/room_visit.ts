import { siteUrl } from "../api/http.ts";
import type { RoomListing } from "../api/records.ts";
import type { Core } from "../core/core.ts";
import type { FrameReport } from "../core/reports.ts";
import { GameView, nowSeconds } from "../game_view/game_view.ts";
import { Fling } from "../input/fling.ts";
import { Steering } from "../input/steering.ts";
import type { Failure, Join, Welcome } from "../protocol/messages.ts";
import { tournamentUrl } from "../tournament/api.ts";
import { showScreen, toast } from "../ui/notices.ts";
import { clientFault, Connection } from "./connection.ts";
import { LinkStatus } from "./link_status.ts";
import { RoomScreen } from "./room_screen.ts";
import { SecondPlayer } from "./second_player.ts";
import { amendTicket, noteSeat, roomUrl, ticketFor } from "./ticket.ts";
import { Wall } from "./wall.ts";

// A hidden tab gets no animation frames and few timers, and must still ping and notice a lost connection.
const backgroundStepMs = 250;
// For which a tournament's game shows its result, before its page returns.
const resultMs = 5000;

/** One visit to a room, from the first connection until it ends. */
export class RoomVisit {
  private readonly connection: Connection;
  private readonly view: GameView;
  private readonly person: { screen: RoomScreen; steering: Steering; fling: Fling } | null = null;
  private readonly wall: Wall | null = null;
  private second: SecondPlayer | null = null;
  private resultTimer = 0;
  private readonly status = new LinkStatus();
  private readonly timer = setInterval(() => this.stepIfBehind(), backgroundStepMs);
  private report: FrameReport = {};
  private steppedAt = 0;
  private expectsSeat: boolean;
  private over = false;

  constructor(
    private readonly core: Core,
    private readonly room: RoomListing,
    private readonly join: Join,
    private readonly onEnd: (reason: Failure) => void,
  ) {
    const display = join.role === "display";
    core.join(join, display);
    this.expectsSeat = join.role === "player";
    this.connection = new Connection(core, room, () => this.stepIfBehind());
    this.view = new GameView(core, { silent: display });
    const { field } = this.view;
    field.holder.append(this.status.trouble);
    if (display) {
      this.wall = new Wall(this.view, room);
      showScreen(this.wall.element);
    } else {
      const fling = new Fling(core, field);
      const screen = new RoomScreen(this.connection, this.view, {
        room,
        ping: this.status.ping,
        leave: () => this.leave(),
        flingAtRandom: () => fling.throwAtRandom(),
        shareScreen: (on) => this.shareScreen(on),
        onReady: () => this.second?.sayReady(),
      });
      this.person = { screen, fling, steering: new Steering(core, field, (action) => screen.act(action)) };
      showScreen(screen.element);
    }
    this.animate();
  }

  private animate(): void {
    if (this.over) return;
    requestAnimationFrame(() => this.animate());
    this.step();
  }

  private stepIfBehind(): void {
    if (!this.over && nowSeconds() - this.steppedAt >= backgroundStepMs / 1000) this.step();
    if (this.report.link) this.status.show(this.report.link);
  }

  private step(): void {
    this.steppedAt = nowSeconds();
    try {
      if (!this.connection.ending) this.advance();
    } catch (error) {
      this.connection.ending ??= clientFault(error);
    }
    if (!this.connection.ending) return;
    this.finish(false);
    this.onEnd(this.connection.ending);
  }

  private advance(): void {
    const { person } = this;
    person?.steering.update(this.report.steered);
    this.second?.frame();
    if (this.second?.connection.ending) {
      toast(`Second player: ${this.second.connection.ending.message}`, "bad");
      this.shareScreen(false);
    }
    const { link, controls } = (this.report = this.view.frame(() => this.connection.flush()));
    if (controls) this.wall?.showControls(controls);
    if (controls?.game_over && this.room.tournament) this.resultTimer ||= setTimeout(() => this.leave(), resultMs);
    if (controls && person) {
      person.fling.allowed = controls.may_fling;
      person.screen.showControls(controls);
    }
    for (const message of this.connection.catchUp(link)) {
      if (message.type === "welcome") this.noteWelcome(message);
      if (person) person.screen.receive(message);
      else if (message.type === "notice") toast(message.text);
    }
  }

  private shareScreen(on: boolean): void {
    if (!this.person) return;
    this.second?.close(true);
    this.second = on ? new SecondPlayer(this.core.second(), this.room, this.join) : null;
    this.person.steering.shared = on;
    this.person.screen.showSharing(on);
    amendTicket(this.room.id, { shared: on });
  }

  private noteWelcome({ room, token, seat }: Welcome): void {
    // Quick match may have moved the player to another room.
    if (!location.href.startsWith(roomUrl(room)) && this.person) history.replaceState(null, "", roomUrl(room));
    if (this.person) noteSeat(room, seat !== null);
    amendTicket(this.room.id, { token: token ?? undefined, role: seat === null ? "spectator" : "player" });
    if (this.expectsSeat && seat === null) toast("The room is full, so you are watching.");
    this.expectsSeat = false;
    // Only now, so that the first player's key has taken back the first player's seat.
    if (!this.second && ticketFor(room).shared) this.shareScreen(true);
  }

  private finish(onPurpose: boolean): void {
    this.over = true;
    clearInterval(this.timer);
    this.connection.close(onPurpose);
    this.second?.close(onPurpose);
  }

  private leave(): void {
    this.finish(true);
    noteSeat(this.room.id, false);
    amendTicket(this.room.id, { token: undefined, role: undefined, shared: false });
    const { tournament } = this.room;
    if (tournament) location.replace(tournamentUrl(tournament) + (this.wall ? "?display" : ""));
    else location.assign(siteUrl(ticketFor(this.room.id).origin === "editor" ? "editor" : ""));
  }
}

import { HttpError } from "../api/http.ts";
import { fetchRoom } from "../api/lobby.ts";
import type { RoomListing } from "../api/records.ts";
import { showFailure } from "../app/failure_screen.ts";
import { preferences, setPreferences } from "../app/preferences.ts";
import { loadCore, prefetchCore, type Core } from "../core/core.ts";
import type { Failure, Join } from "../protocol/messages.ts";
import { tournamentUrl } from "../tournament/api.ts";
import { partIn } from "../tournament/part.ts";
import { summonWhileWatching } from "../tournament/summons.ts";
import { centredCard } from "../ui/brand.ts";
import { button, chosenName, el, type Child } from "../ui/dom.ts";
import { field, form, problemLine } from "../ui/forms.ts";
import { showScreen } from "../ui/notices.ts";
import { keepAwake } from "../ui/wake_lock.ts";
import { clientFault } from "./connection.ts";
import { RoomVisit } from "./room_visit.ts";
import { amendTicket, hadSeat, ticketFor, type Ticket } from "./ticket.ts";

const displayRetryMs = 3000;
const roomIsOver = ["room_closed", "not_found"];

/** The same in every tab, since another name with the same key would be a second person. */
function guestName(): string {
  const digits = [...preferences.playerKey].reduce((sum, letter) => (sum * 31 + letter.charCodeAt(0)) % 9000, 0);
  return `Guest ${1000 + digits}`;
}

/** Gets a visitor into a room, asking only for what is missing, and says why when they are out again. */
export class Entrance {
  private ticket: Ticket;

  constructor(
    private readonly roomId: string,
    private readonly display: boolean,
  ) {
    this.ticket = ticketFor(roomId);
  }

  async enter(): Promise<void> {
    prefetchCore();
    let room: RoomListing;
    try {
      room = await fetchRoom(this.roomId);
    } catch (error) {
      if (error instanceof HttpError) return this.fail(error);
      throw error;
    }
    document.title = `${room.name} · Carom`;
    const watching = this.display || new URLSearchParams(location.search).has("watch");
    if (watching || room.seats === 0) this.ticket.role = "spectator";
    if (watching && room.tournament && !this.display && partIn(room.tournament).entrant) summonWhileWatching(room.tournament);
    const needsName = this.ticket.role !== "spectator" && preferences.name === "";
    const needsPassword = room.locked && this.ticket.password === undefined;
    // A seat is kept only for a short while, and the key takes it back with no questions.
    if ((needsName || needsPassword) && !hadSeat(room.id)) this.ask(room, needsName);
    else this.join(room);
  }

  private ask(room: RoomListing, forName: boolean, problem?: string): void {
    const name = el("input", { value: preferences.name, required: true, autocomplete: "nickname", enterkeyhint: "go" });
    const password = el("input", { type: "password", required: true, autocomplete: "off" });
    const forPassword = room.locked && this.ticket.password === undefined;
    const proceed = (role: Ticket["role"]): void => {
      if (forPassword && !password.reportValidity()) return;
      if (forName) setPreferences({ name: name.value.trim() });
      this.ticket = { ...this.ticket, role, ...(forPassword && { password: password.value }) };
      amendTicket(room.id, this.ticket);
      this.join(room);
    };
    const questions: Child[] = [
      problem && problemLine(problem),
      forName && field("Your name", name),
      forPassword && field("Room password", password),
    ];
    const seatsTaken = room.seats > 0 ? ` · ${room.players} of ${room.seats} seats taken` : "";
    const summary = el("p", { class: "muted" }, chosenName(room.arena), seatsTaken);
    const watch =
      this.ticket.role !== "spectator" && button("Just watch", () => proceed("spectator"), { class: "quiet" });
    showScreen(
      centredCard(
        chosenName(room.name),
        summary,
        form("Join", () => proceed(this.ticket.role), ...questions),
        watch,
      ),
    );
    (forName ? name : password).focus();
  }

  private join(room: RoomListing): void {
    loadCore()
      .then((core) => this.visit(core, room))
      .catch((error: unknown) => this.fail(error instanceof HttpError ? error : clientFault(error)));
  }

  private visit(core: Core, room: RoomListing): void {
    const { role = "player", password, host_key, token } = this.ticket;
    const { name, playerKey } = preferences;
    const person = { name: name || guestName(), guest: name === "", key: playerKey, password };
    const join: Join = this.display ? { ...person, role: "display" } : { ...person, role, host_key, token };
    keepAwake();
    new RoomVisit(core, room, join, (reason) => {
      this.ticket = { ...this.ticket, ...ticketFor(room.id) };
      if (reason.code === "bad_name") this.ask(room, true, reason.message);
      else if (reason.code === "bad_password") this.askPasswordAgain(room);
      else if (reason.code === "forbidden" && room.tournament && join.role === "player") this.watch(room);
      else if (room.tournament && (this.display || roomIsOver.includes(reason.code)))
        location.replace(tournamentUrl(room.tournament) + location.search);
      else this.fail(reason);
    });
  }

  private watch(room: RoomListing): void {
    this.ticket.role = "spectator";
    this.join(room);
  }

  private askPasswordAgain(room: RoomListing): void {
    const problem = this.ticket.password === undefined ? undefined : "That password is wrong.";
    this.ticket.password = undefined;
    this.ask({ ...room, locked: true }, false, problem);
  }

  private fail(reason: Failure): void {
    if (!this.display) return showFailure(reason);
    showScreen(el("main", { class: "display" }, el("p", { class: "trouble", role: "status" }, reason.message)));
    setTimeout(() => void this.enter(), displayRetryMs);
  }
}

import { HttpError, siteUrl } from "../api/http.ts";
import { showFailure } from "../app/failure_screen.ts";
import { preferences, setPreferences } from "../app/preferences.ts";
import { copyInvitation } from "../room/invitation.ts";
import { goToRoom, roomUrl } from "../room/ticket.ts";
import { wayIn } from "../room/way_in.ts";
import { pageHeader } from "../ui/brand.ts";
import { button, card, chosenName, el, plural, type Child } from "../ui/dom.ts";
import { answerButton, confirmFirst, field, inlineForm, openDialog, problemLine, select } from "../ui/forms.ts";
import { attempt, messageOf, navigate, showScreen } from "../ui/notices.ts";
import { patch } from "../ui/patch.ts";
import { keepAwake } from "../ui/wake_lock.ts";
import { fetchTournament, tellTournament, type Fixture, type Tournament, type Verb } from "./api.ts";
import { rounds, someMatches, standings } from "./bracket.ts";
import { amendPart, partIn } from "./part.ts";
import { ownName, ownRoom, summon } from "./summons.ts";

const refreshMs = 2000;
/** How long a wall screen shows the bracket between two games. */
const bracketMs = 5000;
/** With more entrants than these, only some of the matches are shown, and asked for. */
const mostDrawn = { onPage: { knockout: Infinity, round_robin: 16 }, onWall: { knockout: 16, round_robin: 4 } };

function summary({ state, arena, format, entrants, winner }: Tournament): Child[] {
  if (state === "finished") return winner === null ? ["Nobody won."] : [el("b", {}, chosenName(winner), " wins!")];
  const kind = format === "knockout" ? "Knockout" : "Round robin";
  return [`${kind} · `, chosenName(arena), ` · ${plural(entrants.length, "entrant")}`];
}

/** A tournament's page, for entrants, the organiser, onlookers and a wall screen. */
export class TournamentScreen {
  private readonly title = el("h1", { class: "grow" });
  private readonly trouble = problemLine();
  private readonly toolbar = el("div", { class: "row" });
  private readonly entry = this.entryForm();
  private readonly entrants = el("ul", { class: "entrants", "aria-label": "Entrants" });
  private readonly people = card("Entrants", this.entry, this.entrants);
  private readonly results = el("div", { class: "stack" });
  private readonly table = el("div");
  private readonly invitation = el("aside");
  private readonly shownSince = performance.now();
  private ended = false;
  /** Set once there are too many matches to draw. */
  private round: HTMLSelectElement | undefined;

  constructor(
    private readonly id: string,
    private readonly display: boolean,
  ) {}

  async open(): Promise<void> {
    const scores = el("div", { class: "progress" }, this.results, this.table);
    const body = el("div", { class: "stack grow" }, this.trouble, this.toolbar, scores, this.people);
    const page = el("main", { class: `page tournament ${this.display ? "on-wall" : ""}` });
    page.append(pageHeader(this.title), el("div", { class: "sides" }, body, this.invitation));
    showScreen(page);
    keepAwake();
    // Also while the tab is hidden, since an entrant must not miss their match.
    while (!this.ended) {
      await this.refresh();
      await new Promise((resolve) => setTimeout(resolve, refreshMs));
    }
  }

  private async refresh(): Promise<void> {
    try {
      this.show(await fetchTournament(this.id, this.round && Number(this.round.value)));
      this.trouble.textContent = "";
    } catch (error) {
      this.trouble.textContent = messageOf(error);
      this.ended = error instanceof HttpError && error.code === "not_found";
      if (this.ended) showFailure(error as HttpError);
    }
  }

  private async tell(verb: Verb, body: object = {}): Promise<void> {
    this.show(await tellTournament(this.id, verb, { host_key: partIn(this.id).host_key, ...body }));
  }

  private show(tournament: Tournament): void {
    const entrant = ownName(tournament);
    const open = tournament.state === "open";
    document.title = `${tournament.name} · Carom`;
    patch(this.title, chosenName(tournament.name));
    patch(this.toolbar, el("p", { class: "grow summary" }, ...summary(tournament)), ...this.buttons(tournament));
    patch(this.table, standings(tournament));
    if (!open) this.showMatches(tournament);
    patch(this.entrants, ...tournament.entrants.map((each) => this.entrantLine(each, tournament)));
    this.people.hidden = this.display && !open;
    this.entry.hidden = this.display || !open || tournament.entrants.some(({ name }) => name === entrant);
    this.invitation.hidden = !open;
    if (open && !this.invitation.firstChild) this.invitation.append(wayIn("tournaments", tournament));
    this.moveOn(tournament);
  }

  private showMatches(tournament: Tournament): void {
    const { entrants, format, matches } = tournament;
    const amend = partIn(this.id).host_key ? (each: Fixture) => this.amend(each) : undefined;
    const viewer = this.display ? null : { entrant: ownName(tournament), amend };
    if (entrants.length <= mostDrawn[this.display ? "onWall" : "onPage"][format]) {
      return patch(this.results, rounds(tournament, viewer));
    }
    this.round ??= this.roundChoice(matches.at(-1)?.round ?? 0);
    patch(this.results, someMatches(tournament, viewer, Number(this.round.value)));
  }

  private roundChoice(lastRound: number): HTMLSelectElement {
    const label = (round: number) => (round === 0 ? "Being played" : `Round ${round}`);
    const choice = select(Array.from({ length: lastRound + 1 }, (_, round) => [String(round), label(round)]));
    choice.onchange = () => void this.refresh();
    if (!this.display) this.toolbar.after(field("Show", choice));
    return choice;
  }

  /** An entrant is taken to their match, and a wall screen to one that is being played. */
  private moveOn(tournament: Tournament): void {
    if (!this.display) return summon(tournament);
    const live = tournament.matches.find(({ room }) => room?.phase === "playing")?.room;
    if (live && performance.now() - this.shownSince > bracketMs) location.replace(`${roomUrl(live.id)}?display`);
  }

  private buttons(tournament: Tournament): Child[] {
    if (this.display) return [];
    const { state, entrants } = tournament;
    const { host_key } = partIn(this.id);
    const entrant = ownName(tournament);
    const room = ownRoom(tournament);
    const entered = state !== "finished" && entrants.some(({ name, removed }) => name === entrant && !removed);
    const withdraw = async (): Promise<void> => {
      await this.tell("withdraw", { key: preferences.playerKey });
      amendPart({ id: this.id, entrant: undefined });
    };
    const warning = state === "running" ? "You forfeit every match that is still to come." : undefined;
    const cancel = async (): Promise<void> => {
      await tellTournament(this.id, "cancel", { host_key });
      await navigate(siteUrl(""));
    };
    const start = { class: "primary", disabled: entrants.length < 2 };
    return [
      room && button("Play your match", () => goToRoom(room), { class: "primary" }),
      host_key && state === "open" && button("Start", () => attempt(() => this.tell("start")), start),
      entered && button("Withdraw", () => confirmFirst(warning, "Withdraw", () => attempt(withdraw))),
      button("Copy invitation", () => copyInvitation(tournament.link)),
      el("a", { class: "button", href: "?display", target: "_blank" }, "Wall screen"),
      host_key &&
        button("Delete", () => confirmFirst("Nobody will see its results again.", "Delete", () => attempt(cancel))),
    ];
  }

  private entrantLine({ name, removed }: Tournament["entrants"][number], { state }: Tournament): HTMLElement {
    const { entrant, host_key } = partIn(this.id);
    const warning = state === "running" ? `${name} forfeits every match that is still to come.` : undefined;
    const remove = () => confirmFirst(warning, "Remove", () => attempt(() => this.tell("remove", { name })));
    const removable = host_key && !this.display && !removed && state !== "finished";
    return el(
      "li",
      { "data-key": name },
      el(removed ? "s" : "span", { class: "clip" }, chosenName(name)),
      name === entrant && !this.display && el("small", {}, "(you)"),
      removable && button("×", remove, { class: "small quiet", "aria-label": `Remove ${name}` }),
    );
  }

  private entryForm(): HTMLElement {
    const input = el("input", { value: preferences.name, required: true, autocomplete: "nickname" });
    const enter = async (): Promise<void> => {
      const name = input.value.trim();
      const tournament = await tellTournament(this.id, "entrants", { name, key: preferences.playerKey });
      // The server may have tidied the name.
      const entered = tournament.entrants.find((each) => each.name === name) ?? tournament.entrants.at(-1);
      setPreferences({ name });
      amendPart({ id: this.id, entrant: entered?.name });
      this.show(tournament);
    };
    return Object.assign(inlineForm("Enter", enter, "Your name", input), { hidden: true });
  }

  private amend({ number, players, decided }: Fixture): void {
    const choice = (label: string, verb: Verb, body?: object) =>
      answerButton(label, () => attempt(() => this.tell(verb, { match: number, ...body })));
    const winners = players.map((winner) => choice(`${winner} wins`, "correct", { winner }));
    openDialog(`Match ${number}`, ...winners, decided && choice("Play it again", "replay"));
  }
}

import { lookUpCode, quickMatch } from "../api/lobby.ts";
import type { ArenaListing } from "../api/records.ts";
import { preferences, setPreferences } from "../app/preferences.ts";
import { goToRoom } from "../room/ticket.ts";
import { tournamentUrl } from "../tournament/api.ts";
import { openTournamentDialog } from "../tournament/create_dialog.ts";
import { button, card, chosenName, el, fill } from "../ui/dom.ts";
import { field, inlineForm } from "../ui/forms.ts";
import { attempt, navigate } from "../ui/notices.ts";
import { patch } from "../ui/patch.ts";
import { describeArena } from "./arena_gallery.ts";
import { botLevelSelect, createAndEnter, openCreateDialog } from "./create_dialog.ts";
import { movingPreview } from "./moving_preview.ts";
import { levelReached } from "./progress.ts";

export const firstGame: ArenaListing = { name: "duel", title: "", mode: "versus", seats: 2, levels: 1 };
// The rest are in the gallery.
const maxTiles = 12;

function bigButton(title: string, detail: string, action: () => unknown, tone = ""): HTMLElement {
  const element = button(title, () => attempt(action), { class: `big ${tone}`, "aria-label": title });
  element.append(el("small", {}, detail));
  return element;
}

export function codeForm(): HTMLElement {
  const code = el("input", { required: true, autocomplete: "off", autocapitalize: "characters", spellcheck: "false" });
  const enter = async (): Promise<void> => {
    const { room, tournament } = await lookUpCode(code.value.trim());
    await (room ? goToRoom(room) : navigate(tournamentUrl(tournament ?? "")));
  };
  return inlineForm("Go", enter, "Have a code?", code);
}

/** The games as pictures to choose from, and the ways to play the chosen one. */
export class PlayCard {
  readonly element: HTMLElement;
  private readonly tiles = el("div", { class: "tiles games", role: "radiogroup", "aria-label": "Game" });
  private readonly ways = el("div", { class: "ways" });
  private readonly level = botLevelSelect();
  private chosen = firstGame;

  constructor() {
    const name = el("input", { value: preferences.name, autocomplete: "nickname", placeholder: "What shall we call you?" });
    name.addEventListener("input", () => setPreferences({ name: name.value.trim() }));
    document.body.addEventListener("close", () => (name.value = preferences.name), true);
    const choices = el("div", { class: "columns" }, field("Your name", name), field("Bot strength", this.level));
    this.element = card("Play", this.tiles, el("div", { class: "stack" }, choices, this.ways));
    this.choose(firstGame);
  }

  offer(games: ArenaListing[]): void {
    const isFirst = ({ name }: ArenaListing) => Number(name === firstGame.name);
    const shown = [...games].sort((a, b) => isFirst(b) - isFirst(a)).slice(0, maxTiles);
    const chosen = shown.find(({ name }) => name === preferences.game) ?? shown[0] ?? firstGame;
    fill(this.tiles, ...shown.map((game) => this.tile(game, game === chosen)));
    this.choose(chosen);
  }

  private tile(game: ArenaListing, checked: boolean): HTMLElement {
    const radio = el("input", { type: "radio", name: "game", class: "unseen", checked, "data-key": game.name });
    radio.addEventListener("change", () => {
      setPreferences({ game: game.name });
      this.choose(game);
    });
    // A campaign's title is only its first level's.
    const line = el("small", {}, chosenName((game.levels === 1 && game.title) || describeArena(game)));
    return el("label", { class: "tile button" }, radio, movingPreview(game.name), el("span", {}, chosenName(game.name)), line);
  }

  private choose(game: ArenaListing): void {
    this.chosen = game;
    const reached = Math.min(levelReached(game.name), game.levels);
    const meet = async () => goToRoom((await quickMatch(game.name, preferences.name)).id);
    patch(
      this.ways,
      bigButton("Quick match", "Meet someone", meet, "primary"),
      bigButton("Play a bot", "No waiting", () => this.playAlone()),
      reached > 1 && bigButton("Continue", `Level ${reached} of ${game.levels}`, () => this.playAlone(reached)),
      bigButton("Create a room", "Invite by link", () => openCreateDialog(game)),
      typeof game.rules?.points_to_win === "number" &&
        bigButton("Tournament", "It runs itself", () => openTournamentDialog(game)),
    );
  }

  private playAlone(level?: number): Promise<void> {
    const { name, seats } = this.chosen;
    const bots = level ? 0 : Math.min(1, seats - 1);
    return createAndEnter({ arena: name, bots, bot_level: this.level.value, unlisted: true, level });
  }
}

import { hasSides } from "../draw/paddles.ts";
import { chosenName, el, fill } from "../ui/dom.ts";
import type { Moment } from "./captions.ts";

export function seatDot(color: string | undefined): HTMLElement {
  const dot = el("i", { class: "dot" });
  dot.style.background = color ?? "";
  return dot;
}

/** Names and scores, in a game with sides. */
export class Scoreboard {
  readonly element = el("ul", {
    class: "scoreboard",
    "aria-label": "Scores",
    "aria-live": "polite",
    "aria-atomic": "true",
  });
  private shown = "";

  show({ arena, state, roster }: Moment): void {
    const players = hasSides(arena) ? [...(roster?.players ?? [])].sort((a, b) => a.seat - b.seat) : [];
    const entries = players.map(({ name, seat }) => ({
      name,
      score: state.scores[seat] ?? 0,
      color: arena.paddles[seat]?.color,
    }));
    const contents = JSON.stringify(entries);
    if (contents === this.shown) return;
    this.shown = contents;
    const items = entries.map(({ name, score, color }) =>
      el("li", {}, seatDot(color), chosenName(name), el("b", {}, String(score))),
    );
    fill(this.element, ...items);
  }
}

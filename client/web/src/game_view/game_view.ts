import { preferences } from "../app/preferences.ts";
import type { Core } from "../core/core.ts";
import type { FrameReport, Hud } from "../core/reports.ts";
import { FieldCanvas } from "../draw/field_canvas.ts";
import { DrawList } from "../draw/painter.ts";
import { chosenName, el, fill, setText } from "../ui/dom.ts";
import { Sound } from "./sound.ts";

export const noSpace = { width: 0, height: 0 };

export function nowSeconds(): number {
  return performance.now() / 1000;
}

function scoreEntry({ name, score, color, present }: Hud["scores"][number]): HTMLElement {
  const entry = el("li", { class: !present && "absent" }, chosenName(name), el("b", {}, String(score)));
  entry.style.setProperty("--color", color);
  return entry;
}

/** Shows and plays what the core presents: the field, captions, scores and sound. Rooms and replays share it. */
export class GameView {
  readonly field = new FieldCanvas("The playing field");
  private readonly scores = el("ul", { "aria-label": "Scores", "aria-live": "polite", "aria-atomic": "true" });
  private readonly clock = el("span", { class: "clock", role: "timer" });
  readonly scoreboard = el("div", { class: "scoreboard" }, this.scores, this.clock);
  /** Holds the buttons under a caption. */
  readonly prompts = el("div", { class: "prompts row" });

  private readonly title = el("h2", { "aria-live": "polite" });
  private readonly detail = el("p");
  private readonly caption = el("div", { class: "caption", hidden: true }, this.title, this.detail, this.prompts);
  private readonly score = el("span");
  private readonly level = el("span");
  private readonly lives = el("span");
  private readonly bonuses = el("ul", { class: "effects", "aria-label": "Running bonuses" });
  private readonly sound: Sound | null;
  private shownScores = "";

  constructor(
    private readonly core: Core,
    { silent }: { silent: boolean },
  ) {
    this.sound = silent ? null : new Sound(core);
    this.field.frame.append(el("div", { class: "hud" }, this.score, this.level, this.lives), this.bonuses, this.caption);
  }

  /** Moves the core on to the present, and returns its report. `beforePainting` is for what should not wait. */
  frame(beforePainting?: () => void): FrameReport {
    const report = this.core.frame(nowSeconds(), document.hidden ? noSpace : this.field.space, preferences.reducedMotion);
    beforePainting?.();
    for (const cue of report.cues ?? []) this.sound?.play(cue);
    if (report.hud) this.showHud(report.hud);
    const picture = this.core.picture();
    if (picture.length > 0) {
      const list = new DrawList(picture);
      this.field.fit(list.visible);
      list.paint(this.field.pen);
    }
    return report;
  }

  private showHud(hud: Hud): void {
    const { style } = this.field.frame;
    style.setProperty("--ink", hud.ink);
    style.setProperty("--scrim", `${hud.paper}e0`);
    style.setProperty("--frame", hud.border);
    for (const key of ["clock", "score", "level", "lives"] as const) setText(this[key], hud[key]);
    fill(this.bonuses, ...hud.bonuses.map(({ text, harmful }) => el("li", { class: harmful && "harmful" }, text)));
    this.showScores(hud.scores);

    this.caption.toggleAttribute("hidden", hud.caption === null);
    this.caption.className = `caption ${hud.caption?.tone ?? ""}`;
    setText(this.title, hud.caption?.title ?? "");
    setText(this.detail, hud.caption?.detail ?? "");
  }

  /** A screen reader announces the list whenever it is rebuilt. */
  private showScores(scores: Hud["scores"]): void {
    const contents = JSON.stringify(scores);
    if (contents === this.shownScores) return;
    this.shownScores = contents;
    fill(this.scores, ...scores.map(scoreEntry));
  }
}

import { preferences } from "../app/preferences.ts";
import type { GameEvent } from "../core/frame.ts";
import { drawField } from "../draw/field.ts";
import { FieldCanvas } from "../draw/field_canvas.ts";
import { hasSides } from "../draw/paddles.ts";
import { Sparks, Streaks } from "../draw/particles.ts";
import type { Arena } from "../protocol/arena.ts";
import { el, fill, setText } from "../ui/dom.ts";
import { captionOf, totalScore, type Caption, type Moment } from "./captions.ts";
import { Scoreboard } from "./scoreboard.ts";
import { Sound } from "./sound.ts";

/** The field with all that belongs to watching it: captions, scores, sparks and sound. Rooms and replays share it. */
export class Stage {
  readonly field = new FieldCanvas("The playing field");
  readonly scoreboard = new Scoreboard();
  /** Holds the buttons under a caption. */
  readonly prompts = el("div", { class: "prompts" });
  private readonly title = el("h2", { "aria-live": "polite" });
  private readonly detail = el("p");
  private readonly caption = el("div", { class: "caption", hidden: true }, this.title, this.detail, this.prompts);
  private readonly score = el("span");
  private readonly level = el("span");
  private readonly lives = el("span");
  private readonly effects = el("ul", { class: "effects", "aria-label": "Running bonuses" });
  private readonly sparks = new Sparks();
  private readonly streaks = new Streaks();
  private readonly sound: Sound | null;
  private arena: Arena | null = null;
  private shownEffects = "";
  private drawnAt = 0;

  constructor({ silent }: { silent: boolean }) {
    this.sound = silent ? null : new Sound();
    this.field.frame.append(
      el("div", { class: "hud" }, this.score, this.level, this.lives),
      this.effects,
      this.caption,
    );
  }

  show(moment: Moment, events: GameEvent[], now: number): void {
    // In a scene nothing is at stake, and hundreds of bounces a second would only be noise.
    if (moment.arena.paddles.length > 0 && !document.hidden) {
      for (const event of events) {
        this.sound?.play(event.kind);
        if (!preferences.reducedMotion) this.sparks.burst(event, moment.arena);
      }
    }
    this.draw(moment, now);
    this.scoreboard.show(moment);
    this.showCounters(moment);
    this.showEffects(moment);
    this.showCaption(captionOf(moment));
  }

  private draw({ arena, state, seat }: Moment, now: number): void {
    const { pen } = this.field;
    const elapsed = now - this.drawnAt;
    this.drawnAt = now;
    const fresh = this.field.fit(arena) || arena !== this.arena;
    if (arena !== this.arena) this.adoptLook(arena);
    const halfLife = preferences.reducedMotion || fresh ? 0 : arena.look.trail_half_life;
    const streaked = arena.paddles.length > 0 && state.phase === "playing" && !preferences.reducedMotion;
    drawField(pen, arena, state, {
      ownSeat: seat,
      fade: halfLife > 0 ? 1 - 0.5 ** (elapsed / halfLife) : 1,
      underlay: () => this.streaks.draw(pen, streaked ? state.balls : [], now),
    });
    this.sparks.draw(pen, elapsed);
  }

  private adoptLook(arena: Arena): void {
    this.arena = arena;
    const { style } = this.field.frame;
    style.setProperty("--ink", arena.look.text);
    style.setProperty("--scrim", `${arena.look.background}e0`);
    style.setProperty("--frame", arena.look.frame ?? "var(--border)");
  }

  private showCounters({ arena, state, roster }: Moment): void {
    const scored = arena.paddles.length > 0 && !hasSides(arena);
    setText(this.score, scored ? `Score: ${totalScore(state)}` : "");
    setText(this.level, roster?.level ? `Level ${roster.level.number} of ${roster.level.count}` : "");
    setText(this.lives, state.lives === null ? "" : `Lives: ${state.lives}`);
  }

  private showEffects({ arena, state, seat }: Moment): void {
    const lines = state.effects
      .filter((effect) => effect.seat === null || seat === null || effect.seat === seat)
      .map(({ bonus, seconds_left }) => ({ bonus: arena.bonuses[bonus], seconds_left }));
    const contents = JSON.stringify(lines);
    if (contents === this.shownEffects) return;
    this.shownEffects = contents;
    const items = lines.map(({ bonus, seconds_left }) =>
      el("li", { class: bonus?.kind }, `${bonus?.name.replaceAll("_", " ") ?? "bonus"} ${seconds_left} s`),
    );
    fill(this.effects, ...items);
  }

  private showCaption(caption: Caption | null): void {
    this.caption.toggleAttribute("hidden", caption === null);
    const className = `caption ${caption?.tone ?? ""}`;
    if (this.caption.className !== className) this.caption.className = className;
    setText(this.title, caption?.title ?? "");
    setText(this.detail, caption?.detail ?? "");
  }
}

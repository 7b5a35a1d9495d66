import { siteUrl } from "../api/http.ts";
import { decompressReplay, fetchReplay } from "../api/lobby.ts";
import type { Reference } from "../api/records.ts";
import { showError } from "../app/failure_screen.ts";
import type { KeyAction } from "../app/preferences.ts";
import { loadCore, type Core, type ReplayAction } from "../core/core.ts";
import type { ReplayBar, ReplayReport } from "../core/reports.ts";
import { GameView } from "../game_view/game_view.ts";
import { Keyboard } from "../input/keyboard.ts";
import { button, chosenName, download, el, setText, type Child } from "../ui/dom.ts";
import { select } from "../ui/forms.ts";
import { attempt, showScreen } from "../ui/notices.ts";

const zstdMagic = [0x28, 0xb5, 0x2f, 0xfd];
const maxFileBytes = 64 * 2 ** 20;

const keyActions: Partial<Record<KeyAction, ReplayAction>> = {
  ready: "toggle",
  pause: "toggle",
  left: "back",
  right: "forward",
  up: "faster",
  down: "slower",
};

class ReplayControls {
  readonly element: HTMLElement;
  private readonly play = button("Pause", () => this.core.controlReplay("toggle"), { class: "primary play" });
  private readonly time = el("small", { class: "time" });
  private readonly slider = el("input", { type: "range", min: 0, step: "any", "aria-label": "Position" });
  private readonly speed: HTMLSelectElement;
  private readonly marks: HTMLElement;

  constructor(
    private readonly core: Core,
    { speeds, marks }: ReplayReport,
  ) {
    this.slider.addEventListener("input", () => core.controlReplay("seek", this.slider.valueAsNumber));
    this.speed = select(speeds);
    this.speed.setAttribute("aria-label", "Speed");
    this.speed.addEventListener("change", () => core.controlReplay("set_speed", this.speed.selectedIndex));
    const markButtons = marks.map(({ seconds, label }, index) => {
      const attributes = { class: "mark", "aria-label": label, title: label };
      const mark = button(null, () => core.controlReplay("go_to_mark", index), attributes);
      mark.style.setProperty("--seconds", String(seconds));
      return mark;
    });
    this.marks = el("div", { class: "marks" }, ...markButtons);
    const timeline = el("div", { class: "timeline grow" }, this.slider, this.marks);
    this.element = el("footer", { class: "actions transport row" }, this.play, timeline, this.time, this.speed);
  }

  show({ play_label, seconds, duration_s, time, speed }: ReplayBar): void {
    this.slider.max = String(duration_s);
    this.slider.valueAsNumber = seconds;
    this.marks.style.setProperty("--duration", String(duration_s));
    if (this.speed.selectedIndex !== speed) this.speed.selectedIndex = speed;
    setText(this.play, play_label);
    setText(this.time, time);
  }
}

/** Throws, and leaves the page as it is, if the bytes are no replay. */
function play(core: Core, bytes: Uint8Array, tool: Child): void {
  const replay = core.openReplay(bytes);
  if (replay.fault) throw new Error(`The replay cannot be played: ${replay.fault}.`);
  document.title = "Replay · Carom";
  const view = new GameView(core, { silent: false });
  const controls = new ReplayControls(core, replay);
  const header = el(
    "header",
    { class: "bar" },
    el(
      "div",
      { class: "bar-start" },
      el("a", { class: "button quiet", href: siteUrl("") }, "Lobby"),
      el("h1", { class: "clip" }, "Replay: ", chosenName(replay.names.join(", "))),
    ),
    view.scoreboard,
    el("div", { class: "bar-end" }, tool),
  );
  const trouble = el("p", { class: "trouble", role: "status" });
  view.field.holder.append(trouble);
  showScreen(el("main", { class: "room replay" }, header, view.field.holder, controls.element));
  new Keyboard((key) => keyActions[key] && core.controlReplay(keyActions[key]));

  const animate = (): void => {
    try {
      const { bar } = view.frame();
      if (bar) controls.show(bar);
      setText(trouble, bar?.warning ?? "");
      requestAnimationFrame(animate);
    } catch (error) {
      showError(error);
    }
  };
  animate();
}

export async function showReplay(match: Reference): Promise<void> {
  const [core, bytes] = await Promise.all([loadCore(), fetchReplay(match, "none")]);
  const save = async () => download(`match-${match.id}.carom`, (await fetchReplay(match, null)) as BlobPart);
  play(
    core,
    bytes,
    button("Download", () => attempt(save)),
  );
}

export async function showReplayFile(file: File): Promise<void> {
  if (file.size > maxFileBytes) throw new Error("The replay cannot be played: it is larger than 64 MiB.");
  const [core, buffer] = await Promise.all([loadCore(), file.arrayBuffer()]);
  const bytes = new Uint8Array(buffer);
  const compressed = zstdMagic.every((byte, at) => bytes[at] === byte);
  play(core, compressed ? await decompressReplay(file) : bytes, null);
  // The file has no address, so Back must lead to the lobby that it was opened from.
  history.pushState(null, "");
  addEventListener("popstate", () => location.reload());
}

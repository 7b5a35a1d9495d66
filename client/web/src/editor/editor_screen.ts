import { createRoom, fetchArena } from "../api/lobby.ts";
import { arenaGallery } from "../lobby/arena_gallery.ts";
import { goToRoom } from "../room/ticket.ts";
import { wordmark } from "../ui/brand.ts";
import { button, download, el, fill, isTyping, setText } from "../ui/dom.ts";
import { fileButton, openFormDialog, openWideDialog } from "../ui/forms.ts";
import { attempt, messageOf } from "../ui/notices.ts";
import { check } from "./checking.ts";
import { blankDraft, nameOf, type Draft, type WholeArena } from "./draft.ts";
import { DraftCanvas } from "./draft_canvas.ts";
import { DraftFields } from "./draft_fields.ts";
import { draftText, NoDraft, readDraft } from "./draft_file.ts";
import { deleteLevel, levelToResume, levelWith, OpenLevel, withOwnName, type StoredLevel } from "./levels.ts";
import { contentsOf, openLevelsDialog } from "./levels_dialog.ts";
import { arenaProperties, pieceProperties } from "./properties.ts";
import { importStadium } from "./stadium_file.ts";
import { openTextDialog } from "./text_dialog.ts";
import { Toolbox } from "./toolbox.ts";

const pauseBeforeCheckMs = 400;
const notKept = "This browser is not keeping the level: its storage is full or turned off.";

export class EditorScreen {
  readonly element: HTMLElement;
  private level = new OpenLevel(levelToResume(), () => this.changed());
  private readonly history = () => this.level.history;
  private readonly toolbox: Toolbox = new Toolbox(() => this.canvas.redraw());
  private readonly canvas: DraftCanvas = new DraftCanvas(
    this.history,
    this.toolbox.brush,
    () => this.lastRead,
    () => this.refresh(),
  );
  private readonly arenaFields = new DraftFields(this.history);
  private readonly selection = el("div", { class: "stack" });
  private selected: { path: string; fields: DraftFields } | null = null;
  private readonly undo = button("Undo", () => this.history().undo());
  private readonly redo = button("Redo", () => this.history().redo());
  private readonly counts = el("small");
  private readonly verdict = el("p", { role: "status" });
  private readonly storageProblem = el("p", { class: "problem", role: "alert", hidden: true }, `${notKept} Save it.`);
  /** The newest draft of this level that had no faults. */
  private lastRead: WholeArena;
  private faults: string[] = [];
  private checkTimer = 0;

  /** `blank` is an empty arena as the server reads it, with the standard bonuses. */
  constructor(private readonly blank: WholeArena) {
    this.lastRead = blank;
    const header = el(
      "header",
      { class: "bar" },
      wordmark(),
      el("h1", { class: "grow" }, "Arena editor"),
      button("Levels", () => this.showLevels()),
      button("New", () => this.startBlank()),
      button("Examples", () => this.showExamples()),
      fileButton("Open", ".json,.hbs", (file) => attempt(() => this.open(file))),
      button("Save", () => this.save()),
      button("Source", () => this.showSource()),
      this.undo,
      this.redo,
      button("Play", () => attempt(() => this.play()), { class: "primary" }),
    );
    const settings = el(
      "aside",
      { class: "properties stack", "aria-label": "Properties" },
      this.selection,
      el("div", { class: "stack" }, ...arenaProperties(this.arenaFields)),
    );
    const footer = el("footer", {}, this.storageProblem, this.verdict, this.counts);
    const { toolbox, canvas } = this;
    this.element = el("main", { class: "editor" }, header, toolbox.element, canvas.field.holder, footer, settings);
    addEventListener("keydown", (event) => this.shortcut(event));
    addEventListener("beforeunload", (event) => this.level.keep() || event.preventDefault());
    addEventListener("pagehide", () => this.level.keepWithUndo());
    // A page that Back brings out of the browser's cache has missed what other tabs did.
    addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
    document.addEventListener("visibilitychange", () => this.level.keep());
    this.toolbox.offerBonuses(blank.bonuses);
    this.changed();
  }

  private changed(): void {
    const { draft, steps } = this.history();
    this.undo.disabled = steps.past.length === 0;
    this.redo.disabled = steps.future.length === 0;
    setText(this.counts, contentsOf(draft));
    this.refresh();
    clearTimeout(this.checkTimer);
    this.checkTimer = setTimeout(() => void this.keepAndCheck(), pauseBeforeCheckMs);
  }

  private refresh(): void {
    const piece = this.canvas.selection();
    if (piece?.path.join() !== this.selected?.path) {
      const fields = new DraftFields(this.history);
      this.selected = piece && { path: piece.path.join(), fields };
      fill(this.selection, ...(piece ? pieceProperties(fields, piece) : []));
    }
    for (const fields of [this.arenaFields, this.selected?.fields]) fields?.refresh(this.lastRead, this.faults);
    this.canvas.redraw();
  }

  private async keepAndCheck(): Promise<void> {
    this.storageProblem.hidden = this.level.keep();
    const { draft } = this.history();
    try {
      const { arena, faults, warnings } = await check(draft);
      if (draft !== this.history().draft) return;
      if (arena) this.adopt(arena);
      this.faults = faults;
      this.refresh();
      if (faults.length > 0) this.showVerdict("problem", faults.join("\n"));
      else if (warnings.length > 0) this.showVerdict("warning", warnings.map((text) => `Warning: ${text}`).join("\n"));
      else this.showVerdict("fine", "No faults found.");
    } catch (error) {
      if (draft === this.history().draft) this.showVerdict("problem", messageOf(error));
    }
  }

  private adopt(arena: WholeArena): void {
    const unused = this.blank.bonuses.filter(({ name }) => !arena.bonuses.some((own) => own.name === name));
    this.lastRead = { ...arena, bonuses: [...arena.bonuses, ...unused] };
    this.toolbox.offerBonuses(this.lastRead.bonuses);
  }

  private showVerdict(tone: string, text: string): void {
    this.verdict.className = tone;
    setText(this.verdict, text);
  }

  private turnTo(next: StoredLevel): void {
    if (this.level.keepWithUndo()) return this.edit(next);
    const save = button("Save it as a file", () => this.save());
    openFormDialog("Leave this level?", "Leave it", () => this.edit(next), el("p", {}, notKept), save);
  }

  private edit(level: StoredLevel): void {
    this.level.close();
    this.level = new OpenLevel(level, () => this.changed());
    this.level.keep();
    this.canvas.deselect();
    this.lastRead = this.blank;
    this.faults = [];
    this.showVerdict("", "");
    this.changed();
  }

  private showLevels(): void {
    this.level.keep();
    const isOpen = ({ key }: StoredLevel): boolean => key === this.level.key;
    openLevelsDialog({
      isOpen,
      open: (level) => isOpen(level) || this.turnTo(level),
      remove: (level) => {
        deleteLevel(level.key);
        if (isOpen(level)) this.edit(levelToResume());
      },
    });
  }

  private showExamples(): void {
    const load = async (name: string): Promise<void> => {
      dialog.close();
      this.start((await fetchArena(name)) as Draft);
    };
    const dialog = openWideDialog("Start from an arena", arenaGallery(({ name }) => attempt(() => load(name))).element);
  }

  private showSource(): void {
    const text = draftText(this.history().draft);
    openTextDialog("Source", text, this.faults.join("\n"), (draft) => this.history().change(draft));
  }

  private async open(file: File): Promise<void> {
    try {
      this.start(await (/\.hbs$/i.test(file.name) ? importStadium(file) : readDraft(file)));
    } catch (error) {
      if (!(error instanceof NoDraft)) throw error;
      openTextDialog(`Mend ${file.name} to open it`, await file.text(), error.message, (draft) => this.start(draft));
    }
  }

  private startBlank(): void {
    this.level.keep();
    this.start(withOwnName(blankDraft));
  }

  private start(draft: Draft): void {
    // The open level must be in storage as it now is, before it is compared with the new draft.
    this.level.keep();
    this.turnTo(levelWith(draft));
  }

  private save(): void {
    const { draft } = this.history();
    download(`${nameOf(draft)}.json`, draftText(draft));
  }

  private async play(): Promise<void> {
    const { draft } = this.history();
    const { arena } = await check(draft);
    const bots = arena && arena.seats > 0 && arena.mode !== "breakout" ? 1 : 0;
    const { id, host_key } = await createRoom({ arena: draft, unlisted: true, bots });
    await goToRoom(id, { host_key, origin: "editor" });
  }

  private shortcut(event: KeyboardEvent): void {
    const key = event.key.toLowerCase();
    if (!(event.ctrlKey || event.metaKey) || !["s", "y", "z"].includes(key) || (key !== "s" && isTyping(event))) return;
    event.preventDefault();
    if (key === "s") this.save();
    else if (key === "y" || event.shiftKey) this.history().redo();
    else this.history().undo();
  }
}

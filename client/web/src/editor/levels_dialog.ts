import { chosenName, el, fill, plural } from "../ui/dom.ts";
import { actionOn, entry } from "../ui/entries.ts";
import { openDialog, openFormDialog } from "../ui/forms.ts";
import { nameOf, type Draft } from "./draft.ts";
import { levelWith, storedLevels, withOwnName, type StoredLevel } from "./levels.ts";

export function contentsOf(draft: Draft): string {
  return (["brick", "block", "ball"] as const).map((kind) => plural(draft[`${kind}s`]?.length ?? 0, kind)).join(", ");
}

export interface LevelActions {
  isOpen(level: StoredLevel): boolean;
  open(level: StoredLevel): void;
  remove(level: StoredLevel): void;
}

export function openLevelsDialog(actions: LevelActions): void {
  const list = el("ul", { class: "levels" });
  const open = (level: StoredLevel): void => {
    dialog.close();
    actions.open(level);
  };
  const confirmDeleting = (level: StoredLevel): void => {
    const remove = (): void => {
      actions.remove(level);
      show();
    };
    const warning = el("p", {}, chosenName(nameOf(level.draft)), ` has ${contentsOf(level.draft)}.`);
    openFormDialog("Delete this level?", "Delete it for good", remove, warning);
  };
  const row = (level: StoredLevel): HTMLElement => {
    const name = nameOf(level.draft);
    const line = entry(
      chosenName(name),
      [contentsOf(level.draft)],
      actionOn(name, "Edit", () => open(level)),
      actionOn(name, "Copy", () => open(levelWith(withOwnName(level.draft)))),
      actionOn(name, "Delete", () => confirmDeleting(level)),
    );
    if (actions.isOpen(level)) line.setAttribute("aria-current", "true");
    return line;
  };
  const show = (): void => fill(list, ...storedLevels().map(row));
  const note = el("small", {}, "This browser keeps them as you work. Save makes a file of the open one.");
  const dialog = openDialog("Your levels", note, list);
  show();
}

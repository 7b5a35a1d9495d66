import { el } from "../ui/dom.ts";
import { field, form, openWideDialog } from "../ui/forms.ts";
import type { Draft } from "./draft.ts";
import { readDraft } from "./draft_file.ts";

/** An arena file as text, for the keys that have no control and the faults that no tool mends. */
export function openTextDialog(title: string, text: string, faults: string, onDraft: (draft: Draft) => void): void {
  const area = el("textarea", { rows: 16, spellcheck: "false", wrap: "off" }, text);
  const apply = async (): Promise<void> => {
    onDraft(await readDraft(new Blob([area.value])));
    dialog.close();
  };
  const editor = form("Apply", apply, field("Arena file", area));
  editor.querySelector(".problem")?.append(faults);
  const dialog = openWideDialog(title, editor);
}

import { button, el, type Child } from "./dom.ts";
import { messageOf } from "./notices.ts";

let fieldCount = 0;

export function field(label: string, control: HTMLElement, hint?: string): HTMLElement {
  control.id = `field-${++fieldCount}`;
  if (hint) control.setAttribute("aria-describedby", `${control.id}-hint`);
  const hintLine = hint && el("small", { id: `${control.id}-hint` }, hint);
  return el("div", { class: "field" }, el("label", { for: control.id }, label), control, hintLine);
}

export function checkbox(label: string, checked: boolean, onChange: (checked: boolean) => unknown): HTMLElement {
  const input = el("input", { type: "checkbox", checked, "data-key": label });
  input.onchange = ({ target }) => void onChange((target as HTMLInputElement).checked);
  return el("label", { class: "check" }, input, label);
}

export function select(options: [value: string, label: string][], chosen?: string): HTMLSelectElement {
  return el(
    "select",
    {},
    ...options.map(([value, label]) => el("option", { value, selected: value === chosen }, label)),
  );
}

/** A form that shows why its action failed, keeps what was typed, and cannot be sent twice at once. */
export function form(submitLabel: string, action: () => unknown, ...children: Child[]): HTMLFormElement {
  const problem = el("p", { class: "problem", role: "alert" });
  const submit = el("button", { class: "primary" }, submitLabel);
  const element = el("form", {}, ...children, problem, submit);
  let busy = false;
  const run = async (): Promise<void> => {
    busy = true;
    problem.textContent = "";
    try {
      await action();
    } catch (error) {
      problem.textContent = messageOf(error);
    }
    busy = false;
  };
  element.addEventListener("submit", (event) => {
    event.preventDefault();
    if (!busy) void run();
  });
  return element;
}

/** A modal dialog that removes itself when closed. */
export function openDialog(title: string, ...children: Child[]): HTMLDialogElement {
  const close = button("×", () => dialog.close(), { class: "quiet close", "aria-label": "Close" });
  const dialog = el("dialog", { "aria-label": title }, el("h2", {}, title), ...children, close);
  dialog.addEventListener("close", () => dialog.remove());
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/** A dialog around a form, which closes once its action has succeeded. */
export function openFormDialog(title: string, submitLabel: string, action: () => unknown, ...children: Child[]): void {
  const submit = async (): Promise<void> => {
    await action();
    dialog.close();
  };
  const dialog = openDialog(title, form(submitLabel, submit, ...children));
}

/** Does something at once, or if there is a warning, only once the person has read it. */
export function confirmFirst(warning: string | undefined, verb: string, action: () => unknown): void {
  if (!warning) return void action();
  const agree = (): unknown => {
    dialog.close();
    return action();
  };
  const cancel = button("Cancel", () => dialog.close(), { class: "primary" });
  const buttons = el("div", { class: "columns" }, cancel, button(`${verb} anyway`, agree, { class: "danger" }));
  const dialog = openDialog(`${verb}?`, el("p", {}, warning), buttons);
}

/** A button that asks for a file. The same file can be chosen twice in a row. */
export function fileButton(label: string, accept: string, onFile: (file: File) => unknown): HTMLElement {
  const input = el("input", { type: "file", accept, hidden: true });
  input.addEventListener("change", () => {
    const file = input.files?.[0];
    if (file) void onFile(file);
    input.value = "";
  });
  return el(
    "span",
    {},
    button(label, () => input.click()),
    input,
  );
}

import { button, el, setText, type Child } from "./dom.ts";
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

type Choice = string | [value: string, label: string];

/** A string is both an option's value and its label. */
export function optionsFor(choices: Choice[], chosen?: string): HTMLElement[] {
  const pairs = choices.map((choice) => (typeof choice === "string" ? [choice, choice] : choice));
  return pairs.map(([value, label]) => el("option", { value, selected: value === chosen }, label));
}

export const select = (choices: Choice[], chosen?: string) => el("select", {}, ...optionsFor(choices, chosen));

/** A line for what went wrong, which is hidden while it is empty. */
export const problemLine = (text?: string): HTMLElement => el("p", { class: "problem", role: "alert" }, text);

/** Runs the action. The line then says why it failed, or nothing. */
export async function reportTo(line: Element, action: () => unknown): Promise<void> {
  try {
    await action();
    setText(line, "");
  } catch (error) {
    setText(line, messageOf(error));
  }
}

/** A form that shows why its action failed, keeps what was typed, and cannot be sent twice at once. */
export function form(submitLabel: string, action: () => unknown, ...children: Child[]): HTMLFormElement {
  const problem = problemLine();
  const submit = el("button", { class: "primary" }, submitLabel);
  const element = el("form", {}, ...children, problem, submit);
  let busy = false;
  element.addEventListener("submit", (event) => {
    event.preventDefault();
    if (busy) return;
    busy = true;
    problem.textContent = "";
    void reportTo(problem, action).then(() => (busy = false));
  });
  return element;
}

/** A form of one field, with its button beside it. */
export function inlineForm(submitLabel: string, action: () => unknown, label: string, input: HTMLElement): HTMLElement {
  return Object.assign(form(submitLabel, action, field(label, input)), { className: "inline" });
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

export function openWideDialog(title: string, ...children: Child[]): HTMLDialogElement {
  return Object.assign(openDialog(title, ...children), { className: "wide" });
}

/** A button that closes the dialog that it is in, and then acts. */
export function answerButton(label: string, action: () => unknown, attributes = {}): HTMLElement {
  const answer = (): unknown => {
    element.closest("dialog")?.close();
    return action();
  };
  const element = button(label, answer, attributes);
  return element;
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
  const cancel = answerButton("Cancel", () => undefined, { class: "primary" });
  const agree = answerButton(`${verb} anyway`, action, { class: "danger" });
  openDialog(`${verb}?`, el("p", {}, warning), el("div", { class: "columns" }, cancel, agree));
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

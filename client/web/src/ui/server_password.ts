import { el } from "./dom.ts";
import { field, form, openDialog, problemLine } from "./forms.ts";
import { Stored } from "./storage.ts";

const stored = new Stored("carom.server-password", "the saved server passwords", (value) => typeof value === "string");
let password: string | undefined;
let question: Promise<boolean> | null = null;
let declined = false;

export function serverPassword(): string {
  return (password ??= stored.load() ?? "");
}

// Whoever has declined is asked again when they next press a button, and not by each refresh of a list.
addEventListener(
  "click",
  ({ target }) => (declined &&= !(target instanceof Element && target.closest("button"))),
  { capture: true },
);

/** False if the person declined. Requests that are refused together share one question. */
export function askServerPassword(wasWrong: boolean): Promise<boolean> {
  if (declined) return Promise.resolve(false);
  return (question ??= new Promise((resolve) => {
    const input = el("input", { type: "password", required: true, autocomplete: "current-password" });
    const accept = (): void => {
      password = input.value;
      stored.save(password);
      dialog.close("given");
    };
    const reason = wasWrong
      ? problemLine("That password is wrong.")
      : el("p", { class: "muted" }, "Ask its host for the password. A link to a room works without it.");
    const dialog = openDialog("This server is private", reason, form("Enter", accept, field("Server password", input)));
    dialog.addEventListener("close", () => {
      question = null;
      declined = dialog.returnValue !== "given";
      resolve(!declined);
    });
  }));
}

import type { Arena } from "../protocol/arena.ts";
import { el } from "../ui/dom.ts";
import { field, select } from "../ui/forms.ts";
import { valueAt, withValue, type Path } from "./draft.ts";
import type { History } from "./history.ts";

/** The draft's own keys as a form. An empty field leaves its key out, and shows the default. */
export class Properties {
  readonly element: HTMLElement;
  private readonly refreshers: ((lastRead: Arena) => void)[] = [];

  constructor(private readonly history: History) {
    const pair = (...fields: HTMLElement[]) => el("div", { class: "pair" }, ...fields);
    const size = { required: true, min: 1, max: 1_000_000 };
    const share = { min: 0, max: 1 };
    const modes = select([
      ["breakout", "Breakout: together"],
      ["versus", "Versus: a side each"],
      ["arena", "Arena: to watch"],
    ]);
    this.element = el(
      "div",
      { class: "stack" },
      el("h3", {}, "Arena"),
      pair(this.text("Name", ["name"]), this.text("Author", ["author"])),
      field(
        "Mode",
        this.bind(modes, ["mode"], () => modes.value),
      ),
      pair(this.number("Width", ["width"], size), this.number("Height", ["height"], size)),
      pair(this.number("Lives", ["lives"], { min: 1 }), this.number("Points to win", ["points_to_win"], { min: 1 })),
      pair(this.text("Background", ["look", "background"], "color"), this.text("Text", ["look", "text"], "color")),
      el("h3", {}, "Physics"),
      pair(this.number("Gravity x", ["physics", "gravity", 0]), this.number("Gravity y", ["physics", "gravity", 1])),
      pair(
        this.number("Drag", ["physics", "drag"], { min: 0 }),
        this.number("Top speed", ["physics", "max_speed"], { min: 1 }),
      ),
      pair(
        this.number("Wall restitution", ["physics", "wall_restitution"], share),
        this.number("Ball restitution", ["physics", "ball_restitution"], share),
      ),
      this.flag("Balls collide", ["physics", "ball_collisions"]),
    );
  }

  refresh(lastRead: Arena): void {
    for (const refresh of this.refreshers) refresh(lastRead);
  }

  private text(label: string, path: Path, type = "text"): HTMLElement {
    const input = el("input", { type, autocomplete: "off" });
    return field(
      label,
      this.bind(input, path, () => input.value || undefined),
    );
  }

  private number(label: string, path: Path, bounds = {}): HTMLElement {
    const input = el("input", { type: "number", step: "any", ...bounds });
    return field(
      label,
      this.bind(input, path, () => (input.value === "" ? undefined : input.valueAsNumber)),
    );
  }

  private flag(label: string, path: Path): HTMLElement {
    const input = el("input", { type: "checkbox" });
    return el(
      "label",
      { class: "check" },
      this.bind(input, path, () => input.checked),
      label,
    );
  }

  private bind(control: HTMLInputElement | HTMLSelectElement, path: Path, read: () => unknown): HTMLElement {
    // What is typed in one visit to a field is one step to undo.
    let visit = {};
    let typing = false;
    control.addEventListener("input", () => {
      typing = true;
      if (control.checkValidity()) this.history.change(withValue(this.history.draft, path, read()), visit);
    });
    control.addEventListener("change", () => {
      visit = {};
      typing = !control.reportValidity();
    });
    control.addEventListener("blur", () => (typing = false));
    this.refreshers.push((lastRead) => {
      if (!typing) display(control, valueAt(this.history.draft, path), valueAt(lastRead, path));
    });
    return control;
  }
}

function display(control: HTMLInputElement | HTMLSelectElement, own: unknown, effective: unknown): void {
  const asText = (value: unknown): string =>
    typeof value === "string" || typeof value === "number" ? String(value) : "";
  if (control instanceof HTMLSelectElement) control.value = asText(own ?? effective);
  else if (control.type === "checkbox") control.checked = Boolean(own ?? effective);
  else if (control.type === "color") control.value = /^#.{6}$/.test(asText(own)) ? asText(own) : asText(effective);
  else
    Object.assign(control, {
      value: asText(own),
      placeholder: effective === null ? "none" : asText(effective).replace(/(\.\d\d)\d+$/, "$1"),
    });
}

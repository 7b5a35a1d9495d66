import { button, el, type Child } from "./dom.ts";

/** A line of a list. Unlike a table's row, it wraps on a phone. */
export function entry(title: Child, details: Child[], ...actions: Child[]): HTMLElement {
  const facts = details.filter(Boolean).flatMap((detail) => [" · ", detail]);
  const text = el("div", { class: "grow" }, el("strong", {}, title), el("small", {}, ...facts.slice(1)));
  return el("li", { class: "row entry" }, text, el("div", { class: "row" }, ...actions));
}

export function entries<Item>(items: Item[], toEntry: (item: Item) => HTMLElement): HTMLElement {
  return el("ul", { class: "entries" }, ...items.map(toEntry));
}

export function actionOn(subject: string, label: string, run: () => unknown): HTMLElement {
  return button(label, run, { class: "small", "aria-label": `${label} ${subject}` });
}

import { siteUrl } from "../api/http.ts";
import { el, type Child } from "./dom.ts";

export function wordmark(): HTMLElement {
  return el("a", { class: "wordmark", href: siteUrl(""), "aria-label": "Carom" }, "car", el("i"), "m");
}

export function pageHeader(...children: Child[]): HTMLElement {
  return el("header", { class: "page-header row" }, wordmark(), ...children);
}

/** A screen with one small card in its middle. */
export function centredCard(title: Child, ...children: Child[]): HTMLElement {
  return el(
    "main",
    { class: "centred" },
    wordmark(),
    el("section", { class: "card" }, el("h1", {}, title), ...children),
  );
}

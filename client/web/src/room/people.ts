import { chosenName, el } from "../ui/dom.ts";
import { offerButton, type PersonRow, type RoomControls, type Send } from "./controls.ts";

function personLine({ id, name, own, color, tags, offers }: PersonRow, send: Send): HTMLElement {
  const dot = el("i", { class: "dot" });
  dot.style.background = color ?? "";
  const buttons = offers.map((offer) =>
    offerButton(offer, send, { class: "small quiet", "aria-label": `${offer.label} ${name}` }),
  );
  return el(
    "li",
    { class: id === null ? "row muted" : "row", "data-key": id ?? undefined },
    dot,
    el("span", { class: "grow clip" }, chosenName(name), own && el("small", {}, " (you)")),
    ...tags.map(({ text, tone }) => el("span", { class: `tag ${tone}` }, text)),
    buttons.length > 0 && el("div", { class: "moderation" }, ...buttons),
  );
}

export function peopleLists(groups: RoomControls["people"], send: Send): HTMLElement[] {
  return groups.map(({ title, rows }) =>
    el(
      "section",
      { "data-key": title.replace(/\d/g, "") },
      el("h3", {}, title),
      el("ul", { "aria-label": title }, ...rows.map((row) => personLine(row, send))),
    ),
  );
}

import { button, card, chosenName, el, fill, plural, type Child } from "../ui/dom.ts";
import { actionOn, entries, entry } from "../ui/entries.ts";
import { field, form, openDialog, select } from "../ui/forms.ts";
import { attempt } from "../ui/notices.ts";
import { keepFresh, PagedList } from "../ui/paged_list.ts";
import { findPeople, page, post, refreshMs, remove, roomPath, type Ban, type Person } from "./admin_api.ts";

const durations: [string, string][] = [
  ["3600", "An hour"],
  ["86400", "A day"],
  ["604800", "A week"],
  ["", "For ever"],
];

interface BanRequest {
  /** The whole address that the ban is to cover, or "". */
  address(): string;
  isTarget(person: Person): boolean;
  send(terms: object): Promise<unknown>;
}

/** A ban on an address is sent only once everyone else there has been shown, which takes a second press. */
function openBanDialog(title: string, request: BanRequest, ...fields: Child[]): void {
  const reason = el("input");
  const duration = select(durations, "86400");
  const bystanders = el("div", { class: "stack", role: "alert", hidden: true });
  let shown = "[]";
  const showsNewBystanders = async (address: string): Promise<boolean> => {
    const { people, more } = address ? await findPeople(address) : { people: [], more: false };
    const others = people.filter((person) => !request.isTarget(person));
    const before = shown;
    shown = JSON.stringify(others.map(({ room, id }) => [room, id]));
    const count = `${more ? "over " : ""}${plural(others.length, "person", "people")}`;
    bystanders.hidden = others.length === 0;
    fill(
      bystanders,
      el("p", { class: "problem" }, `This also bans ${count} at ${address}. Press Ban again to go on.`),
      entries(others, (person) => entry(chosenName(person.name), [chosenName(person.room_name)])),
    );
    return others.length > 0 && shown !== before;
  };
  const submit = async (): Promise<void> => {
    if (await showsNewBystanders(request.address())) return;
    await request.send({ reason: reason.value, seconds: duration.value ? Number(duration.value) : undefined });
    dialog.close();
  };
  const terms = [field("Reason", reason), field("Duration", duration)];
  const dialog = openDialog(title, form("Ban", submit, ...fields, ...terms, bystanders));
}

export function banPerson({ room, id, name, address, has_key }: Person): void {
  const wholeAddress = el("input", { type: "checkbox" });
  const request: BanRequest = {
    address: () => (wholeAddress.checked ? address : ""),
    isTarget: (person) => person.room === room && person.id === id,
    send: (terms) => post(`${roomPath(room)}/ban`, { id, address: wholeAddress.checked, ...terms }),
  };
  const scope = has_key
    ? "The ban covers their key."
    : "They have no key, so the ban covers that name at their address.";
  const choice = address && el("label", { class: "check" }, wholeAddress, `Ban everyone at ${address} too`);
  openBanDialog(`Ban ${name}`, request, el("p", {}, scope), choice);
}

export function bansCard(): HTMLElement {
  const toEntry = ({ id, name, address, reason, expires_at }: Ban) => {
    const lift = () => remove(`bans/${encodeURIComponent(id)}`).then(() => list.refresh());
    const subject = name || (address ?? "");
    const end = expires_at === null ? "for ever" : `until ${new Date(expires_at * 1000).toLocaleString()}`;
    return entry(
      chosenName(subject),
      [address && `everyone at ${address}`, reason && chosenName(reason), end],
      actionOn(`the ban on ${subject}`, "Lift", () => attempt(lift)),
    );
  };
  const list: PagedList<Ban> = new PagedList(
    (cursor) => page<Ban>("bans", cursor),
    (bans) => entries(bans, toEntry),
    "Nobody is banned.",
  );
  const banAddress = (): void => {
    const input = el("input", { required: true });
    const address = (): string => input.value.trim();
    const send = (terms: object) => post("bans", { address: address(), ...terms }).then(() => list.refresh());
    const addressField = field("Address", input, "An IPv6 address bans its whole /64.");
    openBanDialog("Ban an address", { address, isTarget: () => false, send }, addressField);
  };
  keepFresh(() => list.refresh(), refreshMs);
  return card("Bans", list.element, el("div", {}, button("Ban an address", banAddress)));
}

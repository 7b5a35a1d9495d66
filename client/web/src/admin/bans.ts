import { button, card, chosenName, el, table } from "../ui/dom.ts";
import { field, form, openDialog, select } from "../ui/forms.ts";
import { attempt } from "../ui/notices.ts";
import { keepFresh, PagedList } from "../ui/paged_list.ts";
import type { AdminApi, Ban } from "./admin_api.ts";

const refreshMs = 3000;
const durations: [string, string][] = [
  ["3600", "An hour"],
  ["86400", "A day"],
  ["604800", "A week"],
  ["", "For ever"],
];

export function openBanDialog(title: string, ban: (terms: object) => Promise<void>, ...fields: HTMLElement[]): void {
  const reason = el("input");
  const duration = select(durations, "86400");
  const submit = async (): Promise<void> => {
    await ban({ reason: reason.value, seconds: duration.value ? Number(duration.value) : undefined });
    dialog.close();
  };
  const dialog = openDialog(
    title,
    form("Ban", submit, ...fields, field("Reason", reason), field("Duration", duration)),
  );
}

export function bansCard(api: AdminApi): HTMLElement {
  const lift = async (ban: Ban): Promise<void> => {
    await api.remove(`bans/${encodeURIComponent(ban.id)}`);
    await list.refresh();
  };
  const row = (ban: Ban) => [
    ban.address,
    chosenName(ban.name),
    chosenName(ban.reason),
    ban.expires_at === null ? "Never" : new Date(ban.expires_at * 1000).toLocaleString(),
    button("Lift", () => attempt(() => lift(ban)), { class: "small", "aria-label": `Lift the ban on ${ban.address}` }),
  ];
  const list: PagedList<Ban> = new PagedList(
    (cursor) => api.page<Ban>("bans", cursor),
    (bans) => table(["Address", "Name", "Reason", "Ends", ""], bans.map(row)),
    "Nobody is banned.",
  );
  const banAddress = (): void => {
    const address = el("input", { required: true });
    const ban = async (terms: object): Promise<void> => {
      await api.post("bans", { address: address.value.trim(), ...terms });
      await list.refresh();
    };
    openBanDialog("Ban an address", ban, field("Address", address, "An IPv6 address bans its whole /64."));
  };
  keepFresh(() => list.refresh(), refreshMs);
  return card("Bans", list.element, el("div", {}, button("Ban an address", banAddress)));
}

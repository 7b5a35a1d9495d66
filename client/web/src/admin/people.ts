import { card, chosenName, el } from "../ui/dom.ts";
import { actionOn, entries, entry } from "../ui/entries.ts";
import { field, inlineForm, openFormDialog } from "../ui/forms.ts";
import { attempt, toast } from "../ui/notices.ts";
import { keepFresh, PagedList } from "../ui/paged_list.ts";
import { findPeople, post, refreshMs, roomPath, type Person } from "./admin_api.ts";
import { banPerson } from "./bans.ts";

/** `act` posts to one of the routes of the person's room. */
export function personEntry(person: Person, act: (route: string, body: object) => unknown): HTMLElement {
  const { id, name, seat, connected, bot, muted, address, room_name } = person;
  const role = seat === null ? "Spectator" : `${bot ? "Bot" : "Player"} in seat ${seat + 1}`;
  return entry(
    chosenName(name),
    [chosenName(room_name), role, !connected && "away", muted && "muted", address],
    !bot && actionOn(name, muted ? "Unmute" : "Mute", () => act("mute", { id, muted: !muted })),
    actionOn(name, "Kick", () => act("kick", { id })),
    !bot && actionOn(name, "Ban", () => banPerson(person)),
  );
}

export function peopleCard(): HTMLElement {
  const search = el("input", { type: "search", autocomplete: "off" });
  const overflow = el("small", { hidden: true }, "More people match than are shown. Narrow the search.");
  const find = async () => {
    const { people, more } = await findPeople(search.value.trim());
    overflow.hidden = !more;
    return { items: people, next: null };
  };
  const toEntry = (person: Person) =>
    personEntry(person, (route, body) =>
      attempt(() => post(`${roomPath(person.room)}/${route}`, body).then(() => list.refresh())),
    );
  const list: PagedList<Person> = new PagedList(find, (people) => entries(people, toEntry), "Nobody was found.");
  search.addEventListener("input", () => void list.refresh());
  keepFresh(() => list.refresh(), refreshMs);
  return card("People", field("Search people", search, "By part of a name, or by address."), list.element, overflow);
}

export function namesCard(): HTMLElement {
  const input = el("input", { required: true, autocomplete: "off" });
  const confirm = (): void => {
    const name = input.value.trim();
    const release = async (): Promise<void> => {
      await post("names/release", { name });
      input.value = "";
      toast("The name is released.");
    };
    const warning = el(
      "p",
      {},
      "The next person to play as ",
      chosenName(name),
      " gets the name and its ratings. Do it when its owner is ready to play.",
    );
    openFormDialog("Release the name?", "Release it", release, warning);
  };
  const element = inlineForm("Release", confirm, "Name whose key is lost", input);
  return card("Names", el("small", {}, "A name belongs to the key that first played under it."), element);
}

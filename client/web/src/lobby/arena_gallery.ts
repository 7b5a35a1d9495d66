import { checkArena, listArenas } from "../api/lobby.ts";
import type { ArenaListing } from "../api/records.ts";
import { button, chosenName, el, fill, plural } from "../ui/dom.ts";
import { fileButton, problemLine } from "../ui/forms.ts";
import { messageOf } from "../ui/notices.ts";
import { PagedList } from "../ui/paged_list.ts";
import { arenaPreview } from "./arena_preview.ts";

const typingPauseMs = 200;

export function describeArena({ seats, levels }: Pick<ArenaListing, "seats" | "levels">): string {
  if (levels > 1) return `Campaign, ${levels} levels`;
  return seats === 0 ? "To watch" : `Game, ${plural(seats, "seat")}`;
}

/** The server's arenas and campaigns as pictures to choose from, with a search box. */
export function arenaGallery(onChoose: (arena: ArenaListing) => unknown): { element: HTMLElement; refresh(): unknown } {
  const tile = (arena: ArenaListing): HTMLElement => {
    const { name } = arena;
    const element = button(null, () => onChoose(arena), { class: "tile", title: name, "data-key": name });
    fill(element, arenaPreview(name), el("span", {}, chosenName(name)), el("small", {}, describeArena(arena)));
    return element;
  };
  const group = (title: string, arenas: ArenaListing[]): HTMLElement[] =>
    arenas.length > 0 ? [el("h3", {}, title), el("div", { class: "tiles", "data-key": title }, ...arenas.map(tile))] : [];
  const groups = (arenas: ArenaListing[]): HTMLElement => {
    const games = arenas.filter(({ seats }) => seats > 0);
    const scenes = arenas.filter(({ seats }) => seats === 0);
    return el("div", { class: "stack" }, ...group("Games", games), ...group("Scenes to watch", scenes));
  };

  const search = el("input", { type: "search", "aria-label": "Search arenas", placeholder: "Search arenas" });
  const list = new PagedList((cursor) => listArenas(search.value.trim(), cursor), groups, "No arena has that in its name.");
  let timer = 0;
  search.addEventListener("input", () => {
    clearTimeout(timer);
    timer = setTimeout(() => void list.reset(), typingPauseMs);
  });
  void list.refresh();
  return { element: el("div", { class: "stack gallery" }, search, list.element), refresh: () => list.refresh() };
}

/** Takes an arena from a file, as the server reads it, or shows all that is wrong with the file. */
export function arenaFileButton(onArena: (whole: object, listing: ArenaListing) => void): HTMLElement {
  const problem = problemLine();
  const open = async (file: File): Promise<void> => {
    try {
      const { arena } = await checkArena(file);
      const { name, mode, seats } = arena as ArenaListing;
      problem.textContent = "";
      onArena(arena, { name, mode, seats, levels: 1 });
    } catch (error) {
      problem.textContent = `${file.name}: ${messageOf(error)}`;
    }
  };
  return el("div", { class: "stack" }, fileButton("Use an arena file…", ".json", open), problem);
}

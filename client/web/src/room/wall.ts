import type { RoomListing } from "../api/records.ts";
import type { GameView } from "../game_view/game_view.ts";
import { chosenName, el } from "../ui/dom.ts";
import { patch } from "../ui/patch.ts";
import type { RoomControls } from "./controls.ts";
import { peopleLists } from "./people.ts";
import { wayIn } from "./way_in.ts";

/** A wall screen: the game, and beside it the way in, the queue and the standings. */
export class Wall {
  readonly element: HTMLElement;
  private readonly title = el("h1", { class: "clip" });
  private readonly invitation = el("div");
  private readonly people = el("div", { class: "people" });
  private readonly side = el("aside", { class: "stack", hidden: true }, this.title, this.invitation, this.people);

  constructor(
    { scoreboard, field }: GameView,
    private readonly room: RoomListing,
  ) {
    this.element = el("main", { class: "display" }, scoreboard, field.holder, this.side);
  }

  showControls({ room_name, people, invitation }: RoomControls): void {
    patch(this.title, chosenName(room_name));
    const groups = people.filter((group) => group.on_wall);
    patch(this.people, ...peopleLists(groups, () => undefined));
    this.side.hidden = invitation === "none" || Boolean(this.room.tournament);
    if (!this.side.hidden && !this.invitation.firstChild) this.invitation.append(wayIn("rooms", this.room));
    this.element.classList.toggle("inviting", invitation === "large");
  }
}

import type { RoomListing } from "../api/records.ts";
import type { KeyAction } from "../app/preferences.ts";
import type { Core } from "../core/core.ts";
import { noSpace, nowSeconds } from "../game_view/game_view.ts";
import { Gamepads } from "../input/gamepad.ts";
import { Keyboard, secondPlayerKeys } from "../input/keyboard.ts";
import type { Join } from "../protocol/messages.ts";
import { Connection } from "./connection.ts";
import type { RoomControls } from "./controls.ts";

/** Another person at this computer, who has a connection and a seat of their own, the arrows, Enter and a gamepad. */
export class SecondPlayer {
  readonly connection: Connection;
  private readonly keyboard: Keyboard;
  private readonly gamepads: Gamepads;
  private controls: RoomControls | undefined;
  private gone = false;

  constructor(
    private readonly core: Core,
    room: RoomListing,
    { name, key, password }: Join,
  ) {
    // The first player's key with the first player's name would take their seat.
    core.join({ name: name === "Player 2" ? "Player 3" : "Player 2", role: "player", guest: true, key, password }, false);
    this.connection = new Connection(core, room);
    const press = (action: KeyAction) => action === "ready" && this.sayReady();
    this.keyboard = new Keyboard(press, undefined, (code) => (this.gone ? undefined : secondPlayerKeys[code]));
    this.gamepads = new Gamepads(press, (pads) => pads.at(-1));
  }

  sayReady(): void {
    if (this.controls?.ready_key?.message.type === "ready") this.connection.send({ type: "ready" });
  }

  /** Call just before the first player's frame, which then shows this one's prediction too. */
  frame(): void {
    const [keys, pad] = [this.keyboard.direction(), this.gamepads.poll()];
    const kick = this.keyboard.holds("ready") || this.gamepads.holds("ready");
    this.core.steer("move", { x: keys.x + pad.x, y: keys.y + pad.y }, kick);
    const { link, controls } = this.core.frame(nowSeconds(), noSpace, true);
    if (controls && !this.controls && controls.steering === "none") this.connection.send({ type: "queue", queued: true });
    this.controls = controls ?? this.controls;
    this.connection.catchUp(link);
    this.connection.flush();
  }

  close(onPurpose: boolean): void {
    this.gone = true;
    this.connection.close(onPurpose);
  }
}

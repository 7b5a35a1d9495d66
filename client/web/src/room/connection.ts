import { HttpError } from "../api/http.ts";
import { fetchRoom } from "../api/lobby.ts";
import type { RoomListing } from "../api/records.ts";
import type { Core } from "../core/core.ts";
import type { LinkReport } from "../core/reports.ts";
import { nowSeconds } from "../game_view/game_view.ts";
import { subprotocol, type ClientMessage, type Failure, type Roster, type ServerMessage, type Welcome } from "../protocol/messages.ts";
import { messageOf } from "../ui/notices.ts";

const openingTimeoutMs = 8000;
const maxMessageMebibytes = 32;
const finalRefusals = ["not_found", "banned", "forbidden"];

/** An exception in the page or a trap in the core ends the visit as a drop does, so that the seat is kept. */
export function clientFault(error: unknown): Failure {
  return { code: "client_fault", message: `Carom could not go on in this tab: ${messageOf(error)}` };
}

/**
 * Gives a core a WebSocket, and a new one whenever the core wants to reconnect. The game goes through the core, and
 * the panels around the field read and send their messages here.
 */
export class Connection {
  welcome: Welcome | null = null;
  roster: Roster | null = null;
  /** Why the visit is over. */
  ending: Failure | null = null;
  private unsent: string[] = [];
  private unread: ServerMessage[] = [];
  private socket: WebSocket | null = null;
  private timer = 0;
  private closed = false;

  constructor(
    private readonly core: Core,
    private readonly room: RoomListing,
    private readonly onMessage?: () => void,
  ) {
    this.open(room.url);
  }

  /** It is dropped if there is no connection. */
  send(message: ClientMessage): void {
    this.unsent.push(JSON.stringify(message));
  }

  /** Sends what the core and the panels have queued. */
  flush(): void {
    const socket = this.socket?.readyState === WebSocket.OPEN ? this.socket : null;
    for (const message of [...this.core.outgoing(), ...this.unsent.splice(0)]) socket?.send(message);
  }

  /** Call after each of the core's frames. Gives up a socket that has gone silent, and returns the unread messages. */
  catchUp(link: LinkReport | undefined): ServerMessage[] {
    this.ending ??= link?.ending ?? null;
    if (link?.state === "dead" && this.socket?.readyState === WebSocket.OPEN) this.lose(null);
    return this.unread.splice(0);
  }

  /** Leaving on purpose frees the seat at once. After an error it is kept. */
  close(onPurpose: boolean): void {
    this.closed = true;
    this.release(onPurpose ? 1000 : 4000);
  }

  private receive(data: string | ArrayBuffer): void {
    if ((typeof data === "string" ? data.length : data.byteLength) > maxMessageMebibytes << 20) {
      this.ending ??= { code: "too_large", message: `The server sent a message of over ${maxMessageMebibytes} MiB.` };
    } else if (this.core.receive(data, nowSeconds()) && typeof data === "string") {
      const message = JSON.parse(data) as ServerMessage;
      if (message.type === "welcome") this.welcome = message;
      if (message.type === "roster") this.roster = message;
      else this.unread.push(message);
    }
  }

  private open(url: string): void {
    let socket: WebSocket;
    try {
      socket = this.socket = new WebSocket(url, subprotocol);
    } catch {
      const message = `This page may not connect to ${url}. The server's --public-url must be the address that players use.`;
      this.ending ??= { code: "forbidden", message };
      return;
    }
    socket.binaryType = "arraybuffer";
    this.timer = setTimeout(() => this.lose(null), openingTimeoutMs);
    socket.onopen = () => {
      clearTimeout(this.timer);
      this.core.opened(nowSeconds());
      this.flush();
    };
    socket.onmessage = (event: MessageEvent<string | ArrayBuffer>) => {
      try {
        this.receive(event.data);
      } catch (error) {
        this.ending ??= clientFault(error);
      }
      this.onMessage?.();
    };
    socket.onclose = ({ code }) => this.lose(code === 1006 ? null : code);
  }

  private release(closeCode: number): void {
    clearTimeout(this.timer);
    if (!this.socket) return;
    this.socket.onopen = this.socket.onmessage = this.socket.onclose = null;
    this.socket.close(closeCode);
    this.socket = null;
  }

  private lose(closeCode: number | null): void {
    // Any code but 1000 tells the server to keep the seat.
    this.release(4000);
    const delaySeconds = this.core.closed(closeCode, nowSeconds());
    if (delaySeconds !== null && !this.closed) this.timer = setTimeout(() => void this.reopen(), delaySeconds * 1000);
  }

  /** The room may have moved to another server, or merged with another room, so it is looked up again. */
  private async reopen(): Promise<void> {
    try {
      Object.assign(this.room, await fetchRoom(this.room.id));
      if (!this.closed) this.open(this.room.url);
    } catch (error) {
      if (error instanceof HttpError && finalRefusals.includes(error.code)) this.ending ??= error;
      else this.lose(null);
    }
  }
}

import type { Arena } from "../protocol/arena.ts";
import { writeInput } from "../protocol/messages.ts";
import type { ClientMessage, Command, Failure, Join, Roster, ServerMessage, Welcome } from "../protocol/messages.ts";
import { readServerMessage } from "../protocol/shapes.ts";
import type { Snapshot } from "../protocol/snapshot.ts";
import { StreamDecoder } from "../protocol/stream_decoder.ts";
import { FutureClock, PastClock } from "./clocks.ts";
import type { Frame } from "./frame.ts";
import { clamp } from "./geometry.ts";
import { Reconnection } from "./reconnection.ts";
import { RoomView } from "./room_view.ts";

// In seconds. docs/lag.md explains these numbers, which client/core/room_session.cpp shares.
const playerPingInterval = 0.25;
const spectatorPingInterval = 1;
const poorPing = 0.2;
const poorGap = 0.15;
const poorFor = 3;
const stalledAfter = 0.3;
const deadAfter = 8;

const maxMessageSize = 32 << 20;
const maxQueuedMessages = 256;
const maxTick = 2 ** 48;
/** A welcome further from the last snapshot has set the clock afresh. */
const maxWelcomeStepTicks = 30;

/** While `stalled` the picture is frozen. When `dead`, drop the socket and call `closed`. */
export type LinkState = "connecting" | "good" | "poor" | "stalled" | "dead" | "reconnecting" | "ended";

export interface SessionOptions {
  /** For a wall screen, which has nobody to press a button. */
  retryForEver?: boolean;
  /** False only to measure what it is worth: balls are then drawn in the past. */
  predictBalls?: boolean;
}

/** What starts afresh with each socket. */
class Connection {
  lastNews: number;
  lastGap = -Infinity;
  nextPing = -Infinity;
  garbled = false;
  readonly decoder = new StreamDecoder();
  newestTick = -Infinity;
  /** From the first welcome on. */
  clocks: { past: PastClock; future: FutureClock } | null = null;

  constructor(readonly opened: number) {
    this.lastNews = opened;
  }
}

function pushBounded<Item>(queue: Item[], item: Item): void {
  if (queue.push(item) > maxQueuedMessages) queue.shift();
}

/**
 * One person's stay in one room, over any number of connections. It is told what the socket did and what time it is, in
 * seconds; it says what to send and what to draw. Each frame: steer, then `frame`, then `takeOutgoing`.
 */
export class RoomSession {
  welcome: Welcome | null = null;
  roster: Roster | null = null;
  ping: number | null = null;
  ending: Failure | null = null;

  private readonly reconnection: Reconnection;
  private connection: Connection | null = null;
  /** Of the last frame. */
  private now = 0;
  private steering: Command | null = null;
  private view: RoomView | null = null;
  private viewIsStale = true;
  private readonly outgoing: (string | ArrayBuffer)[] = [];
  private readonly messages: ServerMessage[] = [];

  constructor(
    join: Join,
    private readonly options: SessionOptions = {},
  ) {
    this.reconnection = new Reconnection({ ...join }, options.retryForEver ?? false);
  }

  /** The one that the frame belongs to. */
  get arena(): Arena | null {
    return (this.view ?? this.welcome)?.arena ?? null;
  }

  get seat(): number | null {
    return this.welcome?.seat ?? null;
  }

  /** As of the last frame. */
  get link(): LinkState {
    const { connection, now } = this;
    if (this.ending) return "ended";
    if (connection && (connection.garbled || now - connection.lastNews > deadAfter)) return "dead";
    if (!connection?.clocks) return this.reconnection.everWelcomed ? "reconnecting" : "connecting";
    if (now - connection.lastNews > stalledAfter) return "stalled";
    return now - connection.lastGap < poorFor || (this.ping ?? 0) > poorPing ? "poor" : "good";
  }

  /** A socket is open. Queues the `join`, with the seat's token if there is one. */
  opened(now: number): void {
    if (this.ending) return;
    this.disconnect();
    this.connection = new Connection(now);
    this.send({ type: "join", ...this.reconnection.join });
  }

  /**
   * The socket closed, or could not be opened. Returns how long to wait before fetching the room and connecting again,
   * or null if the session has ended. A full room is rejoined as a spectator.
   */
  closed(closeCode: number | null, now: number): number | null {
    if (this.ending) return null;
    this.disconnect();
    const wait = this.reconnection.afterClose(closeCode, now);
    if (typeof wait === "number") return wait;
    this.end(wait);
    return null;
  }

  /** Ends the session for a reason found outside the socket, such as a room that no longer exists. */
  end(reason: Failure): void {
    this.ending ??= reason;
    this.disconnect();
  }

  /** A malformed message ends the session. */
  receive(data: string | ArrayBuffer, arrived: number): void {
    const { connection } = this;
    if (!connection || connection.garbled) return;
    try {
      const isText = typeof data === "string";
      if ((isText ? data.length : data.byteLength) > maxMessageSize) throw new Error("it is too large");
      if (isText) this.takeMessage(connection, readServerMessage(data), arrived);
      else this.takeSnapshot(connection, connection.decoder.decode(new Uint8Array(data)), arrived);
    } catch (fault) {
      const message = `The server sent a message that cannot be used: ${(fault as Error).message}.`;
      if (this.options.retryForEver) connection.garbled = true;
      else this.end({ code: "bad_message", message });
    }
  }

  /** Holds until the next steering: a field coordinate along the rail. */
  steerTo(target: number): void {
    this.steer("target", target);
  }

  /** Holds until the next steering: a share of full speed, from -1 to 1. */
  steerBy(move: number): void {
    this.steer("move", clamp(move, -1, 1));
  }

  /** Dropped while there is no connection. */
  send(message: ClientMessage): void {
    if (this.connection) pushBounded(this.outgoing, JSON.stringify(message));
  }

  /** Advances to `now`, queueing inputs and pings. Null until the first snapshot. */
  frame(now: number): Frame | null {
    const elapsed = Math.max(now - this.now, 0);
    this.now = now;
    const { connection, view } = this;
    let frame: Frame | null = view && { state: view.state, events: [] };
    if (!connection?.clocks || connection.garbled) return frame;

    const { past, future } = connection.clocks;
    if (view && !this.viewIsStale) {
      const moment = { pastTick: past.advance(now), futureTick: future.advance(now), elapsed };
      const { input, ...drawn } = view.advance(moment, this.steering, now - connection.lastNews > stalledAfter);
      if (input) pushBounded(this.outgoing, writeInput(input, input.tick));
      frame = drawn;
    }
    if (now >= connection.nextPing) {
      connection.nextPing = now + (this.seat === null ? spectatorPingInterval : playerPingInterval);
      this.send({ type: "ping", id: future.notePing(now) });
    }
    return frame;
  }

  takeOutgoing(): (string | ArrayBuffer)[] {
    return this.outgoing.splice(0);
  }

  /** The `welcome`, `chat`, `notice` and `error` messages since the last call, or the newest 256 of them. */
  takeMessages(): ServerMessage[] {
    return this.messages.splice(0);
  }

  private disconnect(): void {
    this.connection = this.ping = null;
    this.outgoing.length = 0;
  }

  /** Steering is rounded as the wire will round it, so that both ends step the paddle with the same number. */
  private steer(kind: Command["kind"], exact: number): void {
    const value = Math.fround(exact);
    if (Number.isFinite(value)) this.steering = { kind, value };
  }

  private takeMessage(connection: Connection, message: ServerMessage | null, arrived: number): void {
    if (message?.type === "roster") {
      this.roster = message;
    } else if (message?.type === "pong") {
      connection.clocks?.future.notePong(message, arrived);
      this.ping = connection.clocks?.future.roundTrip ?? null;
    } else if (message) {
      if (message.type === "welcome") this.takeWelcome(connection, message, arrived);
      if (message.type === "error") this.reconnection.lastError = { code: message.code, message: message.message };
      // A refused join is for `closed` to deal with, and may only mean joining in another way.
      if (connection.clocks) pushBounded(this.messages, message);
    }
  }

  private takeWelcome(connection: Connection, welcome: Welcome, arrived: number): void {
    const { tick } = welcome;
    if (tick < 0 || tick > maxTick) throw new Error("its tick is out of range");
    const sameArena = JSON.stringify(welcome.arena) === JSON.stringify(this.welcome?.arena);
    const sameClock = tick >= connection.newestTick && tick <= connection.newestTick + maxWelcomeStepTicks;
    if (!sameClock) {
      const sent = connection.clocks ? arrived - (this.ping ?? 0) : connection.opened;
      connection.clocks = { past: new PastClock(), future: new FutureClock(tick, sent) };
      connection.newestTick = -Infinity;
    }
    this.viewIsStale ||= !sameArena || !sameClock;
    if (!this.viewIsStale) this.view?.setSeat(welcome.seat);

    connection.decoder.nearTick = tick;
    connection.lastNews = arrived;
    this.reconnection.noteWelcome(welcome, arrived);
    this.welcome = welcome;
  }

  private takeSnapshot(connection: Connection, snapshot: Snapshot, arrived: number): void {
    if (!connection.clocks || !this.welcome) throw new Error("a snapshot came before the welcome");
    if (snapshot.tick > maxTick) throw new Error("its tick is out of range");
    if (snapshot.tick <= connection.newestTick) return;
    // The old picture stays until there is a new one, so that a reconnection does not blank the screen.
    if (this.view && !this.viewIsStale) {
      this.view.timeline.add(snapshot);
    } else {
      this.view = new RoomView(this.welcome.arena, snapshot, this.options.predictBalls ?? true);
      this.view.setSeat(this.seat);
      this.viewIsStale = false;
    }
    connection.clocks.past.noteSnapshot(snapshot.tick, arrived);
    connection.newestTick = snapshot.tick;
    if (arrived - connection.lastNews > poorGap) connection.lastGap = arrived;
    connection.lastNews = arrived;
  }
}

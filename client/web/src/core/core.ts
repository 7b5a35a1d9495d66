// The only file that touches the WebAssembly module; wasm/exports.cpp is the other side, and describes each function.

import { HttpError, siteUrl } from "../api/http.ts";
import type { Point, Size } from "../draw/shapes.ts";
import type { FrameReport, ReplayReport } from "./reports.ts";

type Output = number;

interface Exports {
  memory: WebAssembly.Memory;
  _initialize(): void;
  select(player: number): void;
  input(size: number): number;
  join(retryForEver: boolean, seed: number): Output;
  opened(now: number): void;
  closed(code: number, now: number): number;
  receive(binary: boolean, now: number): number;
  next_outgoing(): Output;
  steer(toTarget: boolean, x: number, y: number, kick: boolean): void;
  drag(held: boolean, released: boolean, fromX: number, fromY: number, toX: number, toY: number): void;
  frame(now: number, width: number, height: number, reduceMotion: boolean): Output;
  picture(): Output;
  still_picture(width: number): Output;
  open_demo(): number;
  demo_picture(demo: number, elapsed: number, width: number, height: number): Output;
  sound(cue: number): Output;
  open_replay(): Output;
  control_replay(action: number, value: number): void;
}

/** In the order of view::ReplayAction. */
const replayActions = ["toggle", "back", "forward", "slower", "faster", "seek", "set_speed", "go_to_mark"] as const;
export type ReplayAction = (typeof replayActions)[number];

const encoder = new TextEncoder();
const decoder = new TextDecoder();

/** The C library names a few system calls, to report a fatal error with. None is needed. */
const noSystem = { wasi_snapshot_preview1: new Proxy({}, { get: () => () => 0 }) };

let compiled: Promise<WebAssembly.Module> | null = null;

function compile(): Promise<WebAssembly.Module> {
  return (compiled ??= WebAssembly.compileStreaming(fetch(siteUrl("assets/core.wasm"))).catch(() => {
    compiled = null;
    throw new HttpError("unreachable", "The game could not be loaded. Check your connection, and that WebAssembly is on.");
  }));
}

/** Starts the download early. A failure is for `loadCore` to report. */
export function prefetchCore(): void {
  compile().catch(() => {});
}

/** Each call gives a fresh core, so one that has trapped spoils no other. */
export async function loadCore(): Promise<Core> {
  return new Core((await WebAssembly.instantiate(await compile(), noSystem)).exports as unknown as Exports);
}

/** Times are seconds on any steady clock. Bytes that it returns are valid until its next call. */
export class Core {
  constructor(
    private readonly exports: Exports,
    private readonly player = 0,
  ) {
    if (player === 0) exports._initialize();
  }

  private get wasm(): Exports {
    this.exports.select(this.player);
    return this.exports;
  }

  /** For another person at the same screen. */
  second(): Core {
    return new Core(this.exports, 1);
  }

  join(join: object, retryForEver: boolean): void {
    this.give(JSON.stringify({ type: "join", ...join }));
    const fault = this.text(this.wasm.join(retryForEver, Math.random() * 2 ** 31));
    if (fault) throw new Error(fault);
  }

  opened(now: number): void {
    this.wasm.opened(now);
  }

  /** How long to wait before connecting again, or null for never. */
  closed(code: number | null, now: number): number | null {
    const wait = this.wasm.closed(code ?? 0, now);
    return wait < 0 ? null : wait;
  }

  /** True for a sound message that the panels should read too. */
  receive(message: string | ArrayBuffer, now: number): boolean {
    const binary = typeof message !== "string";
    this.give(binary ? new Uint8Array(message) : message);
    return this.wasm.receive(binary, now) !== 0;
  }

  *outgoing(): Generator<string | Uint8Array> {
    for (let bytes; (bytes = this.bytes(this.wasm.next_outgoing())).length > 0; ) {
      yield bytes[0] ? bytes.slice(1) : decoder.decode(bytes.subarray(1));
    }
  }

  /** Holds until the next call: a point of the field to go to, or a direction in which 1 is full speed. */
  steer(kind: "target" | "move", { x, y }: Point, kick: boolean): void {
    this.wasm.steer(kind === "target", x, y, kick);
  }

  drag(state: "held" | "released" | "cancelled", from: Point, to: Point): void {
    this.wasm.drag(state === "held", state === "released", from.x, from.y, to.x, to.y);
  }

  frame(now: number, space: Size, reduceMotion: boolean): FrameReport {
    return JSON.parse(this.text(this.wasm.frame(now, space.width, space.height, reduceMotion))) as FrameReport;
  }

  /** The last frame's draw list; empty if there was nothing to draw. */
  picture(): Uint8Array {
    return this.bytes(this.wasm.picture());
  }

  stillPicture(arena: object, widthPx: number): Uint8Array {
    this.give(JSON.stringify(arena));
    return this.bytes(this.wasm.still_picture(widthPx));
  }

  /** The number of a game that bots play in that arena, or -1. */
  openDemo(arena: object): number {
    this.give(JSON.stringify(arena));
    return this.wasm.open_demo();
  }

  demoPicture(demo: number, elapsed: number, { width, height }: Size): Uint8Array {
    return this.bytes(this.wasm.demo_picture(demo, elapsed, width, height));
  }

  sound(cue: number): Int16Array {
    const { buffer, byteOffset, length } = this.bytes(this.wasm.sound(cue));
    return new Int16Array(buffer, byteOffset, length / 2);
  }

  openReplay(file: Uint8Array): ReplayReport {
    this.give(file);
    return JSON.parse(this.text(this.wasm.open_replay())) as ReplayReport;
  }

  controlReplay(action: ReplayAction, value = 0): void {
    this.wasm.control_replay(replayActions.indexOf(action), value);
  }

  private give(data: string | Uint8Array): void {
    const bytes = typeof data === "string" ? encoder.encode(data) : data;
    // Making room may grow the memory, which replaces its buffer.
    const address = this.wasm.input(bytes.length);
    new Uint8Array(this.wasm.memory.buffer).set(bytes, address);
  }

  private bytes(output: Output): Uint8Array {
    const [address, size] = new Uint32Array(this.wasm.memory.buffer, output, 2);
    return new Uint8Array(this.wasm.memory.buffer, address, size);
  }

  private text(output: Output): string {
    return decoder.decode(this.bytes(output));
  }
}

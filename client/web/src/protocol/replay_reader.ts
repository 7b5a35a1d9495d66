// Uncompressed replays. See docs/replays.md.
import { ByteReader } from "./byte_reader.ts";
import { ticksPerSnapshot } from "./snapshot.ts";
import type { Snapshot } from "./snapshot.ts";
import { isKeyframe, maxSeats, StreamDecoder } from "./stream_decoder.ts";

const magic = "carom-replay";
const format = 1;
const kinds = ["snapshot", "start", "arena", "players", "mark", "clock", "end", "unknown"] as const;
const markKinds = ["goal", "life_lost", "level"] as const;

const maxBytes = 64 << 20;
const maxFrames = 24 * 3600 * 30;
/** A seek decodes from the keyframe before its frame, so a longer gap is taken for damage. */
const maxFramesPerKeyframe = 900;

const utf8 = new TextDecoder();

export interface RecordedPlayer {
  seat: number;
  bot: boolean;
  name: string;
}

export interface ReplayFrame {
  snapshot: Snapshot;
  arenaJson: string;
  players: RecordedPlayer[];
}

/** Where a frame's message is, and what holds when it is shown. */
interface Entry {
  offset: number;
  keyframe: number;
  nearTick: number;
  arenaJson: string;
  players: RecordedPlayer[];
}

function readRecord(input: ByteReader): { kind: (typeof kinds)[number] | undefined; body: Uint8Array } {
  const head = input.varint();
  return { kind: kinds[head % kinds.length], body: input.take(Math.floor(head / kinds.length)) };
}

function checkStart(bytes: Uint8Array): void {
  if (bytes.length > maxBytes) throw new Error(`This replay is larger than ${maxBytes >> 20} MiB.`);
  // The first record is short enough for its head to take one byte.
  if (utf8.decode(bytes.subarray(1, 1 + magic.length)) !== magic) throw new Error("This is not a Carom replay.");
  const version = bytes[1 + magic.length] ?? 0;
  if (version > format) throw new Error(`This replay has format ${version}, and this page reads up to ${format}.`);
}

export class ReplayReader {
  readonly marks: { kind: (typeof markKinds)[number]; frame: number }[] = [];
  /** Whether the file ends before the game did. */
  cutOff = true;

  private readonly entries: Entry[] = [];
  private readonly decoder = new StreamDecoder();
  private current: { index: number; snapshot: Snapshot } | null = null;

  /** Throws if there is nothing to play. */
  constructor(private readonly bytes: Uint8Array) {
    checkStart(bytes);
    try {
      this.index();
    } catch {
      this.cutOff = true;
    }
    if (!this.frameCount) throw new Error("This replay is cut off before its first frame.");
  }

  get frameCount(): number {
    return this.entries.length;
  }

  /** The frame after the last one read costs least. Throws if the frame is damaged. */
  read(index: number): ReplayFrame {
    const { keyframe, nearTick, arenaJson, players } = this.entry(index);
    let at = this.current;
    this.current = null;
    if (!at || at.index > index || at.index < keyframe) {
      this.decoder.nearTick = nearTick;
      at = this.decode(keyframe);
    }
    while (at.index < index) at = this.decode(at.index + 1);
    this.current = at;
    return { snapshot: at.snapshot, arenaJson, players };
  }

  private entry(index: number): Entry {
    const entry = this.entries[index];
    if (!entry) throw new RangeError(`This replay has no frame ${index}.`);
    return entry;
  }

  private decode(index: number): { index: number; snapshot: Snapshot } {
    const { body } = readRecord(new ByteReader(this.bytes, this.entry(index).offset));
    return { index, snapshot: this.decoder.decode(body) };
  }

  private index(): void {
    let arenaJson = "";
    let players: RecordedPlayer[] = [];
    let keyframe = -Infinity;
    let nearTick = 0;
    for (const file = new ByteReader(this.bytes); !file.done;) {
      const { offset } = file;
      const { kind, body } = readRecord(file);
      const input = new ByteReader(body);
      const frame = this.frameCount;
      if (kind === "snapshot") {
        this.cutOff = true;
        if (isKeyframe(body)) keyframe = frame;
        if (!arenaJson || frame - keyframe > maxFramesPerKeyframe || frame === maxFrames) return;
        this.entries.push({ offset, keyframe, nearTick, arenaJson, players });
        nearTick += ticksPerSnapshot;
      } else if (kind === "arena") {
        arenaJson = utf8.decode(body);
      } else if (kind === "players") {
        const readPlayer = () => ({ seat: input.varint(), bot: !!input.byte(), name: utf8.decode(input.block()) });
        players = input.list(maxSeats, readPlayer);
      } else if (kind === "mark") {
        const markKind = markKinds[input.byte()];
        if (markKind) this.marks.push({ kind: markKind, frame });
      } else if (kind === "clock") {
        nearTick = input.varint();
      } else if (kind === "end") {
        this.cutOff = false;
      }
    }
  }
}

import type { Rect } from "./snapshot.ts";

/** Corrections, and everything that is not a ball, move in these steps. */
export const stepsPerPixel = 16;

/** Seven bytes hold 49 bits, which a number keeps exactly. */
const maxVarintBytes = 7;

export function unzigzag(code: number): number {
  return code % 2 ? -(code + 1) / 2 : code / 2;
}

/** Reads the values of binary snapshots and replays, and throws where they cannot be right. */
export class ByteReader {
  constructor(
    private readonly bytes: Uint8Array,
    public offset = 0,
  ) {}

  get done(): boolean {
    return this.offset >= this.bytes.length;
  }

  byte(): number {
    const byte = this.bytes[this.offset++];
    if (byte === undefined) throw new Error("it ends too soon");
    return byte;
  }

  take(size: number): Uint8Array {
    if (size > this.bytes.length - this.offset) throw new Error("it ends too soon");
    return this.bytes.subarray(this.offset, (this.offset += size));
  }

  littleEndian(size: number): number {
    return this.take(size).reduceRight((value, byte) => value * 256 + byte, 0);
  }

  varint(): number {
    for (let place = 0, value = 0, scale = 1; place < maxVarintBytes; place++, scale *= 128) {
      const byte = this.byte();
      value += (byte & 127) * scale;
      if (byte < 128) return value;
    }
    throw new Error("a number is too long");
  }

  signed(): number {
    return unzigzag(this.varint());
  }

  nullable(): number | null {
    const code = this.varint();
    return code ? code - 1 : null;
  }

  choice<Name>(names: readonly Name[]): Name {
    const name = names[this.byte()];
    if (name === undefined) throw new Error("a number is out of range");
    return name;
  }

  pixels(): number {
    return this.signed() / stepsPerPixel;
  }

  rect(): Rect & { hidden: boolean } {
    return { x: this.pixels(), y: this.pixels(), width: this.pixels(), height: this.pixels(), hidden: !!this.byte() };
  }

  color(): string {
    return `#${this.littleEndian(3).toString(16).padStart(6, "0")}`;
  }

  block(): Uint8Array {
    return this.take(this.varint());
  }

  list<Item>(most: number, read: () => Item): Item[] {
    const length = this.varint();
    if (length > most) throw new Error("a list is too long");
    return Array.from({ length }, read);
  }
}

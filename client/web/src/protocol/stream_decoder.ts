// The binary snapshots of carom.v1.bin. See docs/protocol.md.
import { ByteReader, stepsPerPixel, unzigzag } from "./byte_reader.ts";
import { outcomes, phases, ticksPerSecond, ticksPerSnapshot } from "./snapshot.ts";
import type { Ball, Brick, Paddle, Snapshot } from "./snapshot.ts";

const part = {
  keyframe: 1,
  status: 2,
  paddles: 4,
  paddleMoves: 8,
  ballEdits: 16,
  ballCorrections: 32,
  brickEdits: 64,
  coarseVelocities: 128,
};
const section = { drops: 1, shots: 2, effects: 3 };

const velocityUnits = 64;
const positionUnits = (velocityUnits * ticksPerSecond) / ticksPerSnapshot;
const coarseVelocityUnits = 4;

const maxListItems = 200_000;
export const maxSeats = 256;

/** In the stream's integer units. */
interface Axis {
  position: number;
  velocity: number;
}

interface PredictedBall {
  id: number;
  across: Axis;
  down: Axis;
  radius: number;
  color: string;
}

export function isKeyframe(message: Uint8Array): boolean {
  return ((message[0] ?? 0) & part.keyframe) !== 0;
}

/** The tick nearest to `near` that ends in these 32 bits, and is not negative. */
function widenTick(lowBits: number, near: number): number {
  const tick = near + ((lowBits - near) | 0);
  return tick < 0 ? lowBits : tick;
}

function emptySnapshot(tick: number): Snapshot {
  const lists = { balls: [], paddles: [], bricks: [], scores: [], drops: [], shots: [], effects: [] };
  return { tick, phase: "waiting", lives: null, countdown: 0, outcome: "none", winner: null, ...lists };
}

function readAxis(input: ByteReader): Axis {
  return { position: input.signed(), velocity: input.signed() };
}

function readBall(input: ByteReader, id: number): PredictedBall {
  return { id, across: readAxis(input), down: readAxis(input), radius: input.signed(), color: input.color() };
}

function readBrick(input: ByteReader, id: number): Brick {
  return { id, ...input.rect(), hits: input.signed(), color: input.color() };
}

function readEdits<Item extends { id: number }>(
  input: ByteReader,
  items: Item[],
  read: (input: ByteReader, id: number) => Item,
): Item[] {
  const removed = new Set<number>();
  for (let place = -1, gap; (gap = input.varint());) {
    if ((place += gap) >= items.length) throw new Error("it removes something that is not there");
    removed.add(place);
  }
  const edited = items.filter((_, place) => !removed.has(place));
  for (let id = -1, gap; (gap = input.varint());) {
    if (edited.push(read(input, (id += gap))) > maxListItems) throw new Error("a list is too long");
  }
  edited.sort((a, b) => a.id - b.id);
  if (edited.some((item, place) => item.id === edited[place + 1]?.id)) throw new Error("an id is used twice");
  return edited;
}

function readStatus(input: ByteReader, snapshot: Snapshot): void {
  snapshot.phase = input.choice(phases);
  snapshot.outcome = input.choice(outcomes);
  snapshot.countdown = input.varint();
  snapshot.winner = input.nullable();
  snapshot.lives = input.nullable();
  snapshot.scores = input.list(maxSeats, () => input.signed());
}

function readPaddleMove(input: ByteReader, paddle: Paddle): Paddle {
  const move = input.varint();
  const axis = move % 2 ? "y" : "x";
  return { ...paddle, [axis]: paddle[axis] + unzigzag(Math.floor(move / 2)) / stepsPerPixel };
}

function readCorrections(input: ByteReader, balls: PredictedBall[], unit: number): void {
  const correct = (axis: Axis) => {
    axis.position += input.pixels() * positionUnits;
    axis.velocity = input.signed() * unit;
  };
  for (let place = 0, head; (head = input.varint()); place++) {
    const ball = balls[(place += Math.floor(head / 4))];
    if (!ball) throw new Error("it corrects a ball that is not there");
    if (head & 1) correct(ball.across);
    if (head & 2) correct(ball.down);
  }
}

function readSection(tag: number, input: ByteReader, snapshot: Snapshot): void {
  const list = <Item>(read: () => Item) => input.list(maxListItems, read);
  if (tag === section.drops) {
    snapshot.drops = list(() => ({ id: input.varint(), bonus: input.varint(), x: input.pixels(), y: input.pixels() }));
  } else if (tag === section.shots) {
    snapshot.shots = list(() => ({ id: input.varint(), x: input.pixels(), y: input.pixels() }));
  } else if (tag === section.effects) {
    snapshot.effects = list(() => ({ bonus: input.varint(), seat: input.nullable(), seconds_left: input.varint() }));
  }
}

/** A ball that stands still along an axis is taken to rest on something. */
function advance(axis: Axis, pull: Axis): void {
  if (!axis.velocity) return;
  axis.position += axis.velocity + pull.position;
  axis.velocity += pull.velocity;
}

function inPixels({ id, across, down, radius, color }: PredictedBall): Ball {
  return {
    id,
    x: across.position / positionUnits,
    y: down.position / positionUnits,
    vx: across.velocity / velocityUnits,
    vy: down.velocity / velocityUnits,
    radius: radius / positionUnits,
    color,
  };
}

export class StreamDecoder {
  /** Set to the tick of each `welcome`: keyframes carry only the low 32 bits of theirs. */
  nearTick = 0;

  private last: Snapshot | null = null;
  private balls: PredictedBall[] = [];
  private pull!: { across: Axis; down: Axis };

  /** Throws if the message is malformed; after that, only a keyframe is accepted. */
  decode(message: Uint8Array): Snapshot {
    const input = new ByteReader(message);
    const last = this.last;
    this.last = null;
    const parts = input.byte();
    const snapshot = parts & part.keyframe ? this.startKeyframe(input) : this.startDelta(input, last);

    if (parts & part.status) readStatus(input, snapshot);
    if (parts & part.paddles)
      snapshot.paddles = input.list(maxSeats, () => ({ seat: input.varint(), ...input.rect() }));
    if (parts & part.paddleMoves) snapshot.paddles = snapshot.paddles.map((paddle) => readPaddleMove(input, paddle));
    if (parts & part.ballEdits) this.balls = readEdits(input, this.balls, readBall);
    if (parts & part.ballCorrections) {
      readCorrections(input, this.balls, parts & part.coarseVelocities ? coarseVelocityUnits : 1);
    }
    if (parts & part.brickEdits) snapshot.bricks = readEdits(input, snapshot.bricks, readBrick);
    while (!input.done) readSection(input.byte(), new ByteReader(input.block()), snapshot);

    snapshot.balls = this.balls.map(inPixels);
    this.nearTick = snapshot.tick;
    return (this.last = snapshot);
  }

  private startKeyframe(input: ByteReader): Snapshot {
    const tick = widenTick(input.littleEndian(4), this.nearTick);
    this.pull = { across: readAxis(input), down: readAxis(input) };
    this.balls = [];
    return emptySnapshot(tick);
  }

  private startDelta(input: ByteReader, last: Snapshot | null): Snapshot {
    if (!last) throw new Error("no keyframe came before it");
    const tick = last.tick + ticksPerSnapshot;
    if (input.byte() !== tick % 256) throw new Error("the one before it is missing");
    for (const ball of this.balls) {
      advance(ball.across, this.pull.across);
      advance(ball.down, this.pull.down);
    }
    return { ...last, tick, drops: [], shots: [], effects: [] };
  }
}

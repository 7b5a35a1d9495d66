import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { loadModule } from "./support/load_module.js";
import { fromHex, readJson, trajectories, whole } from "./support/vectors.js";

const { StreamDecoder } = await loadModule("protocol/stream_decoder.ts");
const { ReplayReader } = await loadModule("protocol/replay_reader.ts");
const { readServerMessage } = await loadModule("protocol/shapes.ts");
const { writeInput } = await loadModule("protocol/messages.ts");

for (const name of ["duel", "falling", "breakout", "vast"]) {
  const { welcome_tick, messages } = readJson(`tests/golden/stream-${name}.json`);
  const decoder = () => Object.assign(new StreamDecoder(), { nearTick: welcome_tick });

  test(`the golden stream ${name} decodes exactly, and later messages leave earlier snapshots alone`, () => {
    const stream = decoder();
    assert.deepEqual(
      messages.map(({ hex }) => stream.decode(fromHex(hex))),
      messages.map(({ snapshot }) => whole(snapshot)),
    );
  });

  test(`the golden stream ${name} can be joined at any keyframe`, () => {
    for (const [index, { keyframe_hex, snapshot }] of messages.entries()) {
      const stream = decoder();
      assert.deepEqual(stream.decode(fromHex(keyframe_hex)), whole(snapshot));
      const next = messages[index + 1];
      if (next) assert.deepEqual(stream.decode(fromHex(next.hex)), whole(next.snapshot));
    }
  });
}

test("a cut or missing snapshot is refused, and then only a keyframe is taken", () => {
  const [first, second, third] = readJson("tests/golden/stream-duel.json").messages;
  const keyframe = fromHex(first.hex);
  const stream = new StreamDecoder();
  for (let size = 0; size < keyframe.length; size++) {
    assert.throws(() => stream.decode(keyframe.subarray(0, size)), /ends too soon/);
  }
  stream.decode(keyframe);
  assert.throws(() => stream.decode(fromHex(third.hex)), /the one before it is missing/);
  assert.throws(() => stream.decode(fromHex(second.hex)), /no keyframe/);
  assert.equal(stream.decode(fromHex(third.keyframe_hex)).tick, third.snapshot.tick);
});

test("a list that claims to be enormous is refused before anything is allocated", () => {
  assert.throws(() => new StreamDecoder().decode(fromHex("050000000000000000ffffffff0f")), /too long/);
});

test("an input is nine bytes, with the low 32 bits of its tick", () => {
  const input = writeInput({ kind: "move", value: -1 }, 2 ** 32 + 258);
  assert.equal(Buffer.from(input).toString("hex"), "0202010000000080bf");
});

test("a message is checked field by field, and what is new is passed over", () => {
  const { arena } = trajectories[0];
  const welcome = { type: "welcome", room: "r", room_name: "", id: 1, seat: null, token: null, tick: 0, arena };
  const read = (message) => readServerMessage(JSON.stringify(message));
  assert.equal(read({ ...welcome, fireworks: true }).arena.width, 800);
  assert.equal(read({ type: "constructor" }), null);
  assert.throws(() => read(null), /no type/);
  assert.throws(() => read({ type: "chat", id: 1, name: "Bo", text: 7 }), /chat has a missing or wrong field/);
  assert.throws(() => read({ ...welcome, arena: { ...arena, paddles: [{}] } }), /welcome/);
  assert.throws(() => read({ ...welcome, arena: { ...arena, width: 0 } }), /welcome/);
});

const replayFile = new Uint8Array(readFileSync("tests/golden/replay-1.uncompressed"));

test("the golden replay reads as it does in C++, in any order", () => {
  const expected = readJson("tests/golden/replay-1.json");
  const replay = new ReplayReader(replayFile);
  assert.equal(replay.frameCount, expected.frame_count);
  assert.equal(replay.cutOff, expected.cut_off);
  assert.deepEqual(
    replay.marks,
    expected.marks.map(({ kind, frame }) => ({ kind, frame })),
  );
  for (const { frame, arena, players, snapshot } of expected.frames) {
    const read = replay.read(frame);
    assert.deepEqual([JSON.parse(read.arenaJson), read.players, read.snapshot], [arena, players, whole(snapshot)]);
  }
});

test("a replay that is cut off reads as far as it goes, and says so", () => {
  const uncut = new ReplayReader(replayFile);
  for (let size = replayFile.length - 1; size > replayFile.length / 4; size -= 61) {
    const replay = new ReplayReader(replayFile.subarray(0, size));
    assert.ok(replay.cutOff);
    assert.deepEqual(replay.read(replay.frameCount - 1), uncut.read(replay.frameCount - 1));
  }
});

test("a file with nothing to play says why", () => {
  assert.throws(() => new ReplayReader(Buffer.from("<html>")), /not a Carom replay/);
  assert.throws(() => new ReplayReader(replayFile.subarray(0, 20)), /before its first frame/);
  assert.throws(() => new ReplayReader(replayFile.map((byte, place) => (place === 13 ? 2 : byte))), /has format 2/);
});

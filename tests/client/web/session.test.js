import assert from "node:assert/strict";
import { test } from "node:test";
import { loadModule } from "./support/load_module.js";
import { duelKeyframe, replayRecord, trajectories } from "./support/vectors.js";

const { RoomSession } = await loadModule("core/room_session.ts");
const { ReplayPlayer } = await loadModule("core/replay_player.ts");
const { arena } = trajectories[0];

const near = (found, expected, within = 1e-3) =>
  assert.ok(Math.abs(found - expected) < within, `${found} is not ${expected}`);

/** Plays the server's part towards one session, with no delay. */
class SampleRoom {
  now = 0;
  nextTick = 0;

  constructor(seat, options) {
    this.session = new RoomSession({ name: "Ada", role: "player" }, options);
    this.session.opened(0);
    this.say({ type: "welcome", room: "r", room_name: "", id: 1, seat, token: "secret", tick: 0, arena });
  }

  say(message) {
    this.session.receive(JSON.stringify(message), this.now);
  }

  frameAfter(seconds) {
    for (this.now += seconds; this.nextTick / 60 <= this.now; this.nextTick += 2) {
      this.session.receive(duelKeyframe(this.nextTick).buffer, this.nextTick / 60);
    }
    return this.session.frame(this.now).state;
  }

  /** The server refuses the connection; returns the session's wait, and its next `join`. */
  refuse(code) {
    this.say({ type: "error", code, message: "why" });
    const wait = this.session.closed(1008, this.now);
    this.session.opened(this.now);
    return { wait, join: JSON.parse(this.session.takeOutgoing()[0] ?? "null") };
  }
}

for (const rate of [24, 60, 144]) {
  test(`a spectator sees the ball move evenly at ${rate} frames a second`, () => {
    const room = new SampleRoom(null);
    while (room.now < 1) room.frameAfter(1 / rate);
    while (room.now < 3) near(-room.frameAfter(0).balls[0].x + room.frameAfter(1 / rate).balls[0].x, 60 / rate);
  });

  test(`one's own paddle moves in the frame of the input at ${rate} frames a second`, () => {
    const room = new SampleRoom(0);
    while (room.now < 1) assert.equal(room.frameAfter(1 / rate).paddles[0].y, 185);
    room.session.steerBy(1);
    assert.ok(room.frameAfter(1 / rate).paddles[0].y > 185);
    room.frameAfter(1 / rate);
    assert.equal(room.session.takeOutgoing().filter((data) => data instanceof ArrayBuffer).length, 1);
  });
}

test("a tab that comes back from the background catches up at once", () => {
  const room = new SampleRoom(null);
  room.frameAfter(0.1);
  near(room.frameAfter(60).balls[0].x, 400 + 60 * room.now, 4);
  assert.equal(room.session.link, "good");
});

test("silence freezes the picture after 300 ms, and after 8 s the seat is asked back with its token", () => {
  const room = new SampleRoom(0);
  const { session } = room;
  room.frameAfter(1);
  const { x } = session.frame(1.29).state.balls[0];
  assert.equal(session.link, "good");
  assert.equal(session.frame(1.31).state.balls[0].x, x);
  assert.equal(session.link, "stalled");
  session.frame(9.1);
  assert.equal(session.link, "dead");

  for (const longest of [0.25, 0.5, 1, 2, 4, 4]) near(session.closed(null, 9.1), 0.75 * longest, 0.2501 * longest);
  assert.equal(session.link, "reconnecting");
  session.opened(20);
  assert.deepEqual(JSON.parse(session.takeOutgoing()[0]), {
    type: "join",
    name: "Ada",
    role: "player",
    token: "secret",
  });
  assert.equal(session.closed(null, 130), null);
  assert.equal(session.ending.code, "unavailable");
});

test("a bad token is given up, a full room is watched, and a kick is final", () => {
  const room = new SampleRoom(0);
  assert.deepEqual(room.refuse("bad_token"), { wait: 0, join: { type: "join", name: "Ada", role: "player" } });
  assert.equal(room.refuse("room_full").join.role, "spectator");
  assert.ok(room.refuse("rate_limited").wait > 0);
  assert.deepEqual(room.refuse("kicked"), { wait: null, join: null });
  assert.deepEqual(room.session.ending, { code: "kicked", message: "why" });
});

test("a malformed or oversized message ends the session, but a wall screen reconnects", () => {
  for (const data of ["{", '{"type":"pong"}', Uint8Array.of(255).buffer, new ArrayBuffer(33 << 20)]) {
    const { session } = new SampleRoom(0);
    session.receive(data, 0);
    assert.equal(session.ending.code, "bad_message");

    const wall = new SampleRoom(null, { retryForEver: true }).session;
    wall.receive(data, 0);
    assert.equal(wall.link, "dead");
    assert.ok(wall.closed(null, 0) > 0);
  }
});

/** Six seconds, in which seat 1 scores after two. */
function recording(damagedTick) {
  const records = [replayRecord(1, "carom-replay\x01"), replayRecord(2, JSON.stringify(arena))];
  records.push(replayRecord(3, [1, 0, 0, 2, ...Buffer.from("Bo")]));
  for (let tick = 0; tick <= 360; tick += 2) {
    if (tick === 120) records.push(replayRecord(4, [0, 2]));
    records.push(replayRecord(0, tick === damagedTick ? [255] : duelKeyframe(tick, [0, tick < 120 ? 0 : 1])));
  }
  return Uint8Array.from([...records.flat(), ...replayRecord(6)]);
}

test("a replay plays, pauses, speeds up, seeks and marks its goals", () => {
  const player = new ReplayPlayer(recording());
  const ballAt = (now) => player.frame(now).state.balls[0].x;
  assert.deepEqual([player.duration, player.goalMarks, player.cutOff], [6, [2], false]);
  assert.equal(player.roster.players[0].name, "Bo");

  near(ballAt(100), 400);
  near(ballAt(100.01), 400.6);
  player.setSpeed(4);
  assert.equal(player.frame(101.01).events[0].kind, "goal");
  player.setPaused(true);
  near(ballAt(200), 640.6);
  player.seek(1);
  near(ballAt(201), 460);
  player.seek(6);
  assert.deepEqual(player.frame(202).events, []);
  player.setPaused(false);
  near(ballAt(203), 400);
});

test("a damaged replay plays up to the damage and says so", () => {
  const player = new ReplayPlayer(recording(182));
  for (let now = 0; !player.paused; now += 1 / 60) player.frame(now);
  assert.deepEqual([player.duration, player.cutOff], [3, true]);
});

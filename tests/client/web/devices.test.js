import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, before, test } from "node:test";
import { buttonNamed, eventually, joinAs, onField, phone, press, sees, useBrowser } from "./support/browser.js";
import { joinRoom } from "./support/member.js";
import { startServer } from "./support/programs.js";

const visit = useBrowser();
let server;
before(async () => (server = await startServer()));
after(() => server.stop());

const withScript = (script) => ({ prepare: (page) => page.addInitScript(script) });

async function sitDown(t, arena, options) {
  const room = await server.createRoom({ arena });
  const page = await visit(t, room.link, options);
  await joinAs(page, "Ada");
  return { room, page, rival: await joinRoom(t, room, { name: "Grace", role: "player" }) };
}

test("a flick out of the window takes the paddle to the end", async (t) => {
  const { page, rival } = await sitDown(t, "duel");
  const [x, y] = await onField(page, 0.1, 0.5);
  await page.mouse.move(x, y + 20);
  await eventually(() => rival.paddleCentre(0).y > 230);
  const devtools = await page.context().newCDPSession(page);
  // A page hears of no move beyond its window, only that the mouse has gone.
  await page.evaluate(() => addEventListener("pointermove", (event) => event.stopPropagation(), true));
  await devtools.send("Input.dispatchMouseEvent", { type: "mouseMoved", x, y: -30 });
  await eventually(() => rival.paddleCentre(0).y === 40);
});

test("a key that is let go while the context menu is open does not stay down", async (t) => {
  const { page, rival } = await sitDown(t, "football");
  rival.send({ type: "ready" });
  await press(page, "Ready");
  const disc = () => rival.snapshot.discs[0];
  await page.keyboard.down("Space");
  await page.keyboard.down("ArrowUp");
  await eventually(() => disc().kicking && disc().move_y === -1);
  await page.locator("canvas").dispatchEvent("contextmenu");
  await eventually(() => !disc().kicking && !disc().move_y);
});

test("Settings names the keys as an AZERTY keyboard prints them, from its layout or else once they are pressed", async (t) => {
  const told = await visit(
    t,
    server.url,
    withScript(() => (navigator.keyboard.getLayoutMap = async () => new Map(Object.entries({ KeyW: "z", KeyA: "q" })))),
  );
  await press(told, "Settings");
  await sees(told, "Up: Z");
  await sees(told, "Left: Q");

  const untold = await visit(t, server.url, withScript(() => delete Navigator.prototype.keyboard));
  await untold.locator("body").dispatchEvent("keydown", { code: "KeyW", key: "z" });
  await press(untold, "Settings");
  await sees(untold, "Up: Z");
});

function plugInHeadsetAndGamepad() {
  window.pad = { axes: [0, 0, 0, 0], buttons: Array.from({ length: 17 }, () => ({ pressed: false })) };
  navigator.getGamepads = () => [{ axes: [], buttons: [{ pressed: false }] }, null, window.pad];
}

for (const arena of ["football", "air-hockey"]) {
  test(`a gamepad that comes after a headset starts ${arena}, steers, hits the ball and pauses`, async (t) => {
    const { page, rival } = await sitDown(t, arena, withScript(plugInHeadsetAndGamepad));
    const hold = (index, pressed) => page.evaluate(([i, on]) => (window.pad.buttons[i].pressed = on), [index, pressed]);
    rival.send({ type: "ready" });
    await hold(0, true);
    await eventually(() => rival.snapshot.phase === "playing");
    await page.evaluate(() => (window.pad.axes = [1, 0.1]));
    await eventually(() => rival.snapshot.balls[0].vx > 250);
    await page.evaluate(() => (window.pad.axes = [0, 0]));
    await hold(12, true);
    await eventually(() => rival.snapshot.discs[0].y < 150);
    await hold(9, true);
    await eventually(() => rival.snapshot.phase === "paused");
  });
}

test("a wall screen is kept awake, and again after it has been hidden", async (t) => {
  const noteLocks = withScript(() => {
    window.locks = [];
    navigator.wakeLock.request = async (kind) => window.locks.push(kind);
  });
  const page = await visit(t, `${server.url}/r/plaza?display`, noteLocks);
  await page.waitForFunction(() => window.locks.length === 1);
  await page.evaluate(() => document.dispatchEvent(new Event("visibilitychange")));
  assert.deepEqual(await page.evaluate(() => window.locks), ["screen", "screen"]);
});

test("the lobby's errors go once the server is back", async (t) => {
  const first = await startServer();
  const page = await visit(t, first.url);
  await buttonNamed(page, "Watch plaza").waitFor();
  await page.getByLabel("Leaderboard for").selectOption("quad");
  await first.stop("SIGKILL");
  await press(page, "Quick match");
  await page.getByLabel("Search arenas").fill("duel");
  await page.getByLabel("Leaderboard for").selectOption("duel");
  const errors = page.getByText("The server cannot be reached");
  await eventually(async () => (await errors.count()) >= 3);
  const second = await startServer([], first);
  t.after(() => second.stop());
  await eventually(async () => (await errors.count()) === 0);
  await sees(page, "Nobody is on this board yet.");
});

/** Whether all of each element is on the screen, with nothing over it. */
const areInFullView = (elements) =>
  elements.length > 0 &&
  elements.every((element) => {
    scrollBy(0, element.getBoundingClientRect().top - innerHeight / 2);
    const { left, right, top, height } = element.getBoundingClientRect();
    const ends = [left + 4, right - 4].map((x) => document.elementFromPoint(x, top + height / 2));
    return element.scrollWidth <= element.clientWidth && ends.every((found) => element.contains(found));
  });

test("on a phone the longest names leave every score in view, in quad and in the lobby's lists", async (t) => {
  const names = [..."ABCD"].map((letter) => letter.padEnd(24, "W"));
  const quad = await server.createRoom({ arena: "quad" });
  for (const name of names) await joinRoom(t, quad, { name, role: "player" });
  const page = await visit(t, `${quad.link}?watch`, phone);
  await eventually(async () => (await page.locator(".scoreboard b").count()) === 4);
  assert.ok(await page.locator(".scoreboard b").evaluateAll(areInFullView));
  await sees(page, "Waiting for 4 players");
  const [caption, field] = await Promise.all([".caption", ".field-frame"].map((part) => page.locator(part).boundingBox()));
  assert.ok(caption.y > field.y);

  const duel = await server.createRoom({ arena: "duel" });
  const players = [];
  for (const name of names.slice(0, 2)) players.push(await joinRoom(t, duel, { name, key: name, role: "player" }));
  for (const player of players) player.send({ type: "ready" });
  await eventually(() => players[0].snapshot.phase === "playing");
  players[1].leave();
  await eventually(async () => (await server.get("/v1/leaderboard?arena=duel")).entries.length === 2);
  await page.goto(server.url);
  await sees(page, "won at duel");
  await page.locator("td").first().waitFor();
  assert.ok(await page.locator(".scores > span, td:nth-child(n + 3)").evaluateAll(areInFullView));
});

test("on a phone a finger that is a little off still hits a replay's mark", async (t) => {
  const page = await visit(t, server.url, phone);
  const buffer = readFileSync("tests/golden/replay-1.uncompressed");
  await page.locator("input[accept='.carom']").setInputFiles({ name: "game.carom", mimeType: "", buffer });
  await buttonNamed(page, "Pause").tap();
  const position = page.getByLabel("Position");
  await position.press("End");
  const end = await position.inputValue();
  const mark = await page.locator(".mark").first().boundingBox();
  assert.ok(mark.width >= 36 && mark.height >= 36);
  await page.touchscreen.tap(mark.x + mark.width / 2 - 14, mark.y + 4);
  await eventually(async () => (await position.inputValue()) !== end);
});

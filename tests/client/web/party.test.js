import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { buttonNamed, dragFinger, eventually, joinAs, phone, press, sees, useBrowser } from "./support/browser.js";
import { joinRoom, suddenDeath } from "./support/member.js";
import { scratchFolder, startServer } from "./support/programs.js";

const visit = useBrowser();
let server;
before(async () => (server = await startServer()));
after(() => server.stop());

const roomOf = (page) => server.get(`/v1/rooms/${page.url().split("/").pop()}`);
const list = (page, name) => page.getByRole("list", { name, exact: true });

test("a wall screen invites by QR code and short code, and then shows the queue and the standings", async (t) => {
  const room = await server.createRoom({ arena: suddenDeath });
  const wall = await visit(t, `${room.link}?display`);
  const code = (await wall.locator(".code").textContent()).replace("Code ", "");
  await sees(wall, "only on this computer");
  const path = join(scratchFolder(), "wall.png");
  await eventually(() => wall.getByRole("img", { name: /QR/ }).evaluate((image) => image.complete));
  await wall.screenshot({ path });
  assert.equal(execFileSync("zbarimg", ["--quiet", "--raw", "--nodbus", path]).toString().trim(), room.link);

  const page = await visit(t, server.url);
  await page.getByLabel("Have a code?").fill(code.toLowerCase());
  await press(page, "Go");
  await buttonNamed(page, "Join").waitFor();
  await joinAs(page, "Ada");
  const rival = await joinRoom(t, room, { name: "Grace", role: "player" });
  (await joinRoom(t, room, { name: "Linus" })).send({ type: "queue", queued: true });
  await list(wall, "Queue").getByText("Linus").waitFor();
  assert.equal(await wall.locator(".inviting").count(), 0);

  rival.send({ type: "ready" });
  await press(page, "Ready");
  await list(wall, "Standings").getByText("won 1 of 1").waitFor();
  const replay = await page.getByRole("link", { name: "Watch the replay" }).getAttribute("href");
  await eventually(async () => (await server.get(`/v1/matches?room=${room.id}`)).matches.length);
  await page.goto(replay);
  await sees(page, "Replay: ");
});

test("a phone as a controller steers with all of its screen", async (t) => {
  const room = await server.createRoom({ arena: "duel" });
  const page = await visit(t, room.link, phone);
  await joinAs(page, "Ada");
  const witness = await joinRoom(t, room);
  await press(page, "Controller");
  await dragFinger(page, [20, 300], [20, 690]);
  await eventually(() => witness.paddleCentre(0).y > 380);
  await dragFinger(page, [370, 300], [370, 120]);
  await eventually(() => witness.paddleCentre(0).y < 80);
});

test("two people play at one keyboard, and both keep their seats through a reload", async (t) => {
  const room = await server.createRoom({ arena: "duel", rules: { points_to_win: 99 } });
  const page = await visit(t, room.link);
  await joinAs(page, "Ada");
  const witness = await joinRoom(t, room);
  await press(page, "Two players here");
  await list(page, "Players").getByText("Player 2").waitFor();
  await press(page, "Ready");
  await eventually(() => witness.snapshot.phase === "playing");
  await page.reload();
  await page.getByRole("button", { name: /^Pause/ }).waitFor();

  await page.keyboard.down("w");
  await page.keyboard.down("ArrowDown");
  await eventually(() => witness.paddleCentre(0).y < 100 && witness.paddleCentre(1).y > 350);
  assert.deepEqual(witness.roster.players.map(({ name }) => name), ["Ada", "Player 2"]);
});

test("the host sets the rules when making a room and between games, and a loopback link is not offered", async (t) => {
  const page = await visit(t, server.url);
  await page.getByLabel("Your name").fill("Ada");
  await sees(page, "One against one");
  await press(page, "Create a room");
  await page.getByLabel("Points to win").fill("3");
  await press(page, "Create");
  await buttonNamed(page, "Ready").waitFor();
  await press(page, "Play a bot");
  await sees(page, "First to 3 wins");
  await press(page, "Rules");
  await page.getByLabel("Seconds").fill("90");
  await press(page, "Save");
  const witness = await joinRoom(t, await roomOf(page));
  await eventually(() => witness.welcome.arena.seconds === 90 && witness.welcome.arena.points_to_win === 3);

  await press(page, "Copy invitation");
  await sees(page, "only on this computer");
});

test("a player changes sides, and the host moves another", async (t) => {
  const room = await server.createRoom({ arena: "football" });
  const page = await visit(t, room.link);
  await joinAs(page, "Ada");
  const grace = await joinRoom(t, room, { name: "Grace", role: "player" });
  await page.getByRole("button", { name: /^Switch to/ }).click();
  await eventually(() => grace.player("Ada").team === 1);
  await press(page, "Move Grace");
  await eventually(() => grace.player("Grace").team === 0);
});

test("a campaign asks before a run is left, and continues at the level reached", async (t) => {
  const page = await visit(t, (await server.createRoom({ arena: "voyage" })).link);
  await joinAs(page, "Ada");
  await press(page, "Start");
  await buttonNamed(page, "Skip level").waitFor();
  await eventually(async () => (await roomOf(page)).phase === "playing");
  await press(page, "Skip level");
  await sees(page, /Level 2 of/);
  await press(page, "Leave");
  await press(page, "Leave anyway");

  await page.getByRole("radiogroup").getByText("voyage", { exact: true }).click();
  await press(page, "Continue");
  await buttonNamed(page, "Start").waitFor();
  await sees(page, /Level 2 of/);
});

test("one link moves a name and a key to another device", async (t) => {
  const first = await visit(t, server.url, { permissions: ["clipboard-read", "clipboard-write"] });
  await first.getByLabel("Your name").fill("Zoé & co");
  await press(first, "Settings");
  await press(first, "Move to another device");
  await sees(first, "The key link is copied");

  const second = await visit(t, await first.evaluate(() => navigator.clipboard.readText()));
  await Promise.all([second.waitForEvent("load"), press(second, "Use it")]);
  assert.equal(await second.getByLabel("Your name").inputValue(), "Zoé & co");
  const keyOf = (page) => page.evaluate(() => JSON.parse(localStorage.getItem("carom.settings")).value.playerKey);
  assert.equal(await keyOf(second), await keyOf(first));
  assert.ok(!second.url().includes("#"));
});

test("a player who reloads in mid-game gets its figures, and is then reminded to keep their key", async (t) => {
  const room = await server.createRoom({ arena: "duel", rules: { points_to_win: 99 } });
  const page = await visit(t, server.url);
  await sees(page, "One against one");
  assert.equal(await buttonNamed(page, "Copy my key link").count(), 0);
  const grace = await joinRoom(t, room, { name: "Grace", role: "player" });
  await page.goto(room.link);
  await joinAs(page, "Ada");
  grace.send({ type: "ready" });
  await press(page, "Ready");
  await eventually(() => {
    const [ball] = grace.snapshot.balls;
    grace.send({ type: "input", target: ball?.y ?? 0 });
    return Math.hypot(ball?.vx, ball?.vy) > 370; // Faster than a serve, so she has returned it.
  });
  await page.reload();
  await page.getByRole("button", { name: /^Pause/ }).waitFor();
  grace.leave();
  await sees(page, /Longest rally: [1-9]/);

  await eventually(async () => (await server.get(`/v1/matches?room=${room.id}`)).matches.length);
  await page.goto(server.url);
  await sees(page, "Safari forgets it");
  await press(page, "No thanks");
  await page.reload();
  await page.getByRole("link", { name: "Replay" }).first().waitFor();
  assert.equal(await buttonNamed(page, "Copy my key link").count(), 0);
});

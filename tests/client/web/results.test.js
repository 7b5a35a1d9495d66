import assert from "node:assert/strict";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { buttonNamed, colorAt, eventually, joinAs, press, sees, useBrowser } from "./support/browser.js";
import { joinRoom, suddenDeath } from "./support/member.js";
import { programPath, scratchFolder, start, startScreen, startServer } from "./support/programs.js";

// The ball breaks one brick at once, whose bonus falls on a paddle as wide as the field. The other is out of reach.
const level = {
  format: 1,
  mode: "breakout",
  width: 300,
  height: 200,
  balls: [{ x: 150, y: 170, vx: 0, vy: -200, radius: 4 }],
  serve: { delay: 0 },
  paddles: [{ x: 5, y: 185, width: 290, height: 6 }],
  blocks: [{ x: 0, y: 40, width: 300, height: 10 }],
  bricks: [
    { x: 100, y: 140, width: 100, height: 10, points: 70, bonus: "darkness" },
    { x: 0, y: 0, width: 60, height: 30, color: "#ff0000" },
  ],
};

const visit = useBrowser();
let server;
before(async () => {
  const arenas = scratchFolder();
  mkdirSync(join(arenas, "cellar"));
  for (const name of ["1.json", "2.json"]) writeFileSync(join(arenas, "cellar", name), JSON.stringify(level));
  server = await startServer(["--arenas", arenas]);
});
after(() => server.stop());

test("a campaign is found by search, shows its bonuses, skips a level, and ends on the leaderboard", async (t) => {
  const page = await visit(t, server.url);
  await page.getByLabel("Your name").fill("Ada");
  await page.getByLabel("Search arenas").fill("cell");
  await page.getByRole("button", { name: /Campaign, 2 levels/ }).click();
  await press(page, "Create");
  await sees(page, "Level 1 of 2");
  assert.equal(await colorAt(page, 0.15, 0.12), "#ff0000");
  await press(page, "Start");
  await page
    .getByRole("list", { name: "Running bonuses" })
    .getByText(/darkness/)
    .waitFor();
  assert.equal(await colorAt(page, 0.15, 0.12), "#000000");
  await sees(page, "Score: 70");
  await press(page, "Skip level");
  await sees(page, "Level 2 of 2");

  await press(page, "Leave");
  await press(page, "Leave anyway");
  await page.getByLabel("Leaderboard for").selectOption("cellar");
  await page.getByRole("row", { name: /Ada\s+\d+/ }).waitFor();
});

test("the browser and the desktop client play a duel to its end, and its replay plays", async (t) => {
  const screen = await startScreen();
  const { env } = screen;
  const room = await server.createRoom({ arena: { ...suddenDeath, points_to_win: 2 } });
  const witness = await joinRoom(t, room);
  const page = await visit(t, room.link);
  await joinAs(page, "Ada");
  const desktop = start(programPath("carom"), [room.link, "--name", "Grace"], { env });
  t.after(() => desktop.stop().then(() => screen.stop()));
  const xdotool = (...args) => start("xdotool", args, { env }).ended;
  await sees(page, "Grace");

  await xdotool("mousemove", "400", "400");
  await page.keyboard.down("ArrowDown");
  await eventually(() => witness.paddleCentre(0).y > 290);
  await eventually(() => xdotool("key", "space", "sleep", "0.2").then(() => witness.player("Grace").ready));
  await xdotool("keydown", "Down");
  await eventually(() => witness.paddleCentre(1).y > 290);
  await page.keyboard.press("Space");
  await eventually(() => witness.snapshot.phase === "finished", 60_000);
  const { scores, winner } = witness.snapshot;
  assert.equal(scores[winner], 2);
  await sees(page, winner === 0 ? "You win!" : "Grace wins");
  await buttonNamed(page, "Rematch").waitFor();
  await desktop.stop();

  await press(page, "Leave");
  await page.getByRole("listitem").filter({ hasText: "sudden-death" }).getByRole("link", { name: "Replay" }).click();
  await press(page, "Pause");
  assert.equal(await page.getByRole("button", { name: /^Goal/ }).count(), scores[0] + scores[1]);
  const shownScores = async () => (await page.locator(".scoreboard b").allTextContents()).join();
  await page.getByLabel("Position").press("End");
  await eventually(async () => (await shownScores()) === scores.join());
  await page.getByRole("button", { name: /^Goal 1/ }).click();
  await eventually(async () => (await shownScores()) === "0,0");
  await page.getByLabel("Speed").selectOption("8×");
  await press(page, "Play");
  await sees(page, `${winner === 0 ? "Ada" : "Grace"} wins`);
});

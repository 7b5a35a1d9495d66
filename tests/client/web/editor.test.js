import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, before, test } from "node:test";
import { buttonNamed, dragMouse, eventually, joinAs, onField, press, sees, useBrowser } from "./support/browser.js";
import { joinRoom } from "./support/member.js";
import { startServer } from "./support/programs.js";

const visit = useBrowser();
let server;
before(async () => (server = await startServer()));
after(() => server.stop());

async function openEditor(t) {
  const page = await visit(t, `${server.url}/editor`);
  await sees(page, "0 bricks");
  await eventually(async () => (await page.locator("canvas").boundingBox()).width > 100);
  return page;
}

async function save(page) {
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, "Save")]);
  return JSON.parse(readFileSync(await download.path(), "utf8"));
}

async function open(page, name, text) {
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), press(page, "Open")]);
  await chooser.setFiles({ name, mimeType: "application/json", buffer: Buffer.from(text) });
}

test("what is painted can be undone, saved, and played with one click", async (t) => {
  const page = await openEditor(t);
  const at = (x, y) => onField(page, x / 640, y / 480);
  await dragMouse(page, await at(60, 50), await at(220, 50));
  await dragMouse(page, await at(60, 70), await at(220, 70));
  await sees(page, "10 bricks");
  await press(page, "Undo");
  await sees(page, "5 bricks");
  await page.keyboard.press("Control+z");
  await press(page, "Redo");
  await press(page, "Erase");
  await page.mouse.click(...(await at(220, 50)));
  await press(page, "Bonus");
  await page.getByLabel("Bonus to hide").selectOption("extra_ball");
  await page.mouse.click(...(await at(60, 50)));
  await press(page, "Block");
  await page.getByLabel("Mirror left and right").check();
  await page.mouse.click(...(await at(20, 210)));
  await press(page, "Ball");
  await dragMouse(page, await at(320, 400), await at(380, 340));
  await page.getByLabel("Gravity y").fill("25");

  const saved = await save(page);
  assert.deepEqual(
    saved.bricks.map(({ x, y, bonus }) => [x, y, bonus]),
    [
      [40, 40, "extra_ball"],
      [80, 40, undefined],
      [120, 40, undefined],
      [160, 40, undefined],
    ],
  );
  assert.deepEqual(saved.blocks, [
    { x: 0, y: 200, width: 40, height: 20 },
    { x: 600, y: 200, width: 40, height: 20 },
  ]);
  assert.deepEqual(saved.physics, { gravity: [0, 25] });
  assert.ok(Math.hypot(saved.balls[0].vx - 200, saved.balls[0].vy + 200) < 15, JSON.stringify(saved.balls));

  await press(page, "Play");
  await joinAs(page, "Ada");
  const witness = await joinRoom(t, await server.get(`/v1/rooms/${page.url().split("/").pop()}`));
  assert.deepEqual(
    witness.snapshot.bricks.map(({ x }) => x),
    [40, 80, 120, 160],
  );
  assert.deepEqual(witness.welcome.arena.physics.gravity, [0, 25]);
  await buttonNamed(page, "Start").waitFor();
  await press(page, "Leave");
  await sees(page, "4 bricks, 2 blocks, 1 ball");
});

test("a file as people save it keeps every key through an edit", async (t) => {
  const page = await openEditor(t);
  const text = `\ufeff{ // Mine.\r
\t"$schema": "https://example.org//arena.schema.json", "Format": 1, "MODE": "Breakout", "width": 8e2, "height": 600.0,\r
\t"title": "Not /* a */ comment", "serve": {"Delay": 2}, /* Slowly. */ "lives": null,\r
\t"bricks": [{"x": 400, "y": 100, "width": 50, "height": 25, "points": 30, "heal_every": 9}]\r
}`;
  await open(page, "내 경기장 1.json", text);
  await sees(page, "1 brick,");
  await page.locator("canvas").focus();
  for (const key of ["ArrowRight", "ArrowDown", "Space"]) await page.keyboard.press(key);
  assert.deepEqual(await save(page), {
    $schema: "https://example.org//arena.schema.json",
    format: 1,
    mode: "breakout",
    width: 800,
    height: 600,
    title: "Not /* a */ comment",
    serve: { delay: 2 },
    lives: null,
    bricks: [
      { x: 400, y: 100, width: 50, height: 25, points: 30, heal_every: 9 },
      { x: 40, y: 20, width: 40, height: 20, color: "#e4572e" },
    ],
  });
});

test("a faulty file or value is named, and costs nothing of the stored draft", async (t) => {
  const prepare = (page) =>
    page.addInitScript(
      (text) => localStorage.setItem("carom.draft", text),
      readFileSync("tests/client/web/fixtures/draft-1.json", "utf8"),
    );
  const page = await visit(t, `${server.url}/editor`, { prepare });
  await open(page, "typo.json", '{"format": 1, "width": 100, "height": 100, "brikcs": []}');
  await page
    .getByRole("alert")
    .getByText(/brikcs.*bricks/)
    .waitFor();
  await press(page, "Close");
  await page.getByLabel("Lives").fill("2.5");
  await page.getByRole("status").getByText(/lives/).waitFor();
  await press(page, "Undo");
  assert.deepEqual(await save(page), JSON.parse(readFileSync("tests/client/web/fixtures/draft-1.json", "utf8")).value);
});

import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import {
  buttonNamed,
  colorAt,
  dragFinger,
  dragMouse,
  eventually,
  joinAs,
  onField,
  phone,
  press,
  sees,
  useBrowser,
} from "./support/browser.js";
import { joinRoom } from "./support/member.js";
import { startServer } from "./support/programs.js";

const visit = useBrowser();
let server;
before(async () => (server = await startServer()));
after(() => server.stop());

const near = (value, wanted, tolerance = 4) => Math.abs(value - wanted) <= tolerance;

test("a link to the plaza spectates at once, and a drag flings a ball that way", async (t) => {
  const room = await server.get("/v1/rooms/plaza");
  const witness = await joinRoom(t, room);
  const page = await visit(t, room.link);
  await sees(page, "Drag on the field");
  await sees(page, /^\d+ ms$/);
  const spawns = [];
  const devtools = await page.context().newCDPSession(page);
  await devtools.send("Network.enable");
  devtools.on(
    "Network.webSocketFrameSent",
    ({ response }) => response.payloadData.includes("spawn") && spawns.push(JSON.parse(response.payloadData)),
  );

  await dragMouse(page, await onField(page, 0.25, 0.5), await onField(page, 0.75, 0.5));
  await eventually(() => witness.snapshot.balls.length === 201 && spawns.length === 1);
  const [{ x, y, vx, vy }] = spawns;
  assert.ok(near(x, 400) && near(y, 450) && near(vx, 600) && near(vy, 0), JSON.stringify(spawns));
});

test("a scene is drawn from its own values, and its button adds a ball", async (t) => {
  const arena = {
    format: 1,
    width: 400,
    height: 200,
    look: { background: "#ffffff", ball_shape: "square", ball_outline: "#000000", outline_width: 4 },
    balls: [{ x: 40, y: 40, radius: 20, color: "#ff0000" }],
    blocks: [{ x: 200, y: 100, width: 100, height: 20, color: "#7c7e97", slab: { offset: [-30, 10] } }],
    spawners: [{ x: 360, y: 40, radius: 10, colors: ["#0000ff"] }],
    visitors: { button: "One more" },
  };
  const page = await visit(t, (await server.createRoom({ arena })).link);
  await press(page, "One more");
  const drawn = (x, y) => colorAt(page, x / 400, y / 200);
  await eventually(async () => (await drawn(360, 40)) === "#0000ff");
  const expected = {
    "54,54": "#ff0000",
    "58,58": "#000000",
    "63,63": "#ffffff",
    "250,110": "#7c7e97",
    "230,125": "#190f3a",
    "185,115": "#efeff5",
  };
  for (const [place, color] of Object.entries(expected)) assert.equal(await drawn(...place.split(",")), color, place);
});

test("mouse and keys steer, the last used wins, and losing focus releases the keys", async (t) => {
  const room = await server.createRoom({ arena: "rally" });
  const page = await visit(t, room.link);
  await joinAs(page, "Ada");
  const witness = await joinRoom(t, room);
  const paddleX = () => witness.paddleCentre(0).x;

  await page.mouse.move(...(await onField(page, 0.4, 0.5)));
  await eventually(() => near(paddleX(), 192, 1.5));
  await page.keyboard.down("ArrowRight");
  await eventually(() => paddleX() > 200);
  await page.evaluate(() => dispatchEvent(new Event("blur")));
  const stillSince = { x: paddleX(), tick: witness.snapshot.tick };
  await eventually(() => {
    if (paddleX() !== stillSince.x) Object.assign(stillSince, { x: paddleX(), tick: witness.snapshot.tick });
    return witness.snapshot.tick > stillSince.tick + 20;
  });
  assert.ok(paddleX() < 439, "the paddle ran on to the wall");
});

test("a finger steers from anywhere, upright and sideways", async (t) => {
  const room = await server.createRoom({ arena: "duel" });
  const page = await visit(t, room.link, phone);
  await joinAs(page, "Ada");
  const witness = await joinRoom(t, room);

  // Below the field, a drag moves the paddle by its own length.
  await dragFinger(page, await onField(page, 0.5, 1.3), await onField(page, 0.5, 1.05));
  await eventually(() => near(witness.paddleCentre(0).y, 450 * 0.25));

  await page.setViewportSize({ width: 760, height: 390 });
  await eventually(async () => (await page.locator("canvas").boundingBox()).width > 500);
  await dragFinger(page, await onField(page, 0.1, 0.5), await onField(page, 0.1, 0.75));
  await eventually(() => near(witness.paddleCentre(0).y, 450 * 0.75));
  await buttonNamed(page, "Ready").tap();
  await eventually(() => witness.player("Ada").ready);
});

test("the keyboard alone leads from the lobby into a game, pauses it and leaves", async (t) => {
  const page = await visit(t, server.url);
  const tabTo = (target) =>
    eventually(async () => {
      await page.keyboard.press("Tab");
      return target.evaluate((element) => element === document.activeElement);
    });
  await tabTo(page.getByLabel("Your name"));
  await page.keyboard.type("Ada");
  await tabTo(buttonNamed(page, "Play a bot"));
  await page.keyboard.press("Enter");
  await buttonNamed(page, "Ready").waitFor();
  const witness = await joinRoom(t, await server.get(`/v1/rooms/${page.url().split("/").pop()}`));

  await page.keyboard.down("w");
  await eventually(() => witness.paddleCentre(0).y < 150);
  await page.keyboard.press("Space");
  await eventually(() => witness.snapshot.phase === "playing");
  await page.keyboard.press("p");
  await sees(page, "Ada paused the game");
  await page.keyboard.press("t");
  await page.keyboard.type("well played");
  await page.keyboard.press("Enter");
  await eventually(() => witness.chat[0]?.text === "well played");
  assert.equal(witness.snapshot.phase, "paused");
  await tabTo(buttonNamed(page, "Leave"));
  await page.keyboard.press("Enter");
  await eventually(() => !witness.player("Ada"), 10_000);
});

test("names, room names and chat stay text", async (t) => {
  const markup = "<img src=x>%s##";
  const room = await server.createRoom({ arena: "duel", name: `<b>${markup}` });
  const other = await joinRoom(t, room, { name: markup, role: "player" });
  const page = await visit(t, server.url);
  await press(page, `Join <b>${markup}`);
  await joinAs(page, "Ada");
  other.send({ type: "chat", text: "<script>alert(1)</script>" });
  await page.getByRole("log").getByText("<script>alert(1)</script>").waitFor();
  await page.getByRole("list", { name: "Players" }).getByText(markup).waitFor();
  assert.equal(await page.locator("body img, body script").count(), 0);
});

test("a host makes a locked room, mutes, changes the arena, turns chat off and kicks", async (t) => {
  const page = await visit(t, server.url);
  await page.getByLabel("Your name").fill("Ada");
  await press(page, "Create a room");
  await page.getByLabel("Password").fill("sésame");
  await press(page, "Create");
  await buttonNamed(page, "Ready").waitFor();

  const guest = await visit(t, page.url());
  await guest.getByLabel("Your name").fill("Grace");
  await guest.getByLabel("Room password").fill("wrong");
  await press(guest, "Join");
  await guest
    .getByRole("alert")
    .getByText(/password/)
    .waitFor();
  await guest.getByLabel("Room password").fill("sésame");
  await press(guest, "Join");

  await press(page, "Mute Grace");
  await guest.getByPlaceholder("You are muted").waitFor();
  await press(page, "Change arena");
  await page.getByLabel("Search arenas").fill("breakout");
  await page.getByRole("button", { name: /^breakout/ }).click();
  await sees(guest, "Lives: 3");
  await page.getByLabel("Allow chat").uncheck();
  await page.getByPlaceholder("Chat is turned off").waitFor();
  await press(page, "Kick Grace");
  await sees(guest, "You were kicked");
});

test("a latecomer to a full room watches, queues, and gets the next free seat", async (t) => {
  const room = await server.createRoom({ arena: "duel", bots: 1 });
  const first = await joinRoom(t, room, { name: "Grace", role: "player" });
  const page = await visit(t, room.link);
  await joinAs(page, "Ada");
  await sees(page, "The room is full");
  await press(page, "Queue for a seat");
  await eventually(() => first.roster.queue[0]?.name === "Ada");
  first.leave();
  await buttonNamed(page, "Ready").waitFor();
});

test("a wall screen shows the game and no controls", async (t) => {
  const room = await server.createRoom({ arena: "duel", bots: 1 });
  const page = await visit(t, `${room.link}?display`);
  await sees(page, "Waiting for players");
  assert.equal(await page.locator("button, input").count(), 0);
  assert.equal((await server.get(`/v1/rooms/${room.id}`)).players, 1);
});

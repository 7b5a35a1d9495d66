import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { buttonNamed, colorAt, eventually, joinAs, onField, phone, press, useBrowser } from "./support/browser.js";
import { joinRoom } from "./support/member.js";
import { startServer } from "./support/programs.js";

const visit = useBrowser();
let server;
before(async () => (server = await startServer()));
after(() => server.stop());

/** Starts a game against someone who stands still, and returns the page and a view of its disc on the server. */
async function play(t, arena, device) {
  const room = await server.createRoom({ arena });
  const page = await visit(t, room.link, device);
  await joinAs(page, "Ada");
  const rival = await joinRoom(t, room, { name: "Grace", role: "player" });
  rival.send({ type: "ready" });
  await buttonNamed(page, "Ready")[device?.hasTouch ? "tap" : "click"]();
  await eventually(() => rival.snapshot.phase === "playing");
  return { page, rival, disc: () => rival.snapshot.discs.find(({ seat }) => seat === 0) };
}

test("keys drive a disc at the ball, and Space kicks it", async (t) => {
  const { page, rival } = await play(t, "football");
  await page.keyboard.down("Space");
  await page.keyboard.down("ArrowRight");
  await eventually(() => rival.snapshot.balls[0].vx > 250);
  assert.match(await page.getByRole("timer").textContent(), /^\d:\d\d$/);
  assert.equal(await buttonNamed(page, "Kick").isVisible(), false);
});

test("a goal is shown again in slow motion, and the field is live by the kick-off", async (t) => {
  const balls = [{ x: 200, y: 100, vx: 100, radius: 5 }];
  const goals = [0, 1].map((team) => ({ from: [20 + 360 * team, 0], to: [20 + 360 * team, 200], team }));
  const teams = [100, 300].map((x) => ({ name: `At ${x}`, color: "#888888", spawns: [[x, 30]] }));
  const look = { background: "#ffffff" };
  const { page, rival } = await play(t, { format: 1, mode: "goals", width: 400, height: 200, look, balls, goals, teams });
  const showsBars = async () => (await colorAt(page, 0.5, 0.99)) < "#400000" && (await colorAt(page, 0.5, 0.01)) < "#400000";
  await eventually(showsBars);
  assert.deepEqual(rival.snapshot.team_scores, [1, 0]);
  await eventually(async () => !(await showsBars()));
});

test("a mallet follows the mouse", async (t) => {
  const { page, disc } = await play(t, "air-hockey");
  await page.mouse.move(...(await onField(page, 0.2, 0.2)));
  await eventually(() => Math.hypot(disc().x - 180, disc().y - 100) < 3);
});

test("on a phone one thumb steers a disc while the other holds Kick", async (t) => {
  const { page, disc } = await play(t, "football", phone);
  const kick = await buttonNamed(page, "Kick").boundingBox();
  const [x, y] = await onField(page, 0.3, 0.5);
  const devtools = await page.context().newCDPSession(page);
  const touch = (type, touchPoints) => devtools.send("Input.dispatchTouchEvent", { type, touchPoints });
  const onKick = { id: 2, x: kick.x + kick.width / 2, y: kick.y + kick.height / 2 };
  await touch("touchStart", [onKick]);
  await eventually(() => disc().kicking);
  await touch("touchStart", [onKick, { id: 1, x, y }]);
  await touch("touchMove", [onKick, { id: 1, x, y: y - 60 }]);
  await eventually(() => disc().y < 200 && Math.abs(disc().x - 310) < 1 && disc().kicking);
  await touch("touchEnd", []);
  await eventually(() => !disc().kicking && disc().vy > -5);
});

test("the host balances the teams, and shuffles them", async (t) => {
  const room = await server.createRoom({ arena: "football" });
  const page = await visit(t, room.link);
  await joinAs(page, "Ada");
  let last;
  for (const name of ["Bo", "Cy", "Di"]) last = await joinRoom(t, room, { name, role: "player", team: 0 });
  const teams = () => ["Ada", "Bo", "Cy", "Di"].map((name) => last.player(name).team);
  const isEven = () => teams().filter((team) => team === 1).length === 2;
  assert.deepEqual(teams(), [0, 0, 0, 0]);
  await press(page, "Balance teams");
  await eventually(isEven);
  const balanced = teams().join();
  await eventually(() => press(page, "Shuffle teams").then(() => teams().join() !== balanced));
  assert.ok(isEven());
});

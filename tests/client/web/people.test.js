import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { buttonNamed, eventually, joinAs, phone, press, sees, useBrowser } from "./support/browser.js";
import { joinRoom, suddenDeath } from "./support/member.js";
import { startServer } from "./support/programs.js";

const visit = useBrowser();
let server;
before(async () => (server = await startServer(["--admin-token", "a-long-admin-token"])));
after(() => server.stop());

const pauseButton = (page) => page.getByRole("button", { name: /^Pause/ });
const heading = (page, name) => page.getByRole("heading", { name }).waitFor();

async function newTab(page, url) {
  const tab = await page.context().newPage();
  await tab.goto(url);
  return tab;
}

async function announce(text) {
  const headers = { Authorization: "Bearer a-long-admin-token" };
  const answer = await fetch(`${server.url}/v1/admin/announce`, { method: "POST", headers, body: JSON.stringify({ text }) });
  assert.ok(answer.ok);
}

test("a host who closes the tab in mid-game has seat and hosting back in another, and a third takes over", async (t) => {
  const room = await server.createRoom({ arena: "duel", password: "sesame", rules: { points_to_win: 99 } });
  const page = await visit(t, room.link);
  await page.getByLabel("Room password").fill("sesame");
  await joinAs(page, "Ada");
  const rival = await joinRoom(t, room, { name: "Grace", role: "player", password: "sesame" });
  rival.send({ type: "ready" });
  await press(page, "Ready");
  await pauseButton(page).waitFor();
  await page.close();
  await eventually(() => !rival.player("Ada").connected);

  const second = await newTab(page, room.link);
  await buttonNamed(second, "Kick Grace").waitFor();
  assert.equal(rival.player("Ada").seat, 0);
  assert.equal(rival.roster.spectators, 0);

  await newTab(page, room.link);
  await heading(second, "You are playing in another tab or window");
  await press(second, "Play here instead");
  await buttonNamed(second, "Kick Grace").waitFor();
  await press(second, "Leave");
  await sees(second, "Leaving now forfeits");
  await press(second, "Leave anyway");

  const match = second.getByRole("listitem").filter({ hasText: /Ada: \d+left/ });
  await match.getByRole("link", { name: "Replay" }).click();
  await sees(second, "Replay: ");
});

test("a guest with no name keeps a seat through a reload, and a place in the queue too", async (t) => {
  const room = await server.createRoom({ arena: "duel", bots: 1 });
  const first = await joinRoom(t, room, { name: "Grace", role: "player" });
  const page = await visit(t, room.link);
  await press(page, "Just watch");
  await press(page, "Queue for a seat");
  await buttonNamed(page, "Quit the queue").waitFor();
  await page.reload();
  await buttonNamed(page, "Quit the queue").waitFor();

  first.leave();
  await press(page, "Ready");
  await pauseButton(page).waitFor();
  await page.reload();
  await pauseButton(page).waitFor();
});

test("a kick holds until the host lifts it, and the host can lock, rename and protect the room", async (t) => {
  const room = await server.createRoom({ arena: "duel" });
  const host = await visit(t, room.link);
  await joinAs(host, "Ada");
  const guest = await visit(t, room.link);
  await joinAs(guest, "Grace");
  await guest.getByLabel("Chat message").fill("boo");
  await press(guest, "Send");
  await host.getByRole("log").getByRole("button", { name: "Grace" }).click();
  await press(host, "Kick");
  await heading(guest, "You were kicked");
  assert.equal(await buttonNamed(guest, "Try again").count(), 0);
  await guest.reload();
  await heading(guest, "You were kicked");

  await press(host, "Pardon Grace");
  await host.getByLabel("Lock the room").click();
  await buttonNamed(host, "Pardon Grace").waitFor({ state: "detached" });
  await press(host, "Name and password");
  await host.getByLabel("Room name").fill("Finals");
  await host.getByLabel("New password").fill("sesame");
  await press(host, "Save");
  await heading(host, "Finals");
  const enter = async () => {
    await guest.getByLabel("Room password").fill("sesame");
    await press(guest, "Join");
  };
  await guest.reload();
  await enter();
  await heading(guest, "You cannot come in");

  await host.getByLabel("Lock the room").click();
  await eventually(async () => !(await host.getByLabel("Lock the room").isChecked()));
  await press(guest, "Try again");
  await buttonNamed(host, "Kick Grace").waitFor();
});

test("a private room's results are seen in it, and not by a stranger in the lobby", async (t) => {
  const room = await server.createRoom({ arena: { ...suddenDeath, name: "hush" }, password: "sesame", bots: 1 });
  const page = await visit(t, room.link);
  await page.getByLabel("Room password").fill("sesame");
  await joinAs(page, "Linus");
  await press(page, "Ready");
  await buttonNamed(page, "Rematch").waitFor();
  await eventually(async () => {
    await page.keyboard.press("Escape");
    await press(page, "Results");
    await page.getByRole("dialog").getByText(/No game|Linus/).waitFor();
    return page.getByRole("dialog").getByText("Linus").count();
  });

  const stranger = await visit(t, server.url);
  await eventually(async () => (await stranger.getByText("Loading…").count()) === 0);
  assert.equal(await stranger.getByText("Linus: ").count(), 0);
});

test("Results in a campaign shows the campaign's high scores", async (t) => {
  const page = await visit(t, (await server.createRoom({ arena: "voyage" })).link);
  await joinAs(page, "Ada");
  await press(page, "Results");
  await sees(page, "Nobody is on this board yet");
});

test("a wall screen is no person, and it and the lobby show an announcement", async (t) => {
  const room = await server.createRoom({ arena: "duel" });
  const wall = await visit(t, `${room.link}?display`);
  await sees(wall, "Waiting for players");
  const ada = await joinRoom(t, room, { name: "Ada", role: "player" });
  assert.equal(ada.roster.host, ada.welcome.id);
  assert.equal(ada.roster.spectators, 0);

  const lobby = await visit(t, server.url);
  await announce("Back in five minutes");
  await sees(wall, "Back in five minutes");
  await sees(lobby, "Back in five minutes");
});

test("two people meet by quick match after one of them went Back and tried again", async (t) => {
  const [ada, grace] = [await visit(t, server.url), await visit(t, server.url)];
  await ada.getByLabel("Your name").fill("Ada");
  await grace.getByLabel("Your name").fill("Grace");
  await press(ada, "Quick match");
  await buttonNamed(ada, "Ready").waitFor();
  await ada.goBack();
  await press(ada, "Quick match");
  await press(grace, "Quick match");
  await ada.getByRole("list", { name: "Players" }).getByText("Grace").waitFor();
  await eventually(() => ada.url() === grace.url());
});

test("a click on Ready survives a roster that comes meanwhile, and only the one who paused may resume", async (t) => {
  const room = await server.createRoom({ arena: "duel" });
  const rival = await joinRoom(t, room, { name: "Grace", role: "player" });
  const page = await visit(t, room.link);
  await joinAs(page, "Ada");
  await buttonNamed(page, "Ready").hover();
  await page.mouse.down();
  rival.send({ type: "ready" });
  await page.locator(".people .tag.good").waitFor();
  await page.mouse.up();
  await eventually(() => rival.snapshot.phase === "playing");

  rival.send({ type: "pause", paused: true });
  await sees(page, "Grace paused the game");
  assert.equal(await buttonNamed(page, "Resume").count(), 0);
});

test("a hidden tab's title says that the game has begun", async (t) => {
  const room = await server.createRoom({ arena: "duel" });
  const page = await visit(t, room.link);
  await joinAs(page, "Ada");
  await press(page, "Ready");
  await page.evaluate(() => Object.defineProperty(document, "hidden", { value: true }));
  (await joinRoom(t, room, { name: "Grace", role: "player" })).send({ type: "ready" });
  await eventually(async () => (await page.title()).includes("The game has begun"));
});

test("on a phone, chat that came during a game is marked, and opens at its newest line", async (t) => {
  const room = await server.createRoom({ arena: "rally" });
  const page = await visit(t, room.link, phone);
  await joinAs(page, "Ada");
  const watcher = await joinRoom(t, room);
  await press(page, "Start");
  await press(page, "Pause");
  for (let line = 1; line <= 9; line++) watcher.send({ type: "chat", text: `${"la ".repeat(80)}line ${line}` });
  await page.getByText("line 9").waitFor({ state: "attached" });
  await page.locator(".unread").waitFor();
  await press(page, "People");
  await page.locator(".unread").waitFor({ state: "detached" });
  assert.ok(await page.getByRole("log").evaluate((log) => log.scrollTop > 0));
});

test("a double click makes one room", async (t) => {
  const made = [];
  const prepare = (page) => page.on("request", (request) => request.url().endsWith("/v1/rooms") && request.method() === "POST" && made.push(request));
  const page = await visit(t, server.url, { prepare });
  await page.getByLabel("Your name").fill("Ada");
  await press(page, "Create a room");
  await buttonNamed(page, "Create").dblclick({ delay: 30 });
  await buttonNamed(page, "Ready").waitFor();
  assert.equal(made.length, 1);
});

test("a lobby whose password was declined asks again at the next click, and then shows no error", async (t) => {
  const closed = await startServer(["--server-password", "friends"]);
  t.after(() => closed.stop());
  const page = await visit(t, closed.url);
  await page.getByLabel("Server password").press("Escape");
  await buttonNamed(page, "Try again").first().click();
  await page.getByLabel("Server password").fill("friends");
  await page.keyboard.press("Enter");
  await eventually(async () => (await page.getByRole("alert").filter({ hasText: /./ }).count()) === 0);
  await page.getByRole("button", { name: /^Watch plaza/i }).waitFor();
});

import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { buttonNamed, eventually, press, sees, useBrowser } from "./support/browser.js";
import { joinRoom, suddenDeath } from "./support/member.js";
import { startServer } from "./support/programs.js";

const visit = useBrowser();
let server;
before(async () => (server = await startServer()));
after(() => server.stop());

const list = (page, name) => page.getByRole("list", { name, exact: true });
const keyOf = (name) => `the secret key of ${name}`;

async function tournament(names, fields = {}) {
  const made = await server.post("/v1/tournaments", { name: "Cup", arena: "duel", format: "knockout", ...fields });
  const path = `/v1/tournaments/${made.id}`;
  const cup = {
    ...made,
    enter: (name) => server.post(`${path}/entrants`, { name, key: keyOf(name) }),
    order: (verb, body) => server.post(`${path}/${verb}`, { host_key: made.host_key, ...body }),
    now: () => server.get(path),
  };
  for (const name of names) await cup.enter(name);
  return cup;
}

async function enter(t, link, name) {
  const page = await visit(t, link);
  await page.getByLabel("Your name").fill(name);
  await press(page, "Enter");
  await sees(page, "(you)");
  return page;
}

async function organise(t, format) {
  const page = await visit(t, server.url);
  await press(page, "Tournament");
  await page.getByLabel("Tournament name").fill("Office cup");
  await page.getByLabel("Format").selectOption(format);
  await page.getByLabel("Points to win").fill("1");
  await press(page, "Create");
  await page.getByRole("heading", { name: "Office cup" }).waitFor();
  return page;
}

/** Seats both players of a match, and has them say ready. */
async function begin(t, { room, players }) {
  const members = [];
  for (const name of players) members.push(await joinRoom(t, room, { name, role: "player", key: keyOf(name) }));
  for (const member of members) member.send({ type: "ready" });
  return members;
}

test("a tournament is made in the lobby, takes its entrants to their match, and can be corrected", async (t) => {
  const organiser = await organise(t, "Knockout");
  const link = organiser.url();
  const [ada, grace] = [await enter(t, link, "Ada"), await enter(t, link, "Grace")];
  await press(organiser, "Start");

  for (const page of [ada, grace]) {
    await press(page, "Ready");
    await page.keyboard.down("ArrowUp");
  }
  await list(organiser, "Final").getByRole("link", { name: "Replay" }).waitFor({ timeout: 60_000 });
  await ada.waitForURL(link);
  const loser = (await organiser.locator(".summary b").textContent()) === "Ada wins!" ? "Grace" : "Ada";
  await press(organiser, "Amend match 1");
  await press(organiser, `${loser} wins`);
  await sees(ada, `${loser} wins!`);
});

test("a round robin's organiser removes, replays and deletes, and an entrant withdraws", async (t) => {
  const organiser = await organise(t, "Round robin");
  const link = organiser.url();
  const path = `/v1/tournaments/${link.split("/").pop()}`;
  for (const name of ["Bo", "Cy", "Di", "Ed"]) await server.post(`${path}/entrants`, { name, key: keyOf(name) });
  const ada = await enter(t, link, "Ada");
  await press(ada, "Withdraw");
  await buttonNamed(ada, "Enter").waitFor();
  await press(organiser, "Remove Ed");
  await eventually(async () => (await server.get(path)).entrants.length === 3);
  await press(organiser, "Start");
  await sees(organiser, "Ties go by wins among those tied");

  const leader = organiser.getByRole("row").nth(1);
  await press(organiser, "Amend match 1");
  await press(organiser, "Di wins");
  await leader.getByText("Di").waitFor();
  await press(organiser, "Amend match 1");
  await press(organiser, "Play it again");
  await leader.getByText("Bo").waitFor();
  await press(organiser, "Remove Bo");
  await press(organiser, "Remove anyway");
  await sees(ada, "forfeit");

  await press(organiser, "Delete");
  await press(organiser, "Delete anyway");
  await sees(ada, "There is no such tournament");
});

test("someone whose opponent does not come is taken on to their next match", async (t) => {
  const cup = await tournament(["Bo", "Cy"], { no_show_seconds: 10 });
  const ada = await enter(t, cup.link, "Ada");
  const { matches } = await cup.order("start");
  await ada.waitForURL(matches[0].room.link);
  await press(ada, "Ready");
  const final = await eventually(async () => (await cup.now()).matches[1].room);
  await ada.waitForURL(final.link);
});

test("an entrant who is watching another game is called to their own", async (t) => {
  const cup = await tournament([], { format: "round_robin" });
  const ada = await enter(t, cup.link, "Ada");
  for (const name of ["Bo", "Cy", "Di", "Ed"]) await cup.enter(name);
  const { matches } = await cup.order("start");
  const next = matches.find(({ players }) => players.includes("Ada"));
  const feeds = ({ room, players }) => room && players.some((name) => next.players.includes(name));
  const other = matches.find((each) => each.room && !feeds(each));
  await ada.locator(`li[data-key="${other.number}"]`).getByRole("link", { name: "Watch" }).click();
  await ada.locator(".people").getByText("Ada").waitFor();

  const { number, players } = matches.find(feeds);
  const { room } = (await cup.order("correct", { match: number, winner: players[0] })).matches[next.number - 1];
  await ada.waitForURL(room.link);
});

test("a wall screen follows a game, and comes back for the result", async (t) => {
  const cup = await tournament(["Bo", "Cy"], { arena: { ...suddenDeath, points_to_win: 99 } });
  const wall = await visit(t, `${cup.link}?display`);
  await wall.getByRole("img", { name: /QR/ }).waitFor();
  const [final] = (await cup.order("start")).matches;
  const [, cy] = await begin(t, final);
  await wall.waitForURL(`${final.room.link}?display`);
  await wall.locator(".scoreboard").getByText("Cy").waitFor();
  cy.leave();
  await wall.waitForURL(`${cup.link}?display`);
  await sees(wall, "Bo wins!");
});

test("a large round robin shows the matches being played, and any round on request", async (t) => {
  const names = Array.from({ length: 20 }, (_, place) => `Player ${place}`);
  const cup = await tournament(names, { format: "round_robin" });
  await cup.order("start");
  const page = await visit(t, cup.link);
  await page.waitForResponse(/round=0$/);
  assert.equal(await list(page, "Matches").getByRole("link", { name: "Watch" }).count(), 10);
  await page.getByLabel("Show").selectOption("Round 19");
  await page.locator('li[data-key="190"]').waitFor();
  assert.equal(await list(page, "Matches").getByRole("listitem").count(), 10);
});

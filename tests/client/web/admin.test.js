import assert from "node:assert/strict";
import { test } from "node:test";
import { buttonNamed, eventually, press, sees, useBrowser } from "./support/browser.js";
import { joinRoom } from "./support/member.js";
import { startServer } from "./support/programs.js";

const visit = useBrowser();
const token = "a-token-for-this-test";

test("an administrator announces, mutes, kicks, bans, closes and drains", async (t) => {
  const server = await startServer(["--admin-token", token]);
  t.after(() => server.stop());
  const room = await server.createRoom({ arena: "duel", name: "<i>Den", unlisted: true });
  const ada = await joinRoom(t, room, { name: "Ada", role: "player" });
  const grace = await joinRoom(t, room, { name: "Grace" });
  const page = await visit(t, `${server.url}/admin`);
  await page.getByLabel("Admin token").fill("guess");
  await press(page, "Sign in");
  await page.getByRole("alert").getByText(/token/).waitFor();
  await page.getByLabel("Admin token").fill(token);
  await press(page, "Sign in");

  await page.getByLabel("Message to everyone").fill("Closing at ten");
  await page.keyboard.press("Enter");
  await eventually(() => ada.notice?.text === "Closing at ten");
  await press(page, "Manage <i>Den");
  await press(page, "Mute Ada");
  await page.getByLabel("Chat").uncheck();
  await eventually(() => ada.player("Ada").muted && !ada.roster.settings.chat);
  await press(page, "Kick Grace");
  await eventually(() => grace.error?.code === "kicked");
  await press(page, "Ban Ada");
  await page.getByLabel("Reason").fill("Rudeness");
  await press(page, "Ban");
  await eventually(() => ada.error?.code === "banned");
  await press(page, "Close the room");
  await press(page, "Close it for good");
  await press(page, "Lift the ban on 127.0.0.1");
  await sees(page, "Nobody is banned");
  await assert.rejects(server.get(`/v1/rooms/${room.id}`));

  await press(page, "Drain");
  await buttonNamed(page, "Stop draining").waitFor();
  await assert.rejects(server.createRoom({ arena: "duel" }));
});

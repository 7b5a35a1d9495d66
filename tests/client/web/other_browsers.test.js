import assert from "node:assert/strict";
import { test } from "node:test";
import { eventually } from "./support/browser.js";
import { joinRoom, suddenDeath } from "./support/member.js";
import { openFirefox, openWebKit } from "./support/other_browsers.js";
import { startServer } from "./support/programs.js";

// These run in the page.
function placeOfButton(label) {
  const named = (element) => element.textContent === label && element.offsetParent;
  const element = [...document.querySelectorAll("button, a")].find(named);
  element?.scrollIntoView({ block: "nearest" });
  const box = element?.getBoundingClientRect();
  return box ? [box.x + box.width / 2, box.y + box.height / 2] : null;
}

function placeOnField(across, down) {
  const box = document.querySelector(".field-frame canvas").getBoundingClientRect();
  return [box.x + box.width * across, box.y + box.height * down];
}

function colorOnField(across, down) {
  const canvas = document.querySelector(".field-frame canvas");
  return [...canvas.getContext("2d").getImageData(canvas.width * across, canvas.height * down, 1, 1).data].join();
}

function noteFaults() {
  window.faults = [];
  addEventListener("error", ({ message }) => window.faults.push(message));
  addEventListener("unhandledrejection", ({ reason }) => window.faults.push(String(reason)));
  addEventListener("securitypolicyviolation", ({ violatedDirective }) => window.faults.push(violatedDirective));
}

for (const [name, open] of Object.entries({ Firefox: openFirefox, WebKit: openWebKit })) {
  test(`in ${name} a player joins, rebinds a key, steers, chats, plays a duel to its end and sees its replay`, async (t) => {
    const page = await open(t);
    // A script fails while one page gives way to the next.
    const awaited = (script, value) => eventually(() => page.evaluate(script, value).catch(() => false));
    const sees = (text) => awaited((text) => document.body.innerText.includes(text), text);
    const press = async (label) => page.click(...(await awaited(placeOfButton, label)));
    const type = async (...keys) => {
      for (const key of keys) await page.keyDown(key).then(() => page.keyUp(key));
    };
    const server = await startServer();
    t.after(() => server.stop());
    const blocks = [{ x: 180, y: 0, width: 40, height: 10, color: "#ff0000" }];
    const room = await server.createRoom({ arena: { ...suddenDeath, points_to_win: 2, blocks } });
    await page.goto(room.link);
    await sees("Your name");
    await page.evaluate(noteFaults);
    await type(..."ada", "Enter");
    await sees("Waiting for an opponent");
    assert.equal(await page.evaluate(colorOnField, 0.5, 0.015), "255,0,0,255");
    const rival = await joinRoom(t, room, { name: "Grace", role: "player" });

    // As in Safari, a click gives a button no focus.
    await page.evaluate(() => addEventListener("mousedown", (event) => event.preventDefault()));
    await press("Settings");
    await press("Down: S");
    await type("j");
    await sees("Down: J");
    await press("×");
    await page.point(...(await page.evaluate(placeOnField, 0.1, 0.25)));
    await eventually(() => Math.abs(rival.paddleCentre(0).y - 75) < 2);
    await page.keyDown("j");
    await eventually(() => rival.paddleCentre(0).y > 290);
    await page.keyUp("j");
    await type(..."thi", "Enter", "Enter");
    await eventually(() => rival.chat[0]?.text === "hi");

    rival.send({ type: "ready" });
    await press("Ready");
    await eventually(() => rival.snapshot.phase === "finished");
    const result = rival.snapshot.winner === 0 ? "You win!" : "Grace wins";
    await sees(result);
    assert.deepEqual(await page.evaluate(() => window.faults), []);

    await press("Leave");
    await sees("won at sudden-death");
    // Not by a click, since the lobby's lists are still moving it as they load.
    await page.goto(await awaited(() => document.querySelector("a[href*='replay=']")?.href, null));
    await sees(result.replace("You win!", "ada wins"));
  });
}

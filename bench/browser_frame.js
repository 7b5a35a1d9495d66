// Times a spectator's frames in Chromium. Run from the repository's root: node bench/browser_frame.js
import { setTimeout as sleep } from "node:timers/promises";
import { launchChromium } from "../tests/client/web/support/browser.js";
import { startServer } from "../tests/client/web/support/programs.js";

const warmUpMs = 3000;
const timedMs = 8000;

// The plaza with another number of balls, which cover as much of it as its own 200 do. They pass through each other, to
// leave the processor to the browser.
function plazaOf(count, trails) {
  const radius = [6, 12].map((size) => size * Math.sqrt(200 / count));
  const spawners = [{ count, keep: count, radius, speed: [0, 300] }];
  const look = { trail_half_life: trails ? 0.05 : 0 };
  return { format: 1, width: 1600, height: 900, look, physics: { ball_collisions: false }, spawners };
}

// Runs in the page, before its own script.
function timeCallbacks() {
  window.times = { frames: [], snapshots: [] };
  const timed = (list, callback) => (argument) => {
    const start = performance.now();
    callback(argument);
    window.times[list].push(performance.now() - start);
  };
  const request = window.requestAnimationFrame;
  window.requestAnimationFrame = (callback) => request(timed("frames", callback));
  const { set } = Object.getOwnPropertyDescriptor(WebSocket.prototype, "onmessage");
  Object.defineProperty(WebSocket.prototype, "onmessage", {
    set(callback) {
      set.call(this, callback && timed("snapshots", callback));
    },
  });
}

const mean = (values) => values.reduce((sum, value) => sum + value) / values.length;

const server = await startServer();
const browser = await launchChromium();
console.log("| Balls | A frame | A snapshot | Own work at 60 frames a second |\n|---|---|---|---|");
for (const [count, trails] of [[200], [10_000], [10_000, true]]) {
  const page = await browser.newPage({ viewport: { width: 1280, height: 720 } });
  await page.addInitScript(timeCallbacks);
  await page.goto((await server.createRoom({ arena: plazaOf(count, trails) })).link);
  await page.getByText(/^\d+ ms$/).waitFor();
  await sleep(warmUpMs);
  await page.evaluate(() => (window.times = { frames: [], snapshots: [] }));
  await sleep(timedMs);
  const { frames, snapshots } = await page.evaluate(() => window.times);
  const figures = [mean(frames), mean(snapshots), mean(frames) + mean(snapshots) / 2];
  console.log(`| ${count}${trails ? ", with trails" : ""} | ${figures.map((ms) => `${ms.toFixed(2)} ms`).join(" | ")} |`);
  await page.close();
}
await browser.close();
await server.stop();

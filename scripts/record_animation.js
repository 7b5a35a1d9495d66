// Films bots at play in the browser client, for the top of the README. It needs what scripts/test installs and builds.
// Run from the repository's root, on an idle machine: node scripts/record_animation.js
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { launchChromium } from "../tests/client/web/support/browser.js";
import { scratchFolder, startServer } from "../tests/client/web/support/programs.js";

const output = "docs/images/play.gif";
const frameMs = 60;
const viewport = { width: 760, height: 520 };
const withoutButtons = "760x466+0+0";
const patienceMs = 120_000;

// Each clip is the time around the first caption that matches its cue. With these seeds the bots score soon.
const clips = [
  { room: { arena: "football", bots: 4, seed: 8 }, cue: /scores/, beforeMs: 2500, afterMs: 2150 },
  { room: { arena: "air-hockey", bots: 2, seed: 2 }, cue: /scores/, beforeMs: 2000, afterMs: 500 },
  { room: { arena: "voyage", bots: 2, seed: 1 }, cue: /^1$/, beforeMs: -3000, afterMs: 6000 },
];

/** The clip's frames as PNG files' bytes, at a steady rate. */
async function film(browser, server, { room, cue, beforeMs, afterMs }) {
  const page = await browser.newPage({ viewport });
  const devtools = await page.context().newCDPSession(page);
  const frames = [];
  devtools.on("Page.screencastFrame", ({ data, metadata, sessionId }) => {
    frames.push({ atMs: metadata.timestamp * 1000, data });
    devtools.send("Page.screencastFrameAck", { sessionId }).catch(() => "The page has closed.");
  });
  await page.goto(`${(await server.createRoom(room)).link}?watch`);
  await devtools.send("Page.startScreencast", { format: "png" });
  const isCued = (pattern) => pattern.test(document.querySelector(".caption h2")?.textContent);
  await page.waitForFunction(isCued, cue, { timeout: patienceMs });
  const startMs = Date.now() - beforeMs;
  await sleep(afterMs);
  await page.close();
  const shownAt = (ms) => frames.findLast(({ atMs }) => atMs <= ms) ?? frames[0];
  return Array.from({ length: (beforeMs + afterMs) / frameMs }, (_, index) => shownAt(startMs + index * frameMs).data);
}

const server = await startServer();
const browser = await launchChromium();
const folder = scratchFolder();
const parts = [];
for (const [number, clip] of clips.entries()) {
  const files = (await film(browser, server, clip)).map((data, index) => {
    const file = join(folder, `${number}-${index}.png`);
    writeFileSync(file, data, "base64");
    return file;
  });
  parts.push(join(folder, `${number}.gif`));
  const frames = ["-delay", String(frameMs / 10), ...files, "-crop", withoutButtons, "+repage", "-scale", "80%"];
  // One palette for each clip, with no dithering, keeps what stands still the same from frame to frame.
  const palette = "+dither ( -clone 0--1 -sample 25% -append -colors 128 -write mpr:palette +delete ) -remap mpr:palette";
  execFileSync("convert", ["-limit", "thread", "1", ...frames, ...palette.split(" "), parts.at(-1)]);
}
await browser.close();
await server.stop();
execFileSync("gifsicle", ["--optimize=3", "--lossy=25", "--loopcount", "--no-warnings", ...parts, "--output", output]);

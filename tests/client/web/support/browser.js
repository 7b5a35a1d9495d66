import assert from "node:assert/strict";
import { after, before } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { chromium } from "playwright-core";
import { onPath } from "./programs.js";

/** A name that is not loopback's, so that Chromium treats pages under it as it does those on a home network. */
export const homeName = "carom.test";
export const phone = { viewport: { width: 390, height: 760 }, hasTouch: true, isMobile: true };
const patienceMs = 30_000;

export function launchChromium() {
  return chromium.launch({
    executablePath: process.env.CHROMIUM ?? onPath("chromium"),
    args: ["--disable-gpu", "--disable-quic", "--no-proxy-server", `--host-resolver-rules=MAP ${homeName} 127.0.0.1`],
  });
}

/**
 * Gives a test file one Chromium, and returns a function that opens a page in it as a new visitor. A script error, a
 * breach of the content policy or a request to another host fails the test.
 */
export function useBrowser() {
  let browser;
  before(async () => (browser = await launchChromium()));
  after(() => browser.close());
  return async (test, url, { prepare, ...options } = {}) => {
    const context = await browser.newContext({ viewport: { width: 1000, height: 640 }, ...options });
    context.setDefaultTimeout(patienceMs);
    const page = await context.newPage();
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.stack));
    page.on("console", (message) => /Content.Security.Policy/i.test(message.text()) && faults.push(message.text()));
    page.on(
      "request",
      (request) => new URL(request.url()).origin === new URL(url).origin || faults.push(request.url()),
    );
    test.after(async () => {
      await context.close();
      assert.deepEqual(faults, []);
    });
    await prepare?.(page);
    await page.goto(url);
    return page;
  };
}

/** Polls until the probe gives something truthy, and returns that. */
export async function eventually(probe, timeoutMs = patienceMs) {
  for (const deadline = Date.now() + timeoutMs; Date.now() < deadline; await sleep(30)) {
    const value = await probe();
    if (value) return value;
  }
  assert.fail(`Never came true: ${probe}`);
}

export const buttonNamed = (page, name) => page.getByRole("button", { name, exact: true });
export const press = (page, name) => buttonNamed(page, name).click();
export const sees = (page, text) => page.getByText(text).first().waitFor();

export async function joinAs(page, name) {
  await page.getByLabel("Your name").fill(name);
  await page.keyboard.press("Enter");
  await page.locator(".people li").first().waitFor({ state: "attached" });
}

/** A place on the page, from shares of the field's width and height. */
export async function onField(page, across, down) {
  const box = await page.locator(".field-frame canvas").boundingBox();
  return [box.x + box.width * across, box.y + box.height * down];
}

export async function dragMouse(page, from, to) {
  await page.mouse.move(...from);
  await page.mouse.down();
  await page.mouse.move(...to, { steps: 2 });
  await page.mouse.up();
}

export async function dragFinger(page, from, to) {
  const devtools = await page.context().newCDPSession(page);
  for (const [type, points] of [
    ["touchStart", [from]],
    ["touchMove", [to]],
    ["touchEnd", []],
  ]) {
    await devtools.send("Input.dispatchTouchEvent", { type, touchPoints: points.map(([x, y]) => ({ x, y })) });
  }
}

/** The colour drawn at shares of the field's width and height. */
export function colorAt(page, across, down) {
  return page.locator(".field-frame canvas").evaluate(
    (canvas, [x, y]) => {
      const pixel = canvas.getContext("2d").getImageData(canvas.width * x, canvas.height * y, 1, 1).data;
      return `#${[...pixel.slice(0, 3)].map((channel) => channel.toString(16).padStart(2, "0")).join("")}`;
    },
    [across, down],
  );
}

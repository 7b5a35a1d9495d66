// Firefox and WebKit behind the few calls that a duel needs. Playwright can drive only its own builds of them.
import puppeteer from "puppeteer-core";
import { eventually } from "./browser.js";
import { freePort, onPath, scratchFolder, start, startScreen } from "./programs.js";

export async function openFirefox(test) {
  const browser = await puppeteer.launch({ browser: "firefox", executablePath: onPath("firefox-esr"), timeout: 120_000 });
  test.after(() => browser.close());
  const page = await browser.newPage();
  await page.setViewport({ width: 1000, height: 640 });
  return {
    goto: (url) => page.goto(url),
    evaluate: (script, ...values) => page.evaluate(script, ...values),
    point: (x, y) => page.mouse.move(x, y),
    click: (x, y) => page.mouse.click(x, y),
    keyDown: (key) => page.keyboard.down(key),
    keyUp: (key) => page.keyboard.up(key),
    screenshot: () => page.screenshot(),
  };
}

const webDriverKeys = { Enter: "\uE006", ArrowUp: "\uE013", ArrowDown: "\uE015" };

export async function openWebKit(test) {
  const screen = await startScreen();
  const port = await freePort();
  const env = { ...screen.env, HOME: scratchFolder(), NO_AT_BRIDGE: "1", WEBKIT_DISABLE_COMPOSITING_MODE: "1" };
  const driver = start("WebKitWebDriver", [`--port=${port}`], { env });
  let session = "";
  const call = async (path, body, method = body ? "POST" : "GET") => {
    const response = await fetch(`http://127.0.0.1:${port}${session}${path}`, { method, body: JSON.stringify(body) });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`${path}: ${value.error} ${value.message}`);
    return value;
  };
  test.after(async () => {
    if (session) await call("", undefined, "DELETE");
    await driver.stop();
    await screen.stop();
  });
  await eventually(() => call("/status").catch(() => false));
  session = `/session/${(await call("/session", { capabilities: {} })).sessionId}`;
  await call("/window/rect", { width: 1000, height: 700 });
  const act = (type, ...actions) => call("/actions", { actions: [{ type, id: type, actions }] });
  const moveTo = (x, y) => ({ type: "pointerMove", x: Math.round(x), y: Math.round(y) });
  const key = (type) => (name) => act("key", { type, value: webDriverKeys[name] ?? name });
  return {
    goto: (url) => call("/url", { url }),
    evaluate: (script, ...args) => call("/execute/sync", { script: `return (${script})(...arguments)`, args }),
    point: (x, y) => act("pointer", moveTo(x, y)),
    click: (x, y) => act("pointer", moveTo(x, y), { type: "pointerDown", button: 0 }, { type: "pointerUp", button: 0 }),
    keyDown: key("keyDown"),
    keyUp: key("keyUp"),
    screenshot: async () => Buffer.from(await call("/screenshot"), "base64"),
  };
}

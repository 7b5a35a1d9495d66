import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { delimiter, join, resolve } from "node:path";
import { createInterface } from "node:readline";

const scratch = mkdtempSync(join(tmpdir(), "carom-web-"));
const running = new Set();
process.on("exit", () => {
  for (const child of running) child.kill();
  rmSync(scratch, { recursive: true, force: true, maxRetries: 3 });
});

export const scratchFolder = () => mkdtempSync(join(scratch, "test-"));
export const programPath = (name) => resolve(process.env.CAROM_BIN_DIR ?? "build/release/bin", name);

export const onPath = (name) =>
  process.env.PATH.split(delimiter)
    .map((folder) => join(folder, name))
    .find(existsSync);

/** Starts a program that is stopped when the tests end, at the latest. */
export function start(program, args, options = {}) {
  const child = spawn(program, args, { stdio: ["ignore", "pipe", "pipe"], ...options });
  let errors = "";
  child.stderr.on("data", (text) => (errors = (errors + text).slice(-4000)));
  running.add(child);
  const exited = once(child, "exit").finally(() => running.delete(child));
  const line = once(createInterface(child.stdout), "line");
  return {
    ended: exited,
    async firstLine() {
      const [text] = await Promise.race([
        line,
        exited.then(() => Promise.reject(new Error(`${program} ended: ${errors}`))),
      ]);
      return text;
    },
    async stop(signal = "SIGTERM") {
      child.kill(signal);
      await exited;
    },
  };
}

/** An X server, and the environment for programs that open a window on it. */
export async function startScreen() {
  // Without -noreset, Xvfb restarts after a client's first look at it, and may refuse the second.
  const screen = start("Xvfb", ["-displayfd", "1", "-screen", "0", "1280x720x24", "-nolisten", "tcp", "-noreset"]);
  const DISPLAY = `:${await screen.firstLine()}`;
  return { env: { ...process.env, DISPLAY, ALSOFT_DRIVERS: "null", XDG_CONFIG_HOME: scratchFolder() }, stop: screen.stop };
}

/** For a server whose public address must be known before it starts. */
export async function freePort() {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address();
  await once(probe.close(), "close");
  return port;
}

export async function startServer(flags = [], { port = 0, data = scratchFolder() } = {}) {
  const args = ["--listen", `127.0.0.1:${port}`, "--data", data, "--threads", "1", "--no-address-limits", ...flags];
  const program = start(programPath("carom-server"), args);
  const url = (await program.firstLine()).replace("listening on ", "");
  const request = async (path, options) => {
    const response = await fetch(url + path, options);
    const answer = await response.json();
    if (!response.ok) throw new Error(`${path}: ${answer.message}`);
    return answer;
  };
  return {
    url,
    data,
    port: Number(new URL(url).port),
    stop: program.stop,
    get: request,
    post: (path, body) => request(path, { method: "POST", body: JSON.stringify(body) }),
    createRoom: (room, headers) => request("/v1/rooms", { method: "POST", headers, body: JSON.stringify(room) }),
  };
}

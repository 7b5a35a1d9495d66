// The other end of browser_client.cpp: one line in and one line out for each frame.
import { writeSync } from "node:fs";
import { createInterface } from "node:readline";
import { loadModule } from "../client/web/support/load_module.js";

const { RoomSession } = await loadModule("core/room_session.ts");
const { phases } = await loadModule("protocol/snapshot.ts");
const [name, mode] = process.argv.slice(2);
const session = new RoomSession({ name, role: "player" }, { predictBalls: mode === "predict" });

function answer({ calls, target, now }) {
  for (const { at, data } of calls) {
    if (data === undefined) session.opened(at);
    else session.receive(typeof data === "string" ? data : Uint8Array.from(data).buffer, at);
  }
  if (session.ending) throw new Error(session.ending.message);
  session.steerTo(target);
  const state = session.frame(now)?.state;
  const paddle = state?.paddles.find(({ seat }) => seat === session.seat);
  return {
    outgoing: session.takeOutgoing().map((data) => (typeof data === "string" ? data : [...new Uint8Array(data)])),
    picture: paddle && { phase: phases.indexOf(state.phase), balls: state.balls, paddle },
  };
}

createInterface(process.stdin).on("line", (line) => writeSync(1, `${JSON.stringify(answer(JSON.parse(line)))}\n`));

import { hasSides } from "../draw/paddles.ts";
import type { Arena } from "../protocol/arena.ts";
import type { Roster } from "../protocol/messages.ts";
import { ticksPerSecond, type Snapshot } from "../protocol/snapshot.ts";

/** What the stage shows at one moment. `seat` is the viewer's own. */
export interface Moment {
  arena: Arena;
  state: Snapshot;
  roster: Roster | null;
  seat: number | null;
}

export interface Caption {
  title: string;
  detail?: string;
  tone?: "count" | "lost";
}

/** Keeps a right-to-left name from reordering the sentence around it. */
function isolated(name: string): string {
  return /[\u0590-\u08ff\ufb1d-\ufefc]/.test(name) ? `\u2068${name}\u2069` : name;
}

function waitingCaption({ arena, roster, seat }: Moment): Caption {
  const players = roster?.players ?? [];
  if (players.length < (hasSides(arena) ? 2 : 1)) {
    return seat === null
      ? { title: "Waiting for players" }
      : { title: "Waiting for an opponent", detail: "Send a friend the invitation." };
  }
  const awaited = players.filter((player) => !player.ready);
  if (awaited.some((player) => player.seat === seat)) return { title: arena.title || "Your seat is waiting" };
  return {
    title: awaited.length > 0 ? `Waiting for ${awaited.map(({ name }) => isolated(name)).join(", ")}` : "Starting",
  };
}

function pauseCaption({ roster, state }: Moment): Caption {
  if (!roster?.pause) return { title: "Paused" };
  const { reason, name, until_tick } = roster.pause;
  const cause = reason === "drop" ? `${isolated(name)} lost the connection.` : `${isolated(name)} paused the game.`;
  const seconds = until_tick === null ? null : Math.max(0, Math.ceil((until_tick - state.tick) / ticksPerSecond));
  return { title: "Paused", detail: seconds === null ? cause : `${cause} ${seconds} s left.` };
}

export function totalScore({ scores }: Snapshot): number {
  return scores.reduce((sum, score) => sum + score, 0);
}

function resultCaption({ arena, state, roster, seat }: Moment): Caption {
  const detail = hasSides(arena)
    ? state.scores.filter((score, at) => score > 0 || state.paddles.some((paddle) => paddle.seat === at)).join(" – ")
    : `Final score ${totalScore(state)}`;
  if (state.outcome === "cleared") return { title: arena.look.cleared_text, detail };
  if (state.outcome === "lost") return { title: arena.look.lost_text, detail, tone: "lost" };
  if (state.winner === null) return { title: "The game has ended", detail };
  const winner = roster?.players.find((player) => player.seat === state.winner)?.name ?? `Seat ${state.winner + 1}`;
  return { title: state.winner === seat ? "You win!" : `${isolated(winner)} wins`, detail };
}

/** The words over the field; none during play. */
export function captionOf(moment: Moment): Caption | null {
  switch (moment.state.phase) {
    case "waiting":
      return waitingCaption(moment);
    case "countdown":
      return { title: String(moment.state.countdown), tone: "count" };
    case "paused":
      return pauseCaption(moment);
    case "finished":
      return resultCaption(moment);
    case "playing":
      return null;
  }
}

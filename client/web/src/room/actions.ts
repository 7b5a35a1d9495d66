import { keyLabel } from "../app/settings_dialog.ts";
import { hasSides } from "../draw/paddles.ts";
import { slidesHorizontally } from "../protocol/arena.ts";
import { button, el, type Child } from "../ui/dom.ts";
import { hasFreeSeat, isBetweenGames, type Standing } from "./standing.ts";

export function sayReady(standing: Standing): void {
  if (standing.player?.ready === false && isBetweenGames(standing)) standing.send({ type: "ready" });
}

export function togglePause(standing: Standing): void {
  if (standing.player && !isBetweenGames(standing))
    standing.send({ type: "pause", paused: standing.phase !== "paused" });
}

function readyLabel({ arena, phase }: Standing): string {
  if (hasSides(arena)) return phase === "finished" ? "Rematch" : "Ready";
  return phase === "finished" ? "Restart" : "Start";
}

/** The buttons under the caption: the one thing to do next. */
export function promptButtons(standing: Standing): Child[] {
  const { player, phase, roster, arena, send } = standing;
  if (!player) return [];
  if (phase === "paused")
    return [roster.pause?.reason !== "drop" && button("Resume", () => togglePause(standing), { class: "primary" })];
  if (!isBetweenGames(standing)) return [];
  const lacksOpponent = hasSides(arena) && roster.players.length < 2;
  return [
    !player.ready && button(readyLabel(standing), () => sayReady(standing), { class: "primary" }),
    player.ready && phase === "finished" && el("span", {}, "Waiting for the others…"),
    lacksOpponent && standing.isHost && button("Play a bot", () => send({ type: "add_bot" })),
  ];
}

export function maySpawn({ arena, roster }: Standing): boolean {
  return arena.visitors !== null && roster.settings.spawn;
}

function controlsHint(standing: Standing): string {
  const side = standing.arena.paddles[standing.player?.seat ?? -1]?.side;
  if (!side) return maySpawn(standing) && standing.arena.visitors?.fling ? "Drag on the field to fling a ball." : "";
  if (matchMedia("(pointer: coarse)").matches)
    return `Drag ${slidesHorizontally(side) ? "left and right" : "up and down"} anywhere to steer.`;
  const next = isBetweenGames(standing) ? `${keyLabel("ready")} begins` : `${keyLabel("pause")} pauses`;
  return `Steer with the mouse or ${slidesHorizontally(side) ? "← →" : "↑ ↓"}. ${next}.`;
}

function seatButton(standing: Standing): Child {
  const { arena, player, roster, id, send } = standing;
  if (arena.seats === 0) return null;
  if (player)
    return isBetweenGames(standing) && button("Watch instead", () => send({ type: "stand" }), { "data-key": "seat" });
  const queued = roster.queue.some((member) => member.id === id);
  const label = queued ? "Quit the queue" : hasFreeSeat(standing) ? "Take a seat" : "Queue for a seat";
  return button(label, () => send({ type: "queue", queued: !queued }), {
    class: queued ? undefined : "primary",
    "data-key": "seat",
  });
}

/** The bar under the field. */
export function actionButtons(standing: Standing, flingAtRandom: () => void): Child[] {
  const { arena, player, phase, roster, send } = standing;
  const visitors = maySpawn(standing) ? arena.visitors : null;
  const pausesLeft = player?.pauses_left ?? null;
  const pauseLabel = pausesLeft === null ? "Pause" : `Pause (${pausesLeft} left)`;
  const { level } = roster;
  const votes = level && level.skip_needed > 1 ? ` (${level.skip_votes}/${level.skip_needed})` : "";
  const underWay = player && !isBetweenGames(standing);
  return [
    el("small", { class: "grow" }, controlsHint(standing)),
    visitors?.button && button(visitors.button, () => send({ type: "spawn" }), { class: "primary" }),
    visitors?.fling && !visitors.button && button("Fling a ball", flingAtRandom),
    underWay && level && button(`Skip level${votes}`, () => send({ type: "skip" }), { "data-key": "skip" }),
    underWay && phase !== "paused" && button(pauseLabel, () => togglePause(standing), { disabled: pausesLeft === 0 }),
    seatButton(standing),
  ];
}

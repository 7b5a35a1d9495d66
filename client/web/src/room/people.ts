import type { Member, Player } from "../protocol/messages.ts";
import { seatDot } from "../stage/scoreboard.ts";
import { button, chosenName, el, type Child } from "../ui/dom.ts";
import { isBetweenGames, type Standing } from "./standing.ts";

function tag(text: string, tone = ""): HTMLElement {
  return el("span", { class: `tag ${tone}` }, text);
}

function moderation({ id, name, muted, bot }: Member & Partial<Player>, { send }: Standing): Child[] {
  const action = (label: string, run: () => void) =>
    button(label, run, { class: "small quiet", "aria-label": `${label} ${name}` });
  return [
    !bot && action(muted ? "Unmute" : "Mute", () => send({ type: "mute", id, muted: !muted })),
    action("Kick", () => send({ type: "kick", id })),
  ];
}

function memberLine(member: Member & Partial<Player>, standing: Standing, dot?: Child, ...tags: Child[]): HTMLElement {
  const isSelf = member.id === standing.id;
  return el(
    "li",
    {},
    dot,
    el("span", { class: "grow clip" }, chosenName(member.name), isSelf && el("small", {}, " (you)")),
    member.id === standing.roster.host && tag("host"),
    member.muted && tag("muted", "bad"),
    ...tags,
    standing.isHost && !isSelf && el("span", { class: "moderation" }, ...moderation(member, standing)),
  );
}

function playerLine(player: Player, standing: Standing): HTMLElement {
  const ready = isBetweenGames(standing) && player.ready && !player.bot;
  const state = player.connected ? ready && tag("ready", "good") : tag("away", "bad");
  return memberLine(
    player,
    standing,
    seatDot(standing.arena.paddles[player.seat]?.color),
    player.bot && tag("bot"),
    state,
  );
}

function group(title: string, lines: HTMLElement[]): Child {
  return lines.length > 0 && el("section", {}, el("h3", {}, title), el("ul", { "aria-label": title }, ...lines));
}

/** Who plays, who queues and who watches, with the host's buttons beside each. */
export function peopleLists(standing: Standing): Child[] {
  const { roster, arena } = standing;
  const seats = Array.from({ length: arena.seats }, (_, seat) => {
    const player = roster.players.find((candidate) => candidate.seat === seat);
    return player ? playerLine(player, standing) : el("li", { class: "muted" }, seatDot(undefined), "Free seat");
  });
  const queue = roster.queue.map(({ name }, place) => el("li", {}, el("small", {}, `${place + 1}.`), chosenName(name)));
  const watchers = roster.watchers.map((watcher) => memberLine(watcher, standing));
  const unnamed = roster.spectators - watchers.length;
  if (unnamed > 0) watchers.push(el("li", { class: "muted" }, `and ${unnamed} more`));
  return [group("Players", seats), group("Queue", queue), group(`Watching (${roster.spectators})`, watchers)];
}

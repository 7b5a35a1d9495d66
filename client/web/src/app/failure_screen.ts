import words from "../../../view/words.json";
import { HttpError, siteUrl } from "../api/http.ts";
import type { Failure } from "../protocol/messages.ts";
import { centredCard } from "../ui/brand.ts";
import { button, el } from "../ui/dom.ts";
import { messageOf, showScreen } from "../ui/notices.ts";

const headlines = new Map([...Object.entries(words.headlines), ["unreachable", words.headlines.unavailable]]);
const finalCodes = ["kicked", "banned", "room_closed", "not_found"];

export function showFailure({ code, message }: Failure): void {
  const lobby = el("a", { class: "button primary", href: siteUrl("") }, "Back to the lobby");
  const retryLabel = code === "replaced" ? "Play here instead" : "Try again";
  const retry = !finalCodes.includes(code) && button(retryLabel, () => location.reload());
  showScreen(
    centredCard(headlines.get(code) ?? words.other_headline, el("p", { role: "alert" }, message), lobby, retry),
  );
}

export function showError(error: unknown): void {
  showFailure({ code: error instanceof HttpError ? error.code : "", message: messageOf(error) });
}

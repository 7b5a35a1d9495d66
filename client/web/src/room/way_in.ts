import { siteUrl } from "../api/http.ts";
import { requestCode } from "../api/lobby.ts";
import { el } from "../ui/dom.ts";
import { patch } from "../ui/patch.ts";
import { loopbackWarning } from "./invitation.ts";

// Asking again keeps the same code from expiring.
const renewalMs = 600_000;
const retryMs = 10_000;

/** A QR code, the address and a short code, to be read from across a room. */
export function wayIn(kind: "rooms" | "tournaments", { id, link }: { id: string; link: string }): HTMLElement {
  const element = el("div", { class: "way-in" });
  const path = `${kind === "rooms" ? "r" : "t"}/${encodeURIComponent(id)}`;
  const show = (code?: string): void =>
    patch(
      element,
      el("img", { src: siteUrl(`${path}/qr.svg`), alt: "QR code of the invitation" }),
      el("p", { class: "address" }, (code ? link.slice(0, -path.length - 1) : link).replace(/^https?:\/\//, "")),
      code && el("p", { class: "code" }, el("small", {}, "Code "), code),
      el("p", { class: "problem" }, loopbackWarning(link)),
    );
  const renew = async (): Promise<void> => {
    const answer = await requestCode(kind, id).catch(() => null);
    show(answer?.code);
    setTimeout(() => element.isConnected && void renew(), answer ? renewalMs : retryMs);
  };
  show();
  void renew();
  return element;
}

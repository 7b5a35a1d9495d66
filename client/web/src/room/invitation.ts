import words from "../../../view/words.json";
import { copyLink } from "../ui/clipboard.ts";

/** Empty, unless the link leads to whichever computer opens it. */
export function loopbackWarning(link: string): string {
  return new RegExp(words.loopback_link, "i").test(link) ? words.loopback_warning : "";
}

export function copyInvitation(link: string): Promise<void> {
  const warning = loopbackWarning(link);
  const remedy = "To let friends in, open the server to the local network: --listen 0.0.0.0:7340.";
  return copyLink("Invitation", link, warning ? `${warning} ${remedy}` : "Send it to a friend.");
}

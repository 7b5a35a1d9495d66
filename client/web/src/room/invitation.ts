import { el } from "../ui/dom.ts";
import { field, openDialog } from "../ui/forms.ts";
import { toast } from "../ui/notices.ts";

export async function copyInvitation(link: string): Promise<void> {
  try {
    await navigator.clipboard.writeText(link);
    toast("The invitation is copied. Send it to a friend.");
  } catch {
    // Plain http has no clipboard API. The old command still works there on a selection, which also shows the link.
    const input = el("input", { readonly: true, value: link });
    const outcome = el("p", { class: "muted" });
    openDialog("Invite a friend", field("Invitation", input), outcome);
    input.select();
    outcome.textContent = document.execCommand("copy")
      ? "It is copied. Send it to a friend."
      : "Copy it and send it to a friend.";
  }
}

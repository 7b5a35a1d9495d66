import { el } from "../ui/dom.ts";
import { inlineForm } from "../ui/forms.ts";
import { toast } from "../ui/notices.ts";
import { post } from "./admin_api.ts";

export function announcementForm(room?: string): HTMLElement {
  const text = el("input", { required: true, autocomplete: "off" });
  const announce = async (): Promise<void> => {
    await post("announce", { text: text.value, room });
    text.value = "";
    toast("Announced.");
  };
  return inlineForm("Announce", announce, room ? "Message to this room" : "Message to everyone", text);
}

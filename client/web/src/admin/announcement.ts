import { el } from "../ui/dom.ts";
import { field, form } from "../ui/forms.ts";
import { toast } from "../ui/notices.ts";
import type { AdminApi } from "./admin_api.ts";

export function announcementForm(api: AdminApi, room?: string): HTMLElement {
  const text = el("input", { required: true, autocomplete: "off" });
  const announce = async (): Promise<void> => {
    await api.post("announce", { text: text.value, room });
    text.value = "";
    toast("Announced.");
  };
  const element = form("Announce", announce, field(room ? "Message to this room" : "Message to everyone", text));
  element.className = "inline";
  return element;
}

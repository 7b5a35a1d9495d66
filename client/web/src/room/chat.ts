import type { ChatLine, Member } from "../protocol/messages.ts";
import { button, chosenName, el } from "../ui/dom.ts";

const maxLines = 200;

export class Chat {
  private readonly log = el("div", { class: "chat-log", role: "log", "aria-label": "Messages", tabindex: 0 });
  private readonly input = el("input", { "aria-label": "Chat message", autocomplete: "off", enterkeyhint: "send" });
  private readonly send = el("button", {}, "Send");
  private readonly form = el("form", { class: "chat-form" }, this.input, this.send);
  private readonly toNewest = button("New messages ↓", () => this.showNewest(), { class: "small to-newest" });
  readonly element = el("section", { class: "chat stack" }, el("h3", {}, "Chat"), this.log, this.toNewest, this.form);
  private lastSent = "";
  private following = true;
  private inView = false;
  private moderating = false;

  constructor(
    say: (text: string) => void,
    private readonly moderate: (speaker: Member) => void,
    private readonly markUnread: (unread: boolean) => void,
  ) {
    this.form.addEventListener("submit", (event) => {
      event.preventDefault();
      if (this.input.value.trim() === "") return this.input.blur();
      say((this.lastSent = this.input.value));
      this.input.value = "";
    });
    // A log that is out of sight has no height, and one that shrinks under a keyboard is no longer at its end.
    const { log } = this;
    let height = 0;
    log.addEventListener("scroll", () => {
      if (log.clientHeight !== height) return;
      this.following = log.scrollHeight - log.scrollTop - height < 40;
      this.noteSeen();
    });
    new ResizeObserver(() => {
      height = log.clientHeight;
      this.follow();
    }).observe(log);
    const noteInView = (entries: IntersectionObserverEntry[]): void => {
      this.inView = (entries.at(-1)?.intersectionRatio ?? 0) > 0.5;
      this.noteSeen();
    };
    new IntersectionObserver(noteInView, { threshold: [0, 0.5, 1] }).observe(log);
    this.input.addEventListener("keydown", ({ key }) => {
      if (key === "Escape") this.input.blur();
    });
  }

  focus(): void {
    this.input.focus();
  }

  /** Gives the arrow keys back to the paddle, unless a message is half written. */
  releaseKeyboard(): void {
    if (this.input.value === "") this.input.blur();
  }

  /** With a reason why not, nothing can be typed. A moderator can click a name to mute or kick. */
  setRights(whyNot: string, moderating: boolean): void {
    this.input.disabled = this.send.disabled = whyNot !== "";
    this.input.placeholder = whyNot || "Say something";
    this.moderating = moderating;
    for (const name of this.log.querySelectorAll("button")) name.disabled = !moderating;
  }

  addLine(line: ChatLine, isOwn: boolean): void {
    if (isOwn) this.lastSent = "";
    const name = isOwn
      ? el("b", {}, chosenName(line.name))
      : button(chosenName(line.name), () => this.moderate(line), { disabled: !this.moderating });
    this.append(el("p", {}, name, " ", chosenName(line.text)));
    if (isOwn) this.showNewest();
    else if (!this.inView || !this.following) this.markUnread(true);
  }

  addNotice(text: string): void {
    this.append(el("p", { class: "muted" }, text));
  }

  /** Puts a message that the server refused back in the box. */
  restoreUnsent(): void {
    this.input.value ||= this.lastSent;
    this.lastSent = "";
  }

  private append(line: HTMLElement): void {
    const { log } = this;
    log.append(line);
    if (log.childElementCount > maxLines) log.firstElementChild?.remove();
    this.follow();
  }

  private showNewest(): void {
    this.following = true;
    this.follow();
    this.log.scrollIntoView({ block: "nearest" });
  }

  private noteSeen(): void {
    if (this.inView && this.following) this.markUnread(false);
  }

  private follow(): void {
    if (this.following) this.log.scrollTop = this.log.scrollHeight;
  }
}

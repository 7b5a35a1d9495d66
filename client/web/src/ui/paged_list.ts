import { HttpError } from "../api/http.ts";
import type { Page } from "../api/records.ts";
import { button, el, type Child } from "./dom.ts";
import { problemLine } from "./forms.ts";
import { messageOf } from "./notices.ts";
import { patch } from "./patch.ts";

const retryMs = 3000;

/** A list that the server gives a page at a time, with a button for more. */
export class PagedList<Item> {
  readonly element = el("div", { class: "stack" }, el("p", { class: "empty" }, "Loading…"));
  private pageCount = 1;
  private latestLoad = 0;
  private shown = "";

  constructor(
    private readonly fetchPage: (cursor: string | null) => Promise<Page<Item>>,
    private readonly render: (items: Item[]) => Child,
    private readonly whenEmpty: string,
  ) {}

  /** Starts again from the first page, for a new query. */
  reset(): Promise<unknown> {
    this.pageCount = 1;
    this.shown = "";
    return this.refresh();
  }

  /** Fetches the pages that are shown. Resolves to the error, if there was one. */
  async refresh(): Promise<unknown> {
    const load = ++this.latestLoad;
    try {
      let page = await this.fetchPage(null);
      for (let count = 1; count < this.pageCount && page.next !== null; count++) page = await this.extend(page);
      if (load === this.latestLoad) this.show(page);
      return null;
    } catch (error) {
      if (load === this.latestLoad) this.showProblem(error);
      return error;
    }
  }

  private async extend(page: Page<Item>): Promise<Page<Item>> {
    const more = await this.fetchPage(page.next);
    return { items: [...page.items, ...more.items], next: more.next };
  }

  private async showMore(page: Page<Item>): Promise<void> {
    const load = ++this.latestLoad;
    try {
      const longer = await this.extend(page);
      if (load !== this.latestLoad) return;
      this.pageCount++;
      this.show(longer);
    } catch (error) {
      this.showProblem(error);
    }
  }

  private show(page: Page<Item>): void {
    const contents = JSON.stringify(page);
    if (contents === this.shown) return;
    this.shown = contents;
    const list = page.items.length > 0 ? this.render(page.items) : el("p", { class: "empty" }, this.whenEmpty);
    patch(this.element, list, page.next !== null && button("Show more", () => this.showMore(page)));
  }

  private showProblem(error: unknown): void {
    const load = this.latestLoad;
    const retry = (): void => void (load === this.latestLoad && this.element.isConnected && this.refresh());
    if (error instanceof HttpError && error.code === "unreachable") setTimeout(retry, retryMs);
    const message = messageOf(error);
    if (message === this.shown) return;
    this.shown = message;
    patch(
      this.element,
      problemLine(message),
      button("Try again", () => this.refresh()),
    );
  }
}

/** Repeats a refresh while the page is in view, until the signal aborts. */
export function keepFresh(refresh: () => Promise<unknown>, everyMs: number, signal?: AbortSignal): void {
  const repeat = async (): Promise<void> => {
    if (signal?.aborted) return;
    if (!document.hidden) await refresh();
    setTimeout(() => void repeat(), everyMs);
  };
  void repeat();
}

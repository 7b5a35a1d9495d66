import { fetchArena } from "../api/lobby.ts";
import { drawField } from "../draw/field.ts";
import { openingState } from "../draw/opening_state.ts";
import type { Pen } from "../draw/shapes.ts";
import type { Arena } from "../protocol/arena.ts";
import { readArena } from "../protocol/shapes.ts";
import { el } from "../ui/dom.ts";

const [previewWidth, previewHeight] = [320, 180];
const maxCached = 200;
const arenas = new Map<string, Promise<Arena>>();

function arenaNamed(name: string): Promise<Arena> {
  if (arenas.size > maxCached) arenas.clear();
  const arena = arenas.get(name) ?? fetchArena(name).then(readArena);
  arenas.set(name, arena);
  return arena;
}

function paint(canvas: HTMLCanvasElement, arena: Arena): void {
  const pen = canvas.getContext("2d") as Pen;
  const scale = Math.min(previewWidth / arena.width, previewHeight / arena.height);
  pen.setTransform(
    scale,
    0,
    0,
    scale,
    (previewWidth - arena.width * scale) / 2,
    (previewHeight - arena.height * scale) / 2,
  );
  drawField(pen, arena, openingState(arena));
}

// Lists run to thousands of levels, so each is fetched only once it is in view.
const onceInView = new IntersectionObserver((entries) => {
  for (const { target, isIntersecting } of entries) {
    if (!isIntersecting || !(target instanceof HTMLCanvasElement)) continue;
    onceInView.unobserve(target);
    arenaNamed(target.dataset.arena ?? "")
      .then((arena) => paint(target, arena))
      .catch(() => target.classList.add("missing"));
  }
});

/** A small picture of an arena that the server offers. */
export function arenaPreview(name: string): HTMLElement {
  const canvas = el("canvas", {
    class: "preview",
    width: previewWidth,
    height: previewHeight,
    "data-arena": name,
    "aria-hidden": "true",
  });
  onceInView.observe(canvas);
  return canvas;
}

import { checkArena } from "../api/lobby.ts";
import { readArena } from "../protocol/shapes.ts";
import type { Draft } from "./draft.ts";

const stringOrComment = /"(?:[^"\\]|\\.)*"|\/\/[^\r\n]*|\/\*[^]*?\*\//g;

function lowerCaseKeys(_key: string, value: unknown): unknown {
  if (typeof value !== "object" || value === null || Array.isArray(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, part]) => [key.toLowerCase(), part]));
}

/**
 * The server judges the file, so its faults read the same here as anywhere. The draft comes from the text itself,
 * because the server's answer has every default filled in, and those would then no longer follow the field's size.
 */
export async function readDraft(file: File): Promise<{ draft: Draft; hadComments: boolean }> {
  const whole = readArena((await checkArena(file)).arena);
  const text = await file.text();
  const json = text.replace(stringOrComment, (found) => (found.startsWith('"') ? found : " "));
  const draft = JSON.parse(json, lowerCaseKeys) as Draft;
  if ("mode" in draft) draft.mode = whole.mode;
  for (const list of ["bricks", "blocks", "balls"] as const) {
    draft[list]?.forEach((shape, index) => {
      if (shape.color) shape.color = whole[list][index]?.color;
    });
  }
  return { draft, hadComments: json !== text };
}

function oneLine(value: unknown): string {
  return JSON.stringify(value, null, 1)
    .replace(/([[{])\n */g, "$1")
    .replace(/\n *([\]}])/g, "$1")
    .replace(/\n */g, " ");
}

/** One line for each key and each shape, which suits both reading and version control. */
export function draftText(draft: Draft): string {
  const lines = Object.entries(draft).map(([key, value]) => {
    const isList = Array.isArray(value) && typeof value[0] === "object";
    return `  ${JSON.stringify(key)}: ${isList ? `[\n    ${value.map(oneLine).join(",\n    ")}\n  ]` : oneLine(value)}`;
  });
  return `{\n${lines.join(",\n")}\n}\n`;
}

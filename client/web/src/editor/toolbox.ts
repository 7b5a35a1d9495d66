import { button, el, fill } from "../ui/dom.ts";
import { checkbox, field, select } from "../ui/forms.ts";
import { tools, type Brush, type Tool } from "./brush.ts";
import type { Bonus, Brick } from "./draft.ts";
import { teamChoices } from "./properties.ts";

const swatches = {
  Red: "#e4572e",
  Orange: "#e69f00",
  Yellow: "#f0e442",
  Green: "#2fc79b",
  Blue: "#56b4e9",
  Violet: "#8a63d2",
  Pink: "#cc79a7",
  White: "#f5f5f5",
};
const brickKinds: Record<string, Partial<Brick>> = {
  Plain: {},
  Explosive: { explosive: true },
  Armored: { armored: true },
  Invisible: { invisible: true },
  Chaotic: { chaotic: true },
  Growing: { grows: true },
  Healing: { heal_every: 4 },
};
const hints: Record<Tool, string> = {
  Brick: "Click or drag to paint. The right button erases.",
  Block: "Blocks never break.",
  Bonus: "Click a brick to hide the bonus in it.",
  Ball: "Click to place a ball, or drag to aim it.",
  Wall: "Drag from end to end. An end near another wall's joins it.",
  Arc: "Drag from end to end. Then bend it with Move, by its middle.",
  Bumper: "Click to place a bumper, or drag out its size.",
  Goal: "Drag from post to post. Goals count in the mode Goals.",
  Spawn: "Click where a player starts. It needs the mode Goals.",
  Paddle: "Click near the side that it is to guard.",
  Move: "Drag anything to move it. Once it is selected, its squares reshape it.",
  Erase: "Click or drag over anything.",
};

/** A value that cannot be used gives way to the one from before it was typed. */
function numberInput(value: number, max: number, step: "any" | 1, onValue: (value: number) => void): HTMLInputElement {
  const input = el("input", { type: "number", value, min: 1, max, step, required: true });
  const usable = (): number => (input.checkValidity() ? input.valueAsNumber : value);
  input.addEventListener("input", () => onValue(usable()));
  input.addEventListener("change", () => (input.valueAsNumber = value = usable()));
  return input;
}

/** Chooses the brush, and shows only the options of the tool in hand. */
export class Toolbox {
  readonly brush: Brush = {
    tool: "Brick",
    cell: { width: 40, height: 20 },
    snap: true,
    mirror: false,
    color: swatches.Red,
    brick: {},
    bonus: "",
    radius: 8,
    team: 0,
  };
  readonly element: HTMLElement;
  private readonly toolButtons = el("div", { class: "tool-buttons", role: "group", "aria-label": "Tools" });
  private readonly options = el("div", { class: "stack" });
  private readonly bonus = select([]);
  private readonly optionsByTool: Partial<Record<Tool, HTMLElement[]>>;
  private offered = "";

  constructor(onGridChange: () => void) {
    const { brush } = this;
    const colors = this.colorChoice();
    const radius = field(
      "Radius",
      numberInput(brush.radius, 500_000, "any", (value) => (brush.radius = value)),
    );
    this.bonus.addEventListener("change", () => (brush.bonus = this.bonus.value));
    const teams = select(teamChoices);
    teams.addEventListener("change", () => (brush.team = Number(teams.value)));
    const team = field("Team", teams);
    this.optionsByTool = {
      Brick: [colors, this.brickChoice()],
      Bonus: [field("Bonus to hide", this.bonus)],
      Ball: [colors, radius],
      Wall: [colors],
      Arc: [colors],
      Bumper: [colors],
      Goal: [team],
      Spawn: [team],
    };
    const cellSize = (side: "width" | "height") =>
      numberInput(brush.cell[side], 1_000_000, "any", (value) => {
        brush.cell[side] = value;
        onGridChange();
      });
    const grid = el(
      "div",
      { class: "pair" },
      field("Cell across", cellSize("width")),
      field("Cell down", cellSize("height")),
    );
    const mirror = checkbox("Mirror left and right", false, (on) => (brush.mirror = on));
    this.element = el(
      "aside",
      { class: "toolbox stack", "aria-label": "Brush" },
      this.toolButtons,
      this.options,
      el("h3", {}, "Grid"),
      grid,
      checkbox("Snap to half cells", brush.snap, (on) => (brush.snap = on)),
      mirror,
    );
    this.take("Brick");
  }

  offerBonuses(bonuses: Bonus[]): void {
    const names = bonuses.map(({ name }) => name).join();
    if (names === this.offered) return;
    this.offered = names;
    const option = ({ name }: Bonus) =>
      el("option", { value: name, selected: name === this.brush.bonus }, name.replaceAll("_", " "));
    const groups = ["helpful", "neutral", "harmful"].map((kind) =>
      el("optgroup", { label: kind }, ...bonuses.filter((bonus) => bonus.kind === kind).map(option)),
    );
    fill(this.bonus, ...groups);
    this.brush.bonus = this.bonus.value;
  }

  private take(chosen: Tool): void {
    this.brush.tool = chosen;
    fill(
      this.toolButtons,
      ...tools.map((tool) => button(tool, () => this.take(tool), { "aria-pressed": String(tool === chosen) })),
    );
    fill(this.options, el("small", {}, hints[chosen]), ...(this.optionsByTool[chosen] ?? []));
  }

  private colorChoice(): HTMLElement {
    const input = el("input", { type: "color", value: this.brush.color });
    input.addEventListener("input", () => (this.brush.color = input.value));
    const buttons = Object.entries(swatches).map(([name, color]) => {
      const swatch = button(null, () => (this.brush.color = input.value = color), { "aria-label": name });
      swatch.style.background = color;
      return swatch;
    });
    return el("div", { class: "field" }, field("Colour", input), el("div", { class: "swatches" }, ...buttons));
  }

  private brickChoice(): HTMLElement {
    const kind = select(Object.keys(brickKinds));
    let hits = 1;
    const apply = (): void => {
      this.brush.brick = { ...brickKinds[kind.value], ...(hits > 1 && { hits }) };
    };
    kind.addEventListener("change", apply);
    const hitsInput = numberInput(hits, 1000, 1, (value) => {
      hits = value;
      apply();
    });
    return el("div", { class: "pair" }, field("Kind", kind), field("Hits", hitsInput));
  }
}

import { count } from "../plain.js";
import { button, html, onMouseLeave, onWidth, stepFor } from "./dom.js";
import type { TreemapPlace } from "./folders.js";
import { decimal } from "./format.js";
import { elementOf, layOut, SHADES, type Tile } from "./tiles.js";

/** The code by size and debt. Choosing a folder opens it, and choosing a file with debt hands its path on. */
export class Treemap {
  readonly element: HTMLElement;
  readonly #onPick: (path: string) => void;
  readonly #map = html("div", { class: "map", role: "group", "aria-label": "Files and folders" });
  readonly #crumbs = html("nav", { class: "crumbs", "aria-label": "Open folder" });
  readonly #readout = html("p", { class: "readout" });
  /** The open folder, last, and the folders above it. */
  #trail: TreemapPlace[];
  /** What is directly in the open folder. The keyboard moves among these. */
  #stops: { element: HTMLElement; place: TreemapPlace }[] = [];

  constructor(root: TreemapPlace, onPick: (path: string) => void) {
    this.#trail = [root];
    this.#onPick = onPick;
    const top = html("div", { class: "toolbar" }, this.#crumbs, legend());
    this.element = html("div", { class: "card" }, top, this.#map, this.#readout);
    onWidth(this.#map, () => this.#redraw());
    onMouseLeave(this.#map, () => this.#describe(this.#open));
  }

  get #open(): TreemapPlace {
    return this.#trail.at(-1) as TreemapPlace;
  }

  /** To open a folder can bring or take a scroll bar, and so change the width under the reader's hands. */
  #redraw(): void {
    const focused = this.#stops.find(({ element }) => element === document.activeElement);
    this.#draw();
    if (focused) this.#focusOn(focused.place);
  }

  #draw(): void {
    const tiles = layOut(this.#open, this.#map.clientWidth, this.#map.clientHeight);
    const drawn = document.createDocumentFragment();
    this.#stops = [];
    for (const tile of tiles) drawn.append(this.#wire(tile, elementOf(tile)));
    this.#map.replaceChildren(drawn);
    const above = this.#trail
      .slice(0, -1)
      .map(({ name }, at) => button(() => this.#go(this.#trail.slice(0, at + 1)), { class: "link" }, name));
    this.#crumbs.replaceChildren(...above.flatMap((crumb) => [crumb, " / "]), html("strong", {}, this.#open.name));
    this.#describe(this.#open);
  }

  #wire(tile: Tile, element: HTMLElement): HTMLElement {
    element.addEventListener("pointerenter", () => this.#describe(tile.data));
    element.addEventListener("click", () => this.#choose(tile));
    if (tile.depth > 1) return Object.assign(element, { ariaHidden: "true" });
    const at = this.#stops.push({ element, place: tile.data }) - 1;
    element.addEventListener("focus", () => this.#describe(tile.data));
    element.addEventListener("keydown", (event) => this.#onKey(event, tile, at));
    return Object.assign(element, { role: "button", tabIndex: at === 0 ? 0 : -1, ariaLabel: wordsFor(tile.data) });
  }

  #onKey(event: KeyboardEvent, tile: Tile, at: number): void {
    const next = stepFor(event.key, at, this.#stops.length);
    if (next !== undefined) this.#focus(next);
    else if (event.key === "Enter" || event.key === " ") this.#choose(tile);
    else if (event.key === "Escape" && this.#trail.length > 1) this.#go(this.#trail.slice(0, -1));
    else return;
    event.preventDefault();
  }

  /** A file further down is too small a target, so it stands for its folder. */
  #choose(tile: Tile): void {
    const folders = tile
      .ancestors()
      .reverse()
      .slice(1)
      .filter(({ children }) => children);
    if (folders.length > 0) this.#go([...this.#trail, ...folders.map(({ data }) => data)]);
    else if (tile.data.debts > 0) this.#onPick(tile.data.path);
  }

  /** On the way up, the focus goes to the folder that was left. */
  #go(trail: TreemapPlace[]): void {
    const left = this.#trail[trail.length];
    this.#trail = trail;
    this.#draw();
    this.#focusOn(left);
  }

  #focusOn(wanted: TreemapPlace | undefined): void {
    const at = this.#stops.findIndex(({ place }) => place === wanted);
    this.#focus(Math.max(0, at));
  }

  #focus(at: number): void {
    for (const [index, { element }] of this.#stops.entries()) element.tabIndex = index === at ? 0 : -1;
    this.#stops[at]?.element.focus({ preventScroll: true });
  }

  #describe(place: TreemapPlace): void {
    this.#readout.textContent = wordsFor(place);
  }
}

function wordsFor({ name, path, lines, debts, weight }: TreemapPlace): string {
  const owed = debts === 0 ? "no debt" : `${count(debts, "debt")} of weight ${decimal(weight)}`;
  return `${path || name} · ${count(lines, "line")} · ${owed}`;
}

function legend(): HTMLElement {
  const labels = ["none", ...SHADES.map((least) => `${least}+`)];
  return html(
    "p",
    { class: "legend" },
    "Weight",
    ...labels.map((label, at) => html("span", { class: `shade-${at}` }, label)),
  );
}

import { hierarchy, treemap, treemapSquarify, type HierarchyRectangularNode } from "d3-hierarchy";
import { html } from "./dom.js";
import type { TreemapPlace } from "./folders.js";

export type Tile = HierarchyRectangularNode<TreemapPlace>;

/** The least weight of each shade of debt. */
export const SHADES = [1, 2, 4, 8, 16];

const TITLE_HEIGHT = 18;

const widthOf = ({ x0, x1 }: Tile): number => x1 - x0;
const heightOf = ({ y0, y1 }: Tile): number => y1 - y0;
const hasTitle = (tile: Tile): boolean =>
  tile.depth > 0 && widthOf(tile) > 56 && heightOf(tile) > (tile.depth === 1 ? 40 : 72);

/** Everything under a folder that is large enough to see, outer tiles first. Area follows lines. */
export function layOut(folder: TreemapPlace, width: number, height: number): Tile[] {
  const root = hierarchy(folder)
    .sum(({ children, lines }) => (children ? 0 : Math.max(1, lines)))
    .sort((a, b) => (b.value ?? 0) - (a.value ?? 0));
  const layout = treemap<TreemapPlace>()
    .tile(treemapSquarify.ratio(1.3))
    .size([width, height])
    .round(true)
    .paddingInner((tile) => (tile.depth === 0 ? 3 : 1))
    .paddingOuter((tile) => (hasTitle(tile) ? 2 : 0))
    .paddingTop((tile) => (hasTitle(tile) ? TITLE_HEIGHT : 0));
  return layout(root)
    .descendants()
    .filter((tile) => tile.depth === 1 || (tile.depth > 1 && widthOf(tile) > 0 && heightOf(tile) > 0));
}

export function elementOf(tile: Tile): HTMLElement {
  const { name, children, weight } = tile.data;
  const labelled = children ? hasTitle(tile) : widthOf(tile) > 52 && heightOf(tile) > 19;
  const look = children
    ? `folder${labelled ? " titled" : ""}`
    : `shade-${SHADES.filter((least) => weight >= least).length}`;
  const element = html("div", { class: `tile ${look}` }, labelled && name);
  const box = { left: tile.x0, top: tile.y0, width: widthOf(tile), height: heightOf(tile) };
  for (const [side, pixels] of Object.entries(box)) element.style.setProperty(side, `${pixels}px`);
  return element;
}

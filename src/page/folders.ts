import { groupBy } from "../collections.js";
import type { WeighedFile } from "./weights.js";
import { sum } from "./format.js";

/** A file, or a folder with the totals of what is in it. */
export interface TreemapPlace {
  name: string;
  /** A folder's ends in `/`. */
  path: string;
  lines: number;
  debts: number;
  weight: number;
  children?: TreemapPlace[];
}

/** A folder that holds only one folder is joined with it, as in `packages/core`. */
export function folderOf(name: string, path: string, files: readonly WeighedFile[]): TreemapPlace {
  const nextStep = (file: WeighedFile): string => /^[^/]*\/?/.exec(file.path.slice(path.length))?.[0] ?? "";
  const children: TreemapPlace[] = [...groupBy(files, nextStep)].map(([step, inside]) =>
    step.endsWith("/")
      ? folderOf(step.slice(0, -1), path + step, inside)
      : { name: step, path: path + step, ...totalsOf(inside) },
  );
  const [only] = children;
  if (children.length === 1 && only?.children) return { ...only, name: `${name}/${only.name}` };
  return { name, path, ...totalsOf(files), children };
}

function totalsOf(files: readonly WeighedFile[]): Pick<TreemapPlace, "lines" | "debts" | "weight"> {
  return {
    lines: sum(files, ({ lines }) => lines),
    debts: sum(files, ({ debts }) => debts.length),
    weight: sum(files, ({ weight }) => weight),
  };
}

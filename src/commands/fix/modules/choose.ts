import { linesOf } from "./graph.js";
import type { Group } from "./groups.js";

/** In lines, as the rule counts them. */
export interface Sizes {
  file: number;
  goal: number;
  limit: number;
}

/** A module of less than this share of the limit is hardly worth a file, and the next change would need another. */
const LEAST_SHARE = 1 / 20;
/** More than this share of a file would be the file under another name. */
const MOST_SHARE = 0.7;
/** About what the imports and exports of a new module add to it. */
const ROOM_SHARE = 0.95;

export const mostLines = ({ file, limit }: Sizes): number => Math.min(limit * ROOM_SHARE, file * MOST_SHARE);

/** The groups that may move, best first: those that belong together, and are about as large as is needed. */
export function ranked(groups: readonly Group[], sizes: Sizes): Group[] {
  const { file, goal, limit } = sizes;
  const least = limit * LEAST_SHARE;
  const needed = file - goal;
  const wanted = Math.min(needed + least, limit / 2);
  const merit = ({ members, cohesion }: Group): number => {
    const lines = linesOf(members);
    const fit = lines < wanted ? Math.sqrt(lines / wanted) : (wanted / lines) ** 0.15;
    // Of two that would do, the one that is enough by itself, with some room to spare.
    return cohesion ** 2 * fit * (lines < least ? lines / least : 1) * (lines >= needed + least / 2 ? 1.3 : 1);
  };
  const fits = ({ members }: Group): boolean => {
    const lines = linesOf(members);
    return lines >= Math.min(least / 2, Math.max(needed, least / 4)) && lines <= mostLines(sizes);
  };
  const merits = new Map(groups.filter(fits).map((group) => [group, merit(group)]));
  return [...merits].sort((a, b) => b[1] - a[1]).map(([group]) => group);
}

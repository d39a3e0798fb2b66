import { isOfTypes, linesOf, withNeeds, type Declaration } from "./graph.js";
import { groupsOf, type Group } from "./groups.js";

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
/** With so many users outside a group, a declaration is none of the group's own. */
const SHARED_USERS = 8;

/** The groups that may move, best first: those that belong together, and are about as large as is needed. */
export function choicesAmong(movable: readonly Declaration[], file: string, sizes: Sizes): Group[] {
  const needed = sizes.file - sizes.goal;
  const most = Math.min(sizes.limit * ROOM_SHARE, sizes.file * MOST_SHARE);
  const least = sizes.limit * LEAST_SHARE;
  const fits = ({ members }: Group): boolean =>
    linesOf(members) >= Math.min(least / 2, Math.max(needed, least / 4)) && linesOf(members) <= most;
  const groups = groupsOf(movable, file, most).filter(fits);
  // Most of a file leaves for the sake of a few lines only where nothing else will do.
  const isLopsided = ({ members }: Group): boolean => linesOf(members) > Math.max(sizes.file / 2, needed * 1.5);
  const modest = new Set(groups.filter((group) => !isLopsided(group)).flatMap(({ members }) => [...members]));
  const weightOf = (group: Group): number => (isLopsided(group) && linesOf(modest) > needed * 1.5 ? 0.4 : 1);
  const merits = new Map(groups.map((group) => [group, meritOf(group, sizes) * weightOf(group)]));
  const ranked = [...merits].sort((a, b) => b[1] - a[1]).map(([group]) => group);
  const [best] = ranked;
  return best && linesOf(best.members) * 2 < needed ? [...sharedPartOf(best), ...ranked] : ranked;
}

function meritOf({ members, cohesion }: Group, { file, goal, limit }: Sizes): number {
  const lines = linesOf(members);
  const least = limit * LEAST_SHARE;
  const needed = file - goal;
  const wanted = Math.min(needed + least, limit / 2);
  const fit = lines < wanted ? Math.sqrt(lines / wanted) : (wanted / lines) ** 0.15;
  // Of two that would do, the one that is enough by itself, with some room to spare.
  const isEnough = lines >= needed + least / 2;
  return cohesion ** 2 * fit * Math.min(1, lines / least) * (isEnough ? 1.3 : 1);
}

/** Where several modules are to come, what all of them need leaves first. Else they would import it from the first. */
function sharedPartOf({ members }: Group): Group[] {
  const shared = [...members].filter(
    ({ users }) => [...users].filter((user) => !members.has(user)).length >= SHARED_USERS,
  );
  const all = withNeeds(shared);
  const names = [...all].every(isOfTypes) ? ["types", "shared"] : ["shared"];
  return all.size === 0 ? [] : names.map((name) => ({ members: all, topic: [name], cohesion: 1 }));
}

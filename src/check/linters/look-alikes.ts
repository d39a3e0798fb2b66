import type { Project } from "../../project/project.js";
import type { Match } from "../../ratchets/compare.js";
import { sameKey, type Key } from "../../ratchets/entry.js";
import { descends } from "../../ratchets/sequences.js";
import { tokenSequences } from "../../syntax/tokens.js";
import type { Past } from "../moves/carried.js";
import { subjectsIn } from "./subjects.js";

/**
 * A function with no finding has no entry, so one that gains a finding looks new, and could be taken for a similar one
 * that has lost its own. It has not moved, though, if it always stood beside that one.
 */
export async function withoutLookAlikes(project: Project, matches: Match[], past: Past): Promise<Match[]> {
  const moves = matches.flatMap(({ debt, allowance }) =>
    debt && allowance && !sameKey(debt, allowance) ? { debt, allowance } : [],
  );
  if (moves.length === 0) return matches;
  const files = [...new Set(moves.flatMap(({ debt, allowance }) => [debt.file, allowance.file]))];
  const today = await subjectsIn(project, project.tree, files);
  const earlier = await Promise.all((await past.trees()).map((tree) => subjectsIn(project, tree, files)));
  const codeOf = (subjectsOf: typeof today, { file, subject }: Key): Int32Array =>
    tokenSequences(subjectsOf(file).textOf(subject) ?? "", "distinct");

  const lookAlikes = moves.filter(({ debt, allowance }) => {
    const withOrigin = earlier.filter((subjectsOf) => subjectsOf(allowance.file).textOf(allowance.subject));
    const code = codeOf(today, debt);
    return withOrigin.length > 0 && withOrigin.every((subjectsOf) => descends(code, codeOf(subjectsOf, debt)));
  });
  const unmoved = new Set<Match["debt"]>(lookAlikes.map(({ debt }) => debt));
  const kept = matches.filter(({ debt }) => !unmoved.has(debt));
  const inUse = new Set(kept.map(({ allowance }) => allowance));
  const freed = new Set(lookAlikes.map(({ allowance }) => allowance).filter((allowance) => !inUse.has(allowance)));
  return [...kept, ...lookAlikes.map(({ debt }) => ({ debt })), ...[...freed].map((allowance) => ({ allowance }))];
}

import type { Tree } from "../../project/files/tree.js";
import type { Project } from "../../project/project.js";
import { isWorse, type Match } from "../../ratchets/compare.js";
import { isReshaped, type FileVersion } from "../../ratchets/reshaping.js";
import { isTolerated, type Policy } from "../../ratchets/verdicts.js";
import type { KnownRule } from "../../rules/index.js";
import { measuresFiles } from "../../rules/rule.js";
import { blanked, countTokens, tokenSequences } from "../../syntax/tokens.js";
import type { Past } from "./carried.js";
import { textAt } from "./originals.js";

/** The config version that brings `reshaped`. */
const SINCE = 2;

/** Marks the files that are worse by their lines alone, where git shows that they have no more code. */
export async function withReshaped(
  project: Project,
  rule: KnownRule,
  matches: Match[],
  { past, headroomAt }: { past: Past } & Pick<Policy, "headroomAt">,
): Promise<Match[]> {
  if (!measuresFiles(rule) || project.settings.version < SINCE) return matches;
  const longer = matches.filter((match) => isWorse(match) && !isTolerated(match, { headroomAt }));
  if (longer.length === 0) return matches;
  const earlier = await lastPassing(project, longer, await past.trees(), headroomAt);
  const others = longer.filter((match) => !earlier.has(match));
  const older = await lastPassing(project, others, await past.olderVersions(others.map(frozenFileOf)), headroomAt);

  const reshaped = new Map<Match, Match>();
  const today = await versionsIn(
    project,
    project.tree,
    longer.flatMap(({ debt }) => debt?.file ?? []),
  );
  for (const [match, before] of [...earlier, ...older]) {
    const after = match.debt && today.get(match.debt.file);
    if (after && isReshaped(before, after)) reshaped.set(match, { ...match, reshaped: { before: before.lines } });
  }
  return matches.map((match) => reshaped.get(match) ?? match);
}

const frozenFileOf = ({ debt, allowance }: Match): string => (allowance ?? debt).file;

/** For each match, the first version of its file among `trees` that would have passed. */
async function lastPassing(
  project: Project,
  matches: readonly Match[],
  trees: readonly Tree[],
  headroomAt: Policy["headroomAt"],
): Promise<Map<Match, FileVersion>> {
  const found = new Map<Match, FileVersion>();
  for (const tree of trees) {
    const open = matches.filter((match) => !found.has(match) && tree.has(frozenFileOf(match)));
    const versions = await versionsIn(project, tree, open.map(frozenFileOf));
    for (const match of open) {
      const { debt, allowance } = match;
      const version = versions.get(frozenFileOf(match));
      const allowed = allowance ? (allowance.value ?? 0) + headroomAt(allowance.file) : (debt.limit ?? 0);
      if (version && version.lines <= allowed) found.set(match, version);
    }
  }
  return found;
}

/** Those of the files that parse. */
async function versionsIn(project: Project, tree: Tree, files: readonly string[]): Promise<Map<string, FileVersion>> {
  const measured = await project.measurer.outline({ tree, settings: project.settings }, files, { composition: true });
  const versions = new Map<string, FileVersion>();
  for (const [file, { lines, composition, outline = [] }] of measured) {
    if (lines === undefined || !composition) continue;
    const code = blanked(tree.read(file) ?? "", [...composition.comments, ...composition.imports]);
    const functions = outline.map(({ name, named, extent, spans }) => ({
      name,
      named,
      extent,
      sequences: () => tokenSequences(textAt(code, spans), "every"),
    }));
    versions.set(file, { lines, tokens: countTokens(code), branches: composition.branches, functions });
  }
  return versions;
}

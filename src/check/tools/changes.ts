import { isDeepStrictEqual } from "node:util";
import type { BaselineFile } from "../../project/baselines/files.js";
import { differing, type Tree } from "../../project/files/tree.js";
import type { Project } from "../../project/project.js";
import type { Facts } from "../../syntax/facts.js";
import { toolFilesByConvention } from "../../syntax/js/styles/signs.js";
import { isSourceFile, isTestFile, languageOf } from "../../syntax/languages.js";
import { isLinked, linkageOf, type Sources } from "./link.js";

// What a change means for the results that span files. Working those out reads the whole project, so most of this is
// about showing, from the changed files alone, that there is no need.

const STEERS_IMPORTS = /(^|\/)(package\.json|[^/]*[jt]sconfig[^/]*\.json|go\.mod|xmcp\.config\.\w+)$/;

/** The files that measure differently at the base because of other files. Undefined where links cannot matter. */
export async function relinkedFiles(
  project: Project,
  base: Sources,
  touched: ReadonlySet<string>,
  baselines: readonly BaselineFile[],
): Promise<string[] | undefined> {
  if (!isLinked(project.settings)) return undefined;
  const frozen = baselines.filter(({ rule }) => rule.kind === "file" && rule.unrecognised !== undefined);
  const hasEntries = frozen.some(({ entries }) => entries.some(({ file }) => touched.has(file)));
  if (!hasEntries && !(await mayRelink(project, base))) return undefined;
  const today = await linkageOf(project, project);
  const before = await linkageOf(project, base);
  const files = new Set([...today.keys(), ...before.keys()]);
  return [...files].filter((file) => !isDeepStrictEqual(today.get(file), before.get(file)));
}

/** Whether any file differs that a registry could read, or that could steer an import. */
export function mayChangeRegistries(project: Project, before: Tree): boolean {
  const matters = (file: string): boolean => languageOf(file) !== undefined || /\.json$|go\.mod$/.test(file);
  return differing(project.tree, before, matters).length > 0 || mayExtendAbove(project);
}

async function mayRelink(project: Project, base: Sources): Promise<boolean> {
  const { tree, settings } = project;
  const { version } = settings;
  // A tsconfig may extend a file of any name.
  const mayBeExtended = (file: string): boolean =>
    file.endsWith(".json") && [tree, base.tree].some((side) => side.read(file)?.includes('"compilerOptions"'));
  const others = differing(tree, base.tree, (file) => STEERS_IMPORTS.test(file) || file.endsWith(".json"));
  if (others.some((file) => STEERS_IMPORTS.test(file) || mayBeExtended(file)) || mayExtendAbove(project)) return true;

  const sources = differing(tree, base.tree, (file) => isSourceFile(file, version) && !isTestFile(file, version));
  // An import of a deleted file may now find another.
  if (sources.some((file) => !tree.has(file)) || sources.some(toolFilesByConvention(tree.paths, version))) return true;
  const today = await project.measurer.offers(project, sources);
  const before = await project.measurer.offers(
    base,
    sources.filter((file) => base.tree.has(file)),
  );
  return sources.some((file) => {
    const facts = today.get(file);
    return facts?.importedLabels !== undefined || !isDeepStrictEqual(outwards(facts), outwards(before.get(file)));
  });
}

const outwards = (facts: Facts | undefined): unknown[] => [facts?.links, facts?.importedLabels, facts?.offers];

/** A tsconfig above the root is in neither tree, so it may have changed unseen. */
function mayExtendAbove({ repository, tree }: Project): boolean {
  const configs = repository?.prefix ? tree.paths.filter((file) => /[jt]sconfig[^/]*\.json$/.test(file)) : [];
  return configs.some((file) => /"extends"[^}]*"\.\.\//.test(tree.read(file) ?? ""));
}

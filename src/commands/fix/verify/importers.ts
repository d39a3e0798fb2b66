import { importersOf, linksOf, literally } from "../imports/graph.js";
import type { Workspace } from "../workspace/workspace.js";
import { surfaceOf, type Surface } from "./surface.js";

/**
 * The importers that have to be compiled again. As in `tsc --incremental`, none has to where the emitted declarations
 * are what they were, which is what keeps one fix in a much imported file fast.
 */
export function affectedImporters(touched: readonly string[], before: Workspace, after: Workspace): string[] {
  const old = touched.filter((file) => before.has(file));
  const was = surfaceOf(old, before);
  const is = surfaceOf(touched, after);
  const affected = was && is && isKept(was, is) ? clashing(old, was, is, after) : usersOf(old, after);
  return [...new Set(affected)].filter((file) => !touched.includes(file));
}

function isKept(was: Surface, is: Surface): boolean {
  return without(was.declarations, is.declarations).length + without(was.exports, is.exports).length === 0;
}

function usersOf(files: readonly string[], workspace: Workspace): string[] {
  const direct = files.flatMap((file) => importersOf(workspace, file));
  const barrels = direct.filter((file) => isBarrel(file, workspace));
  return [...direct, ...barrels.flatMap((file) => importersOf(workspace, file))];
}

/** What was only added can still clash: in an augmentation, in a subclass, or with another name that a barrel exports. */
function clashing(files: readonly string[], was: Surface, is: Surface, workspace: Workspace): string[] {
  const importsOne = (file: string): boolean =>
    linksOf(workspace, file).some((link) => files.includes(link.file ?? ""));
  const isUser = (file: string): boolean =>
    importsOne(file) ||
    linksOf(workspace, file).some((link) => link.file && isBarrel(link.file, workspace) && importsOne(link.file));
  const telltales = ["declare module", ...without(is.privateNames, was.privateNames)];
  const telling = telltales.flatMap((word) => workspace.scriptsMatching(new RegExp(`${literally(word)}\\b`)));
  const exportingMore = files.filter((file) =>
    without(is.exports, was.exports).some((each) => each.startsWith(`${file}#`)),
  );
  const barrels = exportingMore
    .flatMap((file) => importersOf(workspace, file))
    .filter((each) => isBarrel(each, workspace));
  return [...telling.filter(isUser), ...barrels];
}

const isBarrel = (file: string, workspace: Workspace): boolean =>
  /^export (type )?(\*|\{[^}]*\} from)/m.test(workspace.read(file) ?? "");

function without(items: readonly string[], others: readonly string[]): string[] {
  const excluded = new Set(others);
  return items.filter((item) => !excluded.has(item));
}

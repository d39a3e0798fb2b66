import { ts } from "ts-morph";
import { importersOf } from "../imports/graph.js";
import { isImport } from "../imports/bindings.js";
import type { Workspace } from "../workspace/workspace.js";

/** What other files can see of some files: their declarations, wherever among them each stands, and who exports what. */
interface Surface {
  parts: Set<string>;
  /** These are invisible, except to a subclass that has a member of the same name. */
  privateNames: Set<string>;
}

const PRIVATE_MEMBER = /^\s*(?:private (?:static |readonly |get |set )*([\w$]+).*|#private;)\n/gm;

/**
 * The importers that have to be compiled again. As in `tsc --incremental`, none has to where the emitted declarations
 * are what they were, which is what keeps one fix in a much imported file fast.
 */
export function affectedImporters(touched: readonly string[], before: Workspace, after: Workspace): string[] {
  const old = touched.filter((file) => before.has(file));
  const direct = old.flatMap((file) => importersOf(after, file)).filter((file) => !touched.includes(file));
  if (direct.length === 0) return [];
  const barrels = direct.filter((file) => /^export (type )?(\*|\{[^}]*\} from)/m.test(after.read(file) ?? ""));
  const importers = [...new Set([...direct, ...barrels.flatMap((file) => importersOf(after, file))])];
  const others = importers.filter((file) => !touched.includes(file));
  const was = surfaceOf(old, before);
  const is = surfaceOf(touched, after);
  if (!was || !is || [...was.parts].some((part) => !is.parts.has(part))) return others;
  const telltales = ["declare module", ...[...is.privateNames].filter((name) => !was.privateNames.has(name))];
  // A name that is exported anew can clash in a barrel.
  const exportsMore = [...is.parts].some(
    (part) => !was.parts.has(part) && old.some((file) => part.startsWith(`${file}#`)),
  );
  return others.filter(
    (file) => (exportsMore && barrels.includes(file)) || telltales.some((word) => after.read(file)?.includes(word)),
  );
}

/** Undefined where the compiler emits nothing. */
function surfaceOf(files: readonly string[], workspace: Workspace): Surface | undefined {
  const surface: Surface = { parts: new Set(), privateNames: new Set() };
  for (const file of files) {
    const { source, program, checker } = workspace.open(file);
    const emitted: string[] = [];
    program.emit(source, (_name, text) => emitted.push(text), undefined, true);
    const [text] = emitted;
    if (text === undefined) return undefined;
    for (const [, name] of text.matchAll(PRIVATE_MEMBER)) if (name) surface.privateNames.add(name);
    for (const part of declarationsIn(text.replace(PRIVATE_MEMBER, ""))) surface.parts.add(part);
    const symbol = checker.getSymbolAtLocation(source);
    for (const { name } of symbol ? checker.getExportsOfModule(symbol) : []) surface.parts.add(`${file}#${name}`);
  }
  return surface;
}

function declarationsIn(emitted: string): string[] {
  const { statements } = ts.createSourceFile("emitted.d.ts", emitted, ts.ScriptTarget.Latest, true);
  return statements
    .filter((statement) => !isImport(statement) && !ts.isExportDeclaration(statement))
    .map((statement) => statement.getText().replace(/^(export )?(declare )?|import\(["'][^"']*["']\)\./g, ""));
}

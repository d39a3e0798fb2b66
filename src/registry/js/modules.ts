import { ts } from "ts-morph";
import { memoize } from "../../collections.js";
import type { Source } from "../../syntax/source.js";
import { createResolver } from "./resolver.js";

/** The project's files, each read and parsed when it is first asked for. */
export interface Modules {
  text: (file: string) => string;
  parse: (file: string) => ts.SourceFile;
  resolve: (specifier: string, from: string) => string | undefined;
}

const owners = new WeakMap<ts.SourceFile, Modules>();

export function openModules(source: Source): Modules {
  const resolve = createResolver(source);
  const resolverOf = memoize((from: string) => memoize((specifier: string) => resolve(specifier, from)));
  const modules: Modules = {
    text: memoize((file: string) => source.read(file) ?? ""),
    resolve: (specifier, from) => resolverOf(from)(specifier),
    parse: memoize((file: string) => {
      const options = { languageVersion: ts.ScriptTarget.Latest, jsDocParsingMode: ts.JSDocParsingMode.ParseNone };
      const tree = ts.createSourceFile(file, modules.text(file), options, true);
      owners.set(tree, modules);
      return tree;
    }),
  };
  return modules;
}

/**
 * The project file that `specifier` names, as seen from a node.
 * With `wanted`, a file that cannot export that name is not parsed, which keeps large barrels cheap.
 */
export function importedFile(specifier: string, from: ts.Node, wanted?: string): ts.SourceFile | undefined {
  const tree = from.getSourceFile();
  const modules = owners.get(tree);
  const file = modules?.resolve(specifier, tree.fileName);
  if (!modules || file === undefined) return undefined;
  const text = modules.text(file);
  return wanted === undefined || text.includes(wanted) || /export\s*\*/.test(text) ? modules.parse(file) : undefined;
}

/** Where the parser first had to guess. */
export function firstSyntaxError(tree: ts.SourceFile): number | undefined {
  return (tree as ts.SourceFile & { parseDiagnostics: ts.DiagnosticWithLocation[] }).parseDiagnostics[0]?.start;
}

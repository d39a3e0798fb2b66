import { ts } from "ts-morph";
import { memoize } from "../../collections.js";
import { EMPTY_FOCUS, type Place } from "../../syntax/facts.js";
import { factsOfScript } from "../../syntax/js/parse.js";
import { readTools, type ToolReading } from "../../syntax/js/tool-reading.js";
import type { ConfigVersion } from "../../version.js";
import { createResolver } from "../imports/resolver.js";
import type { ImportSources } from "../imports/workspace.js";
import type { Reference } from "../reference.js";

/** The project's files, each read and parsed when it is first asked for. */
export interface Modules {
  version: ConfigVersion;
  /** What the rules see in a file. Undefined where it has a syntax error. */
  reading: (file: string) => ToolReading | undefined;
  text: (file: string) => string;
  parse: (file: string) => ts.SourceFile;
  resolve: (specifier: string, from: string) => string | undefined;
}

const owners = new WeakMap<ts.SourceFile, Modules>();

/** `dispatchers` are those of the config. */
export function openModules(source: ImportSources, version: ConfigVersion, dispatchers: readonly Reference[]): Modules {
  const modules: Modules = {
    version,
    text: memoize((file: string) => source.read(file) ?? ""),
    resolve: createResolver(source),
    reading: memoize((file: string) => {
      const named = dispatchers.filter((reference) => reference.file === file).map(({ declaration }) => declaration);
      return readTools(file, modules.text(file), { ...EMPTY_FOCUS, version, dispatchers: named });
    }),
    parse: memoize((file: string) => {
      const options = { languageVersion: ts.ScriptTarget.Latest, jsDocParsingMode: ts.JSDocParsingMode.ParseNone };
      const tree = ts.createSourceFile(file, modules.text(file), options, true);
      owners.set(tree, modules);
      return tree;
    }),
  };
  return modules;
}

/** It is asked of a node, so that TypeScript's parser has refused what is deep enough to kill the other. */
export function readingOf(node: ts.Node): ToolReading | undefined {
  const tree = node.getSourceFile();
  return owners.get(tree)?.reading(tree.fileName);
}

export function versionAt(node: ts.Node): ConfigVersion {
  return owners.get(node.getSourceFile())?.version ?? 1;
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

/** Where the rules' parser gave up on a file. TypeScript's goes on, with a tree that is its guess. */
export function syntaxErrorIn(tree: ts.SourceFile): Place | undefined {
  if (tree.fileName.endsWith(".json") || readingOf(tree)) return undefined;
  return factsOfScript(tree.fileName, tree.text, EMPTY_FOCUS).fault?.head ?? { line: 1, column: 1, length: 1 };
}

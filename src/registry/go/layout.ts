import { posix } from "node:path";
import { append, groupBy, memoize } from "../../collections.js";
import { codeOnly } from "../../syntax/go/lexical.js";
import type { Source } from "../../syntax/source.js";

const NAME = String.raw`[\p{L}\p{N}_]+`;
const NAMES = String.raw`${NAME}(?:\s*,\s*${NAME})*`;
const DECLARED = new RegExp(
  String.raw`\bfunc\s*(?:\([^()]*\)\s*)?(${NAME})|\b(?:type|var|const)\s*(?:(${NAMES})|(?=(\([^]*?(?:\n\)|$))))`,
  "gu",
);
const IN_GROUP = new RegExp(String.raw`(?<=[(;\n][ \t]*)${NAMES}`, "gu");

/** Where a project's Go packages and their declarations are, as far as paths and plain text tell. */
export class Layout {
  readonly #source: Source;
  readonly #packages: Map<string, string[]>;
  #modules: [path: string, folder: string][] | undefined;

  constructor(source: Source) {
    this.#source = source;
    const files = source.paths.filter((file) => file.endsWith(".go") && !file.endsWith("_test.go"));
    this.#packages = groupBy(files.sort(), (file) => posix.dirname(file));
  }

  /** The files of a package that have this text in them. */
  filesWith(folder: string, text: string): string[] {
    return this.#filesIn(folder).filter((file) => this.#source.read(file)?.includes(text));
  }

  /** The files of a package that may declare a name. Parsing only those leaves most of a large package unparsed. */
  filesDeclaring(folder: string, name: string): readonly string[] {
    return this.#declared(folder).get(name) ?? [];
  }

  /** The folder of an import path, or undefined for a package from elsewhere. */
  readonly folderOf = memoize((path: string): string | undefined => {
    const modules = (this.#modules ??= this.#readModules());
    // Without a go.mod, the root lies inside its module, and only the end of a path can be compared.
    if (modules.length === 0) return [...this.#packages.keys()].filter((f) => path.endsWith(`/${f}`)).sort(byLength)[0];
    const [module, folder] = modules.find(([prefix]) => `${path}/`.startsWith(`${prefix}/`)) ?? [];
    return module === undefined ? undefined : posix.join(folder ?? "", path.slice(module.length));
  });

  /** The one package with this folder name, for a qualifier that no import accounts for. */
  readonly folderNamed = memoize((name: string): string | undefined => {
    const [only, ...others] = [...this.#packages.keys()].filter((folder) => posix.basename(folder) === name);
    return others.length === 0 ? only : undefined;
  });

  readonly #filesIn = memoize((folder: string): string[] => {
    const files = this.#packages.get(folder) ?? [];
    this.#source.preload(files);
    return files;
  });

  readonly #declared = memoize((folder: string): Map<string, string[]> => {
    const files = new Map<string, string[]>();
    for (const file of this.#filesIn(folder)) {
      for (const name of declaredIn(this.#source.read(file) ?? "")) append(files, name, file);
    }
    return files;
  });

  /** The longest path first, so that a nested module wins. */
  #readModules(): [path: string, folder: string][] {
    const manifests = this.#source.paths.filter((file) => posix.basename(file) === "go.mod");
    const modules = manifests.flatMap((file): [string, string][] => {
      const path = /^\s*module\s+"?([^\s"]+)/m.exec(this.#source.read(file) ?? "")?.[1];
      return path === undefined ? [] : [[path, posix.dirname(file)]];
    });
    return modules.sort(([a], [b]) => byLength(a, b));
  }
}

const byLength = (a: string, b: string): number => b.length - a.length;

/** Every top-level name, and some local ones. */
function declaredIn(text: string): Set<string> {
  const lists = [...codeOnly(text).matchAll(DECLARED)].flatMap(
    ([, fn, names, group]) => fn ?? names ?? group?.match(IN_GROUP) ?? [],
  );
  return new Set(lists.flatMap((list) => list.split(/\s*,\s*/)));
}

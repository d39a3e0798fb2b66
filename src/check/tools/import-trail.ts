import { posix } from "node:path";
import { append, memoize } from "../../collections.js";
import { parseJson } from "../../json.js";
import { languageOf } from "../../registry/languages.js";
import type { Source } from "../../syntax/source.js";

const EXTENSION = /\.([cm]?[jt]s|[jt]sx|json)$/;
const STEERS_IMPORTS = /(^|\/)(package|[jt]sconfig[^/]*)\.json$/;
/** A string that is imported, or any relative path, which may be imported through a constant. */
const SPECIFIER = /(?:\b(?:from|import|require)\s*\(?\s*["'`]|["'`](?=\.\.?\/))([^"'`\s]+)["'`]/g;
const STRING = /"([^"\s]+)"/g;

/** The keys of a manifest or a tsconfig that bear on imports. */
interface Written {
  name?: unknown;
  imports?: object;
  compilerOptions?: { paths?: object; baseUrl?: unknown } | null;
}

interface Steering {
  folder: string;
  name: unknown;
  aliases: [key: string, targets: unknown][];
}

/**
 * Whether the imports of `roots` may lead to a file that differs between two trees.
 * It goes by text and errs towards yes, so that a change elsewhere is dismissed without loading a parser.
 */
export function mayLeadToChange(now: Source, then: Source, roots: readonly string[]): boolean {
  const paths = [...new Set([...now.paths, ...then.paths])].filter((file) => EXTENSION.test(file) || languageOf(file));
  const differs = (file: string): boolean => now.idOf(file) !== then.idOf(file);
  if (roots.some(differs)) return true;
  const changed = paths.filter(differs);
  if (changed.length === 0) return false;
  // Only the imports of JavaScript and TypeScript are traced.
  if (changed.some((file) => STEERS_IMPORTS.test(file) || !EXTENSION.test(file))) return true;

  const candidatesFor = guesser(now, paths);
  const reached = new Set(roots);
  for (const file of reached) {
    for (const [, specifier = ""] of (now.read(file) ?? "").matchAll(SPECIFIER)) {
      const candidates = candidatesFor(specifier, file).filter((candidate) => !reached.has(candidate));
      if (candidates.some(differs)) return true;
      for (const candidate of candidates) if (!candidate.endsWith(".json")) reached.add(candidate);
    }
  }
  return false;
}

/** `a/b` for `a/b.js`, `a/b.ts` and `a/b/index.ts`. */
function stemOf(path: string): string {
  return posix
    .normalize(path)
    .replace(EXTENSION, "")
    .replace(/(^|\/)index$|\/$/, "")
    .replace(/^\.$/, "");
}

/** Every file that a specifier could mean, under any aliases that the project's configs and manifests may set up. */
function guesser(tree: Source, paths: readonly string[]): (specifier: string, from: string) => string[] {
  const byEnding = new Map<string, string[]>();
  for (const path of paths) {
    const steps = stemOf(path).split("/");
    for (const start of steps.keys()) append(byEnding, steps.slice(start).join("/"), path);
  }
  const endingIn = (path: string): string[] => byEnding.get(stemOf(path).replace(/^(\.\.\/)+/, "")) ?? [];
  const configs = paths.filter((file) => STEERS_IMPORTS.test(file)).map((file) => steeringIn(tree, file));

  const bare = memoize((specifier: string): string[] => {
    const name = specifier.split("/", specifier.startsWith("@") ? 2 : 1).join("/");
    return configs.flatMap((config) => [
      ...(config.name === name ? paths.filter((path) => `./${path}`.includes(`${config.folder}/`)) : []),
      ...config.aliases.flatMap((alias) => targetsOf(alias, specifier)).flatMap(endingIn),
    ]);
  });
  return (specifier, from) =>
    specifier.startsWith(".") ? endingIn(posix.join(posix.dirname(from), specifier)) : bare(specifier);
}

function steeringIn(tree: Source, file: string): Steering {
  const { value, error } = parseJson(tree.read(file) ?? "", { comments: true });
  const { name, imports, compilerOptions } = (value ?? {}) as Written;
  const aliases = Object.entries({ ...imports, ...compilerOptions?.paths });
  // A base URL, like a config that cannot be read, may put any specifier anywhere.
  if (error || compilerOptions?.baseUrl !== undefined) aliases.push(["*", "*"]);
  return { folder: posix.dirname(file), name, aliases };
}

/** Every path that an alias gives for a specifier, under whichever conditions. */
function targetsOf([key, targets]: Steering["aliases"][number], specifier: string): string[] {
  const [start = "", end] = key.split("*");
  const fits = end === undefined ? specifier === key : specifier.startsWith(start) && specifier.endsWith(end);
  if (!fits) return [];
  const middle = specifier.slice(start.length, specifier.length - (end?.length ?? 0));
  return [...JSON.stringify(targets).matchAll(STRING)].map(([, target = ""]) =>
    target.replace("*", middle).replace("${configDir}/", ""),
  );
}

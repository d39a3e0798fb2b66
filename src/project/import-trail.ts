import { posix } from "node:path";
import { append, memoize } from "../collections.js";
import { languageOf } from "../registry/languages.js";
import type { Source } from "../syntax/source.js";

const EXTENSION = /\.([cm]?[jt]s|[jt]sx|json)$/;
const STEERS_IMPORTS = /(^|\/)(package|[jt]sconfig[^/]*)\.json$/;
/** A string that is imported, or any relative path, which may be imported through a constant. */
const SPECIFIER = /(?:\b(?:from|import|require)\s*\(?\s*["'`]|["'`](?=\.\.?\/))([^"'`\s]+)["'`]/g;
const STRING = /"([^"\s]+)"/g;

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
      for (const candidate of candidates) reached.add(candidate);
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
  const steering = paths
    .filter((file) => STEERS_IMPORTS.test(file))
    .map((file) => ({ folder: posix.dirname(file), text: tree.read(file) ?? "" }));

  const bare = memoize((specifier: string): string[] => {
    const steps = stemOf(specifier).split("/");
    // A wildcard alias keeps the end of the path.
    const aliased = steps.flatMap(
      (_, start) =>
        byEnding.get(
          steps
            .slice(start)
            .join("/")
            .replace(/^[@#~$]/, ""),
        ) ?? [],
    );
    const name = steps.slice(0, specifier.startsWith("@") ? 2 : 1).join("/");
    const declared = steering.flatMap(({ folder, text }) => {
      if (text.replace(/\s/g, "").includes(`"name":"${name}"`))
        return paths.filter((path) => folder === "." || path.startsWith(`${folder}/`));
      // An exact alias leads to one of the paths that its config mentions.
      const targets = text.includes(`"${specifier}"`)
        ? [...text.matchAll(STRING)].map(([, target = ""]) => target)
        : [];
      return targets.flatMap((target) => byEnding.get(stemOf(target).replace(/^(\.\.\/)+/, "")) ?? []);
    });
    return [...aliased, ...declared];
  });
  return (specifier, from) =>
    specifier.startsWith(".")
      ? (byEnding.get(stemOf(posix.join(posix.dirname(from), specifier))) ?? [])
      : bare(specifier);
}

import picomatch from "picomatch";

/** What a config may give as a pattern: no leading `!`, and no backslash between folders. */
export const VALID_PATTERN = /^(?!![^(]|.*\\[\w*.-])/;

/**
 * Tests root-relative paths against glob patterns. A pattern also covers everything in a folder that it matches,
 * dot files match like any other, and parentheses are literal outside an extglob, as in `app/(admin)/**`.
 */
export function matcher(patterns: readonly string[]): (file: string) => boolean {
  // An accent is one character or two, by the system that named the file and the editor that saved the pattern.
  const spellings = new Set(
    patterns.flatMap((pattern) => [pattern, pattern.normalize("NFC"), pattern.normalize("NFD")]),
  );
  const globs = [...spellings].map(normalize).flatMap((glob) => (glob.endsWith("**") ? [glob] : [glob, `${glob}/**`]));
  const expressions = globs.map((glob) => picomatch.makeRe(glob, { dot: true, flags: "s" }));
  return (file) => expressions.some((expression) => expression.test(file));
}

/** The plain path that a pattern starts with, and the glob below it. */
export function splitPattern(pattern: string): { path: string; glob: string } {
  const { base, glob } = picomatch.scan(normalize(pattern), { unescape: true });
  return { path: base, glob };
}

/** Whether `wide` plainly matches all that `narrow` does: it starts the same, or it matches a folder that holds it. */
export function covers(wide: string, narrow: string): boolean {
  const outer = withoutWholeFolder(normalize(wide));
  if (outer === "" || `${normalize(narrow)}/`.startsWith(`${outer}/`)) return true;
  const { path } = splitPattern(narrow);
  return path !== "" && matcher([wide])(path);
}

/** A pattern of the folder `from` as the folder `to` would spell it. Undefined where it plainly matches nothing there. */
export function reroot(pattern: string, from: string, to: string): string | undefined {
  const whole = from + pattern.replace(/^(\.?\/)+/, "");
  if (to === "" || whole.startsWith(to)) return whole.slice(to.length) || "**";
  if (covers(whole, to)) return "**";
  const { path, glob } = splitPattern(whole);
  return glob !== "" && to.startsWith(path) ? glob : undefined;
}

/** `src/**` means no more than `src`. */
function withoutWholeFolder(glob: string): string {
  return glob.replace(/(^|\/)\*\*(\/\*)?$/, "");
}

function normalize(pattern: string): string {
  const bare = pattern.replace(/^(\.?\/)+/, "").replace(/\/+$/, "");
  if (bare === "" || bare === ".") return "**";
  return bare.replace(/(?<![@!+*?\\])\(([^()|]*)\)/g, "\\($1\\)");
}

import { posix } from "node:path";
import { isTelling, singular, wordsOf } from "../modules/names.js";
import type { Workspace } from "../workspace/workspace.js";
import { holdsTests, type Part } from "./outline.js";
import { settingsNaming } from "./runner.js";

const MOST_WORDS = 3;
const FILLER =
  /^(when|then|throws?|with|given|if|it|a|an|the|tests?|should|returns?|handles?|correctly|that|does|uses?)$/;

/** Parts of a file's name by which runners commonly choose it, or its environment. */
const KIND = /^(tests?|spec|vitest|unit|int|integration|e2e|smoke|slow|node|server|client|browser|dom|web|native)$/;

/** A free path beside a test file that ends as it does, so that the same pattern finds it: `server.auth.test.ts`. */
export function pathFor(workspace: Workspace, file: string, run: readonly Part[]): string | undefined {
  const stem = subjectOf(workspace, file);
  // A runner finds `test.js` by its whole name.
  if (/^(tests?|spec)$/.test(stem)) return undefined;
  const ending = posix.basename(file).slice(stem.length);
  const taken = new Set(workspace.paths.map((path) => path.toLowerCase()));
  return topicsOf(run, wordsOf(stem).map(singular))
    .map((words) => spelled(words, stem))
    .filter((topic) => !isKind(workspace, topic))
    .map((topic) => posix.join(posix.dirname(file), `${stem}.${topic}${ending}`))
    .find((path) => !taken.has(path.toLowerCase()));
}

function isKind(workspace: Workspace, part: string): boolean {
  return KIND.test(part) || settingsNaming(workspace, `*.${part}.`) !== undefined;
}

/** The start of a file's name, which says what is tested: `res.send` of `res.send.e2e.js`. */
function subjectOf(workspace: Workspace, file: string): string {
  const parts = posix.parse(file).name.split(".");
  const end = parts.findIndex((part, index) => index > 0 && isKind(workspace, part));
  const subject = end === -1 ? parts : parts.slice(0, end);
  return subject.join(".").replace(/[-_](test|spec)$/, "");
}

/** The best first: the words that most titles share, then those of each title, of the suite around them, and of what is inside. */
function topicsOf(run: readonly Part[], known: readonly string[]): string[][] {
  const wordsIn = (part: Part | undefined): string[] => {
    const words = [...new Set(wordsOf(part?.title ?? ""))].filter((word) => !FILLER.test(word));
    const fresh = words.filter((word) => !known.includes(singular(word)));
    if (fresh.length === 0) return [];
    return fresh.length > MOST_WORDS && fresh.some(isTelling) ? fresh.filter(isTelling) : fresh;
  };
  const titles = run.map(wordsIn);
  const isCommon = (word: string): boolean => titles.filter((title) => title.includes(word)).length * 2 > run.length;
  const common = [...new Set(titles.flat())].filter(isCommon);
  const inner = run.flatMap(({ children }) => children.filter(holdsTests)).map(wordsIn);
  const topics = [common.some(isTelling) ? common : [], ...titles, wordsIn(run[0]?.parent), ...inner];
  return topics.filter((words) => words.length > 0).map((words) => words.slice(0, MOST_WORDS));
}

function spelled(words: readonly string[], stem: string): string {
  if (!/[a-z][A-Z]/.test(stem)) return words.join(stem.includes("_") ? "_" : "-");
  return words.map((word, index) => (index === 0 ? word : word.charAt(0).toUpperCase() + word.slice(1))).join("");
}

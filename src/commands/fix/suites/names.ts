import { posix } from "node:path";
import { isTelling, singular, stemOf, wordsOf } from "../modules/names.js";
import type { Workspace } from "../workspace/workspace.js";
import type { Part } from "./outline.js";

const MOST_WORDS = 3;
const FILLER = /^(when|test|tests|should|returns?|handles?|correctly|that|does|uses?)$/;

/** A free path beside a test file that ends as it does, so that the same pattern finds it: `server.auth.test.ts`. */
export function pathFor(workspace: Workspace, file: string, run: readonly Part[]): string | undefined {
  const stem = stemOf(file).replace(/[-_](test|spec)$/, "");
  // A runner finds `test.js` by its whole name.
  if (/^(tests?|spec)$/.test(stem)) return undefined;
  const ending = posix.basename(file).slice(stem.length);
  const taken = new Set(workspace.paths.map((path) => path.toLowerCase()));
  return topicsOf(run, wordsOf(stem).map(singular))
    .map((words) => posix.join(posix.dirname(file), `${stem}.${spelled(words, stem)}${ending}`))
    .find((path) => !taken.has(path.toLowerCase()));
}

/** The best first: the words that most titles share, then those of each title, then those of the suite around them. */
function topicsOf(run: readonly Part[], known: readonly string[]): string[][] {
  const wordsIn = (part: Part | undefined): string[] => {
    const words = [...new Set(wordsOf(part?.title ?? ""))].filter((word) => !FILLER.test(word));
    const fresh = words.filter((word) => !known.includes(singular(word)));
    if (!fresh.some(isTelling)) return words;
    return fresh.length > MOST_WORDS ? fresh.filter(isTelling) : fresh;
  };
  const titles = run.map(wordsIn);
  const isCommon = (word: string): boolean => titles.filter((title) => title.includes(word)).length * 2 > run.length;
  const common = [...new Set(titles.flat())].filter(isCommon);
  const topics = [common.some(isTelling) ? common : [], ...titles, wordsIn(run[0]?.parent)];
  return topics.filter((words) => words.length > 0).map((words) => words.slice(0, MOST_WORDS));
}

function spelled(words: readonly string[], stem: string): string {
  if (!/[a-z][A-Z]/.test(stem)) return words.join(stem.includes("_") ? "_" : "-");
  return words.map((word, index) => (index === 0 ? word : word.charAt(0).toUpperCase() + word.slice(1))).join("");
}

import { posix } from "node:path";
import { isScript } from "../workspace/files.js";
import type { Workspace } from "../workspace/workspace.js";

/** Words that say what kind of thing a name is, and not what it is about. */
const EMPTY_WORDS = new Set(
  `a an and all any as at base build by can check create data default do ensure find for from get handle has if impl in
  info internal is item make max min ms new not of on opt option or param prop raw re read regex resolve result run set
  should state the to try type use util helper value with without`.split(/\s+/),
);

/** A module is named for a thing, so these go where a function's name begins with one. */
const VERBS = new Set(
  "apply build compute create do ensure find get handle load make process read run start".split(" "),
);

/** `parseHTTPHeader2` has the words parse, http and header, and `readPIDs` has read and pids. */
export function wordsOf(name: string): string[] {
  return (name.match(/\p{Lu}{2,}s(?!\p{Ll})|\p{Lu}+(?!\p{Ll})|\p{Lu}?\p{Ll}+/gu) ?? []).map((word) =>
    word.toLowerCase(),
  );
}

export const singular = (word: string): string => word.replace(/ies$/, "y").replace(/(?<![sui])s$/, "");

export const isTelling = (word: string): boolean => word.length > 2 && !EMPTY_WORDS.has(singular(word));

export const stemOf = (file: string): string => posix.basename(file).replace(/(?<=.)\..*/, "");

export function isNamesakeOf(file: string, name: string): boolean {
  const spelling = (text: string): string => text.replace(/[-_]/g, "").toLowerCase();
  return spelling(name) === spelling(stemOf(file));
}

/** What a new module is about. */
export type Topic = readonly string[];

export interface ModuleContents {
  topic: Topic;
  /** The name of its largest declaration. */
  main: string;
  hasJsx: boolean;
}

/** A free path beside `file`, in the case that its folder uses. Undefined where the topic gives none. */
export function pathFor(
  workspace: Workspace,
  file: string,
  { topic, main, hasJsx }: ModuleContents,
): string | undefined {
  const folder = posix.dirname(file);
  const stem = stemOf(file);
  const inside = workspace.paths.filter((path) => folder === "." || path.startsWith(`${folder}/`));
  const entries = inside.map((path) => posix.relative(`/${folder}`, `/${path}`).replace(/\/.*/, ""));
  const taken = new Set(entries.map((entry) => stemOf(entry).toLowerCase()));
  const siblings = entries.filter(isScript).map(stemOf);
  const spell = caseOf([stem, ...siblings]);
  const name = namesFor(topic, stem, main)
    .map(({ words, isCapitalised }) => spell(words, isCapitalised))
    .find((each) => each && !taken.has(each.toLowerCase()));
  // `.server.ts` and the like say where the code may run.
  const suffix = posix
    .basename(file)
    .slice(stem.length)
    .replace(/^(?!\.(server|client|node|browser|native)\.).*(?=\.)/, "");
  return name && posix.join(folder, name + (hasJsx ? suffix : suffix.replace(/x$/, "")));
}

/** Files that are named for a kind of thing. The topic goes before such a name, as in `loop-types`. */
const KINDS = /^(types|utils?|helpers|constants|errors|events)$/;
const MOST_WORDS = 4;

/** Best first. One word alone is too little for a file's name, and is joined to the old file's. */
function namesFor(topic: Topic, stem: string, main: string): { words: Topic; isCapitalised: boolean }[] {
  const own = stem === "index" ? [] : wordsOf(stem);
  const about = shortened(topic);
  const more = about.filter((word) => !own.map(singular).includes(singular(word)));
  const joined = {
    words: KINDS.test(stem) ? [...more, ...own] : [...own, ...more],
    isCapitalised: /^[A-Z]/.test(stem),
  };
  if (about.length < 2) return [joined];
  const alone = { words: about, isCapitalised: /^[A-Z][a-z]/.test(main) };
  // What is left of a longer name says little by itself.
  const needsContext =
    (about !== topic || [stem, ...about].some((word) => KINDS.test(word))) && more.length === about.length;
  return needsContext && joined.words.length <= MOST_WORDS ? [joined, alone] : [alone, joined];
}

/** Without its verb, and where it is long without what follows a preposition. */
function shortened(topic: Topic): Topic {
  if (topic.length > 1 && VERBS.has(topic[0] ?? "")) return shortened(topic.slice(1));
  const preposition = topic.findIndex((word, place) => place > 1 && /^(for|from|to|with|in|of)$/.test(word));
  return topic.length > MOST_WORDS && preposition !== -1 ? topic.slice(0, preposition) : topic;
}

/** Where files are named like their exports, only a class, a component or a type gives a capital. */
function caseOf(examples: readonly string[]): (words: Topic, isCapitalised: boolean) => string {
  const capital = (word: string): string => word.charAt(0).toUpperCase() + word.slice(1);
  const example = examples.find((name) => /[a-z][-_A-Z]|^[A-Z]/.test(name)) ?? "-";
  const separator = /[-_]/.exec(example)?.[0];
  const hasCapitals = examples.some((name) => /^[A-Z]/.test(name));
  return (words, isCapitalised) =>
    separator
      ? words.join(separator)
      : words.map((word, index) => (index > 0 || (hasCapitals && isCapitalised) ? capital(word) : word)).join("");
}

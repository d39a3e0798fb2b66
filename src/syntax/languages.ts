import type { ConfigVersion } from "../version.js";
import { svelte, vue } from "./components/language.js";
import type { Facts, Focus } from "./facts.js";
import { go } from "./go/language.js";
import { javascript } from "./js/language.js";

/** Parses one file and measures it. */
export type Analyse = (file: string, text: string, focus: Focus) => Facts;

export interface Language {
  name: "javascript" | "go" | "vue" | "svelte";
  /** The version of the config from which its files are checked. */
  since: ConfigVersion;
  files: RegExp;
  /** Those of its files whose name shows that nobody writes code in them. */
  notWrittenByHand?: RegExp;
  /** How it names tests, beside the ways that all languages share. */
  testFiles: readonly { since: ConfigVersion; names: RegExp }[];
  /** Whether a file's header says that a program wrote it. */
  isGenerated(text: string, version: ConfigVersion): boolean;
  /** Imports its parser, so it is called only when one of its files has to be parsed. */
  load(): Promise<Analyse>;
}

export const LANGUAGES: readonly Language[] = [javascript, go, vue, svelte];

const TEST_FILE = /\.(test|spec)\.[^/]*$|(^|\/)(tests?|__tests__|__mocks__)\//;

/** By the file's name, whichever version brings the language. */
export function languageOf(file: string): Language | undefined {
  return LANGUAGES.find(({ files }) => files.test(file));
}

export function isSourceFile(file: string, version: ConfigVersion): boolean {
  const language = languageOf(file);
  return language !== undefined && language.since <= version;
}

export function isTestFile(file: string, version: ConfigVersion): boolean {
  const own = languageOf(file)?.testFiles ?? [];
  return TEST_FILE.test(file) || own.some(({ since, names }) => since <= version && names.test(file));
}

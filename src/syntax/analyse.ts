import { memoize } from "../collections.js";
import type { Facts, Focus } from "./facts.js";

type FrontEnd = (file: string, text: string, focus: Focus) => Facts;

const LANGUAGES: readonly { files: RegExp; load: () => Promise<FrontEnd> }[] = [
  { files: /\.([cm]?[jt]s|[jt]sx)$/, load: async () => (await import("./js/parse.js")).factsOfScript },
  { files: /\.go$/, load: async () => (await import("./go/facts.js")).loadGo() },
];

const loaded = memoize((language: (typeof LANGUAGES)[number]) => language.load());

export const isSourceFile = (file: string): boolean => LANGUAGES.some(({ files }) => files.test(file));

/** Loads the front end for a file's language, on first need. */
export function frontEndFor(file: string): Promise<FrontEnd> {
  const language = LANGUAGES.find(({ files }) => files.test(file));
  return language ? loaded(language) : Promise.reject(new Error("no front end reads this kind of file"));
}

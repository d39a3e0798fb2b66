import type { CutSubject } from "./subject.js";

/** The project's scripts, tests included, whose text holds a word: the only ones that can use a name. */
export function filesMentioning({ workspace }: CutSubject, word: string): { file: string; text: string }[] {
  const files = workspace.scriptsMatching(new RegExp(word.replace(/\W/g, "\\$&")));
  return files.map((file) => ({ file, text: workspace.read(file) ?? "" }));
}

/** A pattern for a name as a whole word. */
export function wordPattern(name: string): string {
  return `(?<![\\w$])${name.replace(/\W/g, "\\$&")}(?![\\w$])`;
}

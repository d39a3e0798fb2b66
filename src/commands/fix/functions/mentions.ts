import { leadsTo } from "../imports/graph.js";
import type { ModuleInProject } from "./subject.js";

interface Script {
  file: string;
  text: string;
}

/** The project's scripts, tests included, whose text holds a word: the only ones that can use a name. */
export function filesMentioning({ workspace }: ModuleInProject, word: string): Script[] {
  const files = workspace.scriptsMatching(new RegExp(word.replace(/\W/g, "\\$&")));
  return files.map((file) => ({ file, text: workspace.read(file) ?? "" }));
}

/** Whether a script can get hold of an instance of one of the module's classes: it names the class, or loads the module. */
export function mayHoldInstance(
  { workspace, file: home }: ModuleInProject,
  className: string,
  { file, text }: Script,
): boolean {
  return text.includes(className) || leadsTo(workspace, file, home);
}

/** A pattern for a name as a whole word. */
export function wordPattern(name: string): string {
  return `(?<![\\w$])${name.replace(/\W/g, "\\$&")}(?![\\w$])`;
}

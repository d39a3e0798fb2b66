import type { Workspace } from "../workspace/workspace.js";
import type { CutSubject } from "./subject.js";

const SCRIPT = /\.([cm]?[jt]sx?|vue|svelte)$/;
const scriptsByWorkspace = new WeakMap<Workspace, Map<string, string>>();

/** The project's scripts, tests included, whose text holds a word: the only ones that can use a name. */
export function filesMentioning({ workspace }: CutSubject, word: string): { file: string; text: string }[] {
  const scripts = scriptsByWorkspace.get(workspace) ?? readScripts(workspace);
  scriptsByWorkspace.set(workspace, scripts);
  return [...scripts].flatMap(([file, text]) => (text.includes(word) ? [{ file, text }] : []));
}

function readScripts(workspace: Workspace): Map<string, string> {
  return new Map(workspace.paths.filter((file) => SCRIPT.test(file)).map((file) => [file, workspace.read(file) ?? ""]));
}

/** A pattern for a name as a whole word. */
export function wordPattern(name: string): string {
  return `(?<![\\w$])${name.replace(/\W/g, "\\$&")}(?![\\w$])`;
}

import { posix } from "node:path";
import { importsOf } from "../imports/bindings.js";
import type { TypedModule, Workspace } from "../workspace/workspace.js";

/** Where a runner is told which files to take. */
const SETTINGS = /(^|\/)(package\.json|Makefile|\.mocharc[^/]*|(vitest|vite|jest)\.[^/]*|workflows\/[^/]*\.ya?ml)$/;

/** The first file of a runner's settings that holds a text. */
export function settingsNaming(workspace: Workspace, text: string): string | undefined {
  return workspace.paths.find((path) => SETTINGS.test(path) && workspace.read(path)?.includes(text));
}

/** Whether the runner loads all test files into one program, as Mocha does. The others isolate each file. */
export function sharesProgram(workspace: Workspace, { file, source }: TypedModule): boolean {
  const specifiers = importsOf(source).map(({ specifier }) => specifier);
  if (specifiers.some((each) => /^(vitest|@jest\/globals|(node|bun):test)$/.test(each))) return false;
  const manifests = workspace.paths.filter(
    (path) => posix.basename(path) === "package.json" && file.startsWith(path.slice(0, -"package.json".length)),
  );
  return specifiers.includes("mocha") || manifests.some((path) => /mocha|jasmine/.test(workspace.read(path) ?? ""));
}

import { posix } from "node:path";
import { importsOf } from "../imports/bindings.js";
import { importersOf } from "../imports/graph.js";
import type { TypedModule, Workspace } from "../workspace/workspace.js";

/** Where a runner is told which files to take. */
const SETTINGS =
  /(^|\/)(package\.json|Makefile|[jJ]ustfile|\.mocharc[^/]*|(vitest|vite|jest|karma)\.[^/]*|workflows\/[^/]*\.ya?ml|\.gitlab-ci\.yml)$|\.sh$/;

/** The first file of a runner's settings that holds a text. */
export function settingsNaming(workspace: Workspace, text: string): string | undefined {
  return workspace.paths.find((path) => SETTINGS.test(path) && workspace.read(path)?.includes(text));
}

/** What picks a test file by its name, which a runner takes without its extension too. */
export function pickerOf(workspace: Workspace, file: string): string | undefined {
  const { base, name, dir } = posix.parse(file);
  const bare = [" ", '"', "\n"].map((end) => `${posix.basename(dir) || "."}/${name}${end}`);
  return (
    [base, ...bare].map((text) => settingsNaming(workspace, text)).find(Boolean) ?? importersOf(workspace, file)[0]
  );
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

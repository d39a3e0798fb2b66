import { Workspace } from "../../src/commands/fix/workspace/workspace.js";

/** A workspace over files that exist only in memory. */
export function workspaceOf(files) {
  return Workspace.of("/project", {
    paths: Object.keys(files),
    has: (file) => Object.hasOwn(files, file),
    idOf: (file) => files[file],
    read: (file) => files[file],
    stored: (file) => files[file],
    preload() {},
  });
}

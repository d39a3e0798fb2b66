import { posix } from "node:path";
import { ts } from "ts-morph";
import type { Workspace } from "./workspace.js";

/** What the nearest package.json says. */
export function manifestFor(file: string, workspace: Workspace): Partial<Record<"files" | "dependencies", unknown>> {
  const path = manifestOf(file, workspace) ?? "";
  return (ts.parseConfigFileTextToJson(path, workspace.read(path) ?? "").config ?? {}) as object;
}

/** The path of the nearest package.json. */
export function manifestOf(file: string, workspace: Workspace): string | undefined {
  const folder = posix.dirname(file);
  const manifest = posix.join(folder, "package.json");
  if (workspace.has(manifest)) return manifest;
  return folder === "." ? undefined : manifestOf(folder, workspace);
}

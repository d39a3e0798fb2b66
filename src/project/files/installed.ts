import { ts } from "ts-morph";

/** The disk as TypeScript reads it, for what is in no tree: installed packages, and configs above the root. */
export const installed: Pick<
  ts.System,
  "fileExists" | "readFile" | "directoryExists" | "getDirectories" | "readDirectory" | "realpath"
> = ts.sys;

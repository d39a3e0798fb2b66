import type { ConfigVersion } from "../../version.js";
import type { Module } from "./module.js";
import type { Node, Path } from "./nodes.js";
import type { References } from "./references.js";
import { sightCalls } from "./sight-calls.js";
import { sightFile } from "./sight-files.js";
import { sightMembers } from "./sight-members.js";
import { sightVariables } from "./sight-variables.js";
import { STYLES } from "./styles/index.js";
import type { Style } from "./styles/style.js";

/** A file as it is searched for tools. */
export interface Script {
  module: Module;
  references: References;
  version: ConfigVersion;
}

/** The expressions that make up a tool, as far as its style tells them apart. */
export interface Parts {
  handler: Node;
  name?: Node | undefined;
  description?: Node | undefined;
  schema?: Node | undefined;
  /** An object with any of the above, and more. */
  definition?: Node | undefined;
}

/** One place where a tool is written in some style. */
export interface Sighting {
  style: Style;
  /** The object, class body, call, method or program. */
  path: Path;
  parts: Parts;
  /** Whether the `handler` is a table of several, by their tools' names. */
  isTable?: boolean;
}

/** `more` are further names for a handler, from the config. */
export function sightingsIn(script: Script, more: readonly string[]): Sighting[] {
  const styles = STYLES.filter(({ since }) => since <= script.version);
  return [
    ...sightMembers(script, styles, more),
    ...sightCalls(
      script,
      styles.filter((style) => style.form === "call"),
    ),
    ...styles.flatMap((style) => (style.form === "file" ? sightFile(script, style) : [])),
    ...styles.flatMap((style) => (style.form === "variable" ? sightVariables(script, style) : [])),
  ];
}

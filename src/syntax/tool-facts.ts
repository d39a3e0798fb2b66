import type { Measured, Place } from "./facts.js";

export interface InlineCase {
  name: string;
  head: Place;
}

/** In a path, the step from a table to each of its values, and from a function to what it returns. */
export const EVERY_VALUE = "*";
export const RESULT = "()";

/** Something that another file declares. */
export interface Imported {
  /** As it is written in the import. In Go, the file's own package is the empty text. */
  specifier: string;
  /** The exported name, and then the members that lead on from it. */
  path: string[];
}

/** What one file takes an export of another for. */
export interface Claim {
  role: "handler" | "dispatcher" | "label";
  path: string[];
}

/** A claim on another file. `src/check/tools/link.ts` takes it there. */
export interface Link extends Imported, Claim {}

/** What a label stands for: its text, or else the imports that may have it. */
export type LabelValue = string | Imported[];

/** What the rules about tools want to know of a file. */
export interface ToolFocus {
  /** Handlers with at most this many statements are left out of the facts. */
  statementsAbove: number;
  /** Handler names, beside the usual ones. */
  handlers: readonly string[];
  /** Dispatcher functions, beside those detected. A rule gives `file#name`; a front end gets its own file's names. */
  dispatchers: readonly string[];
  /** What other files take this file's exports for. */
  claims?: readonly Claim[];
  /** The values of this file's imported labels, each after its source text. */
  labelValues?: readonly (readonly [source: string, value: string])[];
  /** The qualified names of functions that are known to be handlers, where the other files cannot be asked. */
  knownHandlers?: readonly string[];
  offers?: true;
}

export const EMPTY_TOOL_FOCUS: ToolFocus = {
  statementsAbove: Number.MAX_SAFE_INTEGER,
  handlers: [],
  dispatchers: [],
};

/** What a file says of tools. An empty list is left out. */
export interface ToolFacts {
  /** Valued by statements. */
  handlers?: Measured[];
  cases?: InlineCase[];
  /** The labels of switches and `if` runs that do not look like dispatchers, to notice one that detection has lost. */
  otherLabels?: string[];
  /** Those of `ToolFocus.dispatchers` that name no function here. */
  missingDispatchers?: string[];
  /** The handlers and dispatchers of this file's tools that are in other files. */
  links?: Link[];
  /** The cases that go by their source text, because their value is in another file. */
  importedLabels?: [source: string, value: Imported[]][];
  /**
   * What the file could answer to any claim, as lines that are only good for comparing: its exported labels, where its
   * exports lead, and those that would be over the limit as handlers. Only with `ToolFocus.offers`.
   */
  offers?: string[];
  /** The answers to the claims of the role `label`, each under its dotted path. */
  exportedLabels?: [path: string, value: LabelValue][];
}

/** One link for each distinct import. */
export function linksTo(role: Claim["role"], imports: readonly Imported[]): Link[] {
  const distinct = new Map(imports.map((each) => [[each.specifier, ...each.path].join("\0"), each]));
  return [...distinct.values()].map((each) => ({ ...each, role }));
}

import type { Measured, Place } from "./facts.js";

export interface InlineCase {
  name: string;
  head: Place;
}

/** What the rules about tools want to know of a file. */
export interface ToolFocus {
  /** Handlers with at most this many statements are left out of the facts. */
  statementsAbove: number;
  /** Handler names, beside the usual ones. */
  handlers: readonly string[];
  /** Dispatcher functions, beside those detected. A rule gives `file#name`; a front end gets its own file's names. */
  dispatchers: readonly string[];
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
}

/** Offsets into the decoded text, from the first character to just past the last. */
export type Span = readonly [start: number, end: number];

/** A stretch of one line. Both numbers start at 1, and columns count UTF-16 units, as in ESLint. */
export interface Place {
  line: number;
  column: number;
  length: number;
}

/** One thing that added 1 to a value. */
export interface Mark {
  /** An offset on the line that it belongs to. */
  at: number;
  /** As it is spelled, where it has a spelling: `if`, `case`, `&&`. Otherwise a word: `statement`. */
  kind: string;
}

/** How a value came about. What its marks do not account for is the 1 that every function starts with. */
export interface Anatomy {
  /** All of the function or arm, from its name on, with any functions inside. */
  extent: Span;
  marks: Mark[];
  /** What could be lifted out in one piece: statements, cases and arms, at any depth and in any order. */
  blocks: Span[];
}

/** A function, a handler or a dispatcher's arm, with what was counted in it. */
export interface Measured {
  /** The qualified name, which holds no position. */
  name: string;
  /** Whether something else in the file has this name too, so that the name alone does not identify it. */
  namesake: boolean;
  value: number;
  head: Place;
  /** The text that the value was counted in. */
  spans: Span[];
  /** The handler that only forwards to this function. `head` is then that handler's. */
  forwarder?: string;
  /** Only with `Focus.explain`. */
  anatomy?: Anatomy;
}

export interface InlineCase {
  name: string;
  head: Place;
}

/** What the rules want to know of a file. With the file's content and extension, it is the whole key of the cache. */
export interface Focus {
  /** Functions and handlers at or below these values are left out of the facts. */
  complexityAbove: number;
  statementsAbove: number;
  variant: "classic" | "modified";
  skipBlankLines: boolean;
  skipComments: boolean;
  /** Handler names, beside the usual ones. */
  handlers: readonly string[];
  /** Dispatcher functions, beside those detected. A rule gives `file#name`; a front end gets its own file's names. */
  dispatchers: readonly string[];
  /** Also say how each value came about. No rule asks for this, so a check never pays for it. */
  explain?: true;
}

/** A focus that asks for nothing. */
export const BLIND: Focus = {
  complexityAbove: Number.MAX_SAFE_INTEGER,
  statementsAbove: Number.MAX_SAFE_INTEGER,
  variant: "classic",
  skipBlankLines: false,
  skipComments: false,
  handlers: [],
  dispatchers: [],
};

/** What one walk over one file found: plain data, the same for every language. An empty list is left out. */
export interface Facts {
  /** Absent where the file could not even be read. */
  lines?: number;
  /** Why the file could not be analysed. The lists below are then absent. */
  fault?: { message: string; head?: Place };
  /** The file declares itself generated, which takes it out of scope. */
  generated?: true;
  /** Valued by complexity. */
  functions?: Measured[];
  /** Valued by statements. */
  handlers?: Measured[];
  cases?: InlineCase[];
  /** The labels of switches and `if` runs that do not look like dispatchers, to notice one that detection has lost. */
  otherLabels?: string[];
  /** Those of `Focus.dispatchers` that name no function here. */
  missingDispatchers?: string[];
  /** The top-level declarations and statements. Only with `Focus.explain`. */
  blocks?: Span[];
}

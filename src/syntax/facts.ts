import type { ConfigVersion } from "../version.js";
import { EMPTY_TOOL_FOCUS, type ToolFacts, type ToolFocus } from "./tool-facts.js";

/** Offsets into the decoded text, from the first character to just past the last. */
export type Span = readonly [start: number, end: number];

/** A stretch of one line. Both numbers start at 1, and columns count UTF-16 units, as in ESLint. */
export interface Place {
  line: number;
  column: number;
  length: number;
}

/** One thing that added to a value: 1, and its `nesting`. */
export interface Mark {
  /** An offset on the line that it belongs to. */
  at: number;
  /** As it is spelled, where it has a spelling: `if`, `case`, `&&`. Otherwise a word: `statement`. */
  kind: string;
  /** How many levels deep it stands. Only on the marks that cognitive complexity charges for that. */
  nesting?: number;
}

/** How a value came about. What its marks do not account for is the 1 that cyclomatic complexity starts at. */
export interface Anatomy {
  /** All of the function or arm, from its name on, with any functions inside. */
  extent: Span;
  marks: Mark[];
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

/** One function of a file, whatever its measures. */
export interface OutlinedFunction extends Pick<Measured, "name" | "namesake" | "head"> {
  /** False where it is known only by the call that receives it, as `rows.map()`, or not at all. */
  named: boolean;
  /** All of it, from its name on, with any functions inside. */
  extent: Span;
  /** The first and the last line of the extent. */
  lines: readonly [first: number, last: number];
  /** Its own text, in which its complexity is counted. */
  spans: Span[];
  /** Absent for a function literal in Go, whose branches count towards the declaration around it. */
  complexity?: number;
  /** Only with `Focus.cognitiveAbove`, and for what that rule counts as a function. */
  cognitive?: number;
  /** What it would measure as a handler. */
  statements: number;
}

export type NamedFunction = Pick<OutlinedFunction, "name" | "extent">;

/** What a file's text consists of, beside code that runs. Each list is in order. */
export interface Composition {
  comments: Span[];
  /** What `skipImports` leaves out. */
  imports: Span[];
  /** Syntax that only the type checker reads: annotations, casts, modifiers and declarations of types. */
  types: Span[];
  /** Those of every function and of the module's own code, each `case` counting as one. */
  branches: number;
}

/** How the lines of a file are counted. */
export interface LineCounting {
  skipBlankLines: boolean;
  skipComments: boolean;
  skipImports: boolean;
  lineOffset: number;
}

/** What no rule asks for, so that a check never pays for it. */
export interface Extras {
  /** Also say how each value came about. */
  explain?: true;
  outline?: true;
  /** Also say where the named functions are, which is little enough for the cache. */
  namedFunctions?: true;
  composition?: true;
}

/** What is wanted of a file. With the file's content and extension, it is the whole key of the cache. */
export interface Focus extends ToolFocus, LineCounting, Extras {
  version: ConfigVersion;
  /** Functions at or below this complexity are left out of `Facts.functions`. */
  complexityAbove: number;
  variant: "classic" | "modified";
  /** The same for `Facts.cognitive`. Without it, cognitive complexity is not measured at all. */
  cognitiveAbove?: number;
  /** Leave out all `ToolFacts`. */
  skipTools?: true;
}

/** A focus that asks for nothing. */
export const EMPTY_FOCUS: Focus = {
  version: 1,
  complexityAbove: Number.MAX_SAFE_INTEGER,
  variant: "classic",
  skipBlankLines: false,
  skipComments: false,
  skipImports: false,
  lineOffset: 0,
  ...EMPTY_TOOL_FOCUS,
};

/** What one walk over one file found: plain data, the same for every language. An empty list is left out. */
export interface Facts extends ToolFacts {
  /** Absent where the file could not even be read. */
  lines?: number;
  /** Why the file could not be analysed. All but `lines` is then absent. */
  fault?: { message: string; head?: Place };
  /** The file declares itself generated, which takes it out of scope. All else is then absent. */
  generated?: true;
  /** Valued by complexity. */
  functions?: Measured[];
  /** Valued by cognitive complexity. */
  cognitive?: Measured[];
  /** Every function, by its start, and so each before those inside it. Only with `Focus.outline`. */
  outline?: OutlinedFunction[];
  /** Those of the outline that are `named`. Only with `Focus.namedFunctions`. */
  namedFunctions?: NamedFunction[];
  /** Only with `Focus.composition`. */
  composition?: Composition;
}
